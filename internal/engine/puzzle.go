package engine

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"

	"example.com/queens/board"
	"example.com/queens/internal/geometry"
)

// The largest puzzles. Proving that there is only one answer takes exponential time.
const (
	MaxPuzzle       = 100
	MaxBlocksPuzzle = 40
)

// PuzzleOptions are queens.PuzzleOptions.
type PuzzleOptions struct {
	Blocks bool
	Seed   uint64
}

// Puzzles yields different boards that have one solution and no clue to spare, each with that solution.
func Puzzles(ctx context.Context, size int, options PuzzleOptions, yield func(board.Board, board.Solution) bool) error {
	const mostRepeats = 1000 // in a row, after which a small size is taken to have run out
	maxSize := MaxPuzzle
	if options.Blocks {
		maxSize = MaxBlocksPuzzle
	}
	if err := geometry.Validate(board.Board{Size: size}, maxSize); err != nil {
		return err
	}
	random, dealt := rand.NewPCG(options.Seed, uint64(size)), map[string]bool{}
	for repeats := 0; repeats < mostRepeats; repeats++ {
		answer, err := First(ctx, board.Board{Size: size}, FirstOptions{Threads: 1, Random: true, Seed: random.Uint64()})
		if err != nil {
			return err
		}
		puzzle, err := deal(ctx, answer, options.Blocks, random)
		if err != nil {
			return err
		}
		if key := fmt.Sprint(puzzle); !dealt[key] {
			if dealt[key], repeats = true, 0; !yield(puzzle, answer) {
				break
			}
		}
	}
	return nil
}

// deal starts from every clue, and in random order takes away each that no second solution
// breaks. Taking more away only adds solutions, so a clue that was needed stays needed.
func deal(ctx context.Context, answer board.Solution, blocks bool, random *rand.PCG) (board.Board, error) {
	puzzle := board.Board{Size: len(answer)}
	var clues []board.Square
	for row, queen := range answer {
		for column := range answer {
			if blocks != (column == queen) {
				clues = append(clues, board.Square{Row: row, Column: column})
				// Unlike rand.Shuffle, this can never change.
				other, _ := bits.Mul64(random.Uint64(), uint64(len(clues)))
				clues[other], clues[len(clues)-1] = clues[len(clues)-1], clues[other]
			}
		}
	}
	// with is the board that has these clues, and the opposite of those.
	with := func(kept, broken []board.Square) board.Board {
		if blocks {
			kept, broken = broken, kept
		}
		return board.Board{Size: puzzle.Size, Queens: kept, Blocked: broken}
	}
	for i := len(clues) - 1; i >= 0; i-- {
		rest := slices.Concat(clues[:i], clues[i+1:])
		second, err := findSolution(ctx, with(rest, clues[i:i+1]), FirstOptions{})
		if err != nil {
			return puzzle, err
		}
		if second == nil {
			clues = rest
		}
	}
	slices.SortFunc(clues, func(a, b board.Square) int { return cmp.Or(a.Row-b.Row, a.Column-b.Column) })
	return with(clues, nil), ctx.Err()
}
