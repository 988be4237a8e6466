package parse

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/queens/internal/text/lazy"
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

// A place is where something stands in the input.
type place struct {
	line int
	text string // from there on; it may run past the end of the line
}

var optionName = lazy.Compile(`Options\.\w+`)

// refuse quotes the place. The first option that the cause names is the one that settles it.
func (p place) refuse(kind error, format string, args ...any) error {
	cause := fmt.Sprintf(format, args...)
	return &Error{Line: p.line, Cause: quote(p.text) + ": " + cause, Flag: WithFlags(optionName().FindString(cause)), Err: kind}
}

func (p place) tooLarge() error {
	return p.refuse(ErrLimit, "the board is too large: the limit is %d rows, and as many queens or blocked squares", MaxSize)
}

// quote shows the start of a line, safely for a terminal.
func quote(text string) string {
	const longest = 48
	text, _, _ = strings.Cut(text, "\n")
	text = strings.TrimSpace(text)
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strconv.Quote(text)
}
