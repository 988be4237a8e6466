package diagnose

// Searches that are wrong on purpose. All fill the rows from the top, and try columns from the left.

import (
	"slices"
	"strings"

	"example.com/queens/internal/geometry"
	"example.com/queens/internal/judge/verdict"
)

// A pair is a queen on the board, and a square in a later row.
type pair struct {
	n              int
	earlier, later verdict.Square
}

func sum(s verdict.Square) int        { return s.Row + s.Column }
func difference(s verdict.Square) int { return s.Row - s.Column }

func (p pair) down() int      { return p.later.Row - p.earlier.Row }
func (p pair) column() bool   { return p.earlier.Column == p.later.Column }
func (p pair) rising() bool   { return sum(p.earlier) == sum(p.later) }
func (p pair) falling() bool  { return difference(p.earlier) == difference(p.later) }
func (p pair) diagonal() bool { return p.rising() || p.falling() }
func (p pair) attacks() bool  { return p.column() || p.diagonal() }

// refuses reports whether any of the tests holds between a queen and the square in the next row.
func refuses(n int, queens []int, column int, tests ...func(pair) bool) bool {
	for row, queen := range queens {
		for _, test := range tests {
			if test(pair{n, verdict.Square{Row: row, Column: queen}, verdict.Square{Row: len(queens), Column: column}}) {
				return true
			}
		}
	}
	return false
}

// placements lists the ways to fill the rows when the tests say what is refused.
func placements(n int, tests ...func(pair) bool) (found [][]int) {
	var place func(queens []int)
	place = func(queens []int) {
		if len(queens) == n {
			found = append(found, slices.Clone(queens))
			return
		}
		for column := range n {
			if !refuses(n, queens, column, tests...) {
				place(append(queens, column))
			}
		}
	}
	place(make([]int, 0, n))
	return found
}

func drawn(placements [][]int) []string {
	boards := make([]string, len(placements))
	for i, queens := range placements {
		boards[i] = strings.Join(verdict.RowsOf(queens), "")
	}
	return boards
}

func mirror(queens []int) []int {
	image := make([]int, len(queens))
	for row, column := range queens {
		image[row] = len(queens) - 1 - column
	}
	return image
}

func pairwise(tests ...func(pair) bool) model {
	return func(n int) []string { return drawn(placements(n, tests...)) }
}

// sharedSet keeps row+column in one set with sign*(row-column), to which 0, n-1 or n is added.
func sharedSet(sign int) (variants []model) {
	for _, offset := range []func(n int) int{func(int) int { return 0 }, func(n int) int { return n - 1 }, func(n int) int { return n }} {
		variants = append(variants, pairwise(pair.attacks, func(p pair) bool {
			key := func(s verdict.Square) int { return sign*difference(s) + offset(p.n) }
			return key(p.earlier) == sum(p.later) || key(p.later) == sum(p.earlier)
		}))
	}
	return variants
}

// mirrored searches the first (n+middle)/2 columns of the top row, and adds the image of all it finds.
func mirrored(middle int) model {
	return func(n int) []string {
		var found [][]int
		for _, queens := range placements(n, pair.attacks) {
			if queens[0] < (n+middle)/2 {
				found = append(found, queens, mirror(queens))
			}
		}
		return drawn(found)
	}
}

func firstOnly(fromTheRight bool) model {
	return func(n int) []string {
		found := placements(n, pair.attacks)
		if fromTheRight {
			slices.Reverse(found)
		}
		return drawn(found[:min(1, len(found))])
	}
}

func uniqueOnly(n int) []string {
	return drawn(slices.DeleteFunc(placements(n, pair.attacks), func(queens []int) bool { return !geometry.IsSmallestImage(queens) }))
}

func anyOrder(n int) []string {
	boards := drawn(placements(n, pair.attacks))
	for queens := 2; queens <= n && len(boards) <= modelBoards; queens++ {
		boards = slices.Repeat(boards, queens)
	}
	return boards
}
