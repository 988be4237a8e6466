package notation_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/queens"
	"example.com/queens/internal/chess"
	"example.com/queens/internal/text/draw"
	"example.com/queens/notation"
)

func joined(columns []int, between string, item func(row, column int) string) string {
	var items []string
	for row, column := range columns {
		items = append(items, item(row, column))
	}
	return strings.Join(items, between)
}

// A spelling writes a list of columns. Those with a line for each row are tall.
type spelling struct {
	write func(columns []int) string
	tall  bool
}

func spellings(n int) []spelling {
	row := func(empty, between string) func(int, int) string {
		return func(_, column int) string {
			cells := slices.Repeat([]string{empty}, n)
			cells[column] = "Q"
			return strings.Join(cells, between)
		}
	}
	number := func(_, column int) string { return strconv.Itoa(column) }
	name := func(row, column int) string { return chess.Name(row, column, n) }
	pair := func(format string) func(int, int) string {
		return func(row, column int) string { return fmt.Sprintf(format, row, column) }
	}
	of := func(before, between, after string, item func(int, int) string) spelling {
		return spelling{func(c []int) string { return before + joined(c, between, item) + after + "\n" }, between == "\n"}
	}
	return []spelling{
		of("", "\n", "", row(".", "")), of("", "\n", "", row("_", " ")), of("", "\n", "", row("", ",")), of("", "\n", "", row("0", ";")),
		of("", " ", "", number), of("", ",", "", number), of("", "-", "", number), of("[", ", ", "]", number), of("q = [", ", ", "];", number),
		of(`["`, `","`, `"]`, row(".", "")), of("", "/", "", row(".", "")), of("", " ", "", name), of("", "\n", "", name),
		of("[", ", ", "]", pair("(%d, %d)")), of("", "\n", "", pair("%d %d")), of("row,col\n", "\n", "", pair("%d,%d")),
		of("", " ", "", pair("queen(%d,%d)")), of(`{"queens": [`, ", ", "]}", pair(`{"row": %d, "col": %d}`)), of("queens: ", " ", "", name),
	}
}

// One change to a text gives the boards that it now means, or an error.
func TestOneChangeNeverGivesAnotherAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(25, 1))
	read := 0
	const tries = 6000
	for range tries {
		n := 5 + random.IntN(8)
		columns := random.Perm(n)
		for slices.IsSorted(columns) {
			columns = random.Perm(n)
		}
		all := spellings(n)
		s := all[random.IntN(len(all))]
		o := notation.Options{Problem: random.IntN(2) == 0}
		text, want := s.write(columns), []string{describe(draw.Position(columns))}
		if got, _ := readAll(t, strings.NewReader(text), o); !slices.Equal(got, want) {
			t.Fatalf("%s got %q, want %q", text, got, want)
		}
		lines := slices.Collect(strings.Lines(text))
		at := random.IntN(len(lines))
		switch random.IntN(8) {
		case 0: // a queen moves
			first, second := random.IntN(n), random.IntN(n)
			columns[first], columns[second] = columns[second], columns[first]
			text, want = s.write(columns), []string{describe(draw.Position(columns))}
		case 1: // the size is stated
			text = fmt.Sprintf(oneOf(random, "n = %d\n", "%d\n", "%[1]dx%[1]d\n", "Size: %d\n"), n) + text
		case 2: // a smaller size is stated, above or below
			size := fmt.Sprintf(oneOf(random, "n = %d\n", "%[1]dx%[1]d\n", "Found for N = %d\n"), n-1)
			text, want = oneOf(random, size+text, text+size), nil
		case 3: // a line comes twice
			text = strings.Join(slices.Insert(lines, at, lines[at]), "")
			if !s.tall {
				want = append(want, want[0])
			}
		case 4: // a second board follows, in any notation
			other := random.Perm(n)
			text += "\n" + oneOf(random, "", "Next:\n") + all[random.IntN(len(all))].write(other)
			want = append(want, describe(draw.Position(other)))
		case 5: // a problem gets a rule
			rule := oneOf(random, "blocked: main diagonal\n", madeUpWord(random)+": b4 d5\n", madeUpWord(random)+" = [[0, 0]]\n", "a1 is blocked\n")
			text, want, o.Problem = oneOf(random, rule+text, text+rule), nil, true
		case 6: // an object gets a key, or a table a column
			if !strings.Contains(text, "row") {
				continue
			}
			if text, want = strings.Replace(text, "{", `{"`+madeUpWord(random)+`": [[0, 0]], `, 1), nil; s.tall {
				text = strings.Replace(strings.ReplaceAll(text, "\n", ",0\n"), ",0", ","+madeUpWord(random), 1)
			}
		default: // a slip of the finger
			at := random.IntN(len(text) - 1)
			text = text[:at] + "?" + text[at:]
		}
		got, _ := readAll(t, strings.NewReader(text), o)
		if len(got) == 0 || slices.ContainsFunc(got, func(result string) bool { return strings.Contains(result, ": ") }) {
			continue
		}
		if read++; !slices.Equal(got, want) {
			t.Errorf("%s as a problem %v: got %q, want %q or an error", text, o.Problem, got, want)
		}
	}
	if read < tries/4 {
		t.Errorf("only %d of %d texts were read", read, tries)
	}
}

func TestAMarshalledBoardReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(25, 2))
	for range 300 {
		want := scattered(random, random.IntN(10))
		for range random.IntN(3) * min(want.Size, 1) {
			want.Excluded = append(want.Excluded, queens.Diagonal{Index: random.IntN(2*want.Size - 1), Rising: random.IntN(2) == 0})
		}
		text, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		got, _, err := notation.ReadBoard(strings.NewReader(string(text)), notation.Options{Problem: random.IntN(2) == 0})
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s: got %v, %v", text, got, err)
		}
	}
}
