package backtrack

// Listing in order, on many threads, in constant memory.
//
// Idea. The placements of the top rows, in order, are tasks, and the threads take them
// in rotation. Each thread walks the top rows for itself, so none hands out work. It
// sends its solutions in blocks and marks the end of each task, and the caller reads the
// threads in the same rotation. Within a task the last rows go to the kernel (worker.go).
//
// Invariant. A thread owns a fixed number of blocks, and waits when all are in use.

import (
	"context"
	"sync"

	"example.com/queens/board"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/geometry"
)

const (
	blockBytes      = 16 << 10
	blocksPerThread = 16
	// More threads than this would only wait for the caller.
	mostListThreads = 64
)

// ListOptions say what List yields and how it runs.
type ListOptions struct {
	Kernel  *kernel.Kernel
	Threads int
	Unique  bool // only the smallest solution of each symmetry class; every square must be open
}

// A block is some solutions, a byte for each row.
type block struct {
	columns  []byte
	endsTask bool
}

// List passes each placement on the open squares to yield, in lexicographic order,
// until yield returns false. The solution's memory is reused.
func List(ctx context.Context, open []geometry.ColumnSet, options ListOptions, yield func(board.Solution) bool) error {
	solution := make(board.Solution, len(open))
	if len(open) == 0 && ctx.Err() == nil {
		yield(solution)
		return nil
	}
	wanted := true
	deliver := func(b block) {
		for rest := b.columns; wanted && len(rest) > 0; rest = rest[len(solution):] {
			for row, column := range rest[:len(solution)] {
				solution[row] = int(column)
			}
			wanted = yield(solution)
		}
	}

	threads := min(options.Threads, mostListThreads)
	if threads <= 1 || len(open) <= kernel.ListRows {
		newWorker(ctx, open, options, 0, 1, func(b block) ([]byte, bool) {
			deliver(b)
			return b.columns, wanted
		}).run()
	} else {
		listInRotation(ctx, open, options, threads, func(b block) bool {
			deliver(b)
			return wanted
		})
	}
	if !wanted {
		return nil
	}
	return ctx.Err()
}

func listInRotation(ctx context.Context, open []geometry.ColumnSet, options ListOptions, threads int, deliver func(block) bool) {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	full, spare := make([]chan block, threads), make([]chan []byte, threads)
	for i := range threads {
		full[i], spare[i] = make(chan block, blocksPerThread), make(chan []byte, blocksPerThread)
		for range blocksPerThread - 1 {
			spare[i] <- nil // allocated when first filled
		}
		running.Go(func() {
			defer close(full[i])
			newWorker(ctx, open, options, i, threads, func(b block) ([]byte, bool) {
				full[i] <- b
				select {
				case next := <-spare[i]:
					return next, true
				case <-ctx.Done():
					return nil, false
				}
			}).run()
		})
	}
	// The first thread to have no next task shows that nobody has.
	for turn := 0; ; {
		b, more := <-full[turn]
		if !more || ctx.Err() != nil || !deliver(b) {
			return
		}
		spare[turn] <- b.columns
		if b.endsTask {
			turn = (turn + 1) % threads
		}
	}
}
