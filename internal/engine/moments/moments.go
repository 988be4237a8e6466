// Package moments refutes a board on which no choice of diagonals adds up.
//
// Idea. Measure from the middle of the open rows and columns, so that a queen at (x, y) is on
// the diagonals x+y and x-y. Every solution uses the same xs and the same ys. So it has the
// same sum of its rising diagonals, the same sum of its falling ones, and the same sum of the
// squares of all, since (x+y)² + (x-y)² = 2x² + 2y². The innermost diagonals that have a free
// square may use up nearly all of that last sum. Then few choices are left, and maybe none meets
// all three sums exactly. The weights cannot see this, since fractions of diagonals would do.
//
// Cost. For m open rows, a knapsack table of about m³/4 sets of up to m² bits. It is only built
// if less than m² is to spare: with more, some choice nearly always fits.
package moments

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"example.com/queens/board"
	"example.com/queens/internal/engine/residual"
)

// maxSize keeps the sums of squares within 63 bits.
const maxSize = 1_000_000

// Refute reports whether it finds, in about effort nanoseconds, that r has no solution.
func Refute(ctx context.Context, r *residual.Board, effort int64) bool {
	if r.Open == 0 || r.Size > maxSize {
		return false
	}
	free := r.Free(ctx, effort/32)
	if !free.Whole {
		return false
	}
	lines := map[board.Line][]int64{}
	for _, line := range free.Lines {
		lines[line.Along] = append(lines[line.Along], int64(line.Index))
	}
	m, last := int64(r.Open), int64(r.Size-1)
	rows, columns := lines[board.AlongRow], lines[board.AlongColumn]
	rising := newFamily(lines[board.AlongRising], m, sum(rows)+sum(columns))
	falling := newFamily(lines[board.AlongFalling], m, sum(rows)-sum(columns)+m*last)
	if rising == nil || falling == nil {
		return true
	}
	// The middle may lie between two rows, so these are twice x and twice y.
	supply := squares(rows, rising.middle+falling.middle-last) + squares(columns, rising.middle-falling.middle+last)
	spare := supply/2 - rising.inner[m] - falling.inner[m]
	if spare < 0 || spare > m*m {
		return spare < 0
	}
	ofRising, ofFalling := rising.excesses(ctx, int(spare), &effort), falling.excesses(ctx, int(spare), &effort)
	if ofRising == nil || ofFalling == nil {
		return false
	}
	for excess := range int(spare) + 1 {
		if ofRising.Bit(excess)&ofFalling.Bit(int(spare)-excess) != 0 {
			return false
		}
	}
	return true
}

func sum(numbers []int64) (total int64) {
	for _, number := range numbers {
		total += number
	}
	return total
}

func squares(lines []int64, twiceMiddle int64) (total int64) {
	for _, line := range lines {
		total += (2*line - twiceMiddle) * (2*line - twiceMiddle)
	}
	return total
}

// A family is the diagonals of one slant, from which to choose.
type family struct {
	middle  int64
	offsets []int64 // from the middle, innermost first
	inner   []int64 // the sum of the squares of the first so many
	want    choice
}

// A choice is how many diagonals have been taken, and the sum of their offsets.
type choice struct{ taken, sum int64 }

// newFamily is nil if there are too few diagonals.
func newFamily(indices []int64, queens, total int64) *family {
	if int64(len(indices)) < queens {
		return nil
	}
	f := &family{middle: (total + queens/2) / queens, inner: []int64{0}}
	f.want = choice{queens, total - queens*f.middle}
	for _, index := range indices {
		f.offsets = append(f.offsets, index-f.middle)
	}
	slices.SortStableFunc(f.offsets, func(a, b int64) int { return cmp.Compare(a*a, b*b) })
	for i, offset := range f.offsets {
		f.inner = append(f.inner, f.inner[i]+offset*offset)
	}
	return f
}

// excesses has a bit for each amount, up to spare, by which the squares of a wanted choice
// exceed those of the innermost diagonals. It is nil if the effort runs out.
//
// The table holds the same for each partial choice, as if the next diagonals in order completed it.
// So to take a diagonal costs nothing, and to skip one costs the step to the first not yet counted.
func (f *family) excesses(ctx context.Context, spare int, effort *int64) *big.Int {
	found, within := new(big.Int), new(big.Int).Lsh(big.NewInt(1), uint(spare+1))
	within.Sub(within, big.NewInt(1))
	table := map[choice]*big.Int{{}: big.NewInt(1)}
	for i, offset := range f.offsets {
		if *effort -= int64(len(table)) * int64(400+spare/16); *effort < 0 || ctx.Err() != nil {
			return nil
		}
		next := make(map[choice]*big.Int, len(table))
		add := func(c choice, excesses *big.Int) {
			switch {
			case c == f.want:
				found.Or(found, excesses)
			case c.taken == f.want.taken:
			case next[c] == nil:
				next[c] = excesses
			default:
				next[c].Or(next[c], excesses)
			}
		}
		for c, excesses := range table {
			if beyond := i + int(f.want.taken-c.taken); beyond < len(f.offsets) {
				if step := f.offsets[beyond]*f.offsets[beyond] - offset*offset; step+int64(excesses.TrailingZeroBits()) <= int64(spare) {
					shifted := new(big.Int).Lsh(excesses, uint(step))
					add(c, shifted.And(shifted, within))
				}
			}
			add(choice{c.taken + 1, c.sum + offset}, excesses)
		}
		table = next
	}
	return found
}
