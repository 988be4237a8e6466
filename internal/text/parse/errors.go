package parse

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/queens/internal/text/words"
)

// The kinds of Error, beside board.ErrOffBoard. Package notation documents them.
var (
	ErrSyntax    = errors.New("not a notation for boards")
	ErrAmbiguous = errors.New("more than one reading")
	ErrLimit     = errors.New("past a limit of the reader")
	ErrNoBoard   = errors.New("no board")
)

// An Error refuses the input. Package notation exports it by alias.
type Error struct {
	Line  int // from 1, or 0 for the input as a whole
	Cause string
	Flag  string
	Err   error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Cause
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
}

func (e *Error) Unwrap() error { return e.Err }

// A ShapeError is a board that is not square. Package notation exports it by alias.
type ShapeError struct {
	Line   int
	Row    int // the ragged row, or -1 if the number of rows is wrong
	Length int // the squares of that row, or else the rows
	Want   int // what Length should be
}

func (e *ShapeError) Error() string {
	if e.Row < 0 {
		return fmt.Sprintf("line %d: the board has %s, but should have %d", e.Line, words.Count(e.Length, "row"), e.Want)
	}
	return fmt.Sprintf("line %d: row %d is ragged: it has %s, but should have %d (rows count from 0 at the top)",
		e.Line, e.Row, words.Count(e.Length, "square"), e.Want)
}

func newError(line int, kind error, flag, format string, args ...any) *Error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...), Flag: flag, Err: kind}
}

func (r *Reader) refuse(line int, kind error, flag, format string, args ...any) {
	r.fail(newError(line, kind, flag, format, args...))
}

// allows reports whether a board may have so many rows, queens or blocked squares, and otherwise refuses it.
func (r *Reader) allows(count, line int) bool {
	if count > MaxSize {
		r.refuse(line, ErrLimit, "", "the board is too large: the limit is %d rows, and as many queens or blocked squares", MaxSize)
	}
	return count <= MaxSize
}

// NoBoard is the error for an input that has ended without a board.
func (r *Reader) NoBoard() error {
	if r.notes.skipped > 0 {
		return newError(r.notes.firstSkipped, ErrNoBoard, "", "%s is not a board, and no board follows: write rows of Q and dots, or columns such as 1 3 0 2", r.notes.firstText)
	}
	if r.src.isOneEmptyLine() {
		return newError(0, ErrNoBoard, "--size", "the input holds no board (--size 0 reads an empty line as the board of size 0)")
	}
	return newError(0, ErrNoBoard, "", "the input holds no board")
}

// SecondBoard is the error for a board after the only one that was wanted, which began on that line.
func (r *Reader) SecondBoard(first int) error {
	if r.latest.board.Size == 2 && r.draft.builtForm == Columns && r.options.From == "" {
		return newError(r.Line(), ErrAmbiguous, "--from", "a second board of size 2 follows the first, but only one is wanted: "+
			"if the numbers are all one board, give --from pairs or --from grid")
	}
	return newError(r.Line(), ErrAmbiguous, "", "a second board follows the one on line %d, but only one is wanted", first)
}

// quote shows the start of some input, safely for a terminal.
func quote(text []byte) string {
	const longest = 40
	shown := string(text[:min(len(text), longest)])
	if len(text) > longest {
		shown = strings.ToValidUTF8(shown, "") + "…"
	}
	return strconv.Quote(strings.ReplaceAll(shown, string(ellipsis), "…"))
}
