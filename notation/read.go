package notation

import (
	"errors"
	"io"

	"example.com/queens"
	"example.com/queens/internal/text/parse"
)

// A ReadError refuses an input. Functions return a pointer to it. Its fields are:
//
//	Line  int    // from 1, or 0 for the input as a whole
//	Cause string // what is wrong, and what to do about it; it names an option as in Options.Size
//	Flag  string // the command's flag that settles it, such as "--size", or ""; each is a field of Options
//	Err   error  // for errors.Is: ErrSyntax, ErrAmbiguous, ErrLimit, ErrNoBoard, queens.ErrOffBoard,
//	             // or fs.ErrInvalid if an option is at fault and not the text
type ReadError = parse.Error

// A ShapeError reports a board that is not square, or not of the size in [Options]. It is a
// wrong board rather than bad input, so a [Reader] can go on. Functions return a pointer to it.
// Its fields are:
//
//	Line   int // from 1
//	Row    int // the ragged row, from 0; or -1 if the number of rows is wrong
//	Length int // the squares of that row; or else the rows of the board
//	Want   int // what Length should be
type ShapeError = parse.ShapeError

// The kinds of [ReadError].
var (
	ErrSyntax    = parse.ErrSyntax    // text that was meant as a board cannot be read as one
	ErrAmbiguous = parse.ErrAmbiguous // no reading is clearly the likely one
	ErrLimit     = parse.ErrLimit     // the input is past one of the limits of a Reader
	ErrNoBoard   = parse.ErrNoBoard   // the input has ended without a board
)

// A Reader streams the boards of a text, in UTF-8, or in UTF-16 with a byte-order mark.
// It reads all of the text in one notation, or refuses it.
// It is not safe for concurrent use.
//
// It takes time linear in the input, and memory linear in the largest board, so the input
// may be of any length. The limits are:
//
//	a board                  size 100,000,000, and as many queens, blocks or diagonals
//	a board drawn in full    size 32,768
//	a line or a word         1 MiB, except brackets, and columns, chess names or FEN with no key
//	a value in brackets      10,000,000 items that are not numbers or pairs; a set by itself has no limit
//	brackets                 32 deep
type Reader struct {
	text parse.Reader
}

// NewReader returns a Reader from r. If the options are invalid, [Reader.Next] says so.
func NewReader(r io.Reader, o Options) *Reader {
	var reader Reader
	if options, err := o.settle(); err != nil {
		reader.text.Refuse(err)
	} else {
		reader.text.Start(r, options)
	}
	return &reader
}

// Next returns the next board, with its queens in order of row, and [io.EOF] after the last.
// An input with no boards is no error here; [Reader.NoBoard] tells [] from "No solution".
//
// A board is read as it stands: its queens may attack each other, share a row or be too few.
// After a [*ShapeError], Next goes on to the next board. Any other error is final: it is a
// [*ReadError], or comes from the underlying reader.
func (r *Reader) Next() (queens.Board, error) { return r.text.Next() }

// Line is the line, from 1, on which the board that Next last returned begins.
func (r *Reader) Line() int { return r.text.Line() }

// NoBoard explains an input for which Next has returned only [io.EOF]. It is nil if the text
// is a set of no boards, such as [] or null, and otherwise a [*ReadError] of the kind [ErrNoBoard].
func (r *Reader) NoBoard() error {
	if r.text.HadEmptySet() {
		return nil
	}
	return r.text.NoBoard()
}

// Omitted is how many boards the text so far says were left out of it, as Node does
// with "... 252 more items".
func (r *Reader) Omitted() int { return r.text.Omitted() }

// Notes says, in a few sentences, which readings have been chosen so far and what text was
// skipped. Show them to whoever gave the input. Their wording may change between releases.
func (r *Reader) Notes() []string { return r.text.Notes() }

// ReadBoard reads an input that holds exactly one board, and returns the notes on it.
// None is [ErrNoBoard], and more than one is [ErrAmbiguous].
func ReadBoard(r io.Reader, o Options) (b queens.Board, notes []string, err error) {
	reader := NewReader(r, o)
	if b, err = reader.Next(); errors.Is(err, io.EOF) {
		return b, nil, reader.text.NoBoard()
	} else if err != nil {
		return b, reader.Notes(), err
	}
	first := reader.Line()
	var misshapen *ShapeError
	switch _, err = reader.Next(); {
	case errors.Is(err, io.EOF):
		return b, reader.Notes(), nil
	case err == nil, errors.As(err, &misshapen):
		err = reader.text.SecondBoard(first)
	}
	return queens.Board{}, reader.Notes(), err
}

// ReadProblems reads an input that holds one problem or several, as contests give them. Each of
// several must be drawn or state its own size, or else they could be pieces of one: that is
// [ErrAmbiguous]. The option Problem is implied. If a label matches nothing, the problems come with that error.
func ReadProblems(r io.Reader, o Options) (problems []queens.Board, notes []string, err error) {
	o.Problem = true
	reader := NewReader(r, o)
	for first, sized := 0, true; ; {
		b, err := reader.Next()
		switch sized = sized && reader.text.Sized(); {
		case errors.Is(err, io.EOF) && len(problems) == 0:
			return nil, nil, reader.text.NoBoard()
		case errors.Is(err, io.EOF):
			return problems, reader.Notes(), nil
		case errors.As(err, new(*parse.UnusedLabels)):
			return problems, reader.Notes(), err
		case err != nil:
			return nil, reader.Notes(), err
		case len(problems) == 0:
			first = reader.Line()
		case !sized:
			return nil, reader.Notes(), reader.text.SecondBoard(first)
		}
		problems = append(problems, b)
	}
}
