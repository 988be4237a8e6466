package queens

import "example.com/queens/internal/board"

// A Board is the input of every job. Board{Size: 8} is the empty chessboard.
// Its fields are:
//
//	Size     int
//	Queens   []Square   // every solution has a queen on each of these
//	Blocked  []Square   // no queen stands here, but attacks pass through
//	Excluded []Diagonal // no queen stands anywhere on these
//
// Given queens that attack each other are no error: the board has no solution.
type Board = board.Board

// A Square has the fields Row and Column, both counted from 0 at the top left.
type Square = board.Square

// A Diagonal has the fields Index and Rising. It is all squares with
// row+column = Index if Rising is true, and otherwise all with
// row-column+size-1 = Index.
type Diagonal = board.Diagonal

// A Solution is a []int that gives the column of the queen in each row, top row first.
type Solution = board.Solution

// A SizeError reports a size that is negative, or too large for the job.
// Its fields are Size and Max. Functions return a pointer to it.
type SizeError = board.SizeError

// ErrOffBoard marks a square or a diagonal that the board does not have.
var ErrOffBoard = board.ErrOffBoard
