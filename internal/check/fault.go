// Package check says whether a board is a solution, or a set of boards is all of them,
// and if not why. It shares no code with any solver, so that it can vouch for them.
package check

import (
	"fmt"

	"example.com/queens/internal/board"
)

// A Kind is what is wrong with a board. The values appear in JSON output.
type Kind string

// The kinds of fault.
const (
	Attack       Kind = "attack"        // the two Squares hold queens on one Line
	EmptyRow     Kind = "empty-row"     // Row has no queen
	OffBoard     Kind = "off-board"     // the queen on the one Square is outside the board
	OnBlocked    Kind = "blocked"       // the one Square is blocked and has a queen
	OnExcluded   Kind = "excluded"      // the Line through the queen on the one Square is excluded
	MissingGiven Kind = "missing-given" // the one Square is given and has no queen
	WrongSize    Kind = "wrong-size"    // the board has Size rows, not Want
)

// A Line is a direction of attack. The values appear in JSON output.
type Line string

// The lines through a square.
const (
	Row     Line = "row"
	Column  Line = "column"
	Rising  Line = "rising-diagonal"  // from the bottom left to the top right
	Falling Line = "falling-diagonal" // from the top left to the bottom right
)

var allLines = [...]Line{Row, Column, Rising, Falling}

// indexOf numbers the parallel lines of a board from 0, as board.Diagonal does.
func indexOf(line Line, s board.Square, size int) int {
	switch line {
	case Row:
		return s.Row
	case Column:
		return s.Column
	case Rising:
		return s.Row + s.Column
	default:
		return s.Row - s.Column + size - 1
	}
}

// A Fault is one reason why a board is no solution. Its Kind says which fields count.
//
// Package queens exports this type by alias, so its fields and methods are public API.
type Fault struct {
	Kind    Kind
	Size    int // of the board at fault
	Squares []board.Square
	Line    Line
	Row     int
	Want    int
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
func (f *Fault) Is(target error) bool { return f.Kind == OffBoard && target == board.ErrOffBoard }

// square tolerates a Fault that a caller has made by hand.
func (f *Fault) square(i int) board.Square {
	if i >= len(f.Squares) {
		return board.Square{}
	}
	return f.Squares[i]
}

// maxChessSize is the largest board on which a name such as b4 still helps to find a square.
const maxChessSize = 100

func (f *Fault) name(i int) string {
	s := f.square(i)
	if f.Size > maxChessSize || !onBoard(s, f.Size) {
		return s.String()
	}
	return fmt.Sprintf("%v (%s)", s, board.Algebraic(s, f.Size))
}

func (f *Fault) lineName() string {
	switch f.Line {
	case Row:
		return fmt.Sprintf("row %d", f.square(0).Row)
	case Column:
		return fmt.Sprintf("column %d", f.square(0).Column)
	case Rising:
		return "a rising diagonal"
	default:
		return "a falling diagonal"
	}
}

func onBoard(s board.Square, size int) bool {
	return s.Row >= 0 && s.Row < size && s.Column >= 0 && s.Column < size
}
