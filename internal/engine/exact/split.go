package exact

import (
	"context"
	"slices"
	"sync"
)

// partsPerThread is high because subtrees differ in size by orders of magnitude.
const partsPerThread = 256

// split cuts the tree into about so many subtrees, in its own order. It makes fewer if they
// would cost less than the way down to them. If the context ends, some are missing.
func (s *search) split(ctx context.Context, size estimate, parts int) []path {
	const leastDescents = 32
	var nodes []path
	var cut func(e engine, above path, share float64)
	cut = func(e engine, above path, share float64) {
		if share <= 1 || e.solved() {
			nodes = append(nodes, slices.Clone(above))
			return
		}
		e = e.narrow()
		moves := e.branch()
		for i := 0; i < moves && ctx.Err() == nil; i++ {
			node := above
			if moves > 1 {
				node = append(node, int32(i))
			}
			if e.play(s.order(i, moves, len(node))) {
				cut(e, node, share/float64(moves))
			}
			e.undo()
		}
	}
	cut(s.root, nil, min(float64(parts), size.effort/(leastDescents*size.descent+1)))
	return nodes
}

// race hands out tasks to threads, in order, and returns the first in that order for which
// run reports true, or -1. Once one has, the later ones are stopped, but the earlier ones run
// to their end, so the winner does not depend on the threads. It means nothing if ctx ends.
func (s *search) race(ctx context.Context, threads, tasks int, run func(ctx context.Context, s *search, task int) bool) int {
	type runner struct {
		task int
		stop context.CancelFunc
	}
	var (
		mu           sync.Mutex
		next, winner = 0, tasks
		runners      = make([]runner, min(threads, tasks))
	)
	// advance records how a runner's task went, and gives it the next one.
	advance := func(r *runner, won bool) (task int, more bool) {
		mu.Lock()
		defer mu.Unlock()
		if won && r.task < winner {
			winner = r.task
			for _, other := range runners {
				if other.task > winner {
					other.stop()
				}
			}
		}
		r.task = next
		next++
		return r.task, r.task < winner && ctx.Err() == nil
	}
	var running sync.WaitGroup
	for i := range runners {
		running.Go(func() {
			ctx, stop := context.WithCancel(ctx)
			defer stop()
			mu.Lock()
			runners[i].stop = stop
			mu.Unlock()
			own := &search{root: s.root.clone(), shuffle: s.shuffle}
			for task, more := advance(&runners[i], false); more; {
				task, more = advance(&runners[i], run(ctx, own, task))
			}
		})
	}
	running.Wait()
	if winner == tasks {
		return -1
	}
	return winner
}
