package check

// A puzzle too wide to pack has few solutions, or nobody could list them. They are found
// by backtracking on the row with the fewest free squares, and kept as sorted strings.

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"example.com/queens/board"
)

// MaxPuzzleSize is the largest board with constraints whose whole set of solutions can be checked.
const MaxPuzzleSize = 64

const maxPuzzleSolutions = 1_000_000

var errTooMany = errors.New("the puzzle has more than 1,000,000 solutions, which is too many to check as a set above size 16")

// spelled solutions have a byte for the column of each row.
type spelled []string

func (all spelled) count() int { return len(all) }

func (all spelled) place(s board.Solution) int {
	columns := make([]byte, len(s))
	for row, column := range s {
		columns[row] = byte(column)
	}
	place, _ := slices.BinarySearch(all, string(columns))
	return place
}

func (all spelled) at(place int) board.Solution {
	s := make(board.Solution, len(all[place]))
	for row := range s {
		s[row] = int(all[place][row])
	}
	return s
}

// freeSquares has a set of columns for each row.
type freeSquares [MaxPuzzleSize]uint64

func solutionsOfPuzzle(ctx context.Context, puzzle board.Board) (spelled, error) {
	var free freeSquares
	n, excluded := puzzle.Size, excludedLines(puzzle)
	for row := range n {
		for column := range n {
			if excluded.faultAt(board.Square{Row: row, Column: column}) == nil {
				free[row] |= 1 << column
			}
		}
	}
	for _, s := range puzzle.Blocked {
		free[s.Row] &^= 1 << s.Column
	}
	for _, s := range puzzle.Queens {
		free[s.Row] &= 1 << s.Column
	}

	var all spelled
	columns := make([]byte, n)
	var extend func(free *freeSquares, openRows uint64) error
	extend = func(free *freeSquares, openRows uint64) error {
		if openRows == 0 {
			if all = append(all, string(columns)); len(all) > maxPuzzleSolutions {
				return errTooMany
			}
			return nil
		}
		row, reachable := bits.TrailingZeros64(openRows), uint64(0)
		for rest := openRows; rest != 0; rest &= rest - 1 {
			other := bits.TrailingZeros64(rest)
			if reachable |= free[other]; bits.OnesCount64(free[other]) < bits.OnesCount64(free[row]) {
				row = other
			}
		}
		if bits.OnesCount64(reachable) < bits.OnesCount64(openRows) {
			return nil
		}
		for choices := free[row]; choices != 0; choices &= choices - 1 {
			queen, next := choices&-choices, *free
			for other := range n {
				apart := max(other-row, row-other)
				next[other] &^= queen | queen<<apart | queen>>apart
			}
			columns[row] = byte(bits.TrailingZeros64(queen))
			if err := extend(&next, openRows&^(1<<row)); err != nil {
				return err
			}
		}
		return ctx.Err()
	}
	err := extend(&free, 1<<n-1)
	slices.Sort(all)
	return all, err
}
