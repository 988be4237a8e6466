package backtrack

import (
	"context"

	"example.com/queens/internal/board"
	"example.com/queens/internal/kernel"
)

// ListOptions say what List yields and how it runs.
type ListOptions struct {
	Kernel  *kernel.Kernel
	Threads int
	Unique  bool // only the smallest solution of each symmetry class
}

// List passes each placement on the open squares to yield, in lexicographic order,
// until yield returns false. The solution's memory is reused.
func List(ctx context.Context, open []board.ColumnSet, options ListOptions, yield func(board.Solution) bool) error {
	solution := make(board.Solution, len(open))
	var walk func(row int, down, left, right board.ColumnSet) bool
	walk = func(row int, down, left, right board.ColumnSet) bool {
		if row == len(open) {
			return options.Unique && !board.IsSmallestImage(solution) || yield(solution)
		}
		for safe := open[row] &^ (down | left | right); safe != 0; safe = safe.Rest() {
			queen := safe.Lowest()
			solution[row] = safe.First()
			if ctx.Err() != nil || !walk(row+1, down|queen, (left|queen)>>1, (right|queen)<<1) {
				return false
			}
		}
		return true
	}
	walk(0, 0, 0, 0)
	return ctx.Err()
}
