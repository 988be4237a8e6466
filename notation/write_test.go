package notation

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"example.com/queens"
	"example.com/queens/internal/text/draw"
)

var streamedFormats = []Format{Grid, JSON, JSONLines, Columns, Pairs, Algebraic, FEN}

// documentOf writes boards with one of the two methods, and closes the Writer.
func documentOf[B any](tb testing.TB, f Format, write func(*Writer, B) error, boards ...B) string {
	tb.Helper()
	var text strings.Builder
	w := NewWriter(&text, f)
	for _, b := range boards {
		if err := write(w, b); err != nil {
			tb.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		tb.Fatal(err)
	}
	return text.String()
}

func TestWriteSpelling(t *testing.T) {
	for f, want := range map[Format]struct{ none, empty, two string }{
		Grid:      {"", "\n", ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n"},
		JSON:      {"[]\n", "[[]]\n", `[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]` + "\n"},
		JSONLines: {"", "[]\n", `[".Q..","...Q","Q...","..Q."]` + "\n" + `["..Q.","Q...","...Q",".Q.."]` + "\n"},
		Columns:   {"", "\n", "1 3 0 2\n2 0 3 1\n"},
		Pairs:     {"", "[]\n", "[[0, 1], [1, 3], [2, 0], [3, 2]]\n[[0, 2], [1, 0], [2, 3], [3, 1]]\n"},
		Algebraic: {"", "\n", "a2 b4 c1 d3\na3 b1 c4 d2\n"},
		FEN:       {"", "\n", "1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\n"},
	} {
		for text, solutions := range map[*string][]queens.Solution{&want.none: nil, &want.empty: {{}}, &want.two: {{1, 3, 0, 2}, {2, 0, 3, 1}}} {
			if got := documentOf(t, f, (*Writer).Write, solutions...); got != *text {
				t.Errorf("%s of %v: got %q, want %q", f, solutions, got, *text)
			}
		}
	}
}

// Write copies prepared text from its third board on, and WriteBoard never does.
func TestWriteAgreesWithWriteBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var solutions []queens.Solution
	var boards []queens.Board
	for _, n := range []int{0, 1, 2, 9, 10, 11, 15, 26, 27, 31, 32, 33, 8, maxStencilSize, maxStencilSize + 1, 600, 8} {
		for i := range 3 + 200/(n+1) {
			s := queens.Solution(random.Perm(n))
			if i%4 == 3 && n > 0 {
				s[random.IntN(n)] = random.IntN(n)
			}
			solutions, boards = append(solutions, s), append(boards, draw.Position(s))
		}
	}
	for _, f := range append(streamedFormats, SVG) {
		if documentOf(t, f, (*Writer).Write, solutions...) != documentOf(t, f, (*Writer).WriteBoard, boards...) {
			t.Errorf("%s differs", f)
		}
	}
}

func TestWritePartialAndWrongBoards(t *testing.T) {
	wrong := queens.Board{Size: 3, Queens: []queens.Square{{Row: 2, Column: 0}, {Row: 0, Column: 2}, {Row: 0, Column: 0}, {Row: 0, Column: 2}}}
	problem := queens.Board{
		Size: 4, Queens: []queens.Square{{Row: 0, Column: 1}}, Blocked: []queens.Square{{Row: 3, Column: 3}, {Row: 0, Column: 0}},
		Excluded: []queens.Diagonal{{Index: 5, Rising: true}, {Index: 1}},
	}
	for _, c := range []struct {
		format Format
		board  queens.Board
		want   string
	}{
		{Grid, wrong, "Q.Q\n...\nQ.."},
		{Pairs, wrong, "[[0, 0], [0, 2], [2, 0]]"},
		{Algebraic, wrong, "a3 a1 c3"},
		{FEN, wrong, "Q1Q/3/Q2"},
		{FEN, queens.Board{Size: 12}, "12/12/12/12/12/12/12/12/12/12/12/12"},
		{Algebraic, queens.Board{Size: 30, Queens: []queens.Square{{Row: 0, Column: 26}}}, "aa30"},
		{Grid, problem, "#Q#.\n...#\n...#\n..##"},
		{JSON, problem, `[["#Q#.","...#","...#","..##"]]`},
	} {
		if got := documentOf(t, c.format, (*Writer).WriteBoard, c.board); got != c.want+"\n" {
			t.Errorf("%s: got %q, want %q", c.format, got, c.want)
		}
	}
}

func TestWriteRefusesAndGoesOn(t *testing.T) {
	corner := []queens.Square{{}}
	for _, c := range []struct {
		format Format
		board  queens.Board
		cause  string
	}{
		{Columns, queens.Board{Size: 2, Queens: corner}, "0 queens in row 1"},
		{Columns, queens.Board{Size: 2, Queens: []queens.Square{{}, {Column: 1}}}, "2 queens in row 0"},
		{Pairs, queens.Board{Size: 2, Blocked: corner}, "blocked squares"},
		{FEN, queens.Board{Size: 2, Excluded: []queens.Diagonal{{}}}, "excluded diagonals"},
		{Grid, queens.Board{Size: 2, Queens: corner, Blocked: corner}, "the queen at 0,0"},
		{JSON, queens.Board{Size: 2, Queens: corner, Excluded: []queens.Diagonal{{Index: 1}}}, "the queen at 0,0"},
		{JSONLines, queens.Board{Size: maxWrittenGrid + 1}, "limit is 30000"},
		{SVG, queens.Board{Size: 10_001}, "limit is 10000"},
		{DIMACS, queens.Board{Size: maxWrittenSize}, "more than 1000 rows"},
	} {
		got := documentOf(t, c.format, func(w *Writer, s queens.Solution) error {
			if err := w.WriteBoard(c.board); !errors.Is(err, ErrCannotHold) || !strings.Contains(err.Error(), c.cause) {
				t.Errorf("%s: got %v, want %s", c.format, err, c.cause)
			}
			return w.Write(s)
		}, queens.Solution{0})
		if want := documentOf(t, c.format, (*Writer).Write, queens.Solution{0}); got != want {
			t.Errorf("%s: after a refusal, got %q, want %q", c.format, got, want)
		}
	}
	if err := NewWriter(io.Discard, Grid).Write(make(queens.Solution, maxWrittenGrid+1)); !errors.Is(err, ErrCannotHold) {
		t.Errorf("a huge grid: got %v", err)
	}
	w := NewWriter(io.Discard, DIMACS)
	if first, second := w.Write(nil), w.Write(nil); first != nil || !errors.Is(second, ErrCannotHold) {
		t.Errorf("two formulas: got %v and %v", first, second)
	}
}

func TestWriteInvalidBoards(t *testing.T) {
	good := []queens.Solution{{1, 3, 0, 2}, {1, 3, 0, 2}, {1, 3, 0, 2}, {1, 3, 0, 2}}
	for _, f := range append(streamedFormats, SVG) {
		got := documentOf(t, f, func(w *Writer, s queens.Solution) error {
			for _, bad := range []queens.Solution{{1, 3, 0, 4}, {-1, 3, 0, 2}, {1, 35, 0, 2}} {
				if err := w.Write(bad); !errors.Is(err, queens.ErrOffBoard) {
					t.Errorf("%s of %v: got %v", f, bad, err)
				}
			}
			if err := w.WriteBoard(queens.Board{Size: -1}); !errors.As(err, new(*queens.SizeError)) {
				t.Errorf("%s: got %v", f, err)
			}
			return w.Write(s)
		}, good...)
		if got != documentOf(t, f, (*Writer).Write, good...) {
			t.Errorf("%s: a refused board left text behind: %q", f, got)
		}
	}
}

type writeFunc func([]byte) (int, error)

func (f writeFunc) Write(p []byte) (int, error) { return f(p) }

func TestWriteFailuresStick(t *testing.T) {
	full := errors.New("full")
	for _, f := range allFormats {
		for _, failure := range []error{full, nil} {
			calls := 0
			w := NewWriter(writeFunc(func([]byte) (int, error) { calls++; return 0, failure }), f)
			want := failure
			if want == nil {
				want = io.ErrShortWrite
			}
			_ = w.Write(queens.Solution{0}) // only DIMACS writes at once
			for _, err := range []error{w.Close(), w.Write(queens.Solution{0}), w.WriteBoard(queens.Board{}), w.Flush(), w.Close()} {
				if !errors.Is(err, want) || calls != 1 {
					t.Errorf("%s: got %v after %d calls, want %v", f, err, calls, want)
				}
			}
		}
	}
}

func TestWriterStates(t *testing.T) {
	var text bytes.Buffer
	w := NewWriter(&text, JSON)
	if err := errors.Join(w.Write(queens.Solution{0}), w.Flush()); err != nil || text.String() != `[["Q"]` {
		t.Errorf("after Flush: %q, %v", &text, err)
	}
	if err := errors.Join(w.Close(), w.Close()); err != nil || text.String() != `[["Q"]]`+"\n" {
		t.Errorf("after Close: %q, %v", &text, err)
	}
	if err := w.Write(queens.Solution{0}); !errors.Is(err, fs.ErrClosed) {
		t.Errorf("Write after Close: %v", err)
	}
	if err := NewWriter(&text, "xml").Write(nil); !errors.Is(err, ErrUnknownFormat) {
		t.Errorf("got %v", err)
	}
	if err := new(Writer).Write(queens.Solution{0}); !errors.Is(err, ErrUnknownFormat) {
		t.Errorf("the zero Writer: %v", err)
	}
}

func TestParseFormat(t *testing.T) {
	_, unknown := ParseFormat("xml")
	for _, f := range allFormats {
		if got, err := ParseFormat(strings.ToUpper(string(f))); got != f || err != nil {
			t.Errorf("%s: got %q, %v", f, got, err)
		}
		if !errors.Is(unknown, ErrUnknownFormat) || !strings.Contains(unknown.Error(), " "+string(f)) {
			t.Errorf("%v does not offer %s", unknown, f)
		}
	}
}

func TestWriteStreams(t *testing.T) {
	allocated := func() uint64 {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return stats.TotalAlloc
	}
	random := rand.New(rand.NewPCG(7, 8))
	small, huge := queens.Solution(random.Perm(15)), queens.Solution(random.Perm(500_000))
	for _, f := range streamedFormats {
		w, before := NewWriter(io.Discard, f), allocated()
		for range 100_000 {
			_ = w.Write(small) // an error sticks until Close
		}
		if f == Columns || f == Pairs || f == FEN {
			_ = w.Write(huge)
		}
		if err, used := w.Close(), allocated()-before; err != nil || used > 1<<20 {
			t.Errorf("%s: %d bytes allocated, %v", f, used, err)
		}
	}
}

func TestWriteCutsOnlyBetweenSmallBoards(t *testing.T) {
	for _, n := range []int{15, 40} {
		w := NewWriter(writeFunc(func(p []byte) (int, error) {
			if !bytes.HasSuffix(p, []byte("\n")) {
				t.Fatalf("n=%d: a write ends in %q", n, p[len(p)-10:])
			}
			return len(p), nil
		}), Pairs)
		for range 2000 {
			if err := w.Write(make(queens.Solution, n)); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	random := rand.New(rand.NewPCG(9, 10))
	run := func(f Format, n, variety int) {
		solutions := make([]queens.Solution, variety)
		for i := range solutions {
			solutions[i] = random.Perm(n)
		}
		b.Run(fmt.Sprintf("n=%d/format=%s", n, f), func(b *testing.B) {
			b.ReportAllocs()
			w := NewWriter(io.Discard, f)
			for i := 0; b.Loop(); i++ {
				if err := w.Write(solutions[i&(variety-1)]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	for _, f := range streamedFormats {
		run(f, 15, 256)
	}
	run(Columns, 10_000_000, 1)
}
