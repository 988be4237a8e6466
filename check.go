package queens

import (
	"example.com/queens/internal/board"
	"example.com/queens/internal/check"
)

// A Fault is the reason why a board is no solution. The checks return a pointer to it,
// whose Error method gives the reason as a sentence. Its fields are:
//
//	Kind    FaultKind // which of the other fields count
//	Size    int       // of the board at fault
//	Squares []Square  // two for an Attack, none for an EmptyRow or a WrongSize, and otherwise one
//	Line    Line      // of an Attack, or the diagonal of an OnExcluded
//	Row     int       // of an EmptyRow
//	Want    int       // the size that a WrongSize should have been
type Fault = check.Fault

// A FaultKind is a string that says what is wrong with a board.
type FaultKind = check.Kind

// The kinds of [Fault].
const (
	Attack       FaultKind = check.Attack       // two queens stand on one line
	EmptyRow     FaultKind = check.EmptyRow     // a row has no queen
	OffBoard     FaultKind = check.OffBoard     // a queen is outside the board; the fault matches [ErrOffBoard]
	OnBlocked    FaultKind = check.OnBlocked    // a queen stands on a blocked square
	OnExcluded   FaultKind = check.OnExcluded   // a queen stands on an excluded diagonal
	MissingGiven FaultKind = check.MissingGiven // a given square has no queen
	WrongSize    FaultKind = check.WrongSize    // the solution is for a board of another size
)

// A Line is a string that names a direction of attack.
type Line = check.Line

// The lines through a square.
const (
	AlongRow     Line = check.Row
	AlongColumn  Line = check.Column
	AlongRising  Line = check.Rising  // the diagonal from the bottom left to the top right
	AlongFalling Line = check.Falling // the diagonal from the top left to the bottom right
)

// Check returns nil if no two queens of s attack each other, and otherwise a [*Fault].
// It takes linear time and under a byte a queen, and shares no code with the solvers.
func Check(s Solution) error { return asError(check.Solution(s)) }

// CheckBoard returns nil if the queens of b already solve it: one in each row, at peace, and
// on no blocked square or excluded diagonal. Otherwise it returns a [*Fault], or for an
// invalid board a [*SizeError] or [ErrOffBoard]. The size is at most 1,000,000,000.
func CheckBoard(b Board) error {
	if err := board.Validate(b, check.MaxSize); err != nil {
		return err
	}
	return asError(check.Board(b))
}

// CheckCompletion returns nil if s is a solution of b, with a queen on each given square and on
// no blocked square or excluded diagonal. Its errors are those of [CheckBoard].
func CheckCompletion(b Board, s Solution) error {
	if err := board.Validate(b, check.MaxSize); err != nil {
		return err
	}
	return asError(check.Completion(b, s))
}

// asError keeps a nil pointer from becoming an error that is not nil.
func asError(fault *Fault) error {
	if fault == nil {
		return nil
	}
	return fault
}
