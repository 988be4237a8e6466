package diagnose

// Searches that are wrong on purpose. All fill the rows from the top, and try columns from the left.

import (
	"bytes"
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
func abs(x int) int                   { return max(x, -x) }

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

func drawn(placements [][]int) ([]string, bool) {
	boards := make([]string, len(placements))
	for i, queens := range placements {
		boards[i] = strings.Join(verdict.RowsOf(queens), "")
	}
	return boards, false
}

func mirror(queens []int) []int {
	image := make([]int, len(queens))
	for row, column := range queens {
		image[row] = len(queens) - 1 - column
	}
	return image
}

func pairwise(tests ...func(pair) bool) model {
	return func(n int) ([]string, bool) { return drawn(placements(n, tests...)) }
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

// The things that placing a queen marks.
const (
	columnMarks = 1 << iota
	risingMarks
	fallingMarks
	boardMarks
)

// forgetful marks lines as taken, and never undoes the marks of the given kinds.
func forgetful(kept int) model {
	return func(n int) (boards []string, _ bool) {
		squares := bytes.Repeat([]byte{'.'}, n*n)
		columns, rising, falling := make([]bool, n), make([]bool, 2*n), make([]bool, 2*n)
		var place func(row int)
		place = func(row int) {
			if row == n {
				boards = append(boards, string(squares))
				return
			}
			for column := range n {
				c, r, f := &columns[column], &rising[row+column], &falling[row-column+n]
				if *c || *r || *f {
					continue
				}
				*c, *r, *f, squares[row*n+column] = true, true, true, 'Q'
				place(row + 1)
				*c, *r, *f = kept&columnMarks != 0, kept&risingMarks != 0, kept&fallingMarks != 0
				if kept&boardMarks == 0 {
					squares[row*n+column] = '.'
				}
			}
		}
		place(0)
		return boards, false
	}
}

// littered looks for attackers on a board from which no queen is ever taken: in the rows
// above, and if wholeColumn is set, all the way down the column too.
func littered(wholeColumn bool) model {
	return func(n int) (boards []string, _ bool) {
		squares := bytes.Repeat([]byte{'.'}, n*n)
		var queens []verdict.Square
		var place func(row int)
		place = func(row int) {
			if row == n {
				boards = append(boards, string(squares))
				return
			}
			for column := range n {
				if slices.ContainsFunc(queens, func(queen verdict.Square) bool {
					p := pair{n, queen, verdict.Square{Row: row, Column: column}}
					return p.down() > 0 && p.attacks() || wholeColumn && p.column()
				}) {
					continue
				}
				queens, squares[row*n+column] = append(queens, verdict.Square{Row: row, Column: column}), 'Q'
				place(row + 1)
			}
		}
		place(0)
		return boards, false
	}
}

// mirrored searches the first (n+middle)/2 columns of the top row, and adds the image of all it finds.
func mirrored(middle int) model {
	return func(n int) ([]string, bool) {
		var found [][]int
		for _, queens := range placements(n, pair.attacks) {
			if queens[0] < (n+middle)/2 {
				found = append(found, queens, mirror(queens))
			}
		}
		return drawn(found)
	}
}

// sharedAppend stores its slices as they are. It doubles a full one itself, as Go does, since
// the compiler may give this particular slice more room than it gives the user's.
func sharedAppend(capacity func(n int) int) model {
	return func(n int) ([]string, bool) {
		var found [][]int
		var place func(queens []int)
		place = func(queens []int) {
			if len(queens) == n {
				found = append(found, queens)
				return
			}
			for column := range n {
				if refuses(n, queens, column, pair.attacks) {
					continue
				}
				roomy := queens
				if len(queens) == cap(queens) {
					roomy = append(make([]int, 0, max(1, 2*len(queens))), queens...)
				}
				place(append(roomy, column))
			}
		}
		place(make([]int, 0, capacity(n)))
		return drawn(found)
	}
}

// offsetsFromColumn look in each earlier row i at column, and at column ± (column - i).
// They differ in whether that offset has a sign, in which side comes first, and in
// whether a negative index wraps.
func offsetsFromColumn() (variants []model) {
	for _, offset := range []func(int) int{abs, func(d int) int { return d }} {
		for _, side := range []int{-1, 1} {
			variants = append(variants, offsetFromColumn(offset, side, false), offsetFromColumn(offset, side, true))
		}
	}
	return variants
}

func offsetFromColumn(offset func(int) int, side int, wraps bool) model {
	return func(n int) ([]string, bool) {
		crashed := false
		boards, _ := drawn(placements(n, func(p pair) bool {
			d := side * offset(p.later.Column-p.earlier.Row)
			for _, index := range []int{p.later.Column, p.later.Column + d, p.later.Column - d} {
				if wraps && index < 0 {
					index += n
				}
				if crashed = crashed || index < 0 || index >= n; crashed || index == p.earlier.Column {
					return true
				}
			}
			return false
		}))
		return boards, crashed
	}
}

func firstOnly(fromTheRight bool) model {
	return func(n int) ([]string, bool) {
		found := placements(n, pair.attacks)
		if fromTheRight {
			slices.Reverse(found)
		}
		return drawn(found[:min(1, len(found))])
	}
}

func uniqueOnly(n int) ([]string, bool) {
	return drawn(slices.DeleteFunc(placements(n, pair.attacks), func(queens []int) bool { return !geometry.IsSmallestImage(queens) }))
}

func anyOrder(n int) ([]string, bool) {
	boards, _ := drawn(placements(n, pair.attacks))
	for queens := 2; queens <= n && len(boards) <= modelBoards; queens++ {
		boards = slices.Repeat(boards, queens)
	}
	return boards, false
}
