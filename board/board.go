// Package board holds the types that the jobs of package [example.com/queens] take and give.
// That package names the commonest of them too, by alias.
package board

import (
	"errors"
	"fmt"
)

// A Board is the input of every job. Board{Size: 8} is the empty chessboard.
//
// The lists may be in any order, and an entry twice counts once. Given queens that attack
// each other are no error: the board has no solution.
type Board struct {
	// Size is the number of rows, of columns, and of queens in a solution.
	Size int
	// Queens are given: every solution has a queen on each of these squares.
	Queens []Square
	// Blocked squares hold no queen, but attacks pass through them.
	Blocked []Square
	// Excluded diagonals hold no queen on any of their squares.
	Excluded []Diagonal
}

// A Square is a place on a board.
type Square struct {
	Row    int // from 0 at the top
	Column int // from 0 at the left
}

// String gives the square as ROW,COLUMN.
func (s Square) String() string { return fmt.Sprintf("%d,%d", s.Row, s.Column) }

// A Diagonal is a slanting line of squares.
type Diagonal struct {
	// Index is row+column if the diagonal is Rising, and otherwise row-column+size-1.
	// It runs from 0 to 2*size-2.
	Index int
	// Rising diagonals run from the bottom left to the top right.
	Rising bool
}

// A Solution gives the column of the queen in each row, top row first.
type Solution []int

// ErrOffBoard marks a square or a diagonal that the board does not have.
var ErrOffBoard = errors.New("off the board")

// A SizeError reports a size that is negative, or too large for the job.
type SizeError struct {
	Size int // as it was given
	Max  int // the largest that the job takes
}

func (e *SizeError) Error() string {
	return fmt.Sprintf("the board size is %d, but it must be from 0 to %d", e.Size, e.Max)
}
