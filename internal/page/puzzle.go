package page

import (
	"context"

	"example.com/queens"
)

// maxBlockPuzzle is the largest puzzle of blocks that is dealt in a moment.
const maxBlockPuzzle = 20

type puzzleQuestion struct {
	Size   int    `json:"size"`
	Blocks bool   `json:"blocks"` // the clues are blocked squares, not queens
	Seed   uint64 `json:"seed"`
}

// puzzle deals a board with one solution.
func puzzle(ctx context.Context, q puzzleQuestion, _ *Reply) (Board, error) {
	switch _, err := (Board{Size: q.Size}).valid(); {
	case err != nil:
		return Board{}, err
	case q.Size < 4:
		return Board{}, setbackf("a puzzle needs a board of size 4 or more")
	case q.Blocks && q.Size > maxBlockPuzzle:
		return Board{}, setbackf("the page deals puzzles of blocks up to size %d: queens puzzle has no such limit", maxBlockPuzzle)
	}
	for p, err := range queens.Puzzles(ctx, q.Size, queens.PuzzleOptions{Blocks: q.Blocks, Seed: q.Seed}) {
		dealt := forPage(p.Board)
		dealt.Clues = [2]int{len(dealt.Queens), len(dealt.Blocked)}
		return dealt, err
	}
	return Board{}, queens.ErrNoSolution
}
