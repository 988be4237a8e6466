package colour

import (
	"math"
	"slices"
	"sync"

	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
)

// Scheme names the way in which a board is divided into units. Ledgers hold their
// subtotals, so every release must give the same one for every unit of every board.
const Scheme = "colour-1"

// A Plan is the count of one board, divided into units. It is a units.Job.
type Plan struct {
	Open []geometry.ColumnSet

	size      int
	hasClosed bool // some square is not open
	kernel    *kernel.Kernel
	partition
	// spare holds the subtotals that came with the company of another unit, until they are asked for.
	spare sync.Map
}

// A partition defines the units of a board.
type partition interface {
	Units() int
	Scale() int
	describe(number int) unit
	// company lists the units that are best counted at once with this one, itself included.
	// They differ only in their column cuts.
	company(number int) []int
}

// A unit is the sets that one subtotal sums over.
type unit struct {
	rowCuts, columnCuts []cut // p and q. Each row cut follows from the one before
	// r and s: first those that do not tie with p, and then those that do.
	r, s [2][]set
	// A solution's weight is that of its two cuts times one of these, by how many of q, r and s tie.
	weights [4]uint64
}

// NewPlan plans the count of a board, given as geometry.OpenSquares gives it, and so at most 32 wide.
// The units depend on the open squares alone, never on the kernel.
func NewPlan(open []geometry.ColumnSet, k *kernel.Kernel) *Plan {
	plan := &Plan{Open: open, size: len(open), hasClosed: !isEmpty(open), kernel: k}
	if plan.hasClosed {
		plan.partition = newConstrained(open)
	} else {
		plan.partition = newEmpty(len(open))
	}
	return plan
}

func isEmpty(open []geometry.ColumnSet) bool {
	return !slices.ContainsFunc(open, func(row geometry.ColumnSet) bool { return row != geometry.AllColumns(len(open)) })
}

// RoughSeconds guesses, without timing anything, how long the count takes on one core. On a large
// and loose board with closed squares it is far too low, but there nothing else comes close.
func (p *Plan) RoughSeconds() float64 {
	if c, ok := p.partition.(*constrained); ok {
		return c.roughSeconds
	}
	const atTwenty, growth = 2.5, 5.5
	return atTwenty * math.Pow(growth, float64(p.size-20))
}

// NewCounter allocates the working memory of one thread.
func (p *Plan) NewCounter() units.Counter { return p.newJoin() }

// A strip is a run of consecutive units that share the sets p.
type strip[P any] struct {
	first int
	p     P
}

// locate returns the strip that holds a unit, and the unit's place in it.
func locate[P any](strips []strip[P], unit int) (p P, place int) {
	i, found := slices.BinarySearchFunc(strips, unit, func(s strip[P], unit int) int { return s.first - unit })
	if !found {
		i--
	}
	return strips[i].p, unit - strips[i].first
}
