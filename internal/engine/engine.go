// Package engine is the one place where an engine is picked. Each job takes a board as the
// user gave it, validates it once, and reduces it once to what the engines below take:
//
//	job    board                 engine
//	count  empty or loose        colour, or a rung of backtrack if one is asked for
//	       tight, or wider       exact
//	list   empty or loose        backtrack
//	       tight, or wider       exact
//	first  empty                 repair, by its closed form
//	       any other             repair or exact, by turns
//
// A board is narrow if its rows fit in a word, and is then reduced to its open squares.
// Exact search and repair take any width, and start from a residual.Board.
package engine

import (
	"cmp"
	"context"

	"example.com/queens/board"
	"example.com/queens/internal/engine/exact"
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
	maySearch, maxSize := rivalSeconds != nil && !geometry.IsEmpty(b), geometry.MaxNarrow
	if maySearch && b.Size > maxSize {
		maxSize = residual.MaxSize
	}
	if err := geometry.Validate(b, maxSize); err != nil {
		return r, err
	}
	if b.Size > geometry.MaxNarrow {
		// Reducing a huge board takes a while, and the refusal should not wait for it.
		if err = exact.CheckOpen(b.Size - len(b.Queens)); err == nil {
			r.tree, err = exact.NewTree(ctx, residual.Of(b))
		}
		return r, err
	}
	if r.open = geometry.OpenSquares(b); !maySearch {
		return r, nil
	}
	seconds := rivalSeconds(r.open)
	if seconds < exact.GuessSeconds { // it would be over before the guess was
		return r, nil
	}
	tree, err := exact.NewTree(ctx, residual.Of(b))
	if err == nil && tree.Seconds(ctx) < seconds {
		r.tree = tree
	}
	return r, cmp.Or(err, ctx.Err())
}
