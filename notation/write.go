package notation

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"example.com/queens"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/text/cnf"
	"example.com/queens/internal/text/draw"
)

// ErrCannotHold marks a board that a format cannot write without losing something, or that
// is past the format's limits. Nothing of that board has been written, and the [Writer] can go on.
var ErrCannotHold = errors.New("cannot hold")

const (
	// maxWrittenSize keeps a row and a column within 32 bits each.
	maxWrittenSize = 1_000_000_000
	// writeChunk is how much text gathers before it is written: what a pipe holds on Linux.
	writeChunk = 64 << 10
)

// A Writer writes boards in one format, through a buffer. Call [Writer.Close] after the last.
// It is not safe for concurrent use.
//
// Every format streams in constant memory but SVG, which must know its boards before it can
// lay them out. The limits are:
//
//	Grid, JSON, JSONLines  size 30,000
//	SVG                    size 10,000; 20,000 boards; 1,000,000 queens, blocks and diagonals in all
//	DIMACS                 one board, with at most 1,000 rows that have no given queen
//	any format             size 1,000,000,000
type Writer struct {
	out    io.Writer
	format Format
	style  *textStyle // nil for SVG and DIMACS
	buffer []byte
	begun  bool  // a board has been written
	err    error // the first failure of out, or errWriterClosed

	ready readyText
	sheet draw.Sheet
}

// NewWriter returns a Writer to w. If f is no format, writing and closing return [ErrUnknownFormat].
func NewWriter(w io.Writer, f Format) *Writer {
	if w == nil {
		return &Writer{err: fmt.Errorf("notation.NewWriter: %w: the io.Writer is nil", fs.ErrInvalid)}
	}
	return &Writer{out: w, format: f, style: textStyles[f]}
}

// SetBase makes Columns and Pairs count from base, which is 0 or 1. Call it before the first board.
// Any other base, or a format that has no such numbers, is [fs.ErrInvalid].
func (w *Writer) SetBase(base int) error {
	item, hasNumbers := numberItems[w.format]
	if !hasNumbers || base != 0 && base != 1 || w.begun {
		return fmt.Errorf("%w: a base is 0 or 1, is for columns and pairs, and is set before the first board", fs.ErrInvalid)
	}
	style := *w.style
	style.item = func(text []byte, queen queens.Square, size int) []byte {
		return item(text, queens.Square{Row: queen.Row + base, Column: queen.Column + base}, size)
	}
	w.style = &style
	return nil
}

// Write writes a board that has a queen in each row. They need not be at peace, but a
// column outside the board is [queens.ErrOffBoard]. Write does not keep s.
func (w *Writer) Write(s queens.Solution) error {
	if w.err != nil {
		return w.err
	}
	if w.writeFast(s) {
		return w.spill()
	}
	for row, column := range s {
		if column < 0 || column >= len(s) {
			return geometry.Validate(queens.Board{Size: len(s), Queens: []queens.Square{{Row: row, Column: column}}}, len(s))
		}
	}
	if w.style == nil {
		return w.WriteBoard(draw.Position(s))
	}
	return w.writeSolutionText(s)
}

// WriteBoard writes any valid board: partly filled, wrong, or with blocked squares.
//
// Grid, JSON and JSONLines write each square of an excluded diagonal as blocked, and cannot
// hold a queen on a blocked square. Pairs, Algebraic and FEN hold only queens, and Columns
// only one queen in each row. What a format cannot hold is [ErrCannotHold].
func (w *Writer) WriteBoard(b queens.Board) error {
	if w.err != nil {
		return w.err
	}
	if err := geometry.Validate(b, maxWrittenSize); err != nil {
		return err
	}
	switch w.format {
	case SVG:
		if err := w.sheet.Add(b); err != nil {
			return w.cannotHold("%v", err)
		}
		return nil
	case DIMACS:
		return w.writeFormula(b)
	}
	if w.style == nil {
		return unknownFormat(string(w.format))
	}
	return w.writeBoardText(b)
}

func (w *Writer) writeFormula(b queens.Board) error {
	if w.begun {
		return w.cannotHold("more than one board")
	}
	formula, err := cnf.Encode(b)
	if err != nil {
		return w.cannotHold("%v", err)
	}
	w.begun = true
	w.err = formula.Write(w.out)
	return w.err
}

func (w *Writer) cannotHold(format string, args ...any) error {
	return fmt.Errorf("the %s format %w %s", w.format, ErrCannotHold, fmt.Sprintf(format, args...))
}

// spill writes the buffer once it is full.
func (w *Writer) spill() error {
	if len(w.buffer) < writeChunk {
		return w.err
	}
	return w.Flush()
}

// Flush passes on the boards that are in the buffer. SVG has none there before Close.
func (w *Writer) Flush() error {
	if w.err == nil && len(w.buffer) > 0 {
		var written int
		if written, w.err = w.out.Write(w.buffer); w.err == nil && written < len(w.buffer) {
			w.err = io.ErrShortWrite
		}
	}
	w.buffer = w.buffer[:0]
	return w.err
}

var errWriterClosed = fmt.Errorf("notation.Writer: %w", fs.ErrClosed)

// Close ends the document and flushes it. It does not close the underlying writer.
// Writing after that is [fs.ErrClosed], and closing again does nothing.
func (w *Writer) Close() error {
	if errors.Is(w.err, errWriterClosed) {
		return nil
	}
	switch {
	case w.err != nil:
	case w.format == SVG:
		w.err = w.sheet.WriteSVG(w.out)
	case w.style != nil:
		if !w.begun {
			w.buffer = append(w.buffer, w.style.first...)
		}
		w.buffer = append(w.buffer, w.style.last...)
	case w.format != DIMACS:
		return unknownFormat(string(w.format))
	}
	if err := w.Flush(); err != nil {
		return err
	}
	w.err = errWriterClosed
	return nil
}
