package residual

import (
	"context"
	"math"
	"slices"
)

// Crowded reports whether the open diagonals are too few, or too far from the centre,
// for any solution. It takes linear time.
//
// Measured from the centre, a queen at (x, y) is on the diagonals x+y and x-y, and
// (x+y)² + (x-y)² = 2x² + 2y². Summed over the missing queens, the right side is the same
// for every solution, and the left is at least the sum over the innermost open diagonals.
func (r *Board) Crowded() bool { return r.crowded(&r.Closed) }

// CrowdedWithBlocks is Crowded, but also takes as closed each diagonal that has no
// square left for a queen. It takes time quadratic in the open rows.
func (r *Board) CrowdedWithBlocks(ctx context.Context) (bool, error) {
	closed := r.Closed.Clone()
	for w := range closed.rising {
		closed.rising[w], closed.falling[w] = math.MaxUint64, math.MaxUint64
	}
	columns := slices.Collect(closed.OpenColumns())
	for row := range closed.OpenRows() {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		for _, column := range columns {
			if r.Allows(&r.Closed, row, column) {
				closed.rising.remove(row + column)
				closed.falling.remove(closed.Falling(row, column))
			}
		}
	}
	return r.crowded(&closed), nil
}

func (r *Board) crowded(closed *Lines) bool {
	centre := r.Size - 1
	var supply, demand float64
	for _, lines := range []bitset{closed.rows, closed.columns} {
		for line := range lines.absent(r.Size) {
			twice := float64(2*line - centre)
			supply += twice * twice / 2
		}
	}
	for _, diagonals := range []bitset{closed.rising, closed.falling} {
		missing := r.Open
		for step := 0; missing > 0; step++ {
			if step > 2*centre {
				return true
			}
			offset := (step + 1) / 2 * (1 - step%2*2) // 0, -1, 1, -2, 2 and so on
			if !diagonals.has(centre + offset) {
				demand += float64(offset) * float64(offset)
				missing--
			}
		}
	}
	const rounding = 1e-6 // above the worst error of adding 2·MaxSize terms
	return demand > supply*(1+rounding)
}
