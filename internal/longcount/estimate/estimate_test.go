package estimate

import (
	"context"
	"errors"
	"math"
	"sync/atomic"
	"testing"
	"time"
)

type samplerFunc func(ctx context.Context, seed uint64) (float64, error)

func (f samplerFunc) Sample(ctx context.Context, seed uint64) (float64, error) { return f(ctx, seed) }

func TestMeanAndError(t *testing.T) {
	var samples tally
	for _, seconds := range []float64{2, 4, 4, 4, 5, 5, 7, 9} {
		samples.add(seconds)
	}
	got, wantError := samples.estimate().Times(10), 10*2*math.Sqrt(32.0/7/8)
	if math.Abs(got.Seconds-50) > 1e-9 || math.Abs(got.Error-wantError) > 1e-9 || got.Samples != 8 {
		t.Errorf("got %+v, want 50 ± %v", got, wantError)
	}
}

func TestThreadsShareTheWork(t *testing.T) {
	var samplers atomic.Int64
	got, err := Time(t.Context(), func() Sampler {
		samplers.Add(1)
		return samplerFunc(func(_ context.Context, seed uint64) (float64, error) { return float64(seed%3) * 0.04, nil })
	}, 4, Careful)
	if err != nil || math.Abs(got.Seconds-0.01) > 0.004 || got.Error == 0 || samplers.Load() != 4 {
		t.Errorf("got %+v (%v) from %d samplers, want about 0.01 s from 4", got, err, samplers.Load())
	}
}

func TestWhenSamplingStops(t *testing.T) {
	for name, c := range map[string]struct {
		sofar   Estimate
		elapsed time.Duration
		want    bool
	}{
		"too few":          {Estimate{100, 0, 3}, time.Hour, false},
		"too soon":         {Estimate{100, 1, 1000}, time.Second, false},
		"close":            {Estimate{100, 1, 1000}, Careful.Least, true},
		"close by chance":  {Estimate{100, 1, 20}, Careful.Least, false},
		"loose":            {Estimate{100, 10, 1000}, Careful.Least, false},
		"out of time":      {Estimate{100, 10, 20}, Careful.Usual, true},
		"long and rough":   {Estimate{1e7, 5e6, 20}, Careful.Usual, false},
		"long and fair":    {Estimate{1e7, 1e6, 20}, Careful.Usual, true},
		"rough to the end": {Estimate{1e7, 5e6, 20}, Careful.Most, true},
		"quicker to count": {Estimate{0.001, 0.001, 1000}, 10 * time.Millisecond, true},
	} {
		if got := Careful.enough(c.sofar, c.elapsed); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestInterruptionGivesNoEstimate(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err := Time(ctx, func() Sampler {
		return samplerFunc(func(context.Context, uint64) (float64, error) { interrupt(); return 1000, nil })
	}, 2, Careful)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
