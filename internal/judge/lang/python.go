package lang

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
)

func init() {
	names := []string{"python3", "python"}
	if runtime.GOOS == "windows" {
		// There python3 is often a stub that only opens the Store.
		names = []string{"py", "python", "python3"}
	}
	All = append(All, &Language{
		Name: "python", Title: "Python", aliases: []string{"python3"}, Extensions: []string{".py"},
		tools:       [][]string{names},
		Install:     "install Python 3.8 or later from https://www.python.org/downloads/",
		looksLike:   lazy.Compile(`(?m)^\s*def \w+\(|^\s*for \w+ in .*:$`),
		inert:       lazy.Compile(`(?s)#[^\n]*|""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`),
		prints:      lazy.Compile(`print\b|\bstdout\b`),
		unary:       lazy.Compile(`\bdef (\w+)\(\s*(?:self\s*,\s*)?(?:[^\Ws]\w*|s[^\We]\w*|s)(?:\s*:\s*int)?(?:\s*=\s*\d+)?\s*(?:,\s*\w+\s*=[^\n]*)?\)`),
		input:       lazy.Compile(`\binput\s*\(|\bstdin\b|\bopen\(0\)`),
		arguments:   lazy.Compile(`\bargv\b|\bargparse\b`),
		spelling:    strings.NewReplacer("null", "None", "true", "True", "false", "False"),
		locate:      locatePython,
		build:       buildPython,
		batch:       batchPython,
		crash:       lazy.Compile(`Fatal Python error`),
		stackSignal: syscall.SIGQUIT,
		Lasting:     "a global, a variable in the class body, or a default argument such as found=[]",
		Starters: map[verdict.Problem]string{
			verdict.List:    "class Solution:\n    def solveNQueens(self, n: int) -> List[List[str]]:\n        return []\n",
			verdict.Count:   "class Solution:\n    def totalNQueens(self, n: int) -> int:\n        return 0\n",
			verdict.First:   "n = int(input())\n# " + firstTask + "\nprint(-1)\n",
			verdict.Blocked: "board = [input() for _ in range(8)]\n# " + blockedTask + "\nprint(0)\n",
		},
		Examples: map[verdict.Problem]string{verdict.List: pythonList, verdict.Count: pythonCount, verdict.First: pythonFirst, verdict.Blocked: pythonBlocked},
	})
}

var pythonImport = lazy.Compile(`\bfrom\s+([\w.]+)\s+import\b|\bimport\s+([^\n;]+)|(__import__|import_module)`)

// pythonPool matches the two standard packages whose locks are files in /dev/shm.
var pythonPool = lazy.Compile(`\b(?:multiprocessing|concurrent)\b`)

// buildPython starts it with -S, since finding the installed packages can take most of the time that a
// small case does. The harness finds them after all if the code imports anything but the standard library.
func buildPython(_ context.Context, w *workspace, s *Source) ([]string, error) {
	var imports []string
	for _, match := range pythonImport().FindAllStringSubmatch(s.Code, -1) {
		for name := range strings.SplitSeq(strings.Join(match[1:], ""), ",") {
			imports = append(imports, identifier().FindString(name))
		}
	}
	w.sharedMemory = pythonPool().MatchString(s.allCode())
	with := map[string]any{"Imports": strings.Join(imports, " "), "Neighbours": neighbourFolder, "Forks": w.sharedMemory && w.isInstalled() && w.Confines()}
	return []string{w.tools[0], "-B", "-S", "-X", "utf8", "queens_harness.py"}, w.place(s, s.text, "queens_harness.py", with)
}

// pythonWhere leaves out the rest of sys.path, where an editable install may put any folder of the user's.
const pythonWhere = `import site, sys
packages = [path for path in sys.path if path.endswith("-packages")] + [site.getusersitepackages()]
for path in [sys.executable, sys.prefix, sys.base_prefix, site.getuserbase()] + packages: print("path=%s" % path)`

func locatePython(ctx context.Context, w *workspace) (toolchain, error) {
	paths, err := w.ask(ctx, contain.Spec{Argv: []string{w.tools[0], "-E", "-X", "utf8", "-c", pythonWhere}}, "path=", 4)
	if err != nil {
		return toolchain{}, err
	}
	python, prefix, base, userBase, packages := paths[0], paths[1], paths[2], paths[3], paths[4:]
	return toolchain{
		tools:    []string{python},
		readable: slices.Concat(installed(python), under(prefix, "pyvenv.cfg", "lib", "lib64"), under(base, "lib", "lib64"), packages),
		env:      []string{"PYTHONUSERBASE=" + userBase},
	}, nil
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

const pythonFirst = `def complete(n, queens):
    """Returns a solution that begins with these columns, or None."""
    row = len(queens)
    if row == n:
        return queens
    for column in range(n):
        # On a diagonal, two squares are as many columns apart as rows.
        if all(c != column and abs(c - column) != row - r for r, c in enumerate(queens)):
            solution = complete(n, queens + [column])
            if solution:
                return solution
    return None


print(*(complete(int(input()), []) or [-1]))
`

const pythonBlocked = `def count(board, queens):
    row = len(queens)
    if row == len(board):
        return 1
    total = 0
    for column, square in enumerate(board[row]):
        # A blocked square takes no queen, but attacks pass through it.
        if square == "." and all(c != column and abs(c - column) != row - r for r, c in enumerate(queens)):
            total += count(board, queens + [column])
    return total


print(count([input() for _ in range(8)], []))
`
