// Package colour counts by the colour join.
package colour

import (
	"context"
	"math/big"
	"math/bits"
	"time"

	"example.com/queens/internal/board"
	"example.com/queens/internal/kernel"
	"example.com/queens/internal/units"
)

// Scheme names the way that a board is cut into units. Two builds with the same
// scheme give the same subtotal for every unit of every board.
const Scheme = "colour-1"

// A Plan is the count of one board, cut into units. It is a units.Job.
type Plan struct {
	open []board.ColumnSet
}

// NewPlan plans the count of a board, given as board.OpenSquares gives it.
// The units depend on the open squares alone, never on the kernel.
func NewPlan(open []board.ColumnSet, _ *kernel.Kernel) *Plan { return &Plan{open: open} }

// Units is the number of units.
func (p *Plan) Units() int { return 1 << ((len(p.open) + 3) / 2) }

// Scale is the factor by which the subtotals exceed the count.
func (p *Plan) Scale() int { return 3 }

// NewCounter allocates the working memory of one thread.
func (p *Plan) NewCounter() units.Counter { return counter{p} }

// A Sampler times small parts of a count on one thread.
type Sampler struct{ counter }

// NewSampler allocates the working memory of one thread.
func (p *Plan) NewSampler() *Sampler { return &Sampler{counter{p}} }

// Sample times one small part of the count, chosen at random by the seed, and
// projects from it the seconds that the whole count takes on one thread.
// The mean over many seeds is the estimate.
func (s *Sampler) Sample(ctx context.Context, seed uint64) (seconds float64, err error) {
	start := time.Now()
	_, err = s.Count(ctx, int(seed*0x9e3779b97f4a7c15>>33)%s.Units(), nil)
	return time.Since(start).Seconds() * float64(s.Units()), err
}

type counter struct{ *Plan }

func (c counter) Count(ctx context.Context, unit int, _ func(float64)) (*big.Int, error) {
	n, sum := len(c.open), int64(0)
	for rows := unit; rows < 1<<n; rows += c.Units() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		light, dark := map[board.ColumnSet]int64{}, map[board.ColumnSet]int64{}
		c.tally(light, uint32(rows), 0, 0, 0, 0)
		c.tally(dark, uint32(1<<n-1-rows), 1, 0, 0, 0)
		for columns, ways := range light {
			sum += 3 * ways * dark[board.AllColumns(n)^columns]
		}
	}
	return big.NewInt(sum), nil
}

func (c counter) tally(ways map[board.ColumnSet]int64, rows uint32, colour int, used board.ColumnSet, rising, falling uint64) {
	if rows == 0 {
		ways[used]++
		return
	}
	row := bits.TrailingZeros32(rows)
	attacked := used | board.ColumnSet(rising>>row|falling>>(31-row))
	for open := c.open[row] & (0x55555555 << ((row + colour) & 1)) &^ attacked; open != 0; open = open.Rest() {
		queen := open.Lowest()
		c.tally(ways, rows&(rows-1), colour, used|queen, rising|uint64(queen)<<row, falling|uint64(queen)<<(31-row))
	}
}
