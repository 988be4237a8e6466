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
