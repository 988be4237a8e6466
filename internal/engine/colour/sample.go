package colour

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"
	"time"
)

// sampleEntries is about how many tally entries a sample joins: enough that cold caches
// do not show in its time, and on large boards one step with one ring of columns.
const sampleEntries = 200_000

// A Sampler times small parts of a count on one thread.
type Sampler struct{ counter *counter }

// NewSampler allocates the working memory of one thread.
func (p *Plan) NewSampler() *Sampler { return &Sampler{p.newCounter()} }

// Sample times one small part of the count, chosen by the seed, and projects from it
// the seconds that the whole count takes on one thread. The mean over many seeds is the
// estimate. Consecutive seeds spread evenly over the units, so they are best.
func (s *Sampler) Sample(ctx context.Context, seed uint64) (seconds float64, err error) {
	const goldenRatio = 0x9e3779b97f4a7c15
	c, random := s.counter, rand.New(rand.NewPCG(seed, 0))
	unit, _ := bits.Mul64(seed*goldenRatio, uint64(c.Units()))
	chosen := c.describe(int(unit))
	if len(chosen.columns) == 0 {
		return 0, ctx.Err()
	}
	rings := chosen.columns[len(chosen.columns)-1].ring + 1
	shares := min(len(chosen.columns)*(len(chosen.s[0])+len(chosen.s[1]))/sampleEntries+1, rings)
	share := random.IntN(shares)
	chosen.columns = slices.DeleteFunc(chosen.columns, func(column cut) bool { return column.ring%shares != share })

	err = c.stoppable(ctx, func() error {
		start := time.Now()
		steps := c.load(chosen)
		c.deriveAll(steps)
		setUp := time.Since(start).Seconds()

		first, taken := random.IntN(steps), min(sampleEntries/c.layout.length+1, steps)
		if first > 0 {
			// Pretend that the step before left its tallies, as it would in a real count.
			for colour, r := range c.rowsAt(first - 1) {
				c.tallies[colour].rows, c.tallies[colour].valid = r, true
			}
		}
		start = time.Now()
		for i := range taken {
			if err := c.join((first + i) % steps); err != nil {
				return err
			}
		}
		seconds = setUp + time.Since(start).Seconds()*float64(steps)/float64(taken)
		return nil
	})
	return seconds * float64(shares) * float64(c.Units()), err
}

// deriveAll does what a unit does only once for each block, so that the sampled steps are not charged with it.
func (c *counter) deriveAll(steps int) {
	for step := 0; step < steps && !c.frontier.Stop.Load(); step++ {
		for colour, r := range c.rowsAt(step) {
			if r.areSliced() && c.recurs(colour, false) {
				c.sheetOf(colour, r.free)
			}
			if r.areSliced() && c.recurs(colour, true) {
				c.programOf(colour, r.fixed)
			} else if c.recurs(colour, true) {
				c.startsOf(colour, r.fixed)
			}
		}
	}
}
