package exact

import (
	"context"
	"errors"
	"math"

	"example.com/queens/board"
)

// An engine holds a position, and moves through the tree below it.
type engine interface {
	solved() bool
	// narrow returns a faster engine at the same position, or else this one.
	narrow() engine
	// branch chooses a line of a position that is not solved, and returns its number of moves.
	branch() int
	// play makes one of those moves, and reports false if it sees a dead end. Either way undo follows.
	play(move int) bool
	undo()
	// write puts the queens that the search has placed into s.
	write(s board.Solution)
	// cost is the effort of one move: roughly nanoseconds, but the same on every machine.
	cost() int64
}

// A path names a node by the place of its move at each fork above it. A fork is a node with several moves.
type path []int32

const (
	unlimited    = math.MaxInt64
	pollInterval = 1 << 18 // effort between two looks at the context
)

var (
	errSpent  = errors.New("the effort is spent")
	errEnough = errors.New("no more solutions are wanted")
)

// A search is one thread's way through trees of one problem.
type search struct {
	root *wide
	// shuffle, unless it is 0, changes the order of the moves near the root.
	shuffle uint64

	// The walk under way.
	ctx             context.Context
	along           path
	found           func(engine) error
	spent, nextPoll int64
	limit           int64
}

// scatter is a number below n that looks random, and depends only on the arguments.
func scatter(seed uint64, step, n int) int {
	// The finaliser of SplitMix64.
	x := seed + uint64(step+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return int((x ^ x>>31) % uint64(n))
}

// walk calls found at each solution below a node, in the order of the tree. It returns nil
// if it saw the whole subtree, and otherwise found's error, the context's, or errSpent.
func (s *search) walk(ctx context.Context, node path, effort int64, found func(engine) error) error {
	s.ctx, s.along, s.found = ctx, node, found
	s.spent, s.nextPoll, s.limit = 0, 0, effort
	return s.explore(s.root, 0)
}

// explore searches below a node that has so many forks above it.
func (s *search) explore(e engine, forks int) error {
	if e.solved() {
		return s.found(e)
	}
	e = e.narrow()
	moves := e.branch()
	first, end := 0, moves
	if moves > 1 {
		if forks < len(s.along) {
			first, end = int(s.along[forks]), int(s.along[forks])+1
		}
		forks++
	}
	for i := first; i < end; i++ {
		if s.spent += e.cost(); s.spent >= s.nextPoll {
			if err := s.poll(); err != nil {
				return err
			}
		}
		var err error
		if e.play(s.order(i, moves, forks)) {
			err = s.explore(e, forks)
		}
		e.undo()
		if err != nil {
			return err
		}
	}
	return nil
}

// order gives the move that is tried in place i. Only the top forks are shuffled: that is enough
// to reach another part of the tree, and below them the engine's order finds solutions sooner.
func (s *search) order(i, moves, forks int) int {
	const shuffledForks = 4
	if s.shuffle == 0 || forks > shuffledForks {
		return i
	}
	return (i + scatter(s.shuffle, forks, moves)) % moves
}

func (s *search) poll() error {
	if s.spent > s.limit {
		return errSpent
	}
	s.nextPoll = min(s.spent+pollInterval, s.limit)
	return s.ctx.Err()
}
