package lang

import (
	"context"
	"regexp"
	"runtime"
	"syscall"

	"example.com/queens/internal/judge/verdict"
)

func init() {
	interpreters := []string{"python3", "python"}
	if runtime.GOOS == "windows" {
		// There python3 is often a stub that only opens the Store.
		interpreters = []string{"py", "python", "python3"}
	}
	All = append(All, &Language{
		Name: "python", Title: "Python", aliases: []string{"python3"}, Extensions: []string{".py"},
		tools:       [][]string{interpreters},
		Install:     "install Python 3.8 or later from https://www.python.org/downloads/",
		looksLike:   regexp.MustCompile(`(?m)^\s*def \w+\(`),
		inert:       regexp.MustCompile(`(?s)#[^\n]*|""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`),
		build:       buildPython,
		crash:       regexp.MustCompile(`Fatal Python error`),
		stackSignal: syscall.SIGQUIT,
		Lasting:     "a global, a variable in the class body, or a default argument such as found=[]",
		Starters: map[verdict.Problem]string{
			verdict.List:  "class Solution:\n    def solveNQueens(self, n: int) -> List[List[str]]:\n        return []\n",
			verdict.Count: "class Solution:\n    def totalNQueens(self, n: int) -> int:\n        return 0\n",
		},
		Examples: map[verdict.Problem]string{verdict.List: pythonList, verdict.Count: pythonCount},
	})
}

func buildPython(_ context.Context, w *workspace, s *Source) ([]string, error) {
	return []string{w.tools[0], "-B", "-X", "utf8", "queens_harness.py"}, w.place(s, s.text, "queens_harness.py", nil)
}

const pythonList = `class Solution:
    def solveNQueens(self, n: int) -> List[List[str]]:
        boards = []
        queens = []  # queens[row] is the column of the queen in that row

        def is_safe(row, column):
            for earlier_row, earlier_column in enumerate(queens):
                if earlier_column == column:
                    return False
                # On a diagonal, two squares are as many columns apart as rows.
                if abs(column - earlier_column) == row - earlier_row:
                    return False
            return True

        def place(row):
            if row == n:
                # Draw a new board: queens will go on changing.
                boards.append(["." * c + "Q" + "." * (n - c - 1) for c in queens])
                return
            for column in range(n):
                if is_safe(row, column):
                    queens.append(column)  # choose
                    place(row + 1)         # explore
                    queens.pop()           # take the choice back

        place(0)
        return boards
`

const pythonCount = `class Solution:
    def totalNQueens(self, n: int) -> int:
        # The lines that hold a queen. Along a rising diagonal row + column
        # stays the same, and along a falling one row - column does.
        columns, rising, falling = set(), set(), set()

        def count_from(row):
            if row == n:
                return 1
            total = 0
            for column in range(n):
                if column in columns or row + column in rising or row - column in falling:
                    continue
                columns.add(column)
                rising.add(row + column)
                falling.add(row - column)
                total += count_from(row + 1)
                # Take the queen back before trying the next square.
                columns.remove(column)
                rising.remove(row + column)
                falling.remove(row - column)
            return total

        return count_from(0)
`
