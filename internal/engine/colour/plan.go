package colour

import (
	"maps"
	"slices"
	"sync"

	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
)

// A scheme is a way to divide a board into units. Two builds with the same scheme give the
// same subtotal for every unit of every board. Ledgers depend on that, so none is ever
// changed or removed.
var schemes = map[string]func(open []geometry.ColumnSet) partition{
	"colour-1": func(open []geometry.ColumnSet) partition {
		if isEmpty(open) {
			return newEmpty(len(open))
		}
		return newConstrained(open)
	},
}

// Scheme is the one by which new counts are divided.
const Scheme = "colour-1"

// Schemes names all that this release can count.
func Schemes() []string { return slices.Sorted(maps.Keys(schemes)) }

// A Plan is the count of one board, divided into units. It is a units.Job.
type Plan struct {
	Scheme string
	Open   []geometry.ColumnSet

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
	plan, _ := NewPlanBy(Scheme, open, k)
	return plan
}

// NewPlanBy is NewPlan by the named scheme, if there is one of that name.
func NewPlanBy(scheme string, open []geometry.ColumnSet, k *kernel.Kernel) (*Plan, bool) {
	divide, known := schemes[scheme]
	if !known {
		return nil, false
	}
	return &Plan{Scheme: scheme, Open: open, size: len(open), hasClosed: !isEmpty(open), kernel: k, partition: divide(open)}, true
}

// By divides the same count by another scheme, if there is one of that name.
func (p *Plan) By(scheme string) (*Plan, bool) { return NewPlanBy(scheme, p.Open, p.kernel) }

func isEmpty(open []geometry.ColumnSet) bool {
	return !slices.ContainsFunc(open, func(row geometry.ColumnSet) bool { return row != geometry.AllColumns(len(open)) })
}

// RoughSeconds guesses, without timing anything, how long a board with closed squares
// takes on one core. On a large and loose board it is far too low, but there nothing
// else comes close. For the empty board it is 0.
func (p *Plan) RoughSeconds() float64 {
	if c, ok := p.partition.(*constrained); ok {
		return c.roughSeconds
	}
	return 0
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
