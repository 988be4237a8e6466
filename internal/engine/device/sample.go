package device

import (
	"context"
	"fmt"
	"math/bits"
	"time"

	"example.com/queens/internal/engine/colour"
)

// samplePairs fill a large card many times over, and are a small part of a large unit.
const samplePairs = 1 << 15

// A Sampler times parts of a count on one queue, as a colour.Sampler does on one thread.
type Sampler struct {
	plan  *colour.Plan
	guard guard
}

// Samplers gives those of each device. A device's are meant to run at once, and each must be closed.
func (t *Team) Samplers() (byDevice [][]*Sampler) {
	for _, c := range t.cards {
		var samplers []*Sampler
		for range queuesEach {
			samplers = append(samplers, &Sampler{t.Plan, guard{card: c}})
		}
		byDevice = append(byDevice, samplers)
	}
	return byDevice
}

// Sample projects the seconds that the whole count takes on this queue, from a part that the seed chooses.
func (s *Sampler) Sample(ctx context.Context, seed uint64) (seconds float64, err error) {
	const goldenRatio = 0x9e3779b97f4a7c15
	number, rest := bits.Mul64(seed*goldenRatio, uint64(s.plan.Units()))
	start := time.Now()
	part, share := s.plan.Unit(int(number)).Thinned(samplePairs, rest>>32)
	if _, err := s.guard.count(ctx, part, func(float64) {}); err != nil {
		return 0, fmt.Errorf("%v has failed: %w", s.guard.card, err)
	}
	return time.Since(start).Seconds() / share * float64(s.plan.Units()), nil
}

// Close frees the sampler's queue.
func (s *Sampler) Close() { s.guard.close() }
