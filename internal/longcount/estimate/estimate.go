// Package estimate foretells how long a count will take, by timing random parts of it.
//
// Each sample is an unbiased projection of the whole count on one thread, so their mean
// is the estimate and their spread gives its error. All threads sample at once, because
// threads that share a core, a cache or a power budget are slower than one alone.
package estimate

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// A Sampler projects the seconds that the whole count takes on one thread. It is for one goroutine.
type Sampler interface {
	Sample(ctx context.Context, seed uint64) (seconds float64, err error)
}

// An Estimate is a time in seconds, give or take Error.
type Estimate struct {
	Seconds float64
	Error   float64 // two standard errors of the sampling: about 95% confidence
	Samples int
}

// Times scales the estimate to a part of the work.
func (e Estimate) Times(share float64) Estimate {
	return Estimate{e.Seconds * share, e.Error * share, e.Samples}
}

// A Budget is how long to sample. From Least on, sampling ends once the error is small. It goes
// past Usual only for a count of days whose error is still large, since its samples are slow.
type Budget struct{ Least, Usual, Most time.Duration }

// Careful is the budget of an estimate that a user asks for.
var Careful = Budget{2 * time.Second, 5 * time.Second, 30 * time.Second}

const (
	wantedError  = 0.03 // of the estimate
	largeError   = 0.2
	longCount    = 48 * 60 * 60 // seconds
	leastSamples = 10           // fewer have no spread to speak of
	manySamples  = 200
)

// Time estimates the count on so many threads, which must all be able to run at once.
func Time(ctx context.Context, newSampler func() Sampler, threads int, budget Budget) (Estimate, error) {
	var (
		mu      sync.Mutex
		samples tally
		seed    atomic.Uint64 // consecutive seeds let a sampler spread its parts evenly
	)
	seed.Store(uint64(rand.Uint32()))
	group, ctx := errgroup.WithContext(ctx)
	start := time.Now()
	for range threads {
		group.Go(func() error {
			// A sample under way is always finished: to cut it short would favour the quick ones.
			for sampler := newSampler(); ctx.Err() == nil; {
				seconds, err := sampler.Sample(ctx, seed.Add(1))
				if err != nil {
					return err
				}
				mu.Lock()
				samples.add(seconds / float64(threads))
				sofar := samples.estimate()
				mu.Unlock()
				if budget.enough(sofar, time.Since(start)) {
					return nil
				}
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return Estimate{}, err
	}
	return samples.estimate(), nil
}

func (b Budget) enough(e Estimate, elapsed time.Duration) bool {
	switch {
	case e.Samples < leastSamples:
		return false
	case e.Samples >= manySamples && elapsed.Seconds() > e.Seconds+e.Error:
		return true // the count itself would be over by now
	case elapsed >= b.Usual:
		return elapsed >= b.Most || e.Seconds < longCount || e.Error <= largeError*e.Seconds
	}
	return elapsed >= b.Least && e.Samples >= manySamples && e.Error <= wantedError*e.Seconds
}

// A tally keeps a mean and a variance by Welford's method.
type tally struct {
	count         int
	mean, squares float64
}

func (t *tally) add(value float64) {
	t.count++
	step := value - t.mean
	t.mean += step / float64(t.count)
	t.squares += step * (value - t.mean)
}

func (t *tally) estimate() Estimate {
	variance := t.squares / float64(max(t.count-1, 1))
	return Estimate{t.mean, 2 * math.Sqrt(variance/float64(t.count)), t.count}
}
