package colour

// The join: a unit's subtotal is the sum, over its steps, of the dot product of two tallies.

import (
	"context"
	"math/big"
	"math/bits"
	"slices"
	"sync/atomic"
)

// A join is one thread's working memory, and the unit that it has loaded.
type join struct {
	*Plan
	unit      unit
	segments  []segment
	tallies   [colours]*tally
	stopped   atomic.Bool
	subtotals []sum // so far, of each unit in the company
}

func (p *Plan) newJoin() *join {
	j := &join{Plan: p}
	for colour := range j.tallies {
		j.tallies[colour] = p.newTally(colour, &j.stopped)
	}
	return j
}

// Count implements units.Counter.
func (j *join) Count(ctx context.Context, number int, report func(done float64)) (*big.Int, error) {
	if subtotal, counted := j.spare.LoadAndDelete(number); counted && ctx.Err() == nil {
		return subtotal.(*big.Int), nil
	}
	company := j.company(number)
	if err := j.count(ctx, j.together(company), report); err != nil {
		return nil, err
	}
	for i, other := range company {
		if other != number {
			j.spare.Store(other, j.subtotals[i].big())
		}
	}
	return j.subtotals[slices.Index(company, number)].big(), nil
}

// count leaves a unit's subtotals in the join.
func (j *join) count(ctx context.Context, u unit, report func(done float64)) error {
	steps := j.load(u)
	defer j.stopWith(ctx)()
	for step := 0; step < steps && !j.stopped.Load(); step++ {
		if err := j.step(step); err != nil {
			return err
		}
		if report != nil {
			report(float64(step+1) / float64(steps))
		}
	}
	return ctx.Err()
}

// together describes a company of units as one, with a subtotal for each.
func (p *Plan) together(company []int) unit {
	u := p.describe(company[0])
	for i, number := range company[1:] {
		for _, c := range p.describe(number).columnCuts {
			c.subtotal = i + 1
			u.columnCuts = append(u.columnCuts, c)
		}
	}
	return u
}

// stopWith cuts the tallies short if the context ends. Once the function that it returns
// has been called, no late stop can spoil the next unit.
func (j *join) stopWith(ctx context.Context) (release func()) {
	set := make(chan struct{})
	cancel := context.AfterFunc(ctx, func() {
		j.stopped.Store(true)
		close(set)
	})
	return func() {
		if !cancel() {
			<-set
			j.stopped.Store(false)
		}
	}
}

// load prepares a unit, and returns its number of steps.
func (j *join) load(u unit) (steps int) {
	j.unit, j.subtotals = u, zeroed(j.subtotals, len(u.columnCuts)+1)
	if steps = u.steps(); steps > 0 {
		var targets []target
		j.segments, targets = layOut(u)
		for _, t := range j.tallies {
			t.load(u, targets, j.segments[len(j.segments)-1].to)
		}
	}
	return steps
}

// steps is how many there are: for each r, each row cut.
func (u *unit) steps() int { return (len(u.r[0]) + len(u.r[1])) * len(u.rowCuts) }

// at gives a step's set r, whether that ties with p, and how many times its rows have turned.
func (u *unit) at(step int) (r set, ties, turns int) {
	i, turns := step/len(u.rowCuts), step%len(u.rowCuts)
	if untied := len(u.r[0]); i >= untied {
		return u.r[1][i-untied], 1, turns
	}
	return u.r[0][i], 0, turns
}

// shapesAt gives each colour's rows at a step.
func (j *join) shapesAt(step int) [colours]shape {
	r, _, turns := j.unit.at(step)
	lightRows := j.unit.rowCuts[0].withOther(r)
	for range turns {
		lightRows = advanced(j.size, lightRows)
	}
	at := j.unit.rowCuts[turns]
	main, other := at.main, at.other(j.size)
	both := [colours]shape{light: {main & lightRows, other & lightRows}, dark: {other &^ lightRows, main &^ lightRows}}
	if !j.hasClosed {
		both[light], both[dark] = both[light].standard(), both[dark].standard()
	}
	return both
}

// step adds one step's solutions to the subtotal.
//
// Here is where tallies are shared between the rotations of the rows: a colour whose rows
// have only slid since the step before has the same shape, and so keeps its tally.
func (j *join) step(step int) error {
	shapes := j.shapesAt(step)
	// If one colour has no placement the other is not needed. So begin with one that
	// costs nothing, or else with the more crowded.
	first := light
	if j.tallies[dark].holds(shapes[dark]) ||
		!j.tallies[light].holds(shapes[light]) && shapes[dark].fixed.size() > shapes[light].fixed.size() {
		first = dark
	}
	for _, colour := range [colours]int{first, 1 - first} {
		t := j.tallies[colour]
		if !t.holds(shapes[colour]) {
			if err := t.fill(shapes[colour]); err != nil {
				return err
			}
		}
		if t.isZero {
			return nil
		}
	}

	_, ties, turns := j.unit.at(step)
	for _, s := range j.segments {
		high, low := j.kernel.Dot(j.tallies[light].entries[s.from:s.to], j.tallies[dark].entries[s.from:s.to])
		j.subtotals[s.subtotal].add(high, low, j.unit.rowCuts[turns].weight*s.weight*j.unit.weights[ties+s.ties])
	}
	return nil
}

// A sum has 128 bits. There are at most 12,870 sets r or s, 32 row cuts and 512 column cuts,
// so a unit has fewer than 2^19 steps of fewer than 2^23 entries. A product is below 2^64
// and a weight below 2^7, so it cannot wrap.
type sum struct{ high, low uint64 }

func (s *sum) add(high, low, weight uint64) {
	over, product := bits.Mul64(low, weight)
	var carry uint64
	s.low, carry = bits.Add64(s.low, product, 0)
	s.high += high*weight + over + carry
}

func (s *sum) big() *big.Int {
	high := new(big.Int).SetUint64(s.high)
	return high.Or(high.Lsh(high, 64), new(big.Int).SetUint64(s.low))
}
