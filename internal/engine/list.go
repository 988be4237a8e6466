package engine

import (
	"context"

	"example.com/queens/board"
	"example.com/queens/internal/engine/backtrack"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
)

// List yields the solutions of b in lexicographic order, or only the smallest of each
// class if unique is set. Row by row is fastest on a loose board, and hopeless on a tight one.
func List(ctx context.Context, b board.Board, threads int, unique bool, yield func(board.Solution) bool) error {
	if unique && !geometry.IsEmpty(b) {
		return ErrNotEmpty
	}
	k, err := kernel.Chosen()
	if err != nil {
		return err
	}
	r, err := newRoute(ctx, b, backtrack.ListSeconds)
	if err != nil {
		return err
	}
	if threads = units.Threads(threads); r.tree != nil {
		return r.tree.List(ctx, aided(b, threads, 0), yield)
	}
	return backtrack.List(ctx, r.open, backtrack.ListOptions{Kernel: k, Threads: threads, Unique: unique}, yield)
}
