package colour

import (
	"context"
	"math/big"
	"math/bits"
	"slices"
	"sync/atomic"

	"example.com/queens/internal/engine/kernel"
)

// A counter is one thread's working memory, and the unit that it has loaded.
// The unit is a sequence of steps: for each r, each row cut.
type counter struct {
	*Plan
	slicedMemory
	frontierMemory

	choices choices
	layout  layout
	kept    kept
	tallies [colours]tally
	// The subtotal so far. There are at most 12,870 sets r or s, 32 row cuts and 512 column
	// cuts, so a unit has fewer than 2^19 steps of fewer than 2^23 entries. A product is
	// below 2^64 and a weight below 2^7, so 128 bits cannot wrap.
	high, low uint64
}

func (p *Plan) newCounter() *counter {
	return &counter{Plan: p, slicedMemory: slicedMemory{slots: new(kernel.Slots)}, frontierMemory: p.newFrontierMemory()}
}

// Count implements units.Counter.
func (c *counter) Count(ctx context.Context, unit int, report func(done float64)) (*big.Int, error) {
	steps := c.load(c.describe(unit))
	err := c.stoppable(ctx, func() error {
		for step := range steps {
			if err := c.join(step); err != nil || c.frontier.Stop.Load() {
				return err
			}
			if report != nil {
				report(float64(step+1) / float64(steps))
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return c.subtotal(), nil
}

// stoppable runs work, and cuts its searches short if the context ends. Each run has a
// flag of its own, so that a late stop cannot spoil the next.
func (c *counter) stoppable(ctx context.Context, work func() error) error {
	stop := new(atomic.Bool)
	c.frontier.Stop, c.keptPlacements.stop, c.freshPlacements.stop = stop, stop, stop
	defer context.AfterFunc(ctx, func() { stop.Store(true) })()
	if err := work(); err != nil {
		return err
	}
	return ctx.Err()
}

// load prepares a unit, and returns its number of steps.
func (c *counter) load(unit choices) (steps int) {
	c.high, c.low = 0, 0
	c.choices = unit
	steps = (len(c.choices.r[0]) + len(c.choices.r[1])) * len(c.choices.rows)
	if steps == 0 {
		return 0
	}
	c.layout = c.newLayout(c.choices)
	c.kept = kept{starts: map[blockKey]*starts{}, programs: map[blockKey]*program{}, sheets: map[blockKey]*placedSheet{}}
	c.keptPlacements.empty()
	c.keptQuartets = c.keptQuartets[:0]
	for colour := range c.tallies {
		entries := slices.Grow(c.tallies[colour].entries[:0], c.layout.length)[:c.layout.length]
		clear(entries) // the padding must be zero
		c.tallies[colour] = tally{entries: entries}
	}
	return steps
}

// at gives a step's set r, whether that ties with p, and the number of its row cut.
func (c *choices) at(step int) (r set, ties, cut int) {
	i, cut := step/len(c.rows), step%len(c.rows)
	if untied := len(c.r[0]); i >= untied {
		return c.r[1][i-untied], 1, cut
	}
	return c.r[0][i], 0, cut
}

// rowsAt gives each colour's rows at a step.
func (c *counter) rowsAt(step int) [colours]rows {
	r, _, cut := c.choices.at(step)
	lightRows := c.choices.rows[0].withOther(r)
	for range cut {
		lightRows = advanced(c.size, lightRows)
	}
	at := c.choices.rows[cut]
	main, other := at.main, at.other(c.size)
	both := [colours]rows{light: {main & lightRows, other & lightRows}, dark: {other &^ lightRows, main &^ lightRows}}
	if c.open == nil {
		both[light], both[dark] = both[light].standard(), both[dark].standard()
	}
	return both
}

// join adds one step's solutions to the subtotal.
func (c *counter) join(step int) error {
	wanted := c.rowsAt(step)
	isReady := func(colour int) bool { return c.tallies[colour].valid && c.tallies[colour].rows == wanted[colour] }
	// If one colour has no placement the other is not needed. So begin with one that
	// costs nothing, or else with the more crowded.
	first := light
	if isReady(dark) || !isReady(light) && wanted[dark].fixed.size() > wanted[light].fixed.size() {
		first = dark
	}
	for _, colour := range [colours]int{first, 1 - first} {
		t := &c.tallies[colour]
		if !isReady(colour) {
			if err := c.fill(colour, wanted[colour]); err != nil {
				return err
			}
		}
		if t.isZero {
			return nil
		}
	}

	_, ties, cut := c.choices.at(step)
	for _, s := range c.layout.segments {
		high, low := c.kernel.Dot(c.tallies[light].entries[s.from:s.to], c.tallies[dark].entries[s.from:s.to])
		c.add(high, low, c.choices.rows[cut].weight*s.weight*c.choices.weights[ties+s.ties])
	}
	return nil
}

func (c *counter) subtotal() *big.Int {
	high := new(big.Int).SetUint64(c.high)
	return high.Or(high.Lsh(high, 64), new(big.Int).SetUint64(c.low))
}

func (c *counter) add(high, low, weight uint64) {
	over, product := bits.Mul64(low, weight)
	var carry uint64
	c.low, carry = bits.Add64(c.low, product, 0)
	c.high += high*weight + over + carry
}
