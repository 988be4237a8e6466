package notation_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/queens"
	"example.com/queens/internal/text/draw"
	"example.com/queens/notation"
)

var readableFormats = []notation.Format{
	notation.Grid, notation.JSON, notation.JSONLines, notation.Columns, notation.Pairs, notation.Algebraic, notation.FEN,
}

// writeAll writes the boards that the format can hold, and describes them.
func writeAll(t testing.TB, format notation.Format, boards ...queens.Board) (text string, written []string) {
	t.Helper()
	var out bytes.Buffer
	w := notation.NewWriter(&out, format)
	for _, b := range boards {
		if w.WriteBoard(b) == nil {
			written = append(written, describe(b))
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String(), written
}

func checkRoundTrip(t *testing.T, format notation.Format, o notation.Options, boards ...queens.Board) {
	t.Helper()
	text, want := writeAll(t, format, boards...)
	got, notes := readAll(t, strings.NewReader(text), o)
	for i := range got {
		got[i] = inOrder(got[i])
	}
	for i := range want {
		want[i] = inOrder(want[i])
	}
	if !slices.Equal(got, want) || strings.Contains(strings.Join(notes, ""), "skipped") {
		t.Fatalf("%s, from %q:\n%.500s\n got %.500q\nwant %.500q\nnotes %q", format, o.From, text, got, want, notes)
	}
}

// inOrder forgets the order of the queens within a row.
func inOrder(description string) string {
	if !strings.HasPrefix(description, "n=") {
		return description
	}
	return strings.Join(slices.Sorted(strings.FieldsSeq(description)), " ")
}

func randomSize(random *rand.Rand) int {
	if random.IntN(20) == 0 {
		return 27 + random.IntN(80)
	}
	return 1 + random.IntN(12)
}

// scattered is any board at all: partial or overfull, with blocked squares or without.
func scattered(random *rand.Rand, n int) queens.Board {
	b := queens.Board{Size: n}
	queenShare, blockShare := random.Float64()*2/float64(n), float64(random.IntN(3))/2
	for row := range n {
		for column := range n {
			if square := (queens.Square{Row: row, Column: column}); random.Float64() < queenShare {
				b.Queens = append(b.Queens, square)
			} else if random.Float64() < blockShare {
				b.Blocked = append(b.Blocked, square)
			}
		}
	}
	return b
}

func TestArrangementsReadBackWithoutOptions(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 1))
	for range 400 {
		n := randomSize(random)
		var boards []queens.Board
		for range random.IntN(5) {
			boards = append(boards, draw.Position(random.Perm(n)))
		}
		for _, format := range readableFormats {
			var o notation.Options
			if n == 2 && format == notation.Pairs || n == 1 && format == notation.FEN && len(boards) > 1 || format == notation.Columns && startsWithDiagonal(boards) {
				o.From = format // they are columns, a grid or a header too
			}
			checkRoundTrip(t, format, o, boards...)
		}
	}
}

func startsWithDiagonal(boards []queens.Board) bool {
	return len(boards) > 1 && !slices.ContainsFunc(boards[0].Queens, func(q queens.Square) bool { return q.Row != q.Column })
}

func TestAnyBoardReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 2))
	for range 800 {
		n := randomSize(random)
		var boards []queens.Board
		for range 1 + random.IntN(3) {
			b := scattered(random, n)
			if random.IntN(3) == 0 {
				b = queens.Board{Size: n}
				for row := range n {
					b.Queens = append(b.Queens, queens.Square{Row: row, Column: random.IntN(n)})
				}
			}
			boards = append(boards, b)
		}
		for _, format := range readableFormats {
			var o notation.Options
			switch format {
			case notation.Columns, notation.Pairs:
				o = notation.Options{From: format, Size: &n, Base: new(0)}
			case notation.Algebraic:
				o = notation.Options{From: format, Size: &n}
				if len(boards) > 1 && slices.ContainsFunc(boards, func(b queens.Board) bool { return len(b.Queens) == 0 }) {
					continue // an empty line among other boards is no board
				}
			case notation.FEN:
				if n == 1 {
					o.From = format
				}
			}
			checkRoundTrip(t, format, o, boards...)
		}
	}
}

func TestTheBoardOfSizeZeroReadsBack(t *testing.T) {
	for _, format := range readableFormats {
		checkRoundTrip(t, format, notation.Options{From: format}, queens.Board{})
		checkRoundTrip(t, format, notation.Options{Size: new(0)}, queens.Board{})
		checkRoundTrip(t, format, notation.Options{From: format})
	}
	checkRoundTrip(t, notation.JSON, notation.Options{}, queens.Board{})
}

// These pass the longest line that is held whole.
func TestLongLinesReadBack(t *testing.T) {
	b := draw.Position(rand.New(rand.NewPCG(3, 3)).Perm(200_000))
	for _, format := range []notation.Format{notation.Columns, notation.Pairs, notation.Algebraic, notation.FEN} {
		text, _ := writeAll(t, format, b)
		got, _, err := notation.ReadBoard(strings.NewReader("Answer:\n"+text), notation.Options{})
		if err != nil || got.Size != b.Size || !slices.Equal(got.Queens, b.Queens) {
			t.Errorf("%s: size %d, %v", format, got.Size, err)
		}
	}
}

func TestDrawingsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 600 {
		n := min(randomSize(random), draw.MaxSize)
		first, second := scattered(random, n), draw.Position(random.Perm(n))
		o := draw.Options{Colour: random.IntN(2) == 0, Width: random.IntN(2) * (2*n + 4)}
		text := draw.Board(first, o) + "\n" + draw.Board(second, o)
		got, _ := readAll(t, strings.NewReader(text), notation.Options{})
		if want := []string{describe(first), describe(second)}; !slices.Equal(got, want) {
			t.Fatalf("%s\n got %q\nwant %q", text, got, want)
		}
	}
}

// The fast path keeps away from the end of the text, so spaces after it turn that path on.
func TestItemsReadTheSameByThePlainPath(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 3))
	for range 500 {
		var items []string
		for range 1 + random.IntN(6) {
			items = append(items, oneOf(random, "[0, 1]", "[1, 3]", "[2, 0]", "[3, 2]", "[1, 0]", "[0, 0]", "[-1, 1]", "[]", "[[0, 1]]", "[1, 3, 0, 2]", "2", "0100", `".Q"`, `"Q."`))
		}
		text := fmt.Sprintf(oneOf(random, "[%s]\n", "%s\n", `{"blocked": [%s], "n": 4}`), strings.Join(items, ", "))
		o := notation.Options{From: notation.Format(oneOf(random, "", "grid", "columns", "pairs"))}
		fast, _ := readAll(t, strings.NewReader(text+strings.Repeat(" ", 300)), o)
		plain, _ := readAll(t, strings.NewReader(text), o)
		if !slices.Equal(withoutQuotes(fast), withoutQuotes(plain)) {
			t.Fatalf("%s from %q: got %q, want %q", text, o.From, fast, plain)
		}
	}
}

func withoutQuotes(results []string) []string {
	for i, result := range results {
		results[i], _, _ = strings.Cut(result, `"`)
	}
	return results
}
