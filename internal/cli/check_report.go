package cli

import (
	"fmt"
	"io"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/text/draw"
	"example.com/queens/internal/text/words"
	"example.com/queens/notation"
)

// text is the findings for a person who reads them on out. It opens with "ok:" or "wrong:".
func (f *findings) text(out io.Writer) string {
	text := f.verdict() + "\n"
	if f.wrong > 0 {
		if f.boards > 1 || f.set != nil {
			text += fmt.Sprintf("\nBoard %d, on line %d: %s\n", f.first.number, f.first.line, f.first.reason())
		}
		options := drawOptions(out)
		options.Fault = f.first.fault
		if picture := draw.Board(f.first.board, options); picture != "" {
			text += "\n" + picture
		}
	}
	if f.set != nil && f.set.Missing > 0 {
		text += "\nThis solution is missing:\n\n" + example(f.set.FirstMissing, out)
	}
	if f.set != nil && f.set.Repeated > 0 {
		text += fmt.Sprintf("\nBoard %d repeats an earlier one:\n\n%s", f.repeatedAt, example(f.repeated, out))
	}
	return text
}

func (f *findings) verdict() string {
	subject := fmt.Sprintf("size %d", f.size)
	if f.puzzle != nil {
		subject = "the puzzle"
	}
	switch set := f.set; {
	case set != nil && f.valid() && f.boards == 0:
		return fmt.Sprintf("ok: there are no boards, and %s has no solution", subject)
	case set != nil && f.valid() && f.boards == 1:
		return fmt.Sprintf("ok: the board is the only solution of %s", subject)
	case set != nil && f.valid():
		return fmt.Sprintf("ok: these are all %d solutions of %s, once each", f.boards, subject)
	case set != nil && set.Unique:
		return fmt.Sprintf("wrong: these are exactly the unique solutions of %s, one from each class of rotations and reflections,\n"+
			"but not the whole set: %s for %d solutions, %d missing", subject, words.Count(f.boards, "board"), set.Solutions, set.Missing)
	case set != nil:
		return fmt.Sprintf("wrong: %s for the %s of %s: %d missing, %d repeated, %d invalid",
			words.Count(f.boards, "board"), words.Count(set.Solutions, "solution"), subject, set.Missing, set.Repeated, f.wrong)
	case f.boards == 0:
		return "ok: the set is empty, so no board in it is wrong (--all --size N checks that it should be empty)"
	case f.boards == 1 && f.valid():
		return fmt.Sprintf("ok: the board is a solution of %s", subject)
	case f.boards == 1:
		return "wrong: " + f.first.reason()
	case !f.valid():
		return fmt.Sprintf("wrong: %d invalid among %d boards", f.wrong, f.boards)
	case f.mixedSizes:
		return fmt.Sprintf("ok: each of the %d boards is a solution; their sizes differ", f.boards)
	}
	return fmt.Sprintf("ok: each of the %d boards is a solution of %s", f.boards, subject)
}

func (w wrongBoard) reason() string {
	if w.fault != nil {
		return w.fault.Error()
	}
	return strings.TrimPrefix(w.shape.Error(), fmt.Sprintf("line %d: ", w.line))
}

// example shows a solution as list would: drawn on a terminal, and otherwise as a grid.
func example(s board.Solution, out io.Writer) string {
	if picture := draw.Board(draw.Position(s), drawOptions(out)); picture != "" && isTerminal(out) {
		return picture
	}
	var grid strings.Builder
	w := notation.NewWriter(&grid, notation.Grid)
	_, _ = w.Write(s), w.Close() // neither a solution nor a Builder can fail
	return grid.String()
}

// checkObject is what --json prints. Counts are strings, as in every command's JSON.
type checkObject struct {
	Valid   bool         `json:"valid"`
	N       *int         `json:"n"` // null if the boards have no one size
	Boards  int          `json:"boards,string"`
	Invalid int          `json:"invalid,string"`
	Fault   *faultObject `json:"fault"` // of the first invalid board
	*setObject
}

type faultObject struct {
	Kind      string     `json:"kind"`
	Message   string     `json:"message"`
	Board     int        `json:"board"`
	InputLine int        `json:"input_line"`
	Squares   [][2]int   `json:"squares,omitempty"`
	Line      board.Line `json:"line,omitempty"`
	Row       *int       `json:"row,omitempty"`
}

// setObject is what --all adds.
type setObject struct {
	Solutions     int            `json:"solutions,string"`
	Missing       int            `json:"missing,string"`
	Repeated      int            `json:"repeated,string"`
	ExactlyUnique bool           `json:"exactly_unique"`
	FirstMissing  board.Solution `json:"first_missing"`
	FirstRepeated board.Solution `json:"first_repeated"`
}

func (f *findings) object() checkObject {
	object := checkObject{Valid: f.valid(), Boards: f.boards, Invalid: f.wrong}
	if f.size >= 0 && (!f.mixedSizes || f.set != nil) {
		object.N = &f.size
	}
	if f.wrong > 0 {
		object.Fault = f.first.object()
	}
	if set := f.set; set != nil {
		object.setObject = &setObject{set.Solutions, set.Missing, set.Repeated, set.Unique, set.FirstMissing, f.repeated}
	}
	return object
}

func (w wrongBoard) object() *faultObject {
	object := &faultObject{Message: w.reason(), Board: w.number, InputLine: w.line}
	switch {
	case w.fault == nil && w.shape.Row < 0:
		object.Kind = string(board.WrongSize)
	case w.fault == nil:
		object.Kind, object.Row = "ragged-row", &w.shape.Row
	case w.fault.Kind == board.EmptyRow:
		object.Kind, object.Row = string(board.EmptyRow), &w.fault.Row
	default:
		object.Kind, object.Line = string(w.fault.Kind), w.fault.Line
		for _, s := range w.fault.Squares {
			object.Squares = append(object.Squares, [2]int{s.Row, s.Column})
		}
	}
	return object
}
