package cli

import (
	"context"
	"errors"
	"io"
	"strconv"

	"example.com/queens/internal/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/construct"
	"example.com/queens/internal/draw"
	"example.com/queens/notation"
)

// streams reports whether b is solved by the closed form, and written as columns because of its size.
func (c *solveCommand) streams(b board.Board, sink *boardSink) bool {
	if !board.IsEmpty(b) || c.options.Random || b.Size <= draw.MaxSize {
		return false
	}
	sink.mu.Lock()
	defer sink.mu.Unlock()
	if sink.writer == nil {
		sink.settle(b.Size, notation.Columns)
	}
	return sink.format == notation.Columns
}

// streamClosedForm checks the closed form and then writes it as columns, without holding it in memory.
func streamClosedForm(ctx context.Context, out io.Writer, size int) error {
	const chunk = 64 << 10
	if fault := check.Sequence(size, construct.ClosedForm(size)); fault != nil {
		return errors.New("internal error: the solver's board is wrong: " + fault.Error())
	}
	var text []byte
	for _, column := range construct.ClosedForm(size) {
		if len(text) >= chunk {
			if _, err := out.Write(text); err != nil {
				return err
			}
			if text = text[:0]; ctx.Err() != nil {
				return ctx.Err()
			}
		}
		text = append(strconv.AppendInt(text, int64(column), 10), ' ')
	}
	text[len(text)-1] = '\n'
	_, err := out.Write(text)
	return err
}
