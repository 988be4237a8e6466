// Package board holds the types that every job shares. It imports nothing of ours.
//
// Package queens exports these types by alias, so their fields and methods are
// public API. Helpers are therefore functions, not methods.
package board

import (
	"errors"
	"fmt"
)

// A Board is the input of every job: a size, and what narrows the solutions.
type Board struct {
	Size     int
	Queens   []Square   // every solution has a queen on each of these
	Blocked  []Square   // no queen stands here, but attacks pass through
	Excluded []Diagonal // no queen stands anywhere on these
}

// A Square is counted from 0 at the top left.
type Square struct{ Row, Column int }

// String gives the square as ROW,COLUMN.
func (s Square) String() string { return fmt.Sprintf("%d,%d", s.Row, s.Column) }

// A Diagonal is all squares with row+column = Index if it is Rising, and
// otherwise all with row-column+size-1 = Index.
type Diagonal struct {
	Index  int
	Rising bool
}

// A Solution gives the column of the queen in each row, top row first.
type Solution []int

// ErrOffBoard marks a square or a diagonal that the board does not have.
var ErrOffBoard = errors.New("off the board")

// A SizeError reports a size that is negative, or too large for the job.
type SizeError struct{ Size, Max int }

func (e *SizeError) Error() string {
	return fmt.Sprintf("the board size is %d, but it must be from 0 to %d", e.Size, e.Max)
}

// Validate checks that b is at most maxSize wide and names only its own squares.
// Givens that attack each other are valid: such a board has no solution.
func Validate(b Board, maxSize int) error {
	n := b.Size
	if n < 0 || n > maxSize {
		return &SizeError{Size: n, Max: maxSize}
	}
	for _, squares := range [][]Square{b.Queens, b.Blocked} {
		for _, s := range squares {
			if s.Row < 0 || s.Row >= n || s.Column < 0 || s.Column >= n {
				return fmt.Errorf("square %v is %w of size %d (rows and columns count from 0)", s, ErrOffBoard, n)
			}
		}
	}
	for _, d := range b.Excluded {
		if d.Index < 0 || d.Index > 2*n-2 {
			return fmt.Errorf("diagonal %d is %w of size %d (diagonals count from 0 to %d)", d.Index, ErrOffBoard, n, 2*n-2)
		}
	}
	return nil
}

// IsEmpty reports whether b has nothing but a size.
func IsEmpty(b Board) bool {
	return len(b.Queens) == 0 && len(b.Blocked) == 0 && len(b.Excluded) == 0
}
