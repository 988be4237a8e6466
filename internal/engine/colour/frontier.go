package colour

// The tally by frontier: each placement of the fixed block starts a search of the free one.

import (
	"errors"
	"slices"

	"example.com/queens/internal/engine/kernel"
)

var errEntryOverflow = errors.New("a tally has more than 2^32 placements on one set of columns, which this counter cannot hold")

type frontierMemory struct {
	frontier   *kernel.Frontier
	sameColumn kernel.Pattern
	order      [kernel.MaxRows]int
	described  [kernel.MaxRows]kernel.Row

	keptPlacements, freshPlacements placer
}

func (p *Plan) newFrontierMemory() frontierMemory {
	f := p.kernel.NewFrontier()
	return frontierMemory{
		frontier: f, sameColumn: sameColumnPattern(p.size),
		keptPlacements: placer{limit: mostKeptStarts, stop: f.Stop}, freshPlacements: placer{limit: startsChunk, stop: f.Stop},
	}
}

func (c *counter) fillByFrontier(colour int) error {
	t := &c.tallies[colour]
	order := c.orderRows(t.rows)
	c.describeRows(t.rows, order)
	starts := c.startsOf(colour, t.rows.fixed)
	var fields [kernel.MaxRows + 1]uint16
	t.isZero = true
	for _, b := range c.layout.batches[colour] {
		clear(c.frontier.Table[b.bottom:])
		for i, s := range c.layout.searches[colour][b.from:b.to] {
			fields[0] = s.index
			for field, row := range order {
				fields[field+1] = uint16(s.free & c.openIn(row, 1))
			}
			c.feed(starts, fields[:], b.from+i, s.fixed)
		}
		if err := c.collect(colour, b, c.frontier.Finish()); err != nil {
			return err
		}
	}
	return nil
}

// collect moves a finished batch from the frontier's table to the tally.
func (c *counter) collect(colour int, b batch, found uint64) error {
	if hasWrapped(c.frontier.Table[b.bottom:], found) {
		return errEntryOverflow
	}
	t := &c.tallies[colour]
	t.isZero = t.isZero && found == 0
	for _, s := range c.layout.searches[colour][b.from:b.to] {
		for _, part := range s.parts {
			c.frontier.Gather(t.entries[part.to:], s.index, c.layout.sets[colour][part.slide][part.group])
		}
	}
	return nil
}

// hasWrapped reports whether an entry has lost count. None can exceed the number of
// placements found, which has 64 bits and so cannot wrap in centuries. If that is
// large, the entries must add up to it, since a wrap only ever loses.
// Entries reach about 30,000 at n=29; this is a proof, not a limit that is near.
func hasWrapped(entries []uint32, found uint64) bool {
	if found < 1<<32 {
		return false
	}
	for _, entry := range entries {
		found -= uint64(entry)
	}
	return found != 0
}

// orderRows lists the free rows by field, which is the reverse of the order of filling.
// The search is smallest when the rows with least choice come first: those with fewest
// open squares, and among equals those near the middle, which are attacked most.
func (c *counter) orderRows(r rows) []int {
	all, sum := r.fixed|r.free, 0
	for rest := all; rest != 0; rest &= rest - 1 {
		sum += rest.first()
	}
	order := c.order[:0]
	for rest := r.free; rest != 0; rest &= rest - 1 {
		row := rest.first()
		offCentre := row*all.size() - sum // below 2^10
		order = append(order, c.openIn(row, 1).size()<<15|max(offCentre, -offCentre)<<5|row)
	}
	slices.Sort(order)
	slices.Reverse(order)
	for i := range order {
		order[i] &= 1<<5 - 1
	}
	return order
}

func (c *counter) describeRows(r rows, order []int) {
	described := c.described[:len(order)]
	for i, row := range order {
		d := &described[i]
		d.Clears[0] = kernel.Clearing(-1)
		for j, later := range order[:i] {
			apart := (row - later) / 2
			d.Clears[j+1] = c.sameColumn | kernel.Clearing(apart) | kernel.Clearing(-apart)
		}
		d.Rising, d.Falling = crossing(row - r.fixed.first())
		d.Falling += fallingOrigin
	}
	c.frontier.Begin(described)
}

// sameColumnPattern clears a queen's column, and in a widened window those a whole board away.
func sameColumnPattern(size int) kernel.Pattern {
	pattern := kernel.Clearing(0)
	for distance := size / 2; distance < kernel.MaxColumns; distance++ {
		pattern |= kernel.Clearing(distance) | kernel.Clearing(-distance)
	}
	return pattern
}
