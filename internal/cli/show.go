package cli

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/text/parse"
	"example.com/queens/notation"
)

type showCommand struct {
	input  boardInput
	output boardOutput

	columns      board.Solution // reused from board to board
	droppedRules bool
}

func newShowCommand() *cobra.Command {
	var c showCommand
	cmd := &cobra.Command{
		Use:   "show [FILE]",
		Short: "Draw boards, or convert them to another format",
		Long: `Draw the boards in FILE, or on standard input, or convert them with --format.

They may be in any notation, and may be partly filled or wrong. A size in place of FILE is
the empty board. The svg format is a picture of one board or a sheet of many, and dimacs is
the problem of completing one board, for a SAT solver.`,
		Example: `  echo 1 3 0 2 | queens show
  echo a2 b4 c1 d3 | queens show --format json
  queens show answers.txt --format svg -o answers.svg
  queens show 8 --queen b4 --queen d5 --format dimacs | cadical`,
		RunE: c.run,
	}
	c.input.addTo(cmd, parse.MaxSize)
	c.output.addTo(cmd, notation.DIMACS)
	return cmd
}

func (c *showCommand) run(cmd *cobra.Command, args []string) error {
	return c.output.write(cmd, func(_ context.Context, sink *boardSink) error {
		if len(args) == 1 && wholeNumber.MatchString(args[0]) {
			b, err := c.input.emptyBoard(cmd, args[0])
			if err != nil {
				return err
			}
			return c.show(sink, b)
		}
		stream, err := c.input.reading.open(cmd, args)
		if err != nil {
			return err
		}
		defer stream.close()
		return stream.end(c.showAll(sink, stream))
	})
}

func (c *showCommand) showAll(sink *boardSink, stream *boardStream) error {
	for shown := 0; ; shown++ {
		b, err := stream.Next()
		switch {
		case errors.Is(err, io.EOF) && shown > 0:
			return nil
		case errors.Is(err, io.EOF):
			return showNone(sink, stream)
		case err != nil:
			return stream.explain(err)
		}
		if err := c.show(sink, b); err != nil {
			return err
		}
	}
}

// showNone lets a set of no boards pass through.
func showNone(sink *boardSink, stream *boardStream) error {
	switch err := stream.NoBoard(); {
	case err != nil:
		return stream.explain(err)
	case sink.format == notation.DIMACS:
		return stream.explain(errors.New("the set is empty, but dimacs needs one board"))
	case sink.drawing:
		note(sink.cmd, "the set is empty")
	}
	return nil
}

// queensOnlyFormats have no way to write a blocked square or an excluded diagonal.
var queensOnlyFormats = []notation.Format{notation.Columns, notation.Pairs, notation.Algebraic, notation.FEN}

func (c *showCommand) show(sink *boardSink, b board.Board) error {
	b, err := c.input.squares.apply(b)
	if err != nil {
		return err
	}
	// A solved puzzle is still its answer without the rules. An unsolved one would become another puzzle.
	if hasRules(b) && slices.Contains(queensOnlyFormats, sink.format) && check.Board(b) == nil {
		if !c.droppedRules {
			note(sink.cmd, "the %s format holds only the queens, so blocked squares and excluded diagonals are left out", sink.format)
		}
		c.droppedRules, b.Blocked, b.Excluded = true, nil, nil
	}
	if c.takeColumns(b) {
		return sink.solution(c.columns)
	}
	return sink.board(b)
}

// takeColumns reports whether b is just one queen for each row in turn, which is quickest to write.
func (c *showCommand) takeColumns(b board.Board) bool {
	if hasRules(b) || len(b.Queens) != b.Size {
		return false
	}
	c.columns = slices.Grow(c.columns[:0], b.Size)
	for row, queen := range b.Queens {
		if queen.Row != row {
			return false
		}
		c.columns = append(c.columns, queen.Column)
	}
	return true
}
