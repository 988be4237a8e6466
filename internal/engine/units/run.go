package units

import (
	"context"
	"errors"
	"math"
	"math/big"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// MaxThreads is the most threads that a job accepts.
const MaxThreads = 4096

const progressInterval = 100 * time.Millisecond

// ErrEnough lets the function that records end a Run, once the units under way are recorded too.
var ErrEnough = errors.New("enough units were counted")

// Options say how to run units. The zero value uses every core and reports nothing.
type Options struct {
	Threads int
	// Progress hears, about ten times a second, what fraction of the given units is done.
	Progress func(done float64)
}

// Threads resolves a requested number of threads: less than one means every core.
func Threads(requested int) int {
	if requested < 1 {
		return runtime.GOMAXPROCS(0)
	}
	return min(requested, MaxThreads)
}

// Total runs every unit of the job and returns the count.
func Total(ctx context.Context, job Job, options Options) (*big.Int, error) {
	sum := new(big.Int)
	err := Run(ctx, job, Shuffled(job.Units()), options, func(r Result) error {
		sum.Add(sum, r.Subtotal)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return Unscale(sum, job.Scale())
}

// Run counts the units in todo, which threads take in turn, and passes each result to record.
// It returns nil only if all were recorded. It calls record and Progress
// on the caller's goroutine, and leaves no other behind.
func Run(ctx context.Context, job Job, todo []int, options Options, record func(Result) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	crew := &crew{job: job, todo: todo, stop: stop}
	crew.underWay = make([]atomic.Uint64, min(Threads(options.Threads), len(todo)))
	// The threads go on while record waits for a disk.
	results := make(chan Result, 256*len(crew.underWay))
	var running sync.WaitGroup
	for thread := range crew.underWay {
		running.Go(func() { crew.work(ctx, &crew.underWay[thread], results) })
	}
	go func() {
		running.Wait()
		close(results)
	}()

	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	var recordErr error
	for recorded := 0; ; {
		select {
		case <-ticker.C:
			if options.Progress != nil && len(todo) > 0 {
				options.Progress(crew.done())
			}
		case r, more := <-results:
			switch {
			case !more && recordErr != nil:
				return recordErr
			case !more && recorded < len(todo):
				return context.Cause(ctx)
			case !more:
				return nil
			case recordErr == nil || errors.Is(recordErr, ErrEnough):
				recorded++
				if err := record(r); errors.Is(err, ErrEnough) {
					recordErr = err
					crew.taken.Store(int64(len(todo)))
				} else if err != nil {
					recordErr = err
					stop(err)
				}
			}
		}
	}
}

// A Result is a counted unit.
type Result struct {
	Unit     int
	Subtotal *big.Int
	Took     time.Duration
}

// A crew is what the threads of one Run share.
type crew struct {
	job      Job
	todo     []int
	stop     context.CancelCauseFunc
	taken    atomic.Int64
	finished atomic.Int64
	underWay []atomic.Uint64 // for each thread, the bits of the fraction of its unit that is done
}

func (c *crew) work(ctx context.Context, underWay *atomic.Uint64, results chan<- Result) {
	counter := c.job.NewCounter()
	report := func(done float64) {
		underWay.Store(math.Float64bits(done))
		if runtime.GOARCH == "wasm" {
			runtime.Gosched() // nothing is pre-empted there, and Progress would never be called
		}
	}
	for ctx.Err() == nil {
		next := int(c.taken.Add(1)) - 1
		if next >= len(c.todo) {
			return
		}
		start := time.Now()
		subtotal, err := counter.Count(ctx, c.todo[next], report)
		if err != nil {
			c.stop(err)
			return
		}
		report(0)
		c.finished.Add(1)
		results <- Result{c.todo[next], subtotal, time.Since(start)}
	}
}

func (c *crew) done() float64 {
	done := float64(c.finished.Load())
	for thread := range c.underWay {
		done += math.Float64frombits(c.underWay[thread].Load())
	}
	return min(done/float64(len(c.todo)), 1)
}
