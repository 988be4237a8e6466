package notation_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/queens"
	"example.com/queens/internal/chess"
	"example.com/queens/notation"
)

// A group is some squares under a name.
type group struct {
	name    string
	squares []queens.Square
}

// each writes every square by a format that takes the name, the row, the column and the chess name.
func (g group) each(n, base int, format, between string) string {
	var all []string
	for _, s := range g.squares {
		all = append(all, fmt.Sprintf(format, g.name, s.Row+base, s.Column+base, chess.Name(s.Row, s.Column, n)))
	}
	return strings.Join(all, between)
}

// A problemStyle writes a problem as its head, each group's opening, squares and closing, and its tail.
type problemStyle struct {
	head, opening, square, between, closing, tail string
	base                                          int
	comment                                       string // for a line at the end
}

var problemStyles = []problemStyle{
	{head: `{"n": N`, opening: `, "NAME": [`, square: "[%[2]d, %[3]d]", between: ",", closing: "]", tail: "}\n"},
	{head: "{", opening: `"NAME": [`, square: `{"row": %[2]d, "col": %[3]d}`, between: ",\n", closing: "],\n", tail: "\"n\": N}\n"},
	{head: `{"size": N`, opening: `, "NAME": [`, square: `"%[4]s"`, between: ",", closing: "]", tail: "}\n"},
	{head: `{"n": N, "pieces": [`, square: `{"row": %[2]d, "col": %[3]d, "kind": "%[1]s"},`, tail: "]}\n"},
	{head: "{'n': N", opening: ", 'NAME': [", square: "(%[2]d, %[3]d)", between: ", ", closing: "]", tail: "}\n"},
	{head: "n: N\n", opening: "NAME: ", square: "%[4]s", between: " ", closing: "\n", comment: "# "},
	{head: "N = N;\n", opening: "NAME = [", square: "[%[2]d, %[3]d]", between: ", ", closing: "];\n", comment: "% "},
	{head: "n = N\n", opening: "NAME: ", square: "%[2]d,%[3]d", between: " ", closing: "\n"},
	{head: "n = N\nrow,col,kind\n", square: "%[2]d,%[3]d,%[1]s\n", comment: "# "},
	{head: "n = N\nWhat;Column;Row;Notes\n", square: "\"%[1]s\";%[3]d;%[2]d;\"a;1\"\n"},
	{head: "n = N\n| row | col | piece |\n|--|--|--|\n", square: "| %[2]d | %[3]d | %[1]s |\n"},
	{head: "board(N).\n", square: "%[1]s(%[2]d,%[3]d).", between: " ", closing: "\n", base: 1, comment: "% "},
}

func (s problemStyle) write(n int, groups []group) string {
	text := s.head
	for _, g := range groups {
		text += strings.ReplaceAll(s.opening, "NAME", g.name) + g.each(n, s.base, s.square, s.between) + s.closing
	}
	size := strings.NewReplacer(" N", fmt.Sprint(" ", n), "(N", fmt.Sprint("(", n))
	return size.Replace(s.head) + text[len(s.head):] + size.Replace(s.tail)
}

func madeUpWord(random *rand.Rand) string {
	word := ""
	for range 2 + random.IntN(2) {
		word += oneOf(random, "b", "k", "m", "st", "v", "z", "gl") + oneOf(random, "a", "u", "oo", "i")
	}
	return oneOf(random, word, word, word+"_queens", "queen"+strings.ToUpper(word[:1])+word[1:], strings.ToUpper(word))
}

func sorted(b queens.Board) string {
	for _, squares := range [][]queens.Square{b.Queens, b.Blocked} {
		slices.SortFunc(squares, func(a, b queens.Square) int { return cmp.Or(a.Row-b.Row, a.Column-b.Column) })
	}
	return describe(b)
}

// Known labels give the problem, however it is saved. One unknown label more is refused by name, until it is explained.
func TestAnUnknownLabelNeverGivesAnotherProblem(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 1))
	ways := []string{"CRLF", "UTF-16", "UTF-8 with a mark", "title", "empty lines", "indented", "fences", "no last line end"}
	for range 3000 {
		n, style := 4+random.IntN(9), problemStyles[random.IntN(len(problemStyles))]
		var free []queens.Square
		for _, at := range random.Perm(n * n) {
			free = append(free, queens.Square{Row: at / n, Column: at % n})
		}
		take := func(name string) group {
			count := 1 + random.IntN(n)
			defer func() { free = free[count:] }()
			return group{name, slices.Clone(free[:count])}
		}
		given, barred, odd := take(oneOf(random, "queens", "Queen", "QUEENS")), take(oneOf(random, "blocked", "Forbidden", "obstacles")), take(madeUpWord(random))
		want, groups := queens.Board{Size: n}, []group{}
		if random.IntN(2) == 0 {
			want.Queens, groups = given.squares, append(groups, given)
		}
		if random.IntN(2) == 0 {
			want.Blocked, groups = barred.squares, append(groups, barred)
		}
		o, save := notation.Options{Base: &style.base}, waysOfSaving[oneOf(random, ways...)]
		read := func(groups []group) (string, string, error) {
			random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
			text := style.write(n, groups)
			if style.comment != "" {
				text += style.comment + odd.name + " " + odd.each(n, 1, "block(%[2]d,%[3]d).", " ") + "\n"
			}
			boards, _, err := notation.ReadProblems(strings.NewReader(save(text)), o)
			var all []string
			for _, b := range boards {
				all = append(all, sorted(b))
			}
			return text, strings.Join(all, " and "), err
		}
		if text, got, err := read(groups); len(groups) > 0 && (err != nil || got != sorted(want)) {
			t.Fatalf("%s got %s, %v\nwant %s", text, got, err, sorted(want))
		}
		groups = append(groups, odd)
		text, got, err := read(groups)
		refusal, ok := errors.AsType[*notation.ReadError](err)
		if !ok || !strings.Contains(refusal.Cause, odd.name) {
			t.Fatalf("%s got %s, %v\nwant a refusal of %s", text, got, err, odd.name)
		}
		if _, advice, ok := strings.Cut(refusal.Cause, "Options.Labels "); ok {
			name, _, _ := strings.Cut(strings.TrimPrefix(advice, `"`), "=")
			o.Labels, want.Blocked = name+"=blocked", append(want.Blocked, odd.squares...)
			if text, got, err := read(groups); err != nil || got != sorted(want) {
				t.Fatalf("%s with %s got %s, %v\nwant %s", text, o.Labels, got, err, sorted(want))
			}
		}
	}
}

// Text that names no squares, wherever it stands between the lines of a sample, gives the same boards or a refusal.
func TestAddedTextNeverGivesAnotherAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 2))
	for _, s := range loadSamples(t) {
		s.options.Problem = true
		want, _, err := notation.ReadProblems(strings.NewReader(s.text), s.options)
		lines := slices.Collect(strings.Lines(s.text))
		for try := 0; try < 4 && err == nil && len(want) == 1 && want[0].Size > 3; try++ {
			word := madeUpWord(random)
			added := oneOf(random, word, word+":", "# "+word, "% "+word+" (1,2)", word+" = 3", "/* "+word+"\n[[0, 0]] */") + "\n"
			text := strings.Join(slices.Insert(slices.Clone(lines), random.IntN(len(lines)+1), added), "")
			if got, _, err := notation.ReadProblems(strings.NewReader(text), s.options); err == nil && (len(got) != 1 || sorted(got[0]) != sorted(want[0])) {
				t.Errorf("%s:\n%s got %v\nwant %v", s.name, text, got, want)
			}
		}
	}
}
