package colour

// Parts of units, by which a device is checked against the CPU, and timed.

import (
	"context"
	"math/big"
	"sort"
)

// A Part is a unit, or some of its steps and column cuts.
type Part struct {
	plan *Plan
	unit unit
}

// Unit is the whole of one.
func (p *Plan) Unit(number int) Part { return Part{p, p.describe(number)} }

// Strips lists the first unit of each run in which the blocks have the same sizes, and then the number of units.
func (p *Plan) Strips() (firsts []int) {
	for number := 0; number < p.Units(); {
		firsts = append(firsts, number)
		queens := p.Unit(number).Blocks()
		number += sort.Search(p.Units()-number, func(i int) bool { return p.Unit(number+i).Blocks() != queens })
	}
	return append(firsts, p.Units())
}

// Blocks says how many queens a colour's two blocks have.
type Blocks struct{ Fixed, Free int }

// Blocks gives those of each colour, which are the same at every step. A part with no step has none.
func (p Part) Blocks() (blocks [colours]Blocks) {
	if p.unit.steps() > 0 {
		for colour, s := range p.join().shapesAt(0) {
			blocks[colour] = Blocks{s.fixed.size(), s.free.size()}
		}
	}
	return blocks
}

// join can name the part's shapes, but not fill their tallies.
func (p Part) join() *join { return &join{Plan: p.plan, unit: p.unit} }

// Thinned keeps about so many pairs of a step and a column cut, and says what share of all those are.
// The seed picks the sets r.
func (p Part) Thinned(pairs int, seed uint64) (_ Part, share float64) {
	u := &p.unit
	all := u.steps() * len(u.columnCuts)
	if all <= pairs {
		return p, 1
	}
	u.columnCuts = u.columnCuts[:min(len(u.columnCuts), pairs)]
	u.rowCuts = u.rowCuts[:min(len(u.rowCuts), pairs/len(u.columnCuts))]
	sets, kept := len(u.r[0])+len(u.r[1]), [2][]set{}
	for i := range min(sets, pairs/len(u.columnCuts)/len(u.rowCuts)) {
		r, ties, _ := u.at((int(seed%uint64(sets)) + i) % sets * len(u.rowCuts))
		kept[ties] = append(kept[ties], r)
	}
	u.r = kept
	return p, float64(u.steps()*len(u.columnCuts)) / float64(all)
}

// Count gives the part's subtotal, by the plan's kernel.
func (p Part) Count(ctx context.Context) (*big.Int, error) {
	j := p.plan.newJoin()
	if err := j.count(ctx, p.unit, nil); err != nil {
		return nil, err
	}
	return j.subtotals[0].big(), nil
}
