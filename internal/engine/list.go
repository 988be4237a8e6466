package engine

import (
	"context"

	"example.com/queens/board"
	"example.com/queens/internal/engine/backtrack"
	"example.com/queens/internal/engine/exact"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
)

// MaxEmptyList is the largest empty board that can be listed.
const MaxEmptyList = exact.MaxOpen

// List yields the solutions of b in lexicographic order, or only the smallest of each
// class if unique is set. Row by row is fastest on a loose board, and hopeless on a tight one.
func List(ctx context.Context, b board.Board, threads int, unique bool, yield func(board.Solution) bool) error {
	if geometry.IsEmpty(b) {
		if err := geometry.Validate(b, MaxEmptyList); err != nil {
			return err
		}
	} else if unique {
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
	threads = units.Threads(threads)
	if r.tree == nil {
		return backtrack.List(ctx, r.open, backtrack.ListOptions{Kernel: k, Threads: threads, Unique: unique}, yield)
	}
	return r.tree.List(ctx, aided(b, threads, 0), func(s board.Solution) bool {
		if unique && !geometry.IsSmallestImage(s) {
			return true
		}
		return yield(s)
	})
}
