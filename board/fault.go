package board

import (
	"fmt"

	"example.com/queens/internal/chess"
)

// A FaultKind is what is wrong with a board. The values appear in JSON output.
type FaultKind string

// The kinds of fault.
const (
	Attack       FaultKind = "attack"        // the two Squares hold queens on one Line
	EmptyRow     FaultKind = "empty-row"     // Row has no queen
	OffBoard     FaultKind = "off-board"     // the queen on the one Square is outside the board
	OnBlocked    FaultKind = "blocked"       // the one Square is blocked and has a queen
	OnExcluded   FaultKind = "excluded"      // the Line through the queen on the one Square is excluded
	MissingGiven FaultKind = "missing-given" // the one Square is given and has no queen
	WrongSize    FaultKind = "wrong-size"    // the board has Size rows, not Want
)

// A Line is a direction of attack. The values appear in JSON output.
type Line string

// The lines through a square.
const (
	AlongRow     Line = "row"
	AlongColumn  Line = "column"
	AlongRising  Line = "rising-diagonal"  // from the bottom left to the top right
	AlongFalling Line = "falling-diagonal" // from the top left to the bottom right
)

// A Fault is one reason why a board is no solution.
type Fault struct {
	// Kind says which of the other fields count.
	Kind FaultKind
	// Size is that of the board at fault.
	Size int
	// Squares are two for an Attack, none for an EmptyRow or a WrongSize, and otherwise one.
	Squares []Square
	// Line is that of an Attack, or the diagonal of an OnExcluded.
	Line Line
	// Row is that of an EmptyRow.
	Row int
	// Want is the size that a WrongSize should have been.
	Want int
}

// Error is the fault as a sentence, with no capital and no full stop.
func (f *Fault) Error() string {
	switch f.Kind {
	case Attack:
		return fmt.Sprintf("the queens at %s and %s attack each other along %s", f.name(0), f.name(1), f.lineName())
	case EmptyRow:
		return fmt.Sprintf("row %d has no queen (rows count from 0 at the top)", f.Row)
	case OffBoard:
		return fmt.Sprintf("the queen at %v is off the board of size %d (rows and columns count from 0)", f.square(0), f.Size)
	case OnBlocked:
		return fmt.Sprintf("the queen at %s stands on a blocked square", f.name(0))
	case OnExcluded:
		return fmt.Sprintf("the queen at %s stands on %s that is excluded", f.name(0), f.lineName())
	case MissingGiven:
		return fmt.Sprintf("the given queen at %s is missing", f.name(0))
	case WrongSize:
		return fmt.Sprintf("the board has size %d, not %d", f.Size, f.Want)
	}
	return "the board is no solution"
}

// Is makes a queen outside the board match ErrOffBoard.
func (f *Fault) Is(target error) bool { return f.Kind == OffBoard && target == ErrOffBoard }

// square tolerates a Fault that a caller has made by hand.
func (f *Fault) square(i int) Square {
	if i >= len(f.Squares) {
		return Square{}
	}
	return f.Squares[i]
}

// maxChessSize is the largest board on which a name such as b4 still helps to find a square.
const maxChessSize = 100

func (f *Fault) name(i int) string {
	s := f.square(i)
	if f.Size > maxChessSize || min(s.Row, s.Column) < 0 || max(s.Row, s.Column) >= f.Size {
		return s.String()
	}
	return fmt.Sprintf("%v (%s)", s, chess.Name(s.Row, s.Column, f.Size))
}

func (f *Fault) lineName() string {
	switch f.Line {
	case AlongRow:
		return fmt.Sprintf("row %d", f.square(0).Row)
	case AlongColumn:
		return fmt.Sprintf("column %d", f.square(0).Column)
	case AlongRising:
		return "a rising diagonal"
	default:
		return "a falling diagonal"
	}
}
