package exact

// Listing in lexicographic order.
//
// Filling the rows from the top would give that order, but on a tight board it is slower
// than the free choice of lines by many orders of magnitude. So the lister searches freely,
// into a batch of bounded size, and sorts the batch. Only if the batch overflows does it
// branch on the top open row, and treat each of its squares in the same way. An overflow
// wastes one batch of work, and at least as many solutions are then printed.
//
// A position whose tree is large is first tried as First would try it. If it is refuted, it is
// skipped. If a solution turns up there are likely many, and the lister branches at once. So
// it does if that costs little more than the free search, since the first branch may be enough.

import (
	"context"
	"errors"
	"slices"
	"sync"

	"example.com/queens/board"
)

const (
	// A batch starts small, so that the first solution comes soon, and grows with the output.
	firstBatch = 1 << 11
	mostBatch  = 1 << 16
	// mostBatchQueens bounds its memory, at two bytes each.
	mostBatchQueens = 1 << 23
	// smallTree is the effort of one that is simply searched.
	smallTree       = 200e6
	notWorthSharing = 400_000 // among threads
)

// List yields the solutions in lexicographic order, until yield returns false. Each is
// overwritten by the next. Memory does not depend on their number.
func (t *Tree) List(ctx context.Context, options Options, yield func(board.Solution) bool) error {
	if t.root == nil {
		return nil
	}
	return list(ctx, t.root, options, firstBatch, smallTree, yield)
}

func list(ctx context.Context, root *wide, options Options, batch int, small float64, yield func(board.Solution) bool) error {
	l := &lister{
		search: search{root: root}, Options: options, small: small, yield: yield,
		room: min(batch, mostRoom(root.Open)), solution: make(board.Solution, root.Size),
	}
	root.WriteGivens(l.solution)
	if err := l.listAll(ctx, 0, nil); !errors.Is(err, errEnough) {
		return err
	}
	return nil
}

type lister struct {
	search
	Options
	small float64
	yield func(board.Solution) bool

	mu       sync.Mutex // guards the rest while threads gather
	solution board.Solution
	room     int        // for so many solutions in the batch
	batch    [][]uint16 // for each solution, the line of the column in each open row
}

var errOverflow = errors.New("the batch is full")

// listAll yields the solutions at the root's position, where the first open rows are filled.
// One of them may be known.
func (l *lister) listAll(ctx context.Context, filled int, known board.Solution) error {
	size := l.root.estimate(ctx, notWorthSharing/4)
	if size.effort > l.small {
		decided := known != nil
		if !decided {
			known, decided = l.glance(ctx, l.Options)
		}
		if !decided {
			size = l.root.estimate(ctx, usualProbing)
			known, decided = l.gamble(ctx, l.Options, ShortEffort(l.root.Open-filled), 0, size.effort*gambleShare)
		}
		switch {
		case ctx.Err() != nil || decided && known == nil:
			return ctx.Err()
		case filled < l.root.Open && (decided || l.effortByRow(ctx, filled) < 1.5*size.effort):
			return l.listByRow(ctx, filled, known)
		}
	}
	if err := l.gather(ctx, size); err == nil {
		return l.flush(ctx)
	} else if !errors.Is(err, errOverflow) {
		return err
	}
	return l.listByRow(ctx, filled, nil)
}

// effortByRow estimates the search if it branches on the top open row first.
func (l *lister) effortByRow(ctx context.Context, filled int) (effort float64) {
	w, row := l.root, l.root.rows[filled]
	for _, column := range w.columns {
		if w.isLive(row, column) {
			w.place(row, column)
			effort += w.estimate(ctx, usualProbing/4).effort
			w.undo()
		}
	}
	return effort
}

// listByRow is listAll by branching on the top open row.
func (l *lister) listByRow(ctx context.Context, filled int, known board.Solution) error {
	w, row, listBelow := l.root, l.root.rows[filled], l.listAll
	if w.lengths[filled] == 1 && filled+1 < w.Open {
		listBelow = l.listByRow
	}
	for _, column := range w.columns {
		if !w.isLive(row, column) {
			continue
		}
		below := known
		if known != nil && known[row] != column {
			below = nil
		}
		w.place(row, column)
		err := listBelow(ctx, filled+1, below)
		w.undo()
		if err != nil {
			return err
		}
	}
	return nil
}

// gather fills the batch with all the solutions at the root's position, or is errOverflow.
func (l *lister) gather(ctx context.Context, size estimate) error {
	effort := int64(unlimited)
	if l.Threads > 1 {
		effort = notWorthSharing
	}
	l.batch = l.batch[:0]
	if err := l.walk(ctx, nil, effort, l.add); !errors.Is(err, errSpent) {
		return err
	}
	l.batch = l.batch[:0]
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	nodes := l.split(ctx, size, l.Threads*partsPerThread)
	l.race(ctx, l.Threads, len(nodes), func(ctx context.Context, s *search, task int) bool {
		if errors.Is(s.walk(ctx, nodes[task], unlimited, l.add), errOverflow) {
			stop(errOverflow)
		}
		return false
	})
	if errors.Is(context.Cause(ctx), errOverflow) {
		return errOverflow
	}
	return ctx.Err()
}

func (l *lister) add(e engine) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.batch) == l.room {
		return errOverflow
	}
	e.write(l.solution)
	// Entries past the end keep their memory from earlier batches.
	l.batch = slices.Grow(l.batch, 1)[:len(l.batch)+1]
	entry := &l.batch[len(l.batch)-1]
	*entry = zeroed(*entry, l.root.Open)
	for i, row := range l.root.rows {
		(*entry)[i] = l.root.columnLine[l.solution[row]]
	}
	return nil
}

func (l *lister) flush(ctx context.Context) error {
	p := l.root.problem
	slices.SortFunc(l.batch, slices.Compare)
	for _, entry := range l.batch {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.WriteGivens(l.solution) // the caller may have changed it
		for i, line := range entry {
			l.solution[p.rows[i]] = p.columns[int(line)-p.Open]
		}
		if !l.yield(l.solution) {
			return errEnough
		}
	}
	l.room = min(l.room+len(l.batch), mostRoom(p.Open))
	return nil
}

func mostRoom(open int) int { return min(mostBatch, mostBatchQueens/(open+1)) }
