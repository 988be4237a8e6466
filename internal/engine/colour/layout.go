package colour

// A part as arrays of numbers, for a device that fills many tallies at once and then joins them.
// The searches, shapes and weights are those of the CPU. device/tally.cl reads the arrays.

import (
	"cmp"
	"iter"
	"math/big"
	"slices"
)

// A Layout is what all the batches of a part share.
type Layout struct {
	Sides   [colours]Side
	Cuts    []Cut
	Untied  int // how many of the sets s come first, and do not tie with p
	Weights int // a byte for each number of ties, from the lowest
	join    *join
}

// A Side is one colour. Its tally has a row of entries for each view, with an entry for each set.
type Side struct {
	Blocks
	Searches []Search // the dearest first
	Views    int
	Sets     []uint16
}

// A Search has a view for each slide. One that is wider than the table is there once for
// each set of the columns beyond it, which its placements then owe.
type Search struct{ Fixed, Slides, FirstView, Owed uint32 }

// A Cut is a column cut, with its view in each colour.
type Cut struct {
	Views        [colours]uint32
	Ties, Weight uint32
}

// A Step has its shape in each colour, by its place in the batch.
type Step struct {
	Shapes       [colours]uint32
	Ties, Weight uint32
}

// Rows are those of a shape, in the order in which to fill them. Each has its number in the
// low byte, then whether it is free, and its open columns in the high half.
type Rows [32]uint32

// A Batch is some steps, with each shape that they use.
type Batch struct {
	Steps  []Step
	Shapes [colours][]Rows
	Share  float64 // of the part's steps
}

// Layout plans for tables that cover so many free columns. It is nil if the part is empty.
func (p Part) Layout(columns int) *Layout {
	u := p.unit
	if u.steps() == 0 || len(u.columnCuts) == 0 {
		return nil
	}
	l := &Layout{Cuts: make([]Cut, len(u.columnCuts)), Untied: len(u.s[0]), join: p.join()}
	for ties, weight := range u.weights {
		l.Weights |= int(weight) << (8 * ties)
	}
	for i, c := range u.columnCuts {
		l.Cuts[i] = Cut{Ties: uint32(c.ties), Weight: uint32(c.weight)}
	}
	for colour, blocks := range p.Blocks() {
		side := &l.Sides[colour]
		side.Blocks = blocks
		for _, s := range slices.Concat(u.s[0], u.s[1]) {
			side.Sets = append(side.Sets, uint16(p.plan.freeColumns(colour, s)))
		}
		l.addSearches(colour, columns)
	}
	return l
}

func (l *Layout) addSearches(colour, columns int) {
	side, free := &l.Sides[colour], l.join.size/2
	targets := make([]target, len(l.Cuts))
	for i := range targets {
		targets[i][0].To = uint32(i)
	}
	searches := l.join.planSearches(l.join.unit.columnCuts, colour, targets, max(columns, free))
	// The widest cost most, and then those whose columns are most spread.
	slices.SortStableFunc(searches, func(a, b search) int {
		return cmp.Or(b.slides-a.slides, cmp.Compare(b.fixed.spread().variance(), a.fixed.spread().variance()))
	})
	for _, s := range searches {
		for owed := range uint32(1) << max(free-columns, 0) {
			side.Searches = append(side.Searches, Search{uint32(s.fixed), uint32(s.slides), uint32(side.Views), owed << columns})
		}
		for _, cut := range s.serves {
			l.Cuts[cut.target[0].To].Views[colour] = uint32(side.Views + cut.slide)
		}
		side.Views += s.slides + 1
	}
}

// Batches covers the steps, with at most so many shapes of each colour in a batch.
func (l *Layout) Batches(shapes int) iter.Seq[Batch] {
	return func(yield func(Batch) bool) {
		u, order := &l.join.unit, &tally{Plan: l.join.Plan}
		for at := 0; at < u.steps(); {
			var b Batch
			places := [colours]map[shape]uint32{{}, {}}
			for ; at < u.steps() && max(len(places[light]), len(places[dark])) < shapes; at++ {
				_, ties, turns := u.at(at)
				step := Step{Ties: uint32(ties), Weight: uint32(u.rowCuts[turns].weight)}
				for colour, s := range l.join.shapesAt(at) {
					if _, known := places[colour][s]; !known {
						places[colour][s] = uint32(len(b.Shapes[colour]))
						b.Shapes[colour] = append(b.Shapes[colour], order.rowsOf(s))
					}
					step.Shapes[colour] = places[colour][s]
				}
				b.Steps = append(b.Steps, step)
			}
			b.Share = float64(len(b.Steps)) / float64(u.steps())
			if !yield(b) {
				return
			}
		}
	}
}

func (t *tally) rowsOf(s shape) (rows Rows) {
	next := 0
	for isFree, block := range [...]lines{s.fixed, s.free} {
		for _, row := range slices.Backward(t.freeRows(block, s.fixed|s.free)) {
			rows[next] = uint32(t.openIn(row, isFree))<<16 | uint32(isFree<<8|row)
			next++
		}
	}
	return rows
}

// Halves are the sums of the low and of the high 32 bits of some products.
type Halves struct{ Low, High uint64 }

// Subtotal adds up what a device found for a batch, which has equally many sums for each step.
func (b Batch) Subtotal(sums []Halves) *big.Int {
	var total sum
	each := len(sums) / len(b.Steps)
	for i, halves := range sums {
		weight := uint64(b.Steps[i/each].Weight)
		total.add(0, halves.Low, weight)
		total.add(halves.High>>32, halves.High<<32, weight)
	}
	return total.big()
}
