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

// Total runs every unit of a job that is no Team, and returns the count.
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
	if len(todo) == 0 {
		return nil
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	threads := min(Threads(options.Threads), len(todo))
	// The threads go on while record waits for a disk.
	results := make(chan Result, 256*threads)
	crew := &crew{todo: todo, results: results}
	go func() {
		defer close(results)
		crew.failure = Work(ctx, job, threads, crew)
	}()

	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	var recordErr error
	for recorded := 0; ; {
		select {
		case <-ticker.C:
			if options.Progress != nil {
				options.Progress(crew.done())
			}
		case r, more := <-results:
			switch {
			case !more && crew.failure != nil && ctx.Err() == nil:
				return crew.failure
			case !more && recordErr != nil:
				return recordErr
			case !more && recorded < len(todo):
				return context.Cause(ctx)
			case !more:
				return nil
			case recordErr == nil || errors.Is(recordErr, ErrEnough):
				if r.Counts() {
					recorded++
				}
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

// A crew is the Source of one Run.
type crew struct {
	todo     []int
	results  chan<- Result
	failure  error // to be read once results is closed
	taken    atomic.Int64
	finished atomic.Int64

	mutex    sync.Mutex
	underWay []*atomic.Uint64 // for each worker, the bits of how many units it has done and not delivered
}

func (c *crew) Take(context.Context, bool) (unit int, ok bool) {
	next := int(c.taken.Add(1)) - 1
	if next >= len(c.todo) {
		return 0, false
	}
	return c.todo[next], true
}

func (c *crew) Deliver(r Result) {
	if r.Counts() {
		c.finished.Add(1)
	}
	c.results <- r
}

func (c *crew) Reporter() func(done float64) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	underWay := new(atomic.Uint64)
	c.underWay = append(c.underWay, underWay)
	return func(done float64) {
		underWay.Store(math.Float64bits(done))
		if runtime.GOARCH == "wasm" {
			runtime.Gosched() // nothing is pre-empted there, and Progress would never be called
		}
	}
}

func (c *crew) done() float64 {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	done := float64(c.finished.Load())
	for _, underWay := range c.underWay {
		done += math.Float64frombits(underWay.Load())
	}
	return min(done/float64(len(c.todo)), 1)
}
