package units

import (
	"context"
	"math/big"
	"time"

	"golang.org/x/sync/errgroup"
)

// A Result is a counted unit or, from a Team, news of a device.
type Result struct {
	Unit     int
	Subtotal *big.Int
	Took     time.Duration
	Device   string // that counted it; empty for a thread

	// Overruled takes back this run, and the word of its device, which has been found wrong.
	Overruled bool
	// Notice, if it is set, is a sentence for the user, and all that the Result holds.
	Notice string
}

// Counts reports whether the result finishes a unit that was taken.
func (r Result) Counts() bool { return !r.Overruled && r.Notice == "" }

// A Source hands out units and takes their results. It is safe for concurrent use.
type Source interface {
	// Take gives a unit if there is one. With wait, it fails only if none will come or the context ends.
	Take(ctx context.Context, wait bool) (unit int, ok bool)
	Deliver(Result)
	// Reporter gives one worker a way to say how many units it has done and not delivered.
	Reporter() func(done float64)
}

// A Team is a Job with workers of its own, in place of threads.
type Team interface {
	Job
	Work(ctx context.Context, threads int, source Source) error
	// Width is how many units Work now counts at once.
	Width(threads int) int
	// Distrust takes the devices that are known to have been wrong out of the team.
	Distrust(isSuspect func(device string) bool)
}

// Work counts a source's units until it has no more, and leaves no goroutine behind.
func Work(ctx context.Context, job Job, threads int, source Source) error {
	if team, ok := job.(Team); ok {
		return team.Work(ctx, threads, source)
	}
	group, ctx := errgroup.WithContext(ctx)
	for range threads {
		group.Go(func() error { return workAlone(ctx, job.NewCounter(), source) })
	}
	return group.Wait()
}

func workAlone(ctx context.Context, counter Counter, source Source) error {
	report := source.Reporter()
	for ctx.Err() == nil {
		unit, ok := source.Take(ctx, true)
		if !ok {
			break
		}
		start := time.Now()
		subtotal, err := counter.Count(ctx, unit, report)
		if err != nil {
			return err
		}
		report(0)
		source.Deliver(Result{Unit: unit, Subtotal: subtotal, Took: time.Since(start)})
	}
	return nil
}
