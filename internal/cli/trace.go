package cli

import (
	"bufio"
	"math"

	"github.com/spf13/cobra"

	"example.com/queens"
	"example.com/queens/board"
	"example.com/queens/internal/engine/backtrack"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/text/draw"
)

type traceCommand struct {
	input  boardInput
	format string
	limit  int
	first  bool
}

func newTraceCommand() *cobra.Command {
	c := traceCommand{format: "text"}
	cmd := &cobra.Command{
		Use:   "trace BOARD",
		Short: "Show the backtracking search, step by step",
		Long: `Show the backtracking search, step by step.

For each row, every column is tried in order. A step is place, reject (with the
attacking queen and the line), backtrack or solution. Squares are ROW,COLUMN from 0
at the top left. The totals follow on standard error.`,
		Example: `  queens trace 4
  queens trace 8 --first
  queens trace 8 --format jsonl --limit 100
  queens trace puzzle.txt`,
		RunE: c.run,
	}
	c.input.addTo(cmd, geometry.MaxNarrow)
	flags := cmd.Flags()
	flags.Var(choiceOf(&c.format, "text", "jsonl"), "format", "write steps in this `FORMAT`: text or jsonl")
	flags.Var(rangeValue{&c.limit, 1, math.MaxInt}, "limit", "stop after `K` steps")
	flags.BoolVar(&c.first, "first", false, "stop at the first solution")
	return cmd
}

var stepFormats = map[string]func([]byte, board.Step) []byte{
	"text":  draw.AppendStep,
	"jsonl": draw.AppendStepJSON,
}

func (c *traceCommand) run(cmd *cobra.Command, args []string) error {
	appendStep := stepFormats[c.format]
	if !cmd.Flags().Changed("limit") {
		c.limit = math.MaxInt
	}
	b, err := c.input.read(cmd, args)
	if err != nil {
		return err
	}
	steps, err := queens.Trace(b)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
	var tally backtrack.Tally
	var line []byte
	ending := "the whole search"
	for step := range steps {
		if c.isEnough(tally) || cmd.Context().Err() != nil {
			ending = "stopped early"
			break
		}
		tally.Add(step.Kind)
		line = append(appendStep(line[:0], step), '\n')
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	note(cmd, "%s: tries %d, placements %d, solutions %d", ending, tally.Tries(), tally.Placements, tally.Solutions)
	return nil
}

func (c *traceCommand) isEnough(tally backtrack.Tally) bool {
	return tally.Steps() >= int64(c.limit) || c.first && tally.Solutions > 0
}
