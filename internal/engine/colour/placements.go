package colour

// The placements of a tally's fixed block, from which every way to tally starts.

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"example.com/queens/internal/engine/kernel"
)

// placements are those of one block, search by search.
type placements struct {
	kernel.Placements
	bounds []uint32 // those of search i lie from bounds[i] to bounds[i+1]
}

func (p *placements) count() int { return int(p.bounds[len(p.bounds)-1]) }

func (p *placements) of(search int) kernel.Placements {
	from, to := p.bounds[search], p.bounds[search+1]
	return kernel.Placements{Rising: p.Rising[from:to], Falling: p.Falling[from:to]}
}

const (
	// A unit meets each fixed block many times, so its placements are kept until there are this many.
	mostCached = 1 << 19
	// A block with more than this is not held at all. It has so many queens that its searches dwarf the placing.
	mostHeld = 1 << 21
)

type placementCache struct {
	byRows map[lines]*placements
	made   placer // holds them all, end to end
}

func (c *placementCache) forget() {
	clear(c.byRows)
	c.made.empty()
}

// placementsOf returns those of a fixed block, or nil if they are too many to hold. They
// last until the next call.
func (t *tally) placementsOf(rows lines) *placements {
	c := &t.cache
	if !t.hasClosed {
		rows = rows.slid()
	}
	if p, known := c.byRows[rows]; known {
		return p
	}
	// With closed squares a unit has one p, so light has one fixed block and dark a new one at each step.
	if len(c.made.Rising) > mostCached || t.hasClosed {
		c.forget()
	}
	first := len(c.made.Rising)
	c.made.block.set(t.Plan, rows)
	c.made.limit, c.made.drain = first+mostHeld, nil
	p := &placements{bounds: make([]uint32, 1, len(t.searches)+kernel.RoundEntries)}
	for _, s := range t.searches {
		if !c.made.place(s.fixed) {
			c.made.Rising, c.made.Falling = c.made.Rising[:first], c.made.Falling[:first]
			c.byRows[rows] = nil
			return nil
		}
		p.bounds = append(p.bounds, uint32(len(c.made.Rising)-first))
	}
	p.Rising, p.Falling = c.made.Rising[first:], c.made.Falling[first:]
	c.byRows[rows] = p
	return p
}

// A placer lists the placements of blocks.
type placer struct {
	kernel.Placements
	// When it holds limit of them it calls drain, which must empty it. With no drain it gives up.
	limit   int
	drain   func()
	stopped *atomic.Bool
	block   block
}

func (p *placer) empty() { p.Rising, p.Falling = p.Rising[:0], p.Falling[:0] }

// place adds every peaceful placement of its block on these columns, and reports whether it finished.
func (p *placer) place(columns set) bool { return p.extend(0, columns, 0) }

func (p *placer) extend(row int, columns set, taken diagonals) bool {
	b := &p.block
	if len(b.open)-row == b.tailRows {
		at := b.tailsOn(columns)
		p.addPeaceful(b.tails[at.from:at.to], taken)
		if len(p.Rising) >= p.limit && p.drain != nil {
			p.drain()
		}
		return len(p.Rising) < p.limit
	}
	down := bits.TrailingZeros32(b.corner[row].rising())
	attacked := set(taken.rising()>>down | taken.falling()>>(fallingOrigin-down))
	for safe := columns & b.open[row] &^ attacked; safe != 0; safe &= safe - 1 {
		column := bits.TrailingZeros16(uint16(safe))
		if p.stopped.Load() || !p.extend(row+1, columns&^(1<<column), taken|b.corner[row]<<column) {
			return false
		}
	}
	return true
}

func (p *placer) addPeaceful(tails []diagonals, taken diagonals) {
	length, room := len(p.Rising), len(tails)+kernel.Slack
	rising, falling := slices.Grow(p.Rising, room)[:length+room], slices.Grow(p.Falling, room)[:length+room]
	for _, tail := range tails {
		whole := tail | taken
		rising[length], falling[length] = whole.rising(), whole.falling()
		length += kernel.OneIf(tail&taken == 0)
	}
	p.Rising, p.Falling = rising[:length], falling[:length]
}
