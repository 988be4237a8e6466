package notation_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/queens/notation"
)

// A grid of dots and Q is read whole, and one of dots and q row by row.
func TestWholeGridsReadAsRowsDo(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 1))
	styles := []struct{ open, betweenRows, betweenBoards, close string }{
		{"", "\n", "\n\n", "\n\n"},
		{`[["`, `","`, `"],["`, `"]]`},
		{`["`, `", "`, "\"]\n[\"", `"]`},
		{`[['`, `', '`, `'], ['`, `']]`},
	}
	for range 2000 {
		n, style := 4+random.IntN(5), styles[random.IntN(len(styles))]
		boards := make([]string, 3)
		for i := range boards {
			boards[i] = joined(random.Perm(n), style.betweenRows, func(_, column int) string {
				return strings.Repeat(".", column) + "Q" + strings.Repeat(".", n-1-column)
			})
		}
		text := []byte(style.open + strings.Join(boards, style.betweenBoards) + style.close)
		at := random.IntN(len(text) - 1)
		switch random.IntN(3) {
		case 0:
			text[at] = ".Q\n"[random.IntN(3)]
		case 1:
			text[at], text[at+1] = text[at+1], text[at]
		}
		kinds := func(text string) []string {
			results, _ := readAll(t, strings.NewReader(text), notation.Options{})
			return withoutQuotes(results)
		}
		whole, byRows := kinds(string(text)), kinds(strings.ReplaceAll(string(text), "Q", "q"))
		if !slices.Equal(whole, byRows) {
			t.Fatalf("%q reads as %q, but with q as %q", text, whole, byRows)
		}
	}
}
