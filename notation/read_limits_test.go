package notation_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/queens"
	"example.com/queens/internal/text/draw"
	"example.com/queens/notation"
)

// endless repeats a text for ever, and counts what has been taken.
type endless struct {
	text  string
	taken int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.taken+i)%len(e.text)]
	}
	e.taken += len(p)
	return len(p), nil
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestLimitsAreRefusedInLittleMemory(t *testing.T) {
	for _, c := range []struct{ start, forEver string }{
		{"", "["}, {"", "."}, {"", "no board "}, {"", "7"}, {`["`, "."}, {"[", "Q"}, {"init = ", "["},
		{"letting n = 100000001\n", " "}, {"board(99999999999999999999).\n", " "}, {`{"n": 1000000000000}`, "\n"},
	} {
		var err error
		spent := allocatedBy(func() {
			_, _, err = notation.ReadBoard(io.MultiReader(strings.NewReader(c.start), &endless{text: c.forEver}), notation.Options{})
		})
		if !errors.Is(err, notation.ErrLimit) || spent > 16<<20 {
			t.Errorf("%q and then %q for ever: %v, after allocating %d bytes", c.start, c.forEver, err, spent)
		}
	}
}

func TestAnEndlessListOfWordsIsRefused(t *testing.T) {
	_, _, err := notation.ReadBoard(io.MultiReader(strings.NewReader("["), &endless{text: "Q,"}), notation.Options{})
	if !errors.Is(err, notation.ErrLimit) {
		t.Error(err)
	}
}

func TestAHugeSizeCostsNothing(t *testing.T) {
	for _, text := range []string{"letting n = 100000000\nletting init = [[9, 1], [4, 3]]", "n = 100000000\nb4 d5", "n = 100000000\n0,0 1,2"} {
		var b queens.Board
		var err error
		spent := allocatedBy(func() { b, _, err = notation.ReadBoard(strings.NewReader(text), notation.Options{}) })
		if err != nil || b.Size != 100_000_000 || len(b.Queens) != 2 || b.Queens[0].Row > b.Queens[1].Row || spent > 4<<20 {
			t.Errorf("%q: %v, %v, after allocating %d bytes", text, b, err, spent)
		}
	}
}

func TestEndlessSetsStreamInFlatMemory(t *testing.T) {
	for _, c := range []struct{ start, forEver string }{
		{"", ".Q..\n...Q\nQ...\n..Q.\n\n"}, {"", ".Q..\n...Q\nQ...\n..Q.\n"}, {"[", `[".Q..","...Q","Q...","..Q."],`},
		{"", "1 3 0 2\n"}, {"[", "[1,3,0,2],"}, {"", "[2 4 1 3 ] "}, {"", "2413\n"}, {"", "(0,1),(1,3),(2,0),(3,2)\n"},
		{"", "a2 b4 c1 d3\n"}, {"", "Solution:\n1Q2/3Q/Q3/2Q1\n"}, {"[", "[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]],"},
	} {
		in := &endless{text: c.forEver}
		r := notation.NewReader(io.MultiReader(strings.NewReader(c.start), in), notation.Options{})
		heapAfter := func(boards int) int64 {
			for range boards {
				if b, err := r.Next(); err != nil || len(b.Queens) != 4 || b.Queens[1].Column != 3 {
					t.Fatalf("%q: %v, %v", c.forEver, b, err)
				}
			}
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return int64(stats.HeapAlloc)
		}
		first := heapAfter(1)
		if in.taken > 128<<10 {
			t.Errorf("%q: the first board took %d bytes of input", c.forEver, in.taken)
		}
		if grown := heapAfter(50_000) - first; grown > 400<<10 {
			t.Errorf("%q: the heap grew by %d bytes", c.forEver, grown)
		}
		runtime.KeepAlive(r)
	}
}

func TestAFailedReadIsNeverAShorterBoard(t *testing.T) {
	failure := errors.New("the disk is on fire")
	for _, text := range []string{"", "1 3 0 2", "1 3 0 2 ", "Q\n", `[["Q"`, "letting n = 8", "a2 b4 c1"} {
		r := notation.NewReader(io.MultiReader(strings.NewReader(text), iotest.ErrReader(failure)), notation.Options{})
		if b, err := r.Next(); !errors.Is(err, failure) {
			t.Errorf("%q: %v, %v", text, b, err)
		}
	}
}

func TestReadBoardErrors(t *testing.T) {
	for _, c := range []struct {
		text, flag, cause string
		line              int
		kind              error
	}{
		{"", "", "no board", 0, notation.ErrNoBoard},
		{"\n", "--size", "size 0", 0, notation.ErrNoBoard},
		{"\nhello \x1b]0;title\a\n", "", "is not a board", 2, notation.ErrNoBoard},
		{"1 3 0 2\r\n\r\n2 0 3 1", "", "second board follows the one on line 1", 3, notation.ErrAmbiguous},
		{"Q\n\n.Q.\n...\n", "", "second board", 3, notation.ErrAmbiguous},
		{"title\n1 3", "--size", "larger board", 2, notation.ErrAmbiguous},
		{"n = 8\n1,1 3,4", "--base", "neither 0 nor 8", 2, notation.ErrAmbiguous},
		{"n = 4\nb7 a1", "", "b7 is off", 2, queens.ErrOffBoard},
		{"[[1,3,0,2]", "", "cut off", 1, notation.ErrSyntax},
		{"\x7fELF\x02\x01\n\x00", "", "not text", 1, notation.ErrSyntax},
		{"PK\x03\x04\x14\x00", "", "CSV", 1, notation.ErrSyntax},
	} {
		_, _, err := notation.ReadBoard(strings.NewReader(c.text), notation.Options{})
		refusal, ok := errors.AsType[*notation.ReadError](err)
		if !ok || !errors.Is(err, c.kind) || refusal.Line != c.line || refusal.Flag != c.flag || !strings.Contains(refusal.Cause, c.cause) {
			t.Errorf("%q: %#v", c.text, err)
		}
	}
}

func TestInvalidOptions(t *testing.T) {
	for want, o := range map[string]notation.Options{
		"size is -1": {Size: new(-1)}, "size is 100000001": {Size: new(100_000_001)}, "base is 2": {Base: new(2)},
		"diagonals is -1": {Diagonals: new(-1)}, `"file"`: {By: "file"}, `"king"`: {Star: "king"}, `"svg"`: {From: notation.SVG},
	} {
		if _, _, err := notation.ReadBoard(strings.NewReader("Q"), o); !errors.Is(err, fs.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v, want %s", o, err, want)
		}
	}
}

func TestNilAndZeroValuesAreErrors(t *testing.T) {
	for _, r := range []*notation.Reader{new(notation.Reader), notation.NewReader(nil, notation.Options{})} {
		if _, err := r.Next(); !errors.Is(err, fs.ErrInvalid) || r.Line()+r.Omitted()+len(r.Notes()) != 0 || r.NoBoard() == nil {
			t.Errorf("reading: %v", err)
		}
	}
	for want, w := range map[error]*notation.Writer{notation.ErrUnknownFormat: new(notation.Writer), fs.ErrInvalid: notation.NewWriter(nil, notation.SVG)} {
		for _, err := range []error{w.Write(queens.Solution{0}), w.WriteBoard(queens.Board{}), w.Close()} {
			if !errors.Is(err, want) {
				t.Errorf("writing: %v, want %v", err, want)
			}
		}
	}
}

func TestAnEmptySetIsToldFromOtherText(t *testing.T) {
	for text, isSet := range map[string]bool{
		"[]": true, "null\n": true, "n = 3\n[ ]\nTotal: 0": true, `{"solutions": []}`: true,
		"": false, "No solution": false, "main()": false,
	} {
		r := notation.NewReader(strings.NewReader(text), notation.Options{})
		if _, err := r.Next(); !errors.Is(err, io.EOF) {
			t.Errorf("%q: %v", text, err)
		}
		if err := r.NoBoard(); (err == nil) != isSet || !isSet && !errors.Is(err, notation.ErrNoBoard) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestWhatAJudgeLearns(t *testing.T) {
	r := notation.NewReader(strings.NewReader("[\n[['Q','.'],['.','Q']],\n['Q.','.Q'],\n['Q.','Q'],\n[['Q']], ... 7 more items]"), notation.Options{})
	var got []string
	for range 5 {
		_, err := r.Next()
		shape, _ := errors.AsType[*notation.ShapeError](err)
		if shape == nil {
			shape = &notation.ShapeError{}
		}
		got = append(got, fmt.Sprint(r.Line(), shape.Row, shape.Length, shape.Want, r.Omitted()))
	}
	want := []string{"2 0 0 0 0", "3 0 0 0 0", "4 1 1 2 0", "5 0 0 0 0", "5 0 0 0 7"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

// FuzzRead holds that no input panics or gives an invalid board, that the way in which
// the bytes arrive makes no difference, and that what was read can be written and read again.
func FuzzRead(f *testing.F) {
	for i, s := range loadSamples(f) {
		f.Add([]byte(s.text), uint16(i%2*i*40503))
	}
	f.Fuzz(func(t *testing.T, text []byte, choices uint16) {
		pick := func(n uint16) int { defer func() { choices /= n }(); return int(choices % n) }
		o := notation.Options{
			Size: []*int{nil, nil, new(0), new(1), new(2), new(4)}[pick(6)], Base: []*int{nil, new(0), new(1)}[pick(3)],
			By: []notation.Order{"", notation.ByColumn}[pick(2)], From: append([]notation.Format{"", "", ""}, readableFormats...)[pick(10)],
			Problem: pick(2) == 1, Diagonals: []*int{nil, nil, nil, new(1)}[pick(4)],
		}
		got, notes := readAll(t, bytes.NewReader(text), o)
		again, notesAgain := readAll(t, iotest.OneByteReader(bytes.NewReader(text)), o)
		if !slices.Equal(got, again) || !slices.Equal(notes, notesAgain) {
			t.Fatalf("at once %q %q\nby bytes %q %q", got, notes, again, notesAgain)
		}
		if b, _, err := notation.ReadBoard(bytes.NewReader(text), o); err == nil && b.Size <= 50 && len(b.Blocked)+len(b.Excluded) == 0 {
			if len(slices.Compact(slices.Sorted(strings.FieldsSeq(describe(queens.Board{Queens: b.Queens}))))) == 1+len(b.Queens) {
				checkRoundTrip(t, notation.JSON, notation.Options{}, b)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	random := rand.New(rand.NewPCG(3, 5))
	for _, c := range []struct{ n, boards int }{{14, 10_000}, {1_000_000, 1}} {
		boards := make([]queens.Board, c.boards)
		for i := range boards {
			boards[i] = draw.Position(random.Perm(c.n))
		}
		for _, format := range readableFormats {
			text, written := writeAll(b, format, boards...)
			if len(written) == 0 {
				continue
			}
			b.Run(fmt.Sprintf("n=%d/format=%s", c.n, format), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					r := notation.NewReader(strings.NewReader(text), notation.Options{})
					for range boards {
						if _, err := r.Next(); err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		}
	}
}
