package cli

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"example.com/queens"
	"example.com/queens/internal/engine/residual"
)

type solveCommand struct {
	input   boardInput
	output  boardOutput
	options queens.CompleteOptions
	timeout timeLimit
}

func newSolveCommand() *cobra.Command {
	var c solveCommand
	cmd := &cobra.Command{
		Use:   "solve BOARD",
		Short: "Find one solution, or prove that there is none",
		Long: `Find one solution (exit status 0), prove that there is none (1), or give up (3).

BOARD is a size, a file, or - for standard input. The empty board is solved by a formula, a
large one with few constraints by random placement with repair, and any other by exact search.
The solution is checked before it is printed, and is the same for any number of threads.`,
		Example: `  queens solve 8
  queens solve 8 --queen b4 --queen d5
  queens solve puzzle.txt --timeout 30s
  queens solve 20 --random
  queens solve 1000000 --seed 7 --format columns -o million.txt`,
		RunE: c.run,
	}
	c.input.addTo(cmd, residual.MaxSize)
	c.output.addTo(cmd)
	c.timeout.addTo(cmd)
	addThreadsFlag(cmd, &c.options.Threads)
	flags := cmd.Flags()
	flags.BoolVar(&c.options.Random, "random", false, "find a random solution, and say which seed gave it")
	flags.Func("seed", "find the random solution of seed `S`, a whole number; implies --random", seedInto(&c.options.Seed))
	return cmd
}

func (c *solveCommand) run(cmd *cobra.Command, args []string) error {
	b, err := c.input.read(cmd, args)
	if err != nil {
		return err
	}
	return c.output.write(cmd, func(ctx context.Context, sink *boardSink) error {
		c.chooseSeed(cmd)
		if c.streams(b, sink) {
			return streamClosedForm(ctx, sink.out, b.Size)
		}
		solution, err := c.complete(ctx, b)
		if err != nil {
			return err
		}
		return sink.solution(solution)
	})
}

func (c *solveCommand) chooseSeed(cmd *cobra.Command) {
	if cmd.Flags().Changed("seed") {
		c.options.Random = true
	} else if c.options.Random {
		c.options.Seed = uint64(rand.Uint32())
		note(cmd, "--seed %d repeats this run", c.options.Seed)
	}
}

// complete is queens.Complete, within the time limit and with an exit status for each outcome.
func (c *solveCommand) complete(ctx context.Context, b queens.Board) (queens.Solution, error) {
	var solution queens.Solution
	err := c.timeout.run(ctx, "the board may or may not have a solution", func(ctx context.Context) (err error) {
		solution, err = queens.Complete(ctx, b, c.options)
		return err
	})
	var amongGivens *queens.Fault
	switch {
	case errors.As(err, &amongGivens):
		return nil, exit{status: exitNo} // reading the board has named them
	case errors.Is(err, queens.ErrNoSolution):
		return nil, exit{exitNo, "the board has no solution"}
	case errors.Is(err, queens.ErrUndecided):
		return nil, exit{exitGaveUp, err.Error() + " (another --seed may do better)"}
	}
	return solution, err
}
