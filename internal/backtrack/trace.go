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

	"example.com/queens/internal/board"
)

// A StepKind says what a step did.
type StepKind string

// The kinds of step. A try ends in Place or Reject.
const (
	Place     StepKind = "place"
	Reject    StepKind = "reject"
	Backtrack StepKind = "backtrack"
	Solved    StepKind = "solution"
)

// A Reason says why a square was rejected.
type Reason string

// The reasons, in the order in which they are looked for.
const (
	Blocked  Reason = "blocked"
	Excluded Reason = "excluded"
	Attacked Reason = "attacked"
)

// A Step is one move of the search.
type Step struct {
	Kind    StepKind
	Square  board.Square   // for every kind but Solved
	Given   bool           // for Place and Backtrack: this queen is a given, and stands there throughout
	Reason  Reason         // for Reject
	By      board.Square   // for Attacked: the attacking queen
	Columns board.Solution // for Solved; the step owns it
}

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
	unblocked, allowed []board.ColumnSet // allowed also leaves out the excluded diagonals
	at                 Position
}

// NewTracer stands at a position in the search of b. Given queens attack from the
// start, upward too, and their rows are tried like any other.
func NewTracer(b board.Board, from Position) (*Tracer, error) {
	if err := board.Validate(b, board.MaxNarrow); err != nil {
		return nil, err
	}
	t := &Tracer{
		givens:    b.Queens,
		unblocked: board.OpenSquares(board.Board{Size: b.Size, Blocked: b.Blocked}),
		allowed:   board.OpenSquares(board.Board{Size: b.Size, Blocked: b.Blocked, Excluded: b.Excluded}),
	}
	for row, column := range from.Columns {
		if row >= b.Size || column < 0 || column >= b.Size || t.try(column).Kind != Place {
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
func (t *Tracer) Next() (Step, bool) {
	switch {
	case t.at.Next == t.width():
		if len(t.at.Columns) == 0 {
			return Step{}, false
		}
		t.at.Next = t.ascend() + 1
		return t.onQueen(Backtrack, t.at.Next-1), true
	case t.isFull():
		t.at.Next++
		return t.solved(), true
	}
	step := t.try(t.at.Next)
	if step.Kind == Place {
		t.descend(t.at.Next)
	} else {
		t.at.Next++
	}
	return step, true
}

// Back undoes the last step and returns it. It reports false at the start of the search.
func (t *Tracer) Back() (Step, bool) {
	if t.at.Next == 0 {
		if len(t.at.Columns) == 0 {
			return Step{}, false
		}
		t.at.Next = t.ascend()
		return t.onQueen(Place, t.at.Next), true
	}
	t.at.Next--
	if t.isFull() {
		return t.solved(), true
	}
	step := t.try(t.at.Next)
	if step.Kind == Place { // the column is done and was safe, so its queen has just been lifted
		step.Kind = Backtrack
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

func (t *Tracer) solved() Step {
	return Step{Kind: Solved, Columns: t.Position().Columns}
}

func (t *Tracer) onQueen(kind StepKind, column int) Step {
	square := board.Square{Row: len(t.at.Columns), Column: column}
	return Step{Kind: kind, Square: square, Given: slices.Contains(t.givens, square)}
}

// try decides a square of the current row, and changes nothing.
func (t *Tracer) try(column int) Step {
	square := board.Square{Row: len(t.at.Columns), Column: column}
	switch {
	case !t.unblocked[square.Row].Has(column):
		return Step{Kind: Reject, Square: square, Reason: Blocked}
	case !t.allowed[square.Row].Has(column):
		return Step{Kind: Reject, Square: square, Reason: Excluded}
	}
	for _, queen := range t.givens {
		if queen != square && lineBetween(queen, square) != "" {
			return Step{Kind: Reject, Square: square, Reason: Attacked, By: queen}
		}
	}
	for row, other := range t.at.Columns {
		if queen := (board.Square{Row: row, Column: other}); lineBetween(queen, square) != "" {
			return Step{Kind: Reject, Square: square, Reason: Attacked, By: queen}
		}
	}
	return t.onQueen(Place, column)
}

// Line names the line along which an Attacked square is attacked.
func (s Step) Line() string { return lineBetween(s.By, s.Square) }

// lineBetween names the line that two different squares share, if there is one.
func lineBetween(a, b board.Square) string {
	switch {
	case a.Row == b.Row:
		return "row"
	case a.Column == b.Column:
		return "column"
	case a.Row+a.Column == b.Row+b.Column:
		return "rising-diagonal"
	case a.Row-a.Column == b.Row-b.Column:
		return "falling-diagonal"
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
func (t *Tally) Add(kind StepKind) {
	switch kind {
	case Place:
		t.Placements++
	case Reject:
		t.Rejections++
	case Backtrack:
		t.Backtracks++
	case Solved:
		t.Solutions++
	}
}

// Tries is how many squares were tested.
func (t Tally) Tries() int64 { return t.Placements + t.Rejections }

// Steps is how many steps there were in all.
func (t Tally) Steps() int64 { return t.Tries() + t.Backtracks + t.Solutions }
