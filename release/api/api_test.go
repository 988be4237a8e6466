package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"strings"
	"testing"
)

// sample is an internal package and, after the dashes, a public one.
const sample = `package inner
type Square struct{ Row, Column int; hidden bool; Note; base }
type base struct{ Promoted int }
type Note struct{ Text string }
type Unnamed struct{ Deep int }
type Sink interface{ Put(Square) }
func (s Square) Flip(size int) *Unnamed { return nil }
---package public
import "inner"
type Square = inner.Square
type Sink = inner.Sink
const Grid = "grid"
var ErrNone error
func Solve(n int, given ...Square) (map[int][]Square, error) { return nil, nil }
`

type importerOf struct{ *types.Package }

func (i importerOf) Import(string) (*types.Package, error) { return i.Package, nil }

func describeSource(t *testing.T, source string) []string {
	t.Helper()
	var last *types.Package
	for text := range strings.SplitSeq(source, "---") {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "", text, 0)
		if err == nil {
			config := types.Config{Importer: importerOf{last}}
			last, err = config.Check(module+"/"+file.Name.Name, files, []*ast.File{file}, nil)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return describe([]*types.Package{last})
}

func TestChanges(t *testing.T) {
	const broken, added, same = "incompatible", "new API", ""
	recorded := describeSource(t, sample)
	for _, c := range []struct{ from, to, want string }{
		{"func Solve", "func solve", broken},
		{"n int,", "n uint,", broken},
		{"...Square", "[]Square", broken},
		{"map[int][]Square", "map[int][]*Square", broken},
		{`"grid"`, `"rows"`, broken},
		{"ErrNone error", "ErrNone string", broken},
		{"Row, Column", "Row, File", broken},
		{"Column int", "Column int8", broken},
		{"Text string", "Text string `json:\"words\"`", broken},
		{"Promoted", "Renamed", broken},
		{"Deep int", "Deep bool", broken},
		{"hidden bool", "hidden []bool", broken}, // no longer comparable
		{"(s Square)", "(s *Square)", broken},
		{"Flip", "Turn", broken},
		{"Put(Square)", "Put(Square); Close()", broken},
		{"Row, Column", "Row, Column, Layer", added},
		{"var ErrNone", "var ErrNone, ErrMore", added},
		{"hidden bool", "secret int", same},
		{"size int", "n int", same},
	} {
		err := compare(recorded, describeSource(t, strings.Replace(sample, c.from, c.to, 1)))
		if (err == nil) != (c.want == same) || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s to %s: got %v, want %q", c.from, c.to, err, c.want)
		}
	}
}

func TestTheLibraryStaysLight(t *testing.T) {
	list, err := exec.CommandContext(t.Context(), "go", append([]string{"list", "-deps"}, publicPackages...)...).CombinedOutput()
	if err != nil || !strings.Contains(string(list), module+"/internal/board\n") {
		t.Fatalf("go list: %v\n%s", err, list)
	}
	for path := range strings.FieldsSeq(string(list)) {
		host, _, _ := strings.Cut(path, "/")
		outside := strings.Contains(host, ".") && !strings.HasPrefix(path, module) && !strings.HasPrefix(path, "golang.org/x/")
		if outside || host == "net" || path == "os/exec" {
			t.Errorf("a program that imports the library compiles %s", path)
		}
	}
}
