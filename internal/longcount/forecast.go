package longcount

import (
	"context"
	"errors"
	"io/fs"
	"sync/atomic"
	"time"

	"example.com/queens/internal/engine"
	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/longcount/estimate"
	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/text/words"
)

// A Forecast is how long the rest of a count, or of a shard, would take.
type Forecast struct {
	estimate.Estimate
	Threads     int
	Devices     int // if it is not 0, they count in place of the threads
	Units, Done int // that are still to count, and that the ledger has
}

// Estimate samples the count for some seconds, at places that the seed picks. It writes no file.
func (c *Count) Estimate(ctx context.Context, shard ledger.Shard, seed uint64) (Forecast, error) {
	record := ledger.NewRecord(c.Job())
	if c.Ledger != "" {
		if err := record.Read(ctx, c.Note, c.Ledger); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Forecast{}, err
		}
	}
	done, of := record.Progress(shard)
	f := Forecast{Threads: c.usefulThreads(of - done), Units: of - done, Done: done}
	if err := c.startDevices(ctx, f.Units); err != nil {
		return f, err
	} else if c.team != nil {
		f.Devices = c.team.Devices()
	}
	progress := c.begin(Sampling, f.Units)
	if f.Units == 0 {
		return f, nil
	}
	// On the largest boards one sample takes seconds, so progress goes by the clock.
	var err error
	var length atomic.Int64
	ended, start := make(chan struct{}), time.Now()
	go func() {
		defer close(ended)
		f.Estimate, err = c.sample(ctx, record.Todo(shard), seed, func(d time.Duration) { length.Store(int64(d)) })
	}()
	for {
		select {
		case <-ended:
			return f, err
		case <-time.After(100 * time.Millisecond):
			if progress != nil && length.Load() > 0 {
				progress(min(float64(time.Since(start))/float64(length.Load()), 0.99))
			}
		}
	}
}

// sample tells expect how long it will take.
func (c *Count) sample(ctx context.Context, todo []int, seed uint64, expect func(time.Duration)) (estimate.Estimate, error) {
	plan, threads := c.choice.Job.(*colour.Plan), c.usefulThreads(len(todo))
	if c.team != nil {
		const coresInAGPU, shortest = 100, 2 * time.Second
		length := max(estimate.Length(plan.RoughSeconds()/coresInAGPU), shortest)
		expect(length)
		whole, err := timeDevices(ctx, c.team, seed, length)
		return whole.Extended(plan.Units(), len(todo)), err
	}
	count := estimate.Count{Plan: plan, EmptyBoard: geometry.IsEmpty(c.board), Todo: todo, Threads: threads}
	e, err := count.Time(ctx, seed, expect)
	return e.WithTail(len(todo), threads), err
}

// usefulThreads leaves out those beyond the cores or the units, which gain nothing.
func (c *Count) usefulThreads(unitsLeft int) int {
	return max(min(units.Threads(c.Threads), units.Threads(0), unitsLeft), 1)
}

// warnIfLong hears the progress of a count by a method that keeps no ledger, and passes it on.
// It warns once if the first seconds show that the count is long: in a log it would seem to hang.
func (c *Count) warnIfLong(progress func(done float64)) func(done float64) {
	advice, start, judged := "--method colour keeps one", time.Now(), false
	if c.board.Size > geometry.MaxNarrow {
		advice = "'queens solve' finds a single solution"
	}
	return func(done float64) {
		if progress != nil {
			progress(done)
		}
		elapsed := time.Since(start)
		if judged || elapsed < ledger.SettlingTime {
			return
		}
		judged = true
		if seconds := c.roughSeconds(elapsed, done); seconds > ledger.LongCount.Seconds() {
			c.Note("warning: the method %q visits every solution, may take %s or far longer, and keeps no ledger to resume from: %s",
				c.choice.Method, words.Seconds(seconds), advice)
		}
	}
}

// roughSeconds guesses the length of a count from its start.
func (c *Count) roughSeconds(elapsed time.Duration, done float64) float64 {
	threads := float64(c.usefulThreads(c.choice.Job.Units()))
	switch {
	case done > 0:
		return elapsed.Seconds() / done
	case c.choice.Method == engine.Search:
		return c.choice.RoughSeconds / threads
	}
	// No unit is finished, so the best case is that each thread is about to finish one.
	return elapsed.Seconds() * float64(c.choice.Job.Units()) / threads
}
