package cli

import (
	"context"
	"io"
	"strconv"

	"example.com/queens/board"
	"example.com/queens/internal/engine"
	"example.com/queens/internal/text/draw"
	"example.com/queens/notation"
)

// streams reports whether b is solved by the closed form, and written as columns because of its size.
func (c *solveCommand) streams(b board.Board, sink *boardSink) bool {
	if !engine.HasFormula(b, c.options) || b.Size <= draw.MaxSize {
		return false
	}
	sink.mu.Lock()
	defer sink.mu.Unlock()
	if sink.writer == nil {
		sink.settle(b.Size, notation.Columns)
	}
	return sink.format == notation.Columns
}

// streamClosedForm writes the closed form as columns, without holding it in memory.
func streamClosedForm(ctx context.Context, out io.Writer, size, base int) error {
	const chunk = 64 << 10
	queens, err := engine.Formula(size)
	if err != nil {
		return err
	}
	var text []byte
	for _, column := range queens {
		if len(text) >= chunk {
			if _, err := out.Write(text); err != nil {
				return err
			}
			if text = text[:0]; ctx.Err() != nil {
				return ctx.Err()
			}
		}
		text = append(strconv.AppendInt(text, int64(column+base), 10), ' ')
	}
	text[len(text)-1] = '\n'
	_, err = out.Write(text)
	return err
}
