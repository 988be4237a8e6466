package printed

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/testenv"
	"example.com/queens/notation"
)

// A form prints the solution of that number.
type form func(number int, s board.Solution) string

func rows(before, queen, empty, between, after string) form {
	return func(_ int, s board.Solution) (text string) {
		for row, column := range s {
			squares := slices.Repeat([]string{empty}, len(s))
			squares[column] = queen
			text += strings.ReplaceAll(before, "R", strconv.Itoa(row)) + strings.Join(squares, between) + strings.ReplaceAll(after, "R", strconv.Itoa(row))
		}
		return text + "\n"
	}
}

// each fills in a pattern for each queen: r and c count from 0, R and C from 1.
func each(before, pattern, between, after string) form {
	return func(number int, s board.Solution) string {
		var items []string
		for row, column := range s {
			items = append(items, strings.NewReplacer("{r}", fmt.Sprint(row), "{c}", fmt.Sprint(column), "{R}", fmt.Sprint(row+1), "{C}", fmt.Sprint(column+1),
				"{file}", string(rune('a'+column)), "{rank}", fmt.Sprint(len(s)-row)).Replace(pattern))
		}
		return strings.ReplaceAll(before, "{k}", fmt.Sprint(number)) + strings.Join(items, between) + after + "\n"
	}
}

func both(a, b form) form {
	return func(number int, s board.Solution) string { return a(number, s) + b(number, s) }
}

var (
	titled  = each("Solution {k}:", "", "", "")
	columns = each("", "{r}", " ", "")

	forms = map[string]form{
		"plain":             rows("", "Q", ".", "", "\n"),
		"digits":            both(titled, rows("", "1", "0", " ", " \r\n")),
		"digits together":   rows("", "1", "0", "", "\n"),
		"double spaced":     rows("\t", "Q", "-", "\t", "\n\n"),
		"dashes and a rule": both(rows("", "Q", "-", " ", "\n"), each("", "-", "-", "")),
		"letters":           rows("", "X", "O", "", "\n"),
		"truth":             rows("[", "True", "False", ", ", "]\n"),
		"numpy":             both(each("[", "", "", ""), both(rows(" [", "1.", "0.", " ", "]\n"), each("]", "", "", ""))),
		"numbered digits":   both(columns, rows("R | ", "1", "0", " ", "\n")),
		"numbered twice":    both(columns, rows("R ", "♛", "·", " ", " R\n")),
		"blank squares":     rows("│", " Q ", "   ", "│", "│\n"),
		"brackets":          both(titled, rows("", "[Q]", "[ ]", "", "\n")),
		"colours":           rows("", "\x1b[41m ♕ \x1b[0m", "\x1b[47m   \x1b[0m", "", "\n"),
		"wide squares":      rows("", "Q ", "__", " ", "\n"),
		"emoji":             rows("", "👑", "⬜️", "", "\n"),
		"flat":              rows("", "1", "0", " ", " "),
		"list":              each("", "{C}", " ", ""),
		"list from 0":       each("Answer {k}: ", "{c}", " ", ""),
		"numbered list":     each("{k}) [", "{C}", ", ", "]"),
		"hash list":         each("#{k} ", "{c}", ",", ""),
		"run together":      each("", "{C}", "", ""),
		"wrapped":           each("[\n  ", "{c}", ",\n  ", "\n]"),
		"pairs":             each("[", "[{r}, {c}]", ", ", "]"),
		"dictionary":        each("{", "{r}: {c}", ", ", "}"),
		"sentences":         both(titled, each("", "Queen {R} is at row {R}, column {C}", "\n", "")),
		"mixed bases":       each("", "Queen {R} -> {c}", "\n", "\n"),
		"atoms":             each("Answer: {k}\n", "queen({R},{C})", " ", ""),
		"chess":             each("{k}. ", "{file}{rank}", " ", ""),
		"list and digits":   both(each("", "{c}", " ", ""), rows("", "1", "0", " ", "\n")),
		"headed list":       both(each("rows: ", "{r}", " ", ""), each("columns: ", "{c}", " ", "")),
		"two lists":         both(each("from zero: ", "{c}", " ", ""), each("from one: ", "{C}", " ", "")),
	}
	// In a frame, N is the size, T the total and B the boards.
	frames = []string{
		"{B}",
		"Enter n (1-20): {B}Total solutions: {T}\nTime: 0.01 s\n",
		"Size? {B}{T}\n",
		"Solving {N}-Queens on a {N} x {N} board\nFound {T} solutions for n = {N}:\n{B}Calls: 894\n",
	}
)

func output(n int, frame string, f form, miscount int) Sample {
	all := testenv.Solutions(board.Board{Size: n})
	var text strings.Builder
	for i, s := range all {
		text.WriteString(f(i+1, s))
	}
	return Sample{n, strings.NewReplacer("{B}", text.String(), "{N}", fmt.Sprint(n), "{T}", fmt.Sprint(len(all)+miscount)).Replace(frame), len(all)}
}

func TestEveryFormIsReadAtEverySize(t *testing.T) {
	t.Parallel()
	for name, f := range forms {
		for i, frame := range frames {
			miscount := i % 2 // a wrong total must be found too
			style := Learn([]Sample{output(5, frame, f, miscount), output(6, frame, f, miscount)}, notation.Options{})
			for n := 1; n <= 7; n++ {
				sample := output(n, frame, f, miscount)
				r := style.Read(sample.Text, n, 1000)
				var want []board.Board
				for _, s := range testenv.Solutions(board.Board{Size: n}) {
					b := board.Board{Size: n}
					for row, column := range s {
						b.Queens = append(b.Queens, board.Square{Row: row, Column: column})
					}
					want = append(want, b)
				}
				total := fmt.Sprint(sample.Solutions + miscount)
				if fmt.Sprint(r.Boards) != fmt.Sprint(want) || r.OffBoard.Number > 0 || r.Total != total && (r.Total != "" || i > 0 && n >= Telling) {
					t.Errorf("%s in frame %d, n=%d: %d boards, total %q, by %#v:\n%.200s", name, i, n, len(r.Boards), r.Total, style.layout, sample.Text)
					break
				}
			}
		}
	}
}

func TestSecondFormIsFoundOnlyWhereThereIsOne(t *testing.T) {
	t.Parallel()
	for name, f := range forms {
		samples := []Sample{output(5, frames[3], f, 0), output(6, frames[3], f, 0)}
		second := Learn(samples, notation.Options{}).FindSecond(samples)
		if wanted := name == "list and digits" || name == "two lists"; wanted != (second != nil) {
			t.Errorf("%s: got %+v", name, second)
		}
	}
}

func TestCounts(t *testing.T) {
	t.Parallel()
	for frame, readable := range map[string]bool{
		"{T}\r\n":                    true,
		"N = {N}: 0{T} solutions":    true,
		"Enter n (4-20): {T}":        true,
		"{N} {T}":                    true,
		"Es gibt {T} Möglichkeiten.": true,
		"{N}-queens has {T} solutions on a {N}x{N} board (0.02 s)":  true,
		"N = {N}\nSolutions: {T}\nTime: 12ms, or 1.2e-05 seconds\n": true,
		"nodes 17 leaves {T} depth 3":                               false,
	} {
		for _, miscount := range []int{0, 1000} {
			style := Learn([]Sample{output(5, frame, titled, miscount), output(6, frame, titled, miscount)}, notation.Options{})
			want := fmt.Sprint(40 + miscount)
			if !readable && miscount > 0 {
				want = "" // only being right shows which number it is
			}
			if got := style.Read(output(7, frame, titled, miscount).Text, 7, 100).Total; got != want || style.HasBoards() {
				t.Errorf("%q: got %q, want %q", frame, got, want)
			}
		}
	}
}

func TestWhatFitsNoLayoutIsNotGuessedAt(t *testing.T) {
	t.Parallel()
	masks := func(_ int, s board.Solution) (text string) {
		for _, column := range s {
			text += fmt.Sprint(1<<column, " ")
		}
		return text + "\n"
	}
	for _, f := range []form{masks, both(columns, each("", "<{file}>", "\n", ""))} {
		style := Learn([]Sample{output(5, "{B}", f, 0), output(6, "{B}", f, 0)}, notation.Options{})
		if r := style.Read(output(4, "{B}", f, 0).Text, 4, 100); style.HasBoards() || r.Odd.Number != 1 {
			t.Errorf("read by %#v as %+v", style.layout, r)
		}
	}
}

// Whatever a program prints, reading it must not panic.
func FuzzReading(f *testing.F) {
	for _, form := range forms {
		f.Add(output(4, frames[1], form, 0).Text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		style := Learn([]Sample{{4, text, 2}}, notation.Options{})
		for n := -1; n <= 5; n++ {
			for _, b := range style.Read(text, n, 10).Boards {
				if slices.ContainsFunc(b.Queens, func(q board.Square) bool { return min(q.Row, q.Column) < 0 || max(q.Row, q.Column) >= n }) {
					t.Errorf("n=%d: %v", n, b)
				}
			}
		}
	})
}

func TestANotationIsReadAfterAPromptOrATotal(t *testing.T) {
	for _, text := range []string{
		"Enter n: 1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\n",
		"2\n1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\n",
		"Board 1: 1Q2/3Q/Q3/2Q1\nBoard 2: 2Q1/Q3/3Q/1Q2\n",
	} {
		style := Learn([]Sample{{N: 4, Text: text, Solutions: 2}}, notation.Options{})
		if got := style.Read(text, 4, 10).Boards; style.Solutions != 2 || len(got) != 2 {
			t.Errorf("%q: %v", text, got)
		}
	}
}

func TestTheSmallestBoardIsReadAfterAPrompt(t *testing.T) {
	style := Learn([]Sample{{N: 4, Text: "Enter n: 1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\n", Solutions: 2}}, notation.Options{})
	if got := style.Read("Enter n: Q\n", 1, 10).Boards; len(got) != 1 {
		t.Errorf("got %v", got)
	}
}
