// Package engine is the one place where an engine is picked. Each job takes a board as the
// user gave it, validates it once, and reduces it once to what the engines below take:
//
//	job    board                 engine
//	count  empty or loose        colour, or a rung of backtrack if one is asked for
//	       tight, or wider       exact
//	list   narrow and loose      backtrack
//	       tight, or wider       exact
//	first  empty                 repair, by its closed form
//	       any other             repair, exact, weights, moments and belief, by turns
//
// A board is narrow if its rows fit in a word, and is then reduced to its open squares.
// Exact search and repair take any width, and start from a residual.Board.
package engine

import (
	"cmp"
	"context"

	"example.com/queens/board"
	"example.com/queens/internal/engine/belief"
	"example.com/queens/internal/engine/exact"
	"example.com/queens/internal/engine/repair"
	"example.com/queens/internal/engine/residual"
	"example.com/queens/internal/geometry"
)

// A route is a valid board with the engine for visiting or counting all its solutions.
type route struct {
	open []geometry.ColumnSet // nil if the board is not narrow
	tree *exact.Tree          // set if exact search is to do the work
}

// newRoute picks between exact search and an engine for narrow boards, which would take
// rivalSeconds. With no rivalSeconds, exact search is ruled out.
func newRoute(ctx context.Context, b board.Board, rivalSeconds func(open []geometry.ColumnSet) float64) (r route, err error) {
	maxSize := geometry.MaxNarrow
	if rivalSeconds != nil && b.Size > maxSize {
		maxSize = residual.MaxSize
	}
	if err := geometry.Validate(b, maxSize); err != nil {
		return r, err
	}
	if b.Size > geometry.MaxNarrow {
		// Reducing a huge board takes a while, and the refusal should not wait for it.
		if err = exact.CheckOpen(b.Size - len(b.Queens)); err == nil {
			r.tree, err = newTree(ctx, b)
		}
		return r, err
	}
	r.open = geometry.OpenSquares(b)
	if rivalSeconds == nil || geometry.IsEmpty(b) {
		return r, nil
	}
	seconds := rivalSeconds(r.open)
	// It would be over before the guess was. But on a wider board a pattern can fool the rival's own guess.
	if seconds < exact.GuessSeconds && b.Size <= 20 {
		return r, nil
	}
	tree, err := newTree(ctx, b)
	if err == nil && tree.Seconds(ctx) <= seconds {
		r.tree = tree
	}
	return r, cmp.Or(err, ctx.Err())
}

func newTree(ctx context.Context, b board.Board) (*exact.Tree, error) {
	r := residual.Of(b)
	if r != nil && (r.Crowded() || refuted(ctx, b, r, exact.RefuteEffort(r.Open))) {
		r = nil
	}
	return exact.NewTree(ctx, r)
}

// aided gives exact search the other engines to gamble on, for b or any position of it.
func aided(b board.Board, threads int, seed uint64) exact.Options {
	return exact.Options{
		Threads: threads,
		Guess: func(ctx context.Context, r *residual.Board, attempt uint64, effort int64) board.Solution {
			return repair.Repair(ctx, r, seed, attempt, effort)
		},
		Dive: func(ctx context.Context, r *residual.Board, _ uint64, effort int64) board.Solution {
			return belief.Dive(ctx, r, seed, effort, exact.Finish)
		},
		Refute: func(ctx context.Context, r *residual.Board, effort int64) bool { return refuted(ctx, b, r, effort) },
	}
}
