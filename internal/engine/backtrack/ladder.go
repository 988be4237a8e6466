// Package backtrack searches row by row: the teaching ladder of counting methods,
// the listing of solutions in order, and step traces.
package backtrack

import (
	"context"
	"math/big"
	"slices"
	"sync/atomic"

	"example.com/queens/board"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
)

// A Rung is one way of counting by backtracking.
type Rung func(*search) uint64

// The rungs of the ladder, from the plainest to the fastest.
var (
	Scan    Rung = countByScan
	Columns Rung = countByColumns
	Bitmask Rung = countByBitmask
)

// A search gives a rung the open squares. When it is stopped every square closes,
// so the rung unwinds at once and needs no test of its own for that.
// A rung finds solutions one by one, so 64 bits last it for centuries.
type search struct {
	open    []geometry.ColumnSet
	stopped atomic.Bool
}

func (s *search) openIn(row int) geometry.ColumnSet {
	if s.stopped.Load() {
		return 0
	}
	return s.open[row]
}

func (s *search) allows(square board.Square) bool { return s.openIn(square.Row).Has(square.Column) }

// enoughUnits keeps many threads busy and the progress bar moving.
const enoughUnits = 1000

// ladderJob has one unit for each peaceful placement of the first few rows.
type ladderJob struct {
	rung     Rung
	open     []geometry.ColumnSet
	prefixes [][]geometry.ColumnSet
}

// NewJob plans to count the placements on the open squares by one rung of the ladder.
func NewJob(rung Rung, open []geometry.ColumnSet) units.Job {
	prefixes := [][]geometry.ColumnSet{nil}
	for row := 0; row < len(open)-8 && len(prefixes) < enoughUnits; row++ {
		var longer [][]geometry.ColumnSet
		for _, prefix := range prefixes {
			safe := open[row]
			for above, queen := range prefix {
				safe &^= queen | queen<<(row-above) | queen>>(row-above)
			}
			for ; safe != 0; safe = safe.Rest() {
				longer = append(longer, append(slices.Clip(prefix), safe.Lowest()))
			}
		}
		prefixes = longer
	}
	return &ladderJob{rung, open, prefixes}
}

func (j *ladderJob) Units() int                { return len(j.prefixes) }
func (j *ladderJob) Scale() int                { return 1 }
func (j *ladderJob) NewCounter() units.Counter { return j }

func (j *ladderJob) Count(ctx context.Context, unit int, _ func(float64)) (*big.Int, error) {
	s := &search{open: slices.Clone(j.open)}
	copy(s.open, j.prefixes[unit])
	defer context.AfterFunc(ctx, func() { s.stopped.Store(true) })()
	found := j.rung(s)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(found), nil
}
