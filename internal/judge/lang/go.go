package lang

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
)

func init() {
	All = append(All, &Language{
		Name: "go", Title: "Go", aliases: []string{"golang"}, Extensions: []string{".go"},
		tools:       [][]string{{"go"}},
		Install:     "install Go from https://go.dev/dl/",
		looksLike:   lazy.Compile(`(?m)^\s*func\s`),
		inert:       inertInC,
		main:        goMain,
		unary:       lazy.Compile(`\bfunc\s+(\w+)\(\s*\w+\s+u?int\d*\s*\)`),
		input:       lazy.Compile(`\bfmt\.Scan|\bos\.Stdin\b`),
		arguments:   lazy.Compile(`\bos\.Args\b|\bflag\.`),
		locate:      locateGo,
		settings:    goSettings,
		build:       buildGo,
		batch:       batchGo,
		crash:       lazy.Compile(`runtime: goroutine stack exceeds|panic: |fatal error: |SIGQUIT: `),
		stackSignal: syscall.SIGQUIT,
		explain: func(firstLine, _ string) string {
			if strings.HasPrefix(firstLine, "runtime: goroutine stack") {
				return "fatal error: stack overflow"
			}
			return firstLine
		},
		Lasting: "one declared outside any function",
		Starters: map[verdict.Problem]string{
			verdict.List:    "func solveNQueens(n int) [][]string {\n\treturn nil\n}\n",
			verdict.Count:   "func totalNQueens(n int) int {\n\treturn 0\n}\n",
			verdict.First:   "package main\n\nimport \"fmt\"\n\nfunc main() {\n\tvar n int\n\tfmt.Scan(&n)\n\t// " + firstTask + "\n\tfmt.Println(-1)\n}\n",
			verdict.Blocked: "package main\n\nimport \"fmt\"\n\nfunc main() {\n\tvar board [8]string\n\tfor row := range board {\n\t\tfmt.Scan(&board[row])\n\t}\n\t// " + blockedTask + "\n\tfmt.Println(0)\n}\n",
		},
		Examples: map[verdict.Problem]string{verdict.List: goList, verdict.Count: goCount, verdict.First: goFirst, verdict.Blocked: goBlocked},
	})
}

var (
	goMain    = lazy.Compile(`\bfunc\s+main\s*\(`)
	goPackage = lazy.Compile(`^\s*package\s+\w+[ \t]*;?`)

	// goSupplied are imported for code that uses them without saying so.
	goSupplied = strings.Fields(`bufio bytes cmp container/heap container/list context encoding/json errors flag fmt io iter log maps
		math math/big math/bits math/rand os reflect regexp runtime slices sort strconv strings sync sync/atomic testing time unicode unicode/utf8`)
)

// plainGo gives the code as a file of package main, and how the harness names its function.
func (s *Source) plainGo() (_, callee string) {
	code, callee := []byte(s.text), s.Function
	if at := goPackage().FindStringIndex(s.Code); at != nil {
		copy(code[at[0]:], blank(s.text[at[0]:at[1]]))
	}
	if at := goMain().FindStringIndex(s.Code); at != nil && s.Function != "" {
		// Another name of the same length keeps the columns.
		copy(code[at[0]:], strings.Replace(s.text[at[0]:at[1]], "main", "mai_", 1))
	}
	method := regexp.MustCompile(`\bfunc\s*\(\s*(?:\w+\s+|\w*\s*\*\s*)?(\w+)\s*\)\s*` + s.Function + `\(`)
	if match := method.FindStringSubmatch(s.Code); match != nil && !s.Has(`\bfunc\s+`+s.Function+`\(`) {
		callee = "new(" + match[1] + ")." + s.Function
	}
	return mendImports(string(code)), callee
}

func buildGo(ctx context.Context, w *workspace, s *Source) ([]string, error) {
	code, callee := s.text, ""
	if !s.Whole {
		code, callee = s.plainGo()
	}
	if err := w.place(s, code, "queens_harness.go", callee); err != nil {
		return nil, err
	}
	files := []string{"queens_harness.go", "solution.go"}
	for _, name := range s.neighbourSources() {
		// The files of a package must share a folder.
		if !strings.Contains(name, "/") && !strings.HasSuffix(name, "_test.go") {
			if files = append(files, "beside_"+name); w.Write("beside_"+name, s.Neighbours[name]) != nil {
				return nil, fmt.Errorf("cannot copy %s", name)
			}
		}
	}
	return w.goBuild(ctx, nil, files)
}

// Exists reports whether this computer has such a file.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// mendImports gives code without a package line the imports that it lacks, and blanks those
// that it does not use, which in Go are errors too. A line directive keeps the numbers.
func mendImports(code string) string {
	const head, directive = "package main\n", "//line solution.go:1:1\n"
	file, err := parser.ParseFile(token.NewFileSet(), "", head+code, 0)
	if err != nil {
		return head + directive + code // the compiler will explain
	}
	undeclared := map[string]bool{}
	ast.Inspect(file, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok && name.Obj == nil {
				undeclared[name.Name] = true
			}
		}
		return true
	})
	var mended strings.Builder
	imports, copied := "", 0
	offset := func(at token.Pos) int { return int(at-file.FileStart) - len(head) }
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // it parsed
		name := path.Base(strings.TrimSuffix(importPath, "/v2"))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if !undeclared[name] && name != "." {
			mended.WriteString(code[copied:offset(spec.Pos())] + "_ ")
			copied = offset(spec.Path.Pos())
		}
		delete(undeclared, name)
	}
	for _, supplied := range goSupplied {
		if undeclared[path.Base(supplied)] {
			imports += "import " + strconv.Quote(supplied) + "\n"
		}
	}
	return head + imports + directive + mended.String() + code[copied:]
}

const goList = `func solveNQueens(n int) [][]string {
	var boards [][]string
	queens := make([]int, n) // queens[row] is the column of the queen in that row

	var place func(row int)
	place = func(row int) {
		if row == n {
			boards = append(boards, draw(queens))
			return
		}
		for column := 0; column < n; column++ {
			if isSafe(queens, row, column) {
				queens[row] = column // choose; the next choice overwrites it
				place(row + 1)       // explore
			}
		}
	}
	place(0)
	return boards
}

// isSafe reports whether no queen in an earlier row attacks this square.
func isSafe(queens []int, row, column int) bool {
	for earlier := 0; earlier < row; earlier++ {
		// On a diagonal, two squares are as many columns apart as rows.
		across, down := column-queens[earlier], row-earlier
		if across == 0 || across == down || across == -down {
			return false
		}
	}
	return true
}

// draw makes a new board, since queens will go on changing.
func draw(queens []int) []string {
	rows := make([]string, len(queens))
	for row, column := range queens {
		rows[row] = strings.Repeat(".", column) + "Q" + strings.Repeat(".", len(queens)-column-1)
	}
	return rows
}
`

const goCount = `func totalNQueens(n int) int {
	// The lines that hold a queen. Along a rising diagonal row+column stays the
	// same, and along a falling one row-column does (n keeps it positive).
	columns, rising, falling := make([]bool, n), make([]bool, 2*n), make([]bool, 2*n)

	var countFrom func(row int) int
	countFrom = func(row int) int {
		if row == n {
			return 1
		}
		total := 0
		for column := 0; column < n; column++ {
			r, f := row+column, row-column+n
			if columns[column] || rising[r] || falling[f] {
				continue
			}
			columns[column], rising[r], falling[f] = true, true, true
			total += countFrom(row + 1)
			// Take the queen back before trying the next square.
			columns[column], rising[r], falling[f] = false, false, false
		}
		return total
	}
	return countFrom(0)
}
`

const goFirst = `package main

import "fmt"

func main() {
	var n int
	fmt.Scan(&n)
	if solution := complete(n, nil); solution != nil {
		fmt.Println(solution)
	} else {
		fmt.Println(-1)
	}
}

// complete returns a solution that begins with these columns, or nil.
func complete(n int, queens []int) []int {
	if len(queens) == n {
		return queens
	}
	for column := 0; column < n; column++ {
		if isSafe(queens, column) {
			if solution := complete(n, append(queens, column)); solution != nil {
				return solution
			}
		}
	}
	return nil
}
` + goIsSafe

const goBlocked = `package main

import "fmt"

func main() {
	board := make([]string, 8)
	for row := range board {
		fmt.Scan(&board[row])
	}
	fmt.Println(count(board, nil))
}

func count(board []string, queens []int) int {
	if len(queens) == len(board) {
		return 1
	}
	total := 0
	for column, square := range board[len(queens)] {
		// A blocked square takes no queen, but attacks pass through it.
		if square == '.' && isSafe(queens, column) {
			total += count(board, append(queens, column))
		}
	}
	return total
}
` + goIsSafe

const goIsSafe = `
// isSafe reports whether no queen attacks this square of the next row.
func isSafe(queens []int, column int) bool {
	for earlier, c := range queens {
		// On a diagonal, two squares are as many columns apart as rows.
		if down := len(queens) - earlier; c == column || c-column == down || column-c == down {
			return false
		}
	}
	return true
}
`
