package backtrack

// A Tracer is the second rung of the ladder, turned inside out so that it takes
// one step at a time.
//
// The whole state of a backtracking search is its Position: the queens on the stack
// and the next column to try. So a trace resumes anywhere, and it also runs backward
// with no history, because the step that led to a position can be worked out from
// that position. A step in either direction costs O(n) time and no memory.

import (
	"errors"
	"slices"

	"example.com/queens/board"
	"example.com/queens/internal/geometry"
)

// A Position lies between two steps. The zero value is the start.
type Position struct {
	Columns []int `json:"columns"` // the queens of the rows above the current one
	// Next is how many columns of the current row are done. Below the last row there
	// is one thing to do, which is to report the solution.
	Next int `json:"next"`
}

// ErrUnreachable marks a position that the search never comes to.
var ErrUnreachable = errors.New("the search of this board never reaches that position")

// A Tracer walks the search of one board, forward or backward.
type Tracer struct {
	givens             []board.Square
	unblocked, allowed []geometry.ColumnSet // allowed also leaves out the excluded diagonals
	at                 Position
}

// NewTracer stands at a position in the search of b. Given queens attack from the
// start, upward too, and their rows are tried like any other.
func NewTracer(b board.Board, from Position) (*Tracer, error) {
	if err := geometry.Validate(b, geometry.MaxNarrow); err != nil {
		return nil, err
	}
	t := &Tracer{
		givens:    slices.Clone(b.Queens),
		unblocked: geometry.OpenSquares(board.Board{Size: b.Size, Blocked: b.Blocked}),
		allowed:   geometry.OpenSquares(board.Board{Size: b.Size, Blocked: b.Blocked, Excluded: b.Excluded}),
	}
	for row, column := range from.Columns {
		if row >= b.Size || column < 0 || column >= b.Size || t.try(column).Kind != board.Place {
			return nil, ErrUnreachable
		}
		t.descend(column)
	}
	if from.Next < 0 || from.Next > t.width() {
		return nil, ErrUnreachable
	}
	t.at.Next = from.Next
	return t, nil
}

// Position returns where the tracer stands.
func (t *Tracer) Position() Position {
	return Position{Columns: append([]int{}, t.at.Columns...), Next: t.at.Next}
}

// Next takes a step. It reports false at the end of the search.
func (t *Tracer) Next() (board.Step, bool) {
	switch {
	case t.at.Next == t.width():
		if len(t.at.Columns) == 0 {
			return board.Step{}, false
		}
		t.at.Next = t.ascend() + 1
		return t.onQueen(board.Backtrack, t.at.Next-1), true
	case t.isFull():
		t.at.Next++
		return t.solved(), true
	}
	step := t.try(t.at.Next)
	if step.Kind == board.Place {
		t.descend(t.at.Next)
	} else {
		t.at.Next++
	}
	return step, true
}

// Steps yields the steps from here to the end, and leaves the tracer where it is.
func (t *Tracer) Steps(yield func(board.Step) bool) {
	walker := *t
	walker.at = t.Position()
	for step, more := walker.Next(); more && yield(step); {
		step, more = walker.Next()
	}
}

// Back undoes the last step and returns it. It reports false at the start of the search.
func (t *Tracer) Back() (board.Step, bool) {
	if t.at.Next == 0 {
		if len(t.at.Columns) == 0 {
			return board.Step{}, false
		}
		t.at.Next = t.ascend()
		return t.onQueen(board.Place, t.at.Next), true
	}
	t.at.Next--
	if t.isFull() {
		return t.solved(), true
	}
	step := t.try(t.at.Next)
	if step.Kind == board.Place { // the column is done and was safe, so its queen has just been lifted
		step.Kind = board.Backtrack
		t.descend(t.at.Next)
		t.at.Next = t.width()
	}
	return step, true
}

func (t *Tracer) isFull() bool { return len(t.at.Columns) == len(t.allowed) }

// width is how many things there are to do in the current row.
func (t *Tracer) width() int {
	if t.isFull() {
		return 1
	}
	return len(t.allowed)
}

func (t *Tracer) descend(column int) {
	t.at = Position{Columns: append(t.at.Columns, column)}
}

func (t *Tracer) ascend() (column int) {
	last := len(t.at.Columns) - 1
	column, t.at.Columns = t.at.Columns[last], t.at.Columns[:last]
	return column
}

func (t *Tracer) solved() board.Step {
	return board.Step{Kind: board.Solved, Columns: t.Position().Columns}
}

func (t *Tracer) onQueen(kind board.StepKind, column int) board.Step {
	square := board.Square{Row: len(t.at.Columns), Column: column}
	return board.Step{Kind: kind, Square: square, Given: slices.Contains(t.givens, square)}
}

// try decides a square of the current row, and changes nothing.
func (t *Tracer) try(column int) board.Step {
	square := board.Square{Row: len(t.at.Columns), Column: column}
	switch {
	case !t.unblocked[square.Row].Has(column):
		return board.Step{Kind: board.Reject, Square: square, Reason: board.OnBlocked}
	case !t.allowed[square.Row].Has(column):
		return board.Step{Kind: board.Reject, Square: square, Reason: board.OnExcluded}
	}
	for _, queen := range t.givens {
		if queen != square && lineBetween(queen, square) != "" {
			return board.Step{Kind: board.Reject, Square: square, Reason: board.Attack, By: queen, Line: lineBetween(queen, square)}
		}
	}
	for row, other := range t.at.Columns {
		if queen := (board.Square{Row: row, Column: other}); lineBetween(queen, square) != "" {
			return board.Step{Kind: board.Reject, Square: square, Reason: board.Attack, By: queen, Line: lineBetween(queen, square)}
		}
	}
	return t.onQueen(board.Place, column)
}

// lineBetween names the line that two different squares share, if there is one.
func lineBetween(a, b board.Square) board.Line {
	switch {
	case a.Row == b.Row:
		return board.AlongRow
	case a.Column == b.Column:
		return board.AlongColumn
	case a.Row+a.Column == b.Row+b.Column:
		return board.AlongRising
	case a.Row-a.Column == b.Row-b.Column:
		return board.AlongFalling
	}
	return ""
}

// A Tally counts steps by kind.
type Tally struct {
	Placements int64 `json:"placements"`
	Rejections int64 `json:"rejections"`
	Backtracks int64 `json:"backtracks"`
	Solutions  int64 `json:"solutions"`
}

// Add counts one step.
func (t *Tally) Add(kind board.StepKind) {
	switch kind {
	case board.Place:
		t.Placements++
	case board.Reject:
		t.Rejections++
	case board.Backtrack:
		t.Backtracks++
	case board.Solved:
		t.Solutions++
	}
}

// Tries is how many squares were tested.
func (t Tally) Tries() int64 { return t.Placements + t.Rejections }

// Steps is how many steps there were in all.
func (t Tally) Steps() int64 { return t.Tries() + t.Backtracks + t.Solutions }
