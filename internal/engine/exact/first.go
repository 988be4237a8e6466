package exact

import (
	"context"
	"errors"
	"sync/atomic"

	"example.com/queens/board"
	"example.com/queens/internal/engine/residual"
	"example.com/queens/internal/text/words"
)

// Options adjust First and List. The solution of First depends on all but Threads.
//
// The functions are other ways to settle a board, and any may be nil. Each gives up
// after about effort nanoseconds, and its result depends on its arguments alone.
type Options struct {
	Threads int // at least 1
	// Shuffle, unless it is 0, seeds a random order of the moves.
	Shuffle uint64
	// Guess and Dive look for a solution. A Guess is cheap; a Dive is strong.
	Guess, Dive func(ctx context.Context, r *residual.Board, attempt uint64, effort int64) board.Solution
	// Refute reports that there is no solution.
	Refute func(ctx context.Context, r *residual.Board, effort int64) bool
	// Watch, if set, hears from any goroutine what First is doing, and how much of the tree it has searched.
	Watch func(doing string, done float64)
}

// Report tells the Watch, if there is one.
func (o *Options) Report(doing string, done float64) {
	if o.Watch != nil {
		o.Watch(doing, done)
	}
}

const (
	// gambleShare is the part of a whole search's effort that gambles may take first.
	gambleShare = 1.0 / 32
	// firstDive is how long the cheap gambles have grown when First begins to dive.
	firstDive = 10_000_000
	// diveStakes is how many times their effort a dive gets, in every third round.
	diveStakes = 32
)

// ShortEffort is that of a search that goes down the tree about twice.
func ShortEffort(open int) int64 { return 500_000 + 80*int64(open)*int64(open) }

// RefuteEffort is enough to refute nearly any board that can be refuted, up to about ten seconds.
func RefuteEffort(open int) int64 { return 64 * ShortEffort(min(open, 1400)) }

// First returns a solution, or nil if there is none.
//
// A short search settles most boards. For the others the whole tree is searched, on all
// threads. But a tree may be too large for that and still hold many solutions, and one bad
// move near the root would then hide them for ever. So a small share of the tree's estimated
// cost goes first to gambles of growing length: searches in other orders, and the Options.
func First(ctx context.Context, r *residual.Board, options Options) (board.Solution, error) {
	options.Report("looking for a quick answer", 0)
	root, err := newRoot(ctx, r)
	if err != nil {
		return nil, err
	}
	s := &search{root: root, shuffle: options.Shuffle}
	solution, decided := s.glance(ctx, options)
	if !decided {
		size := root.estimate(ctx, usualProbing)
		options.Report("guessing; a full search: "+words.Seconds(size.effort/1e9/float64(options.Threads)), 0)
		if solution, decided = s.gamble(ctx, options, ShortEffort(r.Open), firstDive, size.effort*gambleShare); !decided {
			solution = s.exhaust(ctx, options, size)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return solution, nil
}

// Finish is a search of limited effort. Nil proves nothing.
func Finish(ctx context.Context, r *residual.Board, effort int64) board.Solution {
	root, err := newRoot(ctx, r)
	if err != nil {
		return nil
	}
	solution, _ := (&search{root: root}).first(ctx, nil, effort)
	return solution
}

// glance is a short search, and then an attempt to refute. It means nothing if ctx ends.
func (s *search) glance(ctx context.Context, options Options) (solution board.Solution, decided bool) {
	left := s.root.Open - len(s.root.queens)
	solution, err := s.first(ctx, nil, ShortEffort(left))
	return solution, !errors.Is(err, errSpent) || options.Refute != nil && options.Refute(ctx, s.root.position(), RefuteEffort(left))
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

// gamble takes turns at guessing and at searching in a new order, from one effort upwards, for
// as long as the budget lasts. From another effort on, most of it goes to refuting and diving.
func (s *search) gamble(ctx context.Context, options Options, effort, diveFrom int64, budget float64) (solution board.Solution, decided bool) {
	type bet func(ctx context.Context, s *search) (solution board.Solution, decided bool)
	var bets []bet
	r := s.root.position()
	for attempt := uint64(1); float64(2*effort) < budget && effort < unlimited/64; attempt, effort = attempt+1, effort+effort/4 {
		stake := effort
		budget -= float64(2 * stake)
		if options.Guess != nil {
			bets = append(bets, func(ctx context.Context, _ *search) (board.Solution, bool) {
				solution := options.Guess(ctx, r, attempt, stake)
				return solution, solution != nil
			})
		}
		bets = append(bets, func(ctx context.Context, s *search) (board.Solution, bool) {
			s.shuffle = options.Shuffle + attempt
			solution, err := s.first(ctx, nil, stake)
			return solution, err == nil
		})
		if options.Dive == nil || stake < diveFrom || attempt%3 != 1 || float64(diveStakes*stake) > budget {
			continue
		}
		budget -= float64(diveStakes * stake)
		bets = append(bets, func(ctx context.Context, _ *search) (board.Solution, bool) {
			if options.Refute != nil && 2*stake > RefuteEffort(r.Open) && options.Refute(ctx, r, 2*stake) {
				return nil, true
			}
			solution := options.Dive(ctx, r, attempt, diveStakes*stake)
			return solution, solution != nil
		})
	}
	solutions := make([]board.Solution, len(bets))
	winner := s.race(ctx, options.Threads, len(bets), func(ctx context.Context, s *search, task int) (decided bool) {
		solutions[task], decided = bets[task](ctx, s)
		return decided
	})
	if winner < 0 {
		return nil, false
	}
	return solutions[winner], true
}

// exhaust returns the first solution of the whole tree.
func (s *search) exhaust(ctx context.Context, options Options, size estimate) board.Solution {
	const searching = "searching every position"
	options.Report(searching, 0)
	parts := (options.Threads - 1) * partsPerThread
	if options.Watch != nil {
		parts = max(parts, partsPerThread)
	}
	nodes := s.split(ctx, size, parts)
	var searched atomic.Int64
	solutions := make([]board.Solution, len(nodes))
	winner := s.race(ctx, options.Threads, len(nodes), func(ctx context.Context, s *search, task int) bool {
		solutions[task], _ = s.first(ctx, nodes[task], unlimited) // it can only be stopped, which the caller sees to
		options.Report(searching, float64(searched.Add(1))/float64(len(nodes)))
		return solutions[task] != nil
	})
	if winner < 0 {
		return nil
	}
	return solutions[winner]
}
