package queens

import (
	"context"
	"iter"

	"example.com/queens/internal/engine"
)

// A Puzzle is a board with exactly one solution. Without any one of its clues it would have more.
type Puzzle struct {
	Board  Board
	Answer Solution
}

// PuzzleOptions adjust [Puzzles].
type PuzzleOptions struct {
	// Blocks makes the clues blocked squares. Otherwise they are given queens.
	Blocks bool
	// Seed chooses the puzzles: the same ones on every platform, though a later release may deal others.
	Seed uint64
}

// Puzzles deals random puzzles of a size, no two alike, until the caller's loop stops. On a
// small board it also ends when it finds no new one.
//
// The size is at most 100, or 40 with Blocks. If it is out of range, or is 2 or 3
// ([ErrNoSolution]), or the context ends, the last pair holds the error and no Puzzle.
func Puzzles(ctx context.Context, size int, options PuzzleOptions) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		err := engine.Puzzles(ctx, size, engine.PuzzleOptions(options), func(b Board, answer Solution) bool { return yield(Puzzle{b, answer}, nil) })
		if err != nil {
			yield(Puzzle{}, err)
		}
	}
}
