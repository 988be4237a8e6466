package parse

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/text/words"
)

// A decoder reads one notation, and gives its drafts to the builder.
type decoder interface {
	// name says what the input was taken for, as in "a table".
	name() string
	// read takes the next line or value. If that is not of its notation, it passes nothing and reports false.
	read() (bool, error)
	// gap tells of an empty line.
	gap() error
	// end tells of other text, or of the end of the input. No board goes on past it.
	end() error
}

// A Reader streams the boards of a text.
type Reader struct {
	in      scanner
	out     builder
	decoder decoder // nil until the first line of data
	prose   passedText
	hasData bool

	given  int    // how many of the builder's results Next has returned
	latest result // the last of them
	err    error  // comes after the results
}

// Start makes a zero Reader read from in.
func (r *Reader) Start(in io.Reader, o Options) {
	if in != nil {
		r.in = scanner{in: asUTF8(in), line: 1}
	}
	r.out = newBuilder(o)
}

// Refuse makes a zero Reader return err.
func (r *Reader) Refuse(err error) { r.err = err }

// Next returns the next board, and io.EOF after the last. Only a ShapeError is not final.
func (r *Reader) Next() (board.Board, error) {
	if r.in.in == nil && r.err == nil {
		r.err = fmt.Errorf("notation.Reader: %w: it has nothing to read from", fs.ErrInvalid)
	}
	for r.given == len(r.out.results) {
		if r.err != nil {
			return board.Board{}, r.err
		}
		r.given, r.out.results = 0, r.out.results[:0]
		r.err = r.withNotation(r.step())
		if failure := r.in.failure(); failure != nil {
			r.out.results, r.err = nil, failure // a board may have been cut short
		}
	}
	r.latest = r.out.results[r.given]
	r.given++
	if r.latest.shape != nil {
		return board.Board{}, r.latest.shape
	}
	return r.latest.board, nil
}

// withNotation adds to a refusal what the input was taken for.
func (r *Reader) withNotation(err error) error {
	if err == nil || r.decoder == nil {
		return err
	}
	if refusal, ok := errors.AsType[*Error](err); ok && refusal.Line > 0 {
		refusal.Cause += " (the input was read as " + r.decoder.name() + ")"
	}
	return err
}

// step reads one line or value.
func (r *Reader) step() error {
	if !r.in.more() {
		return r.finish()
	}
	if taken, err := r.decode(); taken || err != nil {
		return err
	}
	if r.decoder == nil && startsList(r.in.head()) {
		r.decoder = newListDecoder(&r.in, &r.out)
		return nil
	}
	line, whole := r.in.peekLine(maxLine)
	if at := commentAt(line); at >= 0 {
		return r.dropComment(line, at)
	}
	if !whole && !strings.ContainsAny(line, " \t,;/") {
		return r.in.here().tooLong()
	}
	if r.decoder == nil {
		var err error
		if r.decoder, err = sniff(&r.in, &r.out, line); err != nil {
			return err
		}
		if taken, err := r.decode(); taken || err != nil {
			return err
		}
	}
	if !whole {
		return r.in.here().tooLong()
	}
	return r.passOver(line)
}

func (r *Reader) decode() (taken bool, err error) {
	if r.decoder != nil {
		taken, err = r.decoder.read()
	}
	r.hasData = r.hasData || taken
	return taken, err
}

// dropComment leaves the data of a line to be read again. A line of nothing else is not even a gap.
func (r *Reader) dropComment(line string, at int) error {
	err := r.in.dropComment(at)
	if strings.TrimSpace(line[:at]) == "" {
		r.in.endLine()
	}
	return err
}

// passOver takes a line that no decoder wants.
func (r *Reader) passOver(line string) error {
	at := place{r.in.line, content(line)}
	r.in.skipLine()
	switch {
	case at.text == "" && r.decoder != nil:
		return r.decoder.gap()
	case at.text == "", isRule(at.text):
		return nil
	}
	if err := r.prose.check(at, &r.out, r.hasData); err != nil {
		return err
	}
	if !r.hasData {
		r.decoder = nil
	} else if err := r.decoder.end(); err != nil {
		return err
	}
	return r.prose.pass(at, &r.out)
}

func (r *Reader) finish() error {
	if r.decoder != nil {
		if err := r.decoder.end(); err != nil {
			return err
		}
	}
	isEmptyLine := !r.hasData && r.prose.lines == 0 && r.in.line > 1
	if isEmptyLine && r.out.size.line == 0 && r.out.emptyLineIsBoard() {
		if err := r.out.add(draft{place: place{line: 1}, size: Unset, base: Unset}); err != nil {
			return err
		}
	}
	if err := r.out.finish(r.prose.last); err != nil {
		return err
	}
	return io.EOF
}

// Line is where the board that Next last returned begins.
func (r *Reader) Line() int { return r.latest.line }

// Sized reports whether that board was drawn, or stated its own size.
func (r *Reader) Sized() bool { return r.latest.sized }

// HadEmptySet reports whether the text held a set of no boards.
func (r *Reader) HadEmptySet() bool { return r.out.hadEmptySet }

// Omitted is how many boards the text says were left out of it.
func (r *Reader) Omitted() int { return r.out.omitted }

// Notes says which readings were chosen, and what was passed over.
func (r *Reader) Notes() []string {
	notes := append([]string(nil), r.out.notes...)
	if r.prose.lines > 0 {
		first := r.prose.first
		notes = append(notes, fmt.Sprintf("skipped %s of other text, from line %d: %s", words.Count(r.prose.lines, "line"), first.line, quote(first.text)))
	}
	return notes
}

// NoBoard is the error for an input that has ended without a board.
func (r *Reader) NoBoard() error {
	switch {
	case r.prose.lines > 0:
		return r.prose.first.refuse(ErrNoBoard, "this is not a board, and no board follows: %s", howToWrite)
	case r.in.line == 2 && !r.hasData && r.out.size.line == 0:
		return &Error{Err: ErrNoBoard, Flag: "--size", Cause: "the input holds no board (Options.Size 0 reads an empty line as the board of size 0)"}
	}
	return &Error{Err: ErrNoBoard, Cause: "the input holds no board"}
}

// SecondBoard is the error for a board after the only one that was wanted, which began on that line.
func (r *Reader) SecondBoard(first int) error {
	return &Error{Line: r.Line(), Err: ErrAmbiguous, Cause: fmt.Sprintf("a second board follows the one on line %d, but only one is wanted", first)}
}
