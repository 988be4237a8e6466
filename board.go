package queens

import (
	"example.com/queens/board"
	"example.com/queens/internal/engine"
	"example.com/queens/internal/engine/exact"
)

// The types of package [board], under shorter names.
//
//nolint:revive // each alias has its comment beside it
type (
	Board     = board.Board     // the input of every job
	Square    = board.Square    // a place on a board
	Diagonal  = board.Diagonal  // a slanting line of squares
	Solution  = board.Solution  // the column of the queen in each row
	SizeError = board.SizeError // a size that the job does not take
	Fault     = board.Fault     // why a board is no solution
	FaultKind = board.FaultKind // what is wrong with a board
	Line      = board.Line      // a direction of attack
	Proof     = board.Proof     // why a board has no solution
)

// The kinds of [Fault]. See [board.FaultKind].
const (
	Attack       = board.Attack
	EmptyRow     = board.EmptyRow
	OffBoard     = board.OffBoard
	OnBlocked    = board.OnBlocked
	OnExcluded   = board.OnExcluded
	MissingGiven = board.MissingGiven
	WrongSize    = board.WrongSize
)

// The lines through a square. See [board.Line].
const (
	AlongRow     = board.AlongRow
	AlongColumn  = board.AlongColumn
	AlongRising  = board.AlongRising
	AlongFalling = board.AlongFalling
)

// ErrOffBoard marks a square or a diagonal that the board does not have.
var ErrOffBoard = board.ErrOffBoard

// ErrNotEmpty refuses a job up to symmetry on a board that has more to it than a size.
var ErrNotEmpty = engine.ErrNotEmpty

// ErrTooOpen refuses to count or list the solutions of a board with more than 30,000 rows
// that have no given queen.
var ErrTooOpen = exact.ErrTooOpen
