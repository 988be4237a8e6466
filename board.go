package queens

import (
	"example.com/queens/internal/board"
	"example.com/queens/internal/complete"
	"example.com/queens/internal/counting"
)

// A Board is the input of every job. Board{Size: 8} is the empty chessboard.
// Its fields are:
//
//	Size     int
//	Queens   []Square   // every solution has a queen on each of these
//	Blocked  []Square   // no queen stands here, but attacks pass through
//	Excluded []Diagonal // no queen stands anywhere on these
//
// The lists may be in any order, and an entry twice counts once. Given queens that attack
// each other are no error: the board has no solution.
type Board = board.Board

// A Square is a place on a board. It prints as ROW,COLUMN. Its fields are:
//
//	Row    int // from 0 at the top
//	Column int // from 0 at the left
type Square = board.Square

// A Diagonal is a slanting line of squares. Its fields are:
//
//	Index  int  // row+column if it is Rising, and otherwise row-column+size-1: from 0 to 2*size-2
//	Rising bool // it runs from the bottom left to the top right
type Diagonal = board.Diagonal

// A Solution is a []int that gives the column of the queen in each row, top row first.
type Solution = board.Solution

// A SizeError reports a size that is negative, or too large for the job.
// Functions return a pointer to it. Its fields are:
//
//	Size int // as it was given
//	Max  int // the largest that the job takes
type SizeError = board.SizeError

// ErrOffBoard marks a square or a diagonal that the board does not have.
var ErrOffBoard = board.ErrOffBoard

// ErrNotEmpty refuses a job up to symmetry on a board that has more to it than a size.
var ErrNotEmpty = counting.ErrNotEmpty

// ErrTooOpen refuses to count or list the solutions of a board with more than 30,000 rows
// that have no given queen.
var ErrTooOpen = complete.ErrTooOpen
