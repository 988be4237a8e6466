// Package estimate foretells how long a count will take, by timing random samples of it.
//
// Each sample projects the whole work on one thread, so their mean is the estimate. All threads
// sample at once, because threads that share a core, a cache or a power budget are slower than
// one alone. How long to sample is settled beforehand: to stop once the error looks small
// would favour the runs that have missed the dear units.
//
// The error is meant to hold the real time in 19 runs of 20. It has these independent parts:
//
//	the samples differ              tally.estimate
//	the machine's speed drifts      tally.estimate
//	the samples miss some units     Estimate.Extended
//	threads idle at the end         Estimate.WithTail
//	small parts run cold            partsError
package estimate

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	leastSamples = 10 // fewer have no spread to speak of

	// drift is how far the speed in a few seconds may be from that in the next minute. No sample can show
	// it. On a virtual machine that shares its host, 19 of 20 estimates of n=22 were this close to the count.
	drift = 0.18
	// unitSpread is the standard deviation of the units' times over their mean: 0.6 to 0.85 for n = 22 to 25.
	unitSpread = 0.8
)

// A Sampler projects the seconds that the work takes on one thread. It is for one goroutine.
// Consecutive seeds spread its samples evenly.
type Sampler interface {
	Sample(ctx context.Context, seed uint64) (seconds float64, err error)
}

// An Estimate is a time in seconds, give or take Error.
type Estimate struct {
	Seconds float64
	Error   float64
	Samples int
}

// widened adds an independent error, given as a share of the time.
func (e Estimate) widened(share float64) Estimate {
	e.Error = math.Hypot(e.Error, share*e.Seconds)
	return e
}

// Extended takes the estimate for so many units over to a part of them, or to a set of which they are a part.
func (e Estimate) Extended(from, to int) Estimate {
	share := float64(to) / float64(from)
	scaled := Estimate{e.Seconds * share, e.Error * share, e.Samples}
	return scaled.widened(2 * unitSpread * math.Sqrt(math.Abs(1/float64(from)-1/float64(to))))
}

// WithTail adds the time at the end in which some threads have no unit left. That matters to a
// small shard on a large machine. The factor is fitted to the times of the units of n=22, on 2 to 128 threads.
func (e Estimate) WithTail(units, threads int) Estimate {
	unitSeconds := e.Seconds * float64(threads) / float64(units)
	tail := 0.7 * math.Log(float64(threads)) * unitSeconds
	return Estimate{e.Seconds + tail, math.Hypot(e.Error, tail), e.Samples}
}

// Length is how long to sample a count that will take roughly so many seconds.
func Length(seconds float64) time.Duration {
	const usual, most, shareOfCount = 4, 30, 1.0 / 2000
	length := min(max(usual, seconds*shareOfCount), most, seconds)
	return time.Duration(length * float64(time.Second))
}

// Time samples for so long, with a thread for each sampler. They must all be able to run at once.
func Time(ctx context.Context, samplers []Sampler, seed uint64, length time.Duration) (Estimate, error) {
	var (
		mu      sync.Mutex
		samples tally
		begun   atomic.Uint64
	)
	group, ctx := errgroup.WithContext(ctx)
	start := time.Now()
	for _, sampler := range samplers {
		group.Go(func() error {
			for ctx.Err() == nil {
				number := begun.Add(1)
				if number > leastSamples && time.Since(start) >= length {
					break
				}
				// A sample under way is always finished: to cut it short would favour the quick ones.
				seconds, err := sampler.Sample(ctx, seed+number)
				if err != nil {
					return err
				}
				mu.Lock()
				samples = append(samples, seconds/float64(len(samplers)))
				mu.Unlock()
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return Estimate{}, err
	}
	return samples.estimate(), nil
}

// A tally has the samples in the order in which they ended.
type tally []float64

// estimate also takes the error by the method of batch means. Samples that are close in time share
// the machine's ups and downs, so they tell less than their number suggests.
func (t tally) estimate() Estimate {
	// Student's t at 95% for eight batches, and for the fewest samples.
	const batches, forBatches, forSamples = 8, 2.36, 2.26
	var means tally
	for i := range batches {
		means = append(means, t[i*len(t)/batches:(i+1)*len(t)/batches].mean())
	}
	spread := max(forSamples*t.standardError(), forBatches*means.standardError())
	return Estimate{t.mean(), spread, len(t)}.widened(drift)
}

func (t tally) mean() float64 {
	sum := 0.0
	for _, value := range t {
		sum += value
	}
	return sum / float64(len(t))
}

func (t tally) standardError() float64 {
	mean, squares := t.mean(), 0.0
	for _, value := range t {
		squares += (value - mean) * (value - mean)
	}
	return math.Sqrt(squares / float64(len(t)-1) / float64(len(t)))
}
