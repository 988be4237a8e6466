package colour

// A unit keeps each colour's tallies, for all its column cuts, in one dense array,
// so that joining the colours is a few long dot products. This file lays that array
// out and plans the searches that fill it.
//
// A search has fixed columns (q, or ~q for dark) and a window of free ones. Cuts in
// which the fixed columns have only slid along are served by a single search with a
// wider window, in which no two queens may be a whole board apart. That shares the
// inner states of the searches as well as the placements that they have in common.

import (
	"cmp"
	"slices"

	"example.com/queens/internal/engine/kernel"
)

const (
	light = iota
	dark
	colours = 2
)

// mostSlides is how far a window is widened. Each step doubles the table, and beyond
// this the cache misses cost more than the sharing saves.
const mostSlides = 2

// A segment is a stretch of the dense array in which all entries weigh the same.
type segment struct {
	from, to int
	ties     int    // how many of its q and s tie with p
	weight   uint64 // of its column cuts
}

type layout struct {
	length   int
	segments []segment
	places   [][2]int          // where each column cut's entries begin, by whether s ties
	searches [colours][]search // the widest first
	batches  [colours][]batch
	// sets holds the columns that each entry leaves unused, by slide and by whether s ties.
	// The first column is shifted out of them, since the number of queens implies it.
	sets [colours][mostSlides + 1][2][]uint16
}

// A batch is the searches that share the frontier's table, from its top down to bottom.
type batch struct{ from, to, bottom int }

type search struct {
	fixed, free set // bit i is column 2i and column 2i+1, counted from any origin
	// index is the table entry from which the frontier clears the bits of the free columns.
	index uint16
	parts []part
}

// A part is the entries that a search gives to one cut and one group of s.
type part struct{ to, slide, group int }

// slides is how far a window may be widened on this board.
func (p *Plan) slides() int {
	if p.open != nil {
		return 0
	}
	return min(mostSlides, kernel.MaxColumns-p.size/2)
}

func (p *Plan) newLayout(c choices) layout {
	l := layout{places: make([][2]int, len(c.columns))}
	for group, sets := range c.s {
		for _, kind := range []cut{{weight: 1}, {weight: 2}, {weight: 1, ties: 1}, {weight: 2, ties: 1}} {
			from := l.length
			for i, column := range c.columns {
				if column.weight == kind.weight && column.ties == kind.ties {
					l.places[i][group] = l.length
					l.length += len(sets)
				}
			}
			if l.length > from {
				l.length += -l.length & (kernel.DotAlign - 1)
				l.segments = append(l.segments, segment{from, l.length, group + kind.ties, kind.weight})
			}
		}
	}
	for colour := range colours {
		l.searches[colour] = p.planSearches(c, colour, l.places)
		l.batches[colour] = intoBatches(l.searches[colour])
		for slide := range p.slides() + 1 {
			for group, sets := range c.s {
				for _, s := range sets {
					if colour == dark {
						s ^= fullSet(p.size / 2)
					}
					l.sets[colour][slide][group] = append(l.sets[colour][slide][group], ^uint16(s<<slide>>1))
				}
			}
		}
	}
	return l
}

// A window is one cut as one colour sees it.
type window struct {
	shape lines // the fixed columns, slid to begin at 0
	start int   // the first free column, from the same origin
	fixed set
	cut   int
}

func (p *Plan) windows(columns []cut, colour int) []window {
	windows := make([]window, len(columns))
	for i, c := range columns {
		if p.size == 2*kernel.MaxColumns && c.main&1 == 0 {
			// When the first column is free, the fixed ones take bits 1 to n/2, and here that is
			// one too many. In the mirror image, which has the same tallies, the first is fixed.
			c = c.mirrored(p.size)
		}
		fixed := c.light
		if colour == dark {
			fixed = c.main &^ c.light
		}
		parity := int(^c.main & 1)
		windows[i] = window{fixed.slid(), 1 - parity - fixed.first(), (fixed << parity).evens(), i}
	}
	if p.open == nil {
		slices.SortFunc(windows, func(a, b window) int { return cmp.Or(cmp.Compare(a.shape, b.shape), a.start-b.start) })
	}
	return windows
}

func (p *Plan) planSearches(c choices, colour int, places [][2]int) []search {
	var searches []search
	var first window
	for i, w := range p.windows(c.columns, colour) {
		slide := (w.start - first.start) / 2
		if i == 0 || p.open != nil || w.shape != first.shape || slide > p.slides() {
			searches = append(searches, search{fixed: w.fixed})
			first, slide = w, 0
		}
		s := &searches[len(searches)-1]
		s.free = fullSet(p.size/2 + slide)
		for group, sets := range c.s {
			if len(sets) > 0 {
				s.parts = append(s.parts, part{places[w.cut][group], slide, group})
			}
		}
	}
	slices.SortStableFunc(searches, func(a, b search) int { return cmp.Compare(b.free, a.free) })
	return searches
}

// batchEntries keeps a batch's table in the cache, unless one search needs more.
const batchEntries = 1 << 13

// intoBatches gives each search its part of the table. Taken widest first, each part
// is aligned to its own size. None reaches entry 0, so no index can become zero.
func intoBatches(searches []search) []batch {
	const top = len(kernel.Table{})
	var batches []batch
	for i := range searches {
		entries := int(searches[i].free>>1) + 1
		if i == 0 || top-batches[len(batches)-1].bottom+entries > batchEntries {
			batches = append(batches, batch{from: i, bottom: top})
		}
		b := &batches[len(batches)-1]
		searches[i].index = uint16(b.bottom - 1)
		b.to, b.bottom = i+1, b.bottom-entries
	}
	return batches
}
