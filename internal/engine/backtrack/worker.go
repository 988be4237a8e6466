package backtrack

import (
	"context"
	"slices"

	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/geometry"
)

// batchWork is how many queens the kernel should place for one batch of boards: enough
// for long passes, and few enough that a solution is never held back for long.
const batchWork = 1 << 16

// A worker lists every so-manyth task. It places queens one by one down to the rows
// that the kernel fills, and gives the kernel those boards in batches.
type worker struct {
	ctx    context.Context
	open   []geometry.ColumnSet
	unique bool
	// send takes a block, and returns memory for the next and whether to go on.
	send    func(block) ([]byte, bool)
	stopped bool

	taskRow, kernelRow int
	threads, toSkip    int

	lister    *kernel.Lister
	queens    [geometry.MaxNarrow]byte
	batch     [][geometry.MaxNarrow]byte
	batchSize int
	sorter    pathSorter
	out       []byte
}

func newWorker(ctx context.Context, open []geometry.ColumnSet, options ListOptions, index, threads int, send func(block) ([]byte, bool)) *worker {
	n := len(open)
	// On a wider board the same number of rows has fewer placements, so a task needs more of them.
	taskRows := kernel.ListRows + max(n-14, 0)/3
	return &worker{
		ctx: ctx, open: open, unique: options.Unique, send: send,
		taskRow: max(n-taskRows, 0), kernelRow: max(n-kernel.ListRows, 0), threads: threads, toSkip: index,
		lister: options.Kernel.NewLister(), batchSize: 1,
	}
}

func (w *worker) run() {
	if !w.unique {
		w.search()
		return
	}
	for first := 0; 2*first < len(w.open); first++ {
		w.open = smallestBeginningWith(first, len(w.open))
		w.search()
	}
}

// smallestBeginningWith opens the squares that a smallest image can use, given its first
// column. No queen on another edge may be nearer a corner, or a turn would come first.
func smallestBeginningWith(first, n int) []geometry.ColumnSet {
	open := make([]geometry.ColumnSet, n)
	for row := range open {
		open[row] = geometry.AllColumns(n)
		if row < first || row > n-1-first {
			open[row] &^= 1 | 1<<(n-1)
		}
	}
	open[n-1] &= geometry.AllColumns(n-first) &^ geometry.AllColumns(first)
	open[0] = 1 << first
	return open
}

func (w *worker) search() {
	var tail []uint32
	for _, open := range w.open[w.kernelRow:] {
		tail = append(tail, uint32(open))
	}
	w.lister.Begin(tail)
	w.walk(0, 0, 0, 0)
}

func (w *worker) walk(row int, down, left, right geometry.ColumnSet) {
	if row <= w.taskRow {
		w.stopped = w.stopped || w.ctx.Err() != nil
	}
	if row == w.taskRow {
		if w.toSkip > 0 {
			w.toSkip--
			return
		}
		w.toSkip = w.threads - 1
	}
	if row == w.kernelRow {
		w.lister.Add(len(w.batch), uint32(down), uint32(left), uint32(right))
		if w.batch = append(w.batch, w.queens); len(w.batch) == w.batchSize {
			w.finishBatch()
			w.flush(false)
		}
	} else {
		for safe := w.open[row] &^ (down | left | right); safe != 0 && !w.stopped; safe = safe.Rest() {
			queen := safe.Lowest()
			w.queens[row] = byte(safe.First())
			w.walk(row+1, down|queen, (left|queen)>>1, (right|queen)<<1)
		}
	}
	if row == w.taskRow {
		w.finishBatch()
		w.flush(true)
	}
}

func (w *worker) finishBatch() {
	paths, work := w.lister.Finish()
	n := len(w.open)
	var scratch [geometry.MaxNarrow]int
	for _, path := range w.sorter.sorted(paths) {
		if len(w.out)+n > blockBytes {
			w.flush(false)
		}
		w.out = w.appendSolution(w.out, path)
		if w.unique {
			for row, column := range w.out[len(w.out)-n:] {
				scratch[row] = int(column)
			}
			if !geometry.IsSmallestImage(scratch[:n]) {
				w.out = w.out[:len(w.out)-n]
			}
		}
	}
	if work > 2*batchWork {
		w.batchSize = max(w.batchSize/2, 1)
	} else if work < batchWork/2 && len(w.batch) == w.batchSize {
		w.batchSize = min(w.batchSize*2, kernel.ListBoards)
	}
	w.batch = w.batch[:0]
}

func (w *worker) appendSolution(out []byte, path uint64) []byte {
	n := len(w.open)
	out = slices.Grow(out, geometry.MaxNarrow)
	queens := (*[geometry.MaxNarrow]byte)(out[len(out):][:geometry.MaxNarrow])
	*queens = w.batch[path>>((n-1-w.kernelRow)*kernel.ColumnBits)]
	for row := n - 2; row >= w.kernelRow; row-- {
		queens[row] = byte(path % (1 << kernel.ColumnBits))
		path >>= kernel.ColumnBits
	}
	last := n * (n - 1) / 2 // the columns add up to this
	for _, column := range queens[:n-1] {
		last -= int(column)
	}
	queens[n-1] = byte(last)
	return out[:len(out)+n]
}

func (w *worker) flush(endsTask bool) {
	if w.stopped = w.stopped || w.ctx.Err() != nil; !w.stopped && (endsTask || len(w.out) > 0) {
		next, goOn := w.send(block{w.out, endsTask})
		w.out, w.stopped = next, !goOn
	}
	w.out = w.out[:0]
}
