package notation_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/queens"
	"example.com/queens/internal/testenv"
	"example.com/queens/notation"
)

var (
	sizeOfInstance = regexp.MustCompile(`\bn"?\s*[=:]\s*(\d+)`)
	pairOfInstance = regexp.MustCompile(`\[(\d+),\s*(\d+)\]`)
)

// plainInstance reads an instance file with no parser, knowing its family from its path.
func plainInstance(path, text string) queens.Board {
	number := func(digits string) int { n, _ := strconv.Atoi(digits); return n }
	b := queens.Board{Size: number(sizeOfInstance.FindStringSubmatch(text)[1])}
	for _, pair := range pairOfInstance.FindAllStringSubmatch(text, -1) {
		first, second := number(pair[1]), number(pair[2])
		switch family := filepath.Base(filepath.Dir(path)); {
		case family == "completion":
			b.Queens = append(b.Queens, queens.Square{Row: first, Column: second})
		case family == "diagonals":
			b.Excluded = append(b.Excluded, queens.Diagonal{Index: first, Rising: second == 1})
		case strings.HasSuffix(path, ".json"):
			b.Blocked = append(b.Blocked, queens.Square{Row: first, Column: second})
		default:
			b.Blocked = append(b.Blocked, queens.Square{Row: first - 1, Column: second - 1})
		}
	}
	slices.SortStableFunc(b.Queens, func(a, b queens.Square) int { return a.Row - b.Row })
	return b
}

func TestPublishedInstances(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testenv.Instances(t), "*", "*"))
	if len(paths) == 0 {
		t.Fatalf("no instances: %v", err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		got, notes, err := notation.ReadBoard(bytes.NewReader(text), notation.Options{Problem: true})
		if err != nil || describe(got) != describe(plainInstance(path, string(text))) || len(notes) != min(len(got.Excluded), 1) {
			t.Errorf("%s: %.80s, notes %q, %v", path, describe(got), notes, err)
		}
	}
	t.Logf("%d files", len(paths))
}
