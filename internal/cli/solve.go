package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/spf13/cobra"

	"example.com/queens"
	"example.com/queens/internal/engine"
	"example.com/queens/internal/engine/residual"
)

type solveCommand struct {
	input   boardInput
	output  boardOutput
	options engine.FirstOptions
	timeout timeLimit
	json    bool
}

func newSolveCommand() *cobra.Command {
	var c solveCommand
	cmd := &cobra.Command{
		Use:   "solve BOARD",
		Short: "Find one solution, or prove that there is none",
		Long: `Find one solution (exit status 0), prove that there is none (1), or give up (3).

BOARD is a size, a file, or - for standard input. The solution is checked before it is
printed, and is the same for any number of threads. If there is none because some lines need
more queens than others can hold, they are named. A file of several problems gets an answer
for each, and --timeout holds for each.`,
		Example: `  queens solve 8
  queens solve 8 --queen b4 --queen d5
  queens solve puzzle.txt --timeout 30s --json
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
	flags.BoolVar(&c.json, "json", false, "print one JSON object, whatever the outcome")
	return cmd
}

func (c *solveCommand) run(cmd *cobra.Command, args []string) error {
	if c.json && slices.ContainsFunc([]string{"format", "output", "write-base"}, cmd.Flags().Changed) {
		return errors.New("--json prints one object on standard output, so it goes with neither --format nor -o")
	}
	boards, err := c.input.readAll(cmd, args)
	if err != nil {
		return err
	}
	c.chooseSeed(cmd)
	if c.json {
		return answerEach(cmd, boards, func(b queens.Board) error { return c.printJSON(cmd, b) })
	}
	var outcome error
	err = c.output.write(cmd, func(ctx context.Context, sink *boardSink) error {
		if len(boards) == 1 && c.streams(boards[0], sink) {
			return streamClosedForm(ctx, sink.out, boards[0].Size, sink.base)
		}
		solved := false
		outcome = answerEach(cmd, boards, func(b queens.Board) error {
			found, err := c.solve(ctx, cmd, b)
			if err != nil {
				return err
			}
			solved = true
			return sink.solution(found.solution)
		})
		if solved && errors.As(outcome, new(exit)) {
			return nil // the answers that there are must still be written
		}
		return outcome
	})
	return cmp.Or(err, outcome)
}

// answerEach goes on past a problem that has no answer, and ends with the highest status.
func answerEach(cmd *cobra.Command, boards []queens.Board, answer func(queens.Board) error) error {
	if len(boards) == 1 {
		return answer(boards[0])
	}
	var worst exit
	for i, b := range boards {
		err := answer(b)
		if outcome, ok := errors.AsType[exit](err); ok {
			if worst.status = max(worst.status, outcome.status); outcome.message != "" {
				note(cmd, "%s%s", whichProblem(i, boards), outcome.message)
			}
		} else if err != nil {
			return fmt.Errorf("%s%w", whichProblem(i, boards), err)
		}
	}
	if worst.status != exitDone {
		return worst
	}
	return nil
}

func (c *solveCommand) chooseSeed(cmd *cobra.Command) {
	if cmd.Flags().Changed("seed") {
		c.options.Random = true
	} else if c.options.Random {
		c.options.Seed = drawSeed(cmd)
	}
}

func drawSeed(cmd *cobra.Command) uint64 {
	seed := uint64(rand.Uint32())
	note(cmd, "--seed %d repeats this run", seed)
	return seed
}

// A finding is a solution, or why there is none. It may be neither.
type finding struct {
	solution queens.Solution
	fault    *queens.Fault
	proof    *queens.Proof
}

// solve keeps to the time limit. Without a solution, its error is the exit for the outcome.
func (c *solveCommand) solve(ctx context.Context, cmd *cobra.Command, b queens.Board) (found finding, err error) {
	options := c.options
	watch, stop := watchSearch(cmd)
	options.Watch = watch
	defer stop()
	err = c.timeout.run(ctx, "the board may or may not have a solution", func(ctx context.Context) (err error) {
		switch found.solution, err = engine.First(ctx, b, options); {
		case errors.As(err, &found.fault):
			return exit{status: exitNo} // reading the board has named it
		case errors.Is(err, queens.ErrUndecided):
			return exit{exitGaveUp, err.Error() + " (another --seed may do better)"}
		case !errors.Is(err, queens.ErrNoSolution):
			return err
		}
		// The answer stands even if no reason comes in time.
		if found.proof, _ = queens.Refute(ctx, b); found.proof != nil {
			return exit{exitNo, "the board has no solution: " + found.proof.String()}
		}
		return exit{exitNo, "the board has no solution"}
	})
	return found, err
}
