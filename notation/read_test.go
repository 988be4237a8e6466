package notation_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/queens"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/text/parse"
	"example.com/queens/notation"
)

// describe spells a board as its columns if it has one queen in each row, and otherwise in full.
func describe(b queens.Board) string {
	full := len(b.Queens) == b.Size && b.Size > 0 && len(b.Blocked)+len(b.Excluded) == 0
	var columns []string
	for row, queen := range b.Queens {
		full = full && queen.Row == row
		columns = append(columns, strconv.Itoa(queen.Column))
	}
	if full {
		return strings.Join(columns, " ")
	}
	parts := []string{fmt.Sprintf("n=%d", b.Size)}
	for _, queen := range b.Queens {
		parts = append(parts, "Q"+queen.String())
	}
	for _, square := range b.Blocked {
		parts = append(parts, "#"+square.String())
	}
	for _, d := range b.Excluded {
		parts = append(parts, map[bool]string{true: "/", false: `\`}[d.Rising]+strconv.Itoa(d.Index))
	}
	return strings.Join(parts, " ")
}

// readAll describes each board and each error, and checks what must hold for any input.
func readAll(t testing.TB, in io.Reader, o notation.Options) (results, notes []string) {
	t.Helper()
	r := notation.NewReader(in, o)
	for {
		b, err := r.Next()
		shape, isShape := errors.AsType[*notation.ShapeError](err)
		refusal, isRefusal := errors.AsType[*notation.ReadError](err)
		switch {
		case err == nil:
			if err := geometry.Validate(b, 100_000_000); err != nil || r.Line() < 1 || o.Size != nil && b.Size != *o.Size {
				t.Fatalf("board %s on line %d: %v", describe(b), r.Line(), err)
			}
			results = append(results, describe(b))
			continue
		case isShape && shape.Length != shape.Want:
			results = append(results, err.Error())
			continue
		case isRefusal && strings.Contains(parse.WithFlags(refusal.Cause), refusal.Flag):
			results = append(results, "refused: "+err.Error())
		case !errors.Is(err, io.EOF):
			t.Fatalf("unexpected error %#v", err)
		}
		if _, again := r.Next(); !errors.Is(again, err) {
			t.Fatalf("after %v came %v", err, again)
		}
		return results, r.Notes()
	}
}

// A sample is a text and what it reads as. In testdata/read, each is a file of an archive,
// named with its options. Its lines that start with "=> " are the boards and errors, each with
// … for any text; those with "note: " are parts of notes, and "no notes" allows none.
type sample struct {
	name, text  string
	options     notation.Options
	want, notes []string
	quiet       bool
}

func loadSamples(t testing.TB) (samples []sample) {
	t.Helper()
	paths, err := filepath.Glob("testdata/read/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range txtar.Parse([]byte(strings.ReplaceAll(string(data), "\r\n", "\n"))).Files {
			s := sample{name: strings.TrimSuffix(filepath.Base(path), ".txtar") + "/" + file.Name, options: optionsIn(file.Name)}
			for line := range strings.Lines(string(file.Data)) {
				trimmed := strings.TrimSuffix(line, "\n")
				if want, ok := strings.CutPrefix(trimmed, "=> "); ok {
					s.want = append(s.want, want)
				} else if note, ok := strings.CutPrefix(trimmed, "note: "); ok {
					s.notes = append(s.notes, note)
				} else if trimmed == "no notes" {
					s.quiet = true
				} else {
					s.text += strings.NewReplacer("␣", " ", "⇥", "\t").Replace(line)
				}
			}
			samples = append(samples, s)
		}
	}
	return samples
}

func optionsIn(name string) (o notation.Options) {
	for _, word := range strings.Fields(name) {
		key, value, _ := strings.Cut(word, "=")
		number, _ := strconv.Atoi(value)
		switch key {
		case "--size":
			o.Size = &number
		case "--base":
			o.Base = &number
		case "--diagonals":
			o.Diagonals = &number
		case "--by":
			o.By = notation.Order(value)
		case "--star":
			o.Star = notation.Star(value)
		case "--from":
			o.From = notation.Format(value)
		case "--label":
			o.Labels += strings.ReplaceAll(value, "_", " ") + ","
		case "--problem":
			o.Problem = true
		}
	}
	return o
}

func matches(got, want []string) bool {
	if len(got) != len(want) {
		return false
	}
	for i, text := range got {
		parts := strings.Split(want[i], "…")
		if !strings.HasPrefix(text, parts[0]) || !strings.HasSuffix(text, parts[len(parts)-1]) || len(parts) == 1 && text != want[i] {
			return false
		}
		for _, part := range parts {
			if !strings.Contains(text, part) {
				return false
			}
		}
	}
	return true
}

func TestReadSamples(t *testing.T) {
	for _, s := range loadSamples(t) {
		t.Run(s.name, func(t *testing.T) {
			for _, in := range []io.Reader{strings.NewReader(s.text), iotest.OneByteReader(strings.NewReader(s.text))} {
				got, notes := readAll(t, in, s.options)
				if !matches(got, s.want) {
					t.Fatalf("%s got %q\nwant %q\nnotes %q", s.text, got, s.want, notes)
				}
				for _, note := range s.notes {
					if !strings.Contains(strings.Join(notes, "\n"), note) {
						t.Fatalf("notes %q lack %q", notes, note)
					}
				}
				if s.quiet && len(notes) > 0 {
					t.Fatalf("notes %q, want none", notes)
				}
			}
		})
	}
}
