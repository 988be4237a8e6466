package estimate

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/queens/internal/engine/units"
)

type samplerFunc func(ctx context.Context, seed uint64) (float64, error)

func (f samplerFunc) Sample(ctx context.Context, seed uint64) (float64, error) { return f(ctx, seed) }

// A sleeper is a job whose units sleep, on a test's own clock. Like real ones, they begin with a costly step.
type sleeper []time.Duration // the time of each step, by unit

const sleeperSteps, firstStepCosts = 32, 10

func newSleeper(random *rand.Rand, count int) (job sleeper, sizes []float64) {
	for range count {
		size := math.Exp(0.7 * random.NormFloat64())
		job = append(job, time.Duration(size*math.Exp(0.3*random.NormFloat64())*1e6))
		sizes = append(sizes, size)
	}
	return job, sizes
}

func (s sleeper) Units() int                { return len(s) }
func (s sleeper) Scale() int                { return 1 }
func (s sleeper) NewCounter() units.Counter { return s }

func (s sleeper) Count(ctx context.Context, unit int, report func(float64)) (*big.Int, error) {
	time.Sleep(s[unit] * (firstStepCosts - 1))
	for step := 1; step <= sleeperSteps && ctx.Err() == nil; step++ {
		time.Sleep(s[unit])
		report(float64(step) / sleeperSteps)
	}
	return new(big.Int), ctx.Err()
}

func TestBarsHoldTheTimeOfACount(t *testing.T) {
	for name, c := range map[string]struct {
		units, pooled, threads int
		share, widest          float64
	}{
		"whole units":               {200, 200, 1, 1, 0.3},
		"the first steps of each":   {200, 200, 2, 0.125, 0.1},
		"more units than the pool":  {400, 50, 2, 0.25, 0.3},
		"few units for the threads": {64, 64, 32, 1, 0.6},
	} {
		synctest.Test(t, func(t *testing.T) {
			const runs = 20
			held, ratio, width := 0, 0.0, 0.0
			for seed := range uint64(runs) {
				job, sizes := newSleeper(rand.New(rand.NewPCG(seed, 1)), c.units)
				pool := newPool(units.Shuffled(c.units)[:c.pooled], func(unit int) float64 { return sizes[unit] })
				samplers := slices.Repeat([]Sampler{unitSampler{pool, job, c.share}}, c.threads)
				e, err := Time(t.Context(), samplers, seed<<32, time.Second)
				// These units keep their speed, so the bar must hold them without the allowance for drift.
				e.Error = math.Sqrt(e.Error*e.Error - drift*drift*e.Seconds*e.Seconds)
				e = e.Extended(c.pooled, c.units).WithTail(c.units, c.threads)
				start := time.Now()
				_, countErr := units.Total(t.Context(), job, units.Options{Threads: c.threads})
				if err := errors.Join(err, countErr); err != nil {
					t.Fatal(err)
				}
				took := time.Since(start).Seconds()
				if math.Abs(e.Seconds-took) <= e.Error {
					held++
				}
				ratio += e.Seconds / took / runs
				width += e.Error / e.Seconds / runs
			}
			if held < 17 || math.Abs(ratio-1) > c.widest/4 || width > c.widest {
				t.Errorf("%s: %d of %d bars held, at %.2f times the time and ± %.2f", name, held, runs, ratio, width)
			}
		})
	}
}

func TestAChangeOfSpeedWidensTheBar(t *testing.T) {
	mixed := tally(slices.Repeat([]float64{1, 2}, 400))
	steady, changing := mixed.estimate(), tally(slices.Sorted(slices.Values(mixed))).estimate()
	if steady.Seconds != 1.5 || changing.Seconds != 1.5 || changing.Error < 1.3*steady.Error {
		t.Errorf("a steady machine gives %+v, and one that slows down %+v", steady, changing)
	}
}

func TestAShardIsItsShareAndLessCertain(t *testing.T) {
	whole := Estimate{Seconds: 90, Error: 6}
	if same := whole.Extended(300, 300); same != whole {
		t.Errorf("the whole became %+v", same)
	}
	if third := whole.Extended(300, 100); math.Abs(third.Seconds-30) > 1e-9 || third.Error <= 2 {
		t.Errorf("a third is %+v", third)
	}
}

func TestLength(t *testing.T) {
	for seconds, want := range map[float64]time.Duration{1: time.Second, 60: 4 * time.Second, 20_000: 10 * time.Second, 1e9: 30 * time.Second} {
		if got := Length(seconds); got != want {
			t.Errorf("a count of %v s is sampled for %v, want %v", seconds, got, want)
		}
	}
}

func TestInterruptionGivesNoEstimate(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	sampler := samplerFunc(func(context.Context, uint64) (float64, error) {
		interrupt()
		return 1000, nil
	})
	if _, err := Time(ctx, []Sampler{sampler, sampler}, 0, time.Hour); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
