package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/queens"
	"example.com/queens/internal/engine"
	"example.com/queens/internal/text/draw"
	"example.com/queens/internal/text/words"
	"example.com/queens/notation"
)

type puzzleCommand struct {
	output  boardOutput
	options queens.PuzzleOptions
	timeout timeLimit
	count   int
	answers string
}

func newPuzzleCommand() *cobra.Command {
	c := puzzleCommand{count: 1}
	cmd := &cobra.Command{
		Use:   "puzzle N",
		Short: "Deal a board that has exactly one solution",
		Long: fmt.Sprintf(`Deal a board that has exactly one solution, and no clue to spare.

The clues are given queens, or with --blocks blocked squares. N is at most %d, or %d with
--blocks, which takes seconds from about 30 on. No two puzzles of one run are alike.`, engine.MaxPuzzle, engine.MaxBlocksPuzzle),
		Example: `  queens puzzle 8
  queens puzzle 8 --seed 7 | queens solve -
  queens puzzle 7 --blocks --count 9 --format svg -o sheet.svg --answers key.svg`,
		Annotations: map[string]string{maxEmptySize: strconv.Itoa(engine.MaxPuzzle)},
		RunE:        c.run,
	}
	c.output.offer(cmd, slices.DeleteFunc(slices.Clone(solutionFormats), func(f notation.Format) bool { return f == notation.Columns }))
	c.timeout.addTo(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&c.options.Blocks, "blocks", false, "make the clues blocked squares")
	flags.Func("seed", "deal the puzzles of seed `S`, a whole number (default: a new one, which is named)", seedInto(&c.options.Seed))
	flags.Var(rangeValue{&c.count, 1, 10_000}, "count", "deal `K` puzzles")
	flags.StringVar(&c.answers, "answers", "", "also write the answers to `FILE`, in the same order and format")
	return cmd
}

func (c *puzzleCommand) size(cmd *cobra.Command, args []string) (int, error) {
	if len(args) != 1 {
		return 0, fmt.Errorf("puzzle takes one size, from 0 to %d", engine.MaxPuzzle)
	}
	size, err := strconv.Atoi(args[0])
	if err != nil || size < 0 || size > engine.MaxPuzzle {
		return 0, badSize(cmd, args[0])
	}
	if c.options.Blocks && size > engine.MaxBlocksPuzzle {
		return 0, fmt.Errorf("--blocks: %w", &queens.SizeError{Size: size, Max: engine.MaxBlocksPuzzle})
	}
	return size, nil
}

func (c *puzzleCommand) run(cmd *cobra.Command, args []string) error {
	size, err := c.size(cmd, args)
	if err != nil {
		return err
	}
	if !cmd.Flags().Changed("answers") {
		_, err := c.deal(cmd, size)
		return err
	}
	if c.answers == "" || samePlace(c.answers, cmp.Or(c.output.path, "-")) {
		return errors.New("--answers needs a file of its own, apart from the puzzles")
	}
	key := c.output
	key.path = c.answers
	return key.write(cmd, func(_ context.Context, sink *boardSink) error {
		puzzles, err := c.deal(cmd, size)
		for _, puzzle := range puzzles {
			solved := draw.Position(puzzle.Answer)
			if solved.Blocked = puzzle.Board.Blocked; err == nil {
				err = sink.board(solved)
			}
		}
		return err
	})
}

func samePlace(a, b string) bool {
	a, errA := filepath.Abs(a)
	b, errB := filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}

// deal writes the puzzles, and returns them.
func (c *puzzleCommand) deal(cmd *cobra.Command, size int) ([]queens.Puzzle, error) {
	var dealt []queens.Puzzle
	err := c.output.write(cmd, func(ctx context.Context, sink *boardSink) error {
		if !cmd.Flags().Changed("seed") {
			c.options.Seed = drawSeed(cmd)
		}
		return c.timeout.run(ctx, "the puzzles are unfinished", func(ctx context.Context) error {
			for puzzle, err := range queens.Puzzles(ctx, size, c.options) {
				if err == nil {
					err = sink.board(puzzle.Board)
				}
				if dealt = append(dealt, puzzle); err != nil || len(dealt) == c.count {
					return err
				}
			}
			note(cmd, "found only %s of this size", words.Count(len(dealt), "different puzzle"))
			return nil
		})
	})
	if errors.Is(err, queens.ErrNoSolution) {
		err = exit{exitNo, fmt.Sprintf("a board of size %d has no solution, and so no puzzle", size)}
	}
	if err != nil {
		return nil, err
	}
	return dealt, nil
}
