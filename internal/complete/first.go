// Package complete is exact search on a constrained board.
package complete

import (
	"context"
	"math/bits"

	"example.com/queens/internal/board"
)

// MaxSize is the largest board that the search takes.
const MaxSize = 64

// First returns a solution of a valid board, or nil if it has none.
func First(ctx context.Context, b board.Board) (board.Solution, error) {
	n := b.Size
	live := make([]uint64, n)
	for row := range live {
		live[row] = 1<<n - 1
	}
	for _, s := range b.Blocked {
		live[s.Row] &^= 1 << s.Column
	}
	for _, q := range b.Queens {
		live[q.Row] &= 1 << q.Column
	}
	for _, d := range b.Excluded {
		for row := range live {
			column := row + n - 1 - d.Index
			if d.Rising {
				column = d.Index - row
			}
			live[row] &^= 1 << uint(column)
		}
	}
	solution := make(board.Solution, n)
	if !extend(ctx, live, 1<<n-1, solution) {
		return nil, ctx.Err()
	}
	return solution, nil
}

func extend(ctx context.Context, live []uint64, open uint64, solution board.Solution) bool {
	if open == 0 {
		return true
	}
	row := -1
	for r, squares := range live {
		if open>>r&1 != 0 && (row < 0 || bits.OnesCount64(squares) < bits.OnesCount64(live[row])) {
			row = r
		}
	}
	next := make([]uint64, len(live))
	for rest := live[row]; rest != 0 && ctx.Err() == nil; rest &= rest - 1 {
		solution[row] = bits.TrailingZeros64(rest)
		queen := rest & -rest
		for r, squares := range live {
			distance := max(r-row, row-r)
			next[r] = squares &^ (queen | queen<<distance | queen>>distance)
		}
		if extend(ctx, next, open&^(1<<row), solution) {
			return true
		}
	}
	return false
}
