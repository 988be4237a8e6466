package colour

import (
	"context"
	"math/rand/v2"
	"time"
)

// sampleEntries is about how many tally entries a sample computes: enough that cold
// caches do not show in its time, and on large boards a single step.
const sampleEntries = 200_000

// A Sampler times small parts of a count on one thread.
type Sampler struct{ counter *counter }

// NewSampler allocates the working memory of one thread.
func (p *Plan) NewSampler() *Sampler { return &Sampler{p.newCounter()} }

// Sample times one small part of the count, chosen at random by the seed, and
// projects from it the seconds that the whole count takes on one thread.
// Every step of every unit weighs the same in the mean over many seeds.
func (s *Sampler) Sample(ctx context.Context, seed uint64) (seconds float64, err error) {
	c, random := s.counter, rand.New(rand.NewPCG(seed, 0))
	start := time.Now()
	steps := c.load(random.IntN(c.Units()))
	seconds = time.Since(start).Seconds()
	if steps == 0 {
		return seconds * float64(c.Units()), ctx.Err()
	}

	first, taken := random.IntN(steps), min(sampleEntries/c.layout.length+1, steps)
	if first > 0 {
		// Pretend that the step before left its tallies, as it would in a real count.
		for colour, r := range c.rowsAt(first - 1) {
			c.tallies[colour].rows, c.tallies[colour].valid = r, true
		}
	}
	start = time.Now()
	err = c.stoppable(ctx, func() error {
		for i := range taken {
			if err := c.join((first + i) % steps); err != nil {
				return err
			}
		}
		return nil
	})
	seconds += time.Since(start).Seconds() * float64(steps) / float64(taken)
	return seconds * float64(c.Units()), err
}
