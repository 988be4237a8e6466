package backtrack

import (
	"context"
	"math/big"
	"sync/atomic"

	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
)

// A Turn is a rotation of the board that some solutions survive.
type Turn int

// The two kinds of turn. No solution with more than one queen survives a reflection.
const (
	HalfTurn Turn = iota
	QuarterTurn
)

// turnJob counts the solutions of the empty board that survive a turn. Each queen
// is placed together with its images, so the search is at most half as deep as the
// board. A unit fixes the columns of the queens in the first two rows.
type turnJob struct {
	size int
	turn Turn
}

// NewTurnJob plans to count the solutions of the empty board that a turn leaves unchanged.
func NewTurnJob(size int, turn Turn) units.Job { return turnJob{size, turn} }

func (j turnJob) Units() int                { return max(j.size*j.size, 1) }
func (j turnJob) Scale() int                { return 1 }
func (j turnJob) NewCounter() units.Counter { return j }

func (j turnJob) Count(ctx context.Context, unit int, _ func(float64)) (*big.Int, error) {
	n := j.size
	if n <= 1 {
		return big.NewInt(1), nil
	}
	s := &turnSearch{turnJob: j}
	defer context.AfterFunc(ctx, func() { s.stopped.Store(true) })()
	start, ok := s.place(lines{}, 0, unit/n)
	if ok {
		start, ok = s.place(start, 1, unit%n)
	}
	var found uint64
	if ok {
		found = s.count(start)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(found), nil
}

type turnSearch struct {
	turnJob
	stopped atomic.Bool
}

// lines are the rows, columns and diagonals that hold a queen.
type lines struct {
	rows, columns   geometry.ColumnSet
	rising, falling uint64
	second          int // the column of the queen in row 1, if there is one
}

func (s *turnSearch) safeIn(taken lines, row int) geometry.ColumnSet {
	diagonals := geometry.ColumnSet(taken.rising>>row | taken.falling>>(s.size-1-row))
	return geometry.AllColumns(s.size) &^ (taken.columns | diagonals)
}

// place adds a queen and its images, and reports whether all were safe.
func (s *turnSearch) place(taken lines, row, column int) (lines, bool) {
	if row == 1 && taken.rows.Has(1) { // an image of the first queen got there first
		return taken, taken.second == column
	}
	last := s.size - 1
	for r, c := row, column; ; {
		if taken.rows.Has(r) || !s.safeIn(taken, r).Has(c) {
			return taken, false
		}
		taken.rows |= 1 << r
		taken.columns |= 1 << c
		taken.rising |= 1 << (r + c)
		taken.falling |= 1 << (last - r + c)
		if r == 1 {
			taken.second = c
		}
		if s.turn == HalfTurn {
			r, c = last-r, last-c
		} else {
			r, c = c, last-r
		}
		if r == row && c == column {
			return taken, true
		}
	}
}

func (s *turnSearch) count(taken lines) (found uint64) {
	empty := geometry.AllColumns(s.size) &^ taken.rows
	if empty == 0 {
		return 1
	}
	if s.stopped.Load() {
		return 0
	}
	row := empty.First()
	for safe := s.safeIn(taken, row); safe != 0; safe = safe.Rest() {
		if next, ok := s.place(taken, row, safe.First()); ok {
			found += s.count(next)
		}
	}
	return found
}
