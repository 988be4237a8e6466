package colour

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"
	"time"
)

const (
	// A sample joins about so many tally entries, that cold caches do not show in its time.
	sampleEntries = 200_000
	// Past this many in one step it takes only some of the columns. Fewer would slow the sliced tally.
	mostStepEntries = 800_000
)

// A Sampler times small parts of a count on one thread.
type Sampler struct{ join *join }

// NewSampler allocates the working memory of one thread.
func (p *Plan) NewSampler() *Sampler { return &Sampler{p.newJoin()} }

// Sample times one small part of the count, chosen by the seed, and projects from it
// the seconds that the whole count takes on one thread. The mean over many seeds is the
// estimate. Consecutive seeds spread evenly over the units, so they are best.
func (s *Sampler) Sample(ctx context.Context, seed uint64) (seconds float64, err error) {
	const goldenRatio = 0x9e3779b97f4a7c15
	j, random := s.join, rand.New(rand.NewPCG(seed, 0))
	number, _ := bits.Mul64(seed*goldenRatio, uint64(j.Units()))
	company := j.company(int(number))
	u := j.together(company)
	if len(u.columnCuts) == 0 {
		return 0, ctx.Err()
	}
	rings := u.columnCuts[len(u.columnCuts)-1].ring + 1
	shares := min(len(u.columnCuts)*(len(u.s[0])+len(u.s[1]))/mostStepEntries+1, rings)
	share := random.IntN(shares)
	u.columnCuts = slices.DeleteFunc(u.columnCuts, func(c cut) bool { return c.ring%shares != share })

	defer j.stopWith(ctx)()
	start := time.Now()
	steps := j.load(u)
	first, taken := random.IntN(steps), min(sampleEntries/len(j.tallies[light].entries)+1, steps)
	// A unit places each fixed block only once, so the sampled steps are not charged with that.
	for i := 0; i < taken && !j.hasClosed; i++ {
		for colour, rows := range j.shapesAt((first + i) % steps) {
			j.tallies[colour].placementsOf(rows.fixed)
		}
	}
	setUp := time.Since(start).Seconds()

	if first > 0 {
		// Pretend that the step before left its tallies, as it would in a real count.
		for colour, rows := range j.shapesAt(first - 1) {
			t := j.tallies[colour]
			t.shape, t.filled, t.isZero = rows, true, false
		}
	}
	start = time.Now()
	for i := range taken {
		if err := j.step((first + i) % steps); err != nil {
			return 0, err
		}
	}
	seconds = setUp + time.Since(start).Seconds()*float64(steps)/float64(taken)
	return seconds * float64(shares) * float64(j.Units()) / float64(len(company)), ctx.Err()
}
