package colour

import (
	"slices"

	"example.com/queens/internal/board"
	"example.com/queens/internal/kernel"
	"example.com/queens/internal/units"
)

// Scheme names the way that a board is cut into units. Two builds with the same
// scheme give the same subtotal for every unit of every board. Ledgers depend on it.
const Scheme = "colour-1"

// A Plan is the count of one board, cut into units. It is a units.Job.
type Plan struct {
	size   int
	open   []board.ColumnSet // nil if every square is open
	kernel *kernel.Kernel
	shared sheets
	cutting
}

// A cutting defines the units of a board.
type cutting interface {
	Units() int
	Scale() int
	describe(unit int) choices
}

// choices are the sets that one unit sums over.
type choices struct {
	rows, columns []cut // p and q. Each row cut follows from the one before
	// r and s: first those that do not tie with p, and then those that do.
	r, s [2][]set
	// A solution's weight is that of its two cuts times one of these, by how many of q, r and s tie.
	weights [4]uint64
}

// NewPlan plans the count of a board, given as board.OpenSquares gives it.
// The units depend on the open squares alone, never on the kernel.
func NewPlan(open []board.ColumnSet, k *kernel.Kernel) *Plan {
	n := len(open)
	if slices.ContainsFunc(open, func(row board.ColumnSet) bool { return row != board.AllColumns(n) }) {
		return &Plan{size: n, open: open, kernel: k, cutting: newConstrained(open)}
	}
	return &Plan{size: n, kernel: k, cutting: newEmpty(n)}
}

// RoughSeconds guesses, without timing anything, how long a board with closed squares
// takes on one core. On a large and loose board it is far too low, but there nothing
// else comes close. For the empty board it is 0.
func (p *Plan) RoughSeconds() float64 {
	if c, ok := p.cutting.(*constrained); ok {
		return c.roughSeconds
	}
	return 0
}

// NewCounter allocates the working memory of one thread.
func (p *Plan) NewCounter() units.Counter { return p.newCounter() }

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
