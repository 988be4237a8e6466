package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/spf13/cobra"

	"example.com/queens"
	"example.com/queens/board"
	"example.com/queens/internal/engine"
	"example.com/queens/internal/text/words"
	"example.com/queens/notation"
)

type listCommand struct {
	input   boardInput
	output  boardOutput
	options queens.ListOptions
	limit   int
	timeout timeLimit
}

func newListCommand() *cobra.Command {
	var c listCommand
	cmd := &cobra.Command{
		Use:   "list BOARD",
		Short: "List every solution",
		Long: `List every solution, in lexicographic order of the column of each row.

BOARD is a size, a file, or - for standard input. Boards appear as they are found, and the
output is the same for any number of threads. On a terminal they are drawn; in a pipe or
a file they are rows of Q and dots, unless --format says otherwise.`,
		Example: `  queens list 8
  queens list 4 --format json
  queens list 8 --unique --format svg -o twelve.svg
  queens list 8 --queen b4 --queen d5
  queens list 24 --limit 1`,
		RunE: c.run,
	}
	c.input.addTo(cmd, engine.MaxEmptyList)
	c.output.addTo(cmd)
	c.timeout.addTo(cmd)
	addThreadsFlag(cmd, &c.options.Threads)
	flags := cmd.Flags()
	flags.BoolVar(&c.options.Unique, "unique", false, "list only the smallest solution of each class of rotations and reflections")
	flags.Var(rangeValue{&c.limit, 1, math.MaxInt}, "limit", "stop after `K` solutions")
	return cmd
}

func (c *listCommand) run(cmd *cobra.Command, args []string) error {
	b, err := c.input.read(cmd, args)
	if err != nil {
		return err
	}
	err = c.output.write(cmd, func(ctx context.Context, sink *boardSink) error {
		return c.timeout.run(ctx, "the list is unfinished", func(ctx context.Context) error { return c.list(ctx, cmd, b, sink) })
	})
	switch {
	case errors.Is(err, queens.ErrNotEmpty):
		return fmt.Errorf("--unique: %w", err)
	case errors.Is(err, queens.ErrTooOpen):
		return fmt.Errorf("%w ('queens solve' can still look for one solution)", err)
	case errors.Is(err, notation.ErrCannotHold):
		return fmt.Errorf("%w (use --limit, or another --format)", err)
	}
	return err
}

func (c *listCommand) list(ctx context.Context, cmd *cobra.Command, b board.Board, sink *boardSink) error {
	listed := 0
	waiting := explainSlowStart(cmd, b.Size)
	defer waiting.Stop()
	for solution, err := range queens.Solutions(ctx, b, c.options) {
		if listed == 0 {
			waiting.Stop()
		}
		if err == nil {
			err = sink.solution(solution)
		}
		if err != nil {
			return err
		}
		if listed++; listed == c.limit {
			return nil
		}
	}
	if sink.drawing {
		note(cmd, "%s", c.summary(b, listed))
	}
	return nil
}

// explainSlowStart says why no board has come, unless the timer is stopped soon.
func explainSlowStart(cmd *cobra.Command, size int) *time.Timer {
	const alwaysQuick = 24 // up to this size, only a busy machine is slow
	return time.AfterFunc(3*time.Second, func() {
		if size > alwaysQuick {
			note(cmd, "no solution yet: on a board this wide, the first in lexicographic order can take very long ('queens solve' looks for any)")
		}
	})
}

// summary ends a whole list on a terminal, where an empty one would otherwise look like a failure.
func (c *listCommand) summary(b board.Board, listed int) string {
	switch {
	case listed == 0:
		return "no solutions"
	case b.Size == 0:
		return "1 solution, the empty board"
	case c.options.Unique:
		return words.Count(listed, "solution") + ", up to rotation and reflection"
	}
	return words.Count(listed, "solution")
}
