package page

// The fewest queens to take off a dead end are a smallest hitting set of its clashes, where a
// clash is a set of its queens that no solution holds. The clashes are far too many to list, so
// they are found as needed: a choice that hits all the known ones is tried, and if it is still
// a dead end, what it keeps is pared down to a new clash. At worst that takes exponential time.

import (
	"context"
	"slices"
	"time"

	"example.com/queens/board"
	"example.com/queens/internal/check"
)

// patience is how long to look for a shorter list of obstacles, once there is one.
const patience = 3 * time.Second

type obstacleSearch struct {
	ctx     context.Context
	board   board.Board
	clashes [][]board.Square
	best    []board.Square
	until   time.Time
	gaveUp  bool
	err     error
}

// obstacles advises on a board with no completion. Of two queens as good, it takes the later.
// It spares the clues, which are so many of the first queens and of the first blocks of b.
func obstacles(ctx context.Context, b board.Board, clues [2]int, out *Reply) (advice, error) {
	s := &obstacleSearch{ctx: ctx, board: b}
	fixed := b.Queens[:clues[0]]
	var unblock []square
	if !s.isPossible(fixed) {
		s.board.Blocked = slices.Clip(b.Blocked[:clues[1]])
		if !s.isPossible(fixed) {
			return advice{Remove: squares(nil)}, s.err
		}
		unblock = squares(s.addBlocks(fixed, b.Blocked[clues[1]:]))
	}
	var kept []board.Square
	for _, queen := range b.Queens {
		switch {
		case slices.Contains(kept, queen) || slices.Contains(s.best, queen):
		case s.isPossible(append(kept, queen)):
			kept = append(kept, queen)
		default:
			s.best = append(s.best, queen)
		}
	}
	if s.err != nil {
		return advice{}, s.err
	}
	out.atLeast(advice{Remove: squares(s.best), Unblock: unblock, MaybeFewer: true})
	s.clashes = each(check.Conflicts(s.board), func(f board.Fault) []board.Square { return f.Squares })
	s.until = time.Now().Add(patience)
	s.improve(nil, fixed)
	return advice{Remove: squares(s.best), Unblock: unblock, MaybeFewer: s.gaveUp}, s.err
}

// addBlocks puts back each block that still leaves the queens a solution, and returns the others.
func (s *obstacleSearch) addBlocks(queens, blocks []board.Square) (refused []board.Square) {
	for _, block := range blocks {
		before := s.board.Blocked
		s.board.Blocked = append(before, block)
		if !s.isPossible(queens) {
			s.board.Blocked, refused = before, append(refused, block)
		}
	}
	return refused
}

// improve looks for a shorter list that holds all of removed and none of spared.
func (s *obstacleSearch) improve(removed, spared []board.Square) {
	if s.gaveUp = s.gaveUp || s.err != nil || time.Now().After(s.until); s.gaveUp {
		return
	}
	// Clashes that share no queen each cost one more.
	var tightest, counted []board.Square
	least := len(removed)
	for _, clash := range s.clashes {
		if overlap(clash, removed) {
			continue
		}
		free := without(clash, spared)
		if len(free) == 0 {
			return
		}
		if tightest == nil || len(free) < len(tightest) {
			tightest = free
		}
		if !overlap(free, counted) {
			counted, least = append(counted, free...), least+1
		}
	}
	switch kept := without(s.board.Queens, removed); {
	case least >= len(s.best):
	case tightest != nil:
		for _, queen := range slices.Backward(tightest) {
			s.improve(append(slices.Clip(removed), queen), spared)
			spared = append(slices.Clip(spared), queen)
		}
	case s.isPossible(kept):
		s.best = removed
	default:
		s.clashes = append(s.clashes, s.pare(kept))
		s.improve(removed, spared)
	}
}

// pare leaves of a clash only the queens that it needs.
func (s *obstacleSearch) pare(clash []board.Square) []board.Square {
	for _, queen := range clash {
		if rest := without(clash, []board.Square{queen}); !s.isPossible(rest) {
			clash = rest
		}
	}
	return clash
}

func (s *obstacleSearch) isPossible(queens []board.Square) bool {
	b := s.board
	b.Queens = queens
	var solution board.Solution
	if s.err == nil {
		solution, s.err = completion(s.ctx, b)
	}
	return solution != nil
}

func overlap(a, b []board.Square) bool {
	return slices.ContainsFunc(a, func(s board.Square) bool { return slices.Contains(b, s) })
}

func without(all, unwanted []board.Square) []board.Square {
	return slices.DeleteFunc(slices.Clone(all), func(s board.Square) bool { return slices.Contains(unwanted, s) })
}
