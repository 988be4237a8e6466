package exact

import (
	"context"
	"errors"

	"example.com/queens/board"
	"example.com/queens/internal/engine/residual"
)

// Options adjust First. The solution depends on all but Threads.
type Options struct {
	Threads int // at least 1
	// Shuffle, unless it is 0, seeds a random order of the moves.
	Shuffle uint64
	// Guess, if set, is another way to find a solution, to be tried now and then. It returns nil if it
	// finds none in about effort nanoseconds. Its result must depend on its arguments alone.
	Guess func(ctx context.Context, attempt uint64, effort int64) board.Solution
}

// gambleShare is the part of a whole search's effort that each of two gambles may take first.
const gambleShare = 1.0 / 64

// First returns a solution, or nil if there is none.
//
// A short search settles most boards. For the others the whole tree is searched, on all
// threads. But a tree may be too large for that and still hold many solutions, and one bad
// move near the root would then hide them for ever. So a small share of the tree's estimated
// cost goes first to gambles of growing length: guesses, and searches in other orders.
func First(ctx context.Context, r *residual.Board, options Options) (board.Solution, error) {
	root, err := newRoot(ctx, r)
	if err != nil {
		return nil, err
	}
	s := &search{root: root, shuffle: options.Shuffle}
	const leastEffort = 500_000
	effort := leastEffort + 2*int64(r.Open)*root.cost()
	if solution, err := s.first(ctx, nil, effort); !errors.Is(err, errSpent) {
		return solution, err
	}
	if plausible, err := root.plausible(ctx); !plausible {
		return nil, err
	}
	size := root.estimate(ctx, usualProbing)
	solution, decided := s.gamble(ctx, options, effort, size.effort*gambleShare)
	if !decided {
		solution = s.exhaust(ctx, options.Threads, size)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return solution, nil
}

// first returns the first solution below a node. With no error, nil means that there is none.
func (s *search) first(ctx context.Context, node path, effort int64) (board.Solution, error) {
	var solution board.Solution
	err := s.walk(ctx, node, effort, func(e engine) error {
		solution = make(board.Solution, s.root.Size)
		s.root.WriteGivens(solution)
		e.write(solution)
		return errEnough
	})
	if solution != nil {
		return solution, nil
	}
	return nil, err
}

// gamble takes turns at guessing and at searching in a new order, for as long as the budget lasts.
func (s *search) gamble(ctx context.Context, options Options, effort int64, budget float64) (solution board.Solution, decided bool) {
	var efforts []int64
	for ; float64(effort) < budget && effort < unlimited/2; effort += effort / 4 {
		budget -= float64(effort)
		efforts = append(efforts, effort)
	}
	solutions := make([]board.Solution, 2*len(efforts))
	winner := s.race(ctx, options.Threads, len(solutions), func(ctx context.Context, s *search, task int) bool {
		attempt, effort := uint64(task/2+1), efforts[task/2]
		if task%2 == 0 {
			if options.Guess != nil {
				solutions[task] = options.Guess(ctx, attempt, effort)
			}
			return solutions[task] != nil
		}
		var err error
		s.shuffle = options.Shuffle + attempt
		solutions[task], err = s.first(ctx, nil, effort)
		return err == nil
	})
	if winner < 0 {
		return nil, false
	}
	return solutions[winner], true
}

// exhaust returns the first solution of the whole tree.
func (s *search) exhaust(ctx context.Context, threads int, size estimate) board.Solution {
	nodes := s.split(ctx, size, (threads-1)*partsPerThread)
	solutions := make([]board.Solution, len(nodes))
	winner := s.race(ctx, threads, len(nodes), func(ctx context.Context, s *search, task int) bool {
		solutions[task], _ = s.first(ctx, nodes[task], unlimited) // it can only be stopped, which the caller sees to
		return solutions[task] != nil
	})
	if winner < 0 {
		return nil
	}
	return solutions[winner]
}
