package estimate

// Sampling real units.
//
// A unit builds tables and programs in its first steps, and then uses them for hundreds more. A sample
// of a few steps pays for those again, and so comes out up to a quarter too slow. So where time allows,
// a sample is the unit itself, counted as the real count would, and stopped early only if it is long.
//
// Units differ tenfold and more, but mostly as their sizes do. So each is drawn with a chance that grows with
// its size, and its time is divided by that chance. That leaves a third to a half of the spread.

import (
	"context"
	"slices"
	"time"

	"example.com/queens/internal/engine/units"
)

// A pool is the units to draw from, with the running sum of their chances.
type pool struct {
	units []int
	upTo  []float64
}

func newPool(numbers []int, size func(unit int) float64) *pool {
	p := &pool{units: slices.Sorted(slices.Values(numbers))}
	var sizes tally
	for _, unit := range p.units {
		sizes = append(sizes, size(unit))
	}
	// A few tiny units have very slow steps, so none may be too unlikely.
	floor, sum := sizes.mean()/4, 0.0
	for _, size := range sizes {
		sum += max(size, floor)
		p.upTo = append(p.upTo, sum)
	}
	return p
}

// draw spreads consecutive seeds evenly over the pool, by the golden ratio.
func (p *pool) draw(seed uint64) (unit int, chance float64) {
	const goldenRatio = 0x9e3779b97f4a7c15
	all := p.upTo[len(p.upTo)-1]
	i, _ := slices.BinarySearch(p.upTo, float64(seed*goldenRatio)/(1<<64)*all)
	before := 0.0
	if i > 0 {
		before = p.upTo[i-1]
	}
	return p.units[i], (p.upTo[i] - before) / all
}

// A unitSampler projects the time of a pool from a share of one unit.
type unitSampler struct {
	pool    *pool
	counter units.Counter
	share   float64
}

// A mark is how far a unit had come, and when.
type mark struct{ done, seconds float64 }

func (s unitSampler) Sample(ctx context.Context, seed uint64) (float64, error) {
	unit, chance := s.pool.draw(seed)
	counting, stop := context.WithCancel(ctx)
	defer stop()
	// The first half of the share warms the unit up, and the second sets the pace for the rest.
	var warm, end mark
	start := time.Now()
	_, err := s.counter.Count(counting, unit, func(done float64) {
		now := mark{done, time.Since(start).Seconds()}
		switch {
		case counting.Err() != nil: // this step may have been cut short
		case warm.done < s.share/2:
			warm = now
		case done >= s.share && done < 1:
			end = now
			stop()
		}
	})
	if end.done == 0 {
		return time.Since(start).Seconds() / chance, err
	}
	pace := (end.seconds - warm.seconds) / (end.done - warm.done)
	return (end.seconds + pace*(1-end.done)) / chance, ctx.Err()
}

// shareToSample is how much of a unit a sample counts. Under an eighth, the warming up would not be over.
func shareToSample(unitSeconds float64) float64 {
	const least, wantedSeconds = 1.0 / 8, 0.03
	return min(max(wantedSeconds/unitSeconds, least), 1)
}
