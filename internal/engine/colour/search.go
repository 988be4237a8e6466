package colour

// The columns of a tally: which searches fill it, and where its entries lie.
//
// Here is where tallies are shared between the rotations of the columns. Several cuts may
// give a colour fixed columns that have only slid. Seen from those fixed columns, it is the
// free ones that slide. So one search over a few more free columns serves all such cuts,
// if no two of its queens are a whole board apart: a cut that has slid by d finds its
// count for the set s at the columns s<<d.

import (
	"cmp"
	"slices"

	"example.com/queens/internal/engine/kernel"
)

// mostSlides is how far the free columns are widened. Each step doubles the frontier's
// table, and beyond this its cache misses cost more than the sharing saves.
const mostSlides = 2

// A search counts the placements on one set of fixed columns, for every set of free ones.
// Bit i of the fixed columns is column 2i, and of the free ones column 2i+1, from any origin.
type search struct {
	fixed  set
	slides int // its free columns are n/2 and so many more
	serves []servedCut
}

// A place says where a cut's entries go, by whether s ties: a kernel.Pull without its origin.
type place [2]kernel.Pull

type servedCut struct {
	slide int
	place place
}

func (p *Plan) planSearches(cuts []cut, colour int, places []place) []search {
	// A view is a cut as the colour sees it.
	type view struct {
		slid      lines // the fixed columns, slid to begin at 0
		firstFree int   // from the same origin
		fixed     set
		place     place
	}
	views := make([]view, len(cuts))
	for i, c := range cuts {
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
		views[i] = view{fixed.slid(), 1 - parity - fixed.first(), (fixed << parity).evens(), places[i]}
	}
	if !p.hasClosed {
		slices.SortFunc(views, func(a, b view) int { return cmp.Or(cmp.Compare(a.slid, b.slid), a.firstFree-b.firstFree) })
	}

	var searches []search
	var first view
	for i, v := range views {
		slide := (v.firstFree - first.firstFree) / 2
		if i == 0 || p.hasClosed || v.slid != first.slid || slide > min(mostSlides, kernel.MaxColumns-p.size/2) {
			searches = append(searches, search{fixed: v.fixed})
			first, slide = v, 0
		}
		s := &searches[len(searches)-1]
		s.slides, s.serves = slide, append(s.serves, servedCut{slide, v.place})
	}
	slices.SortStableFunc(searches, func(a, b search) int { return b.slides - a.slides })
	return searches
}

// A segment is a stretch of a tally in which all entries weigh the same, so that joining
// the colours is a few long dot products.
type segment struct {
	from, to int
	segmentKind
}

type segmentKind struct {
	ties     int    // how many of its q and s tie with p
	weight   uint64 // of its column cuts
	subtotal int
}

// layOut gives the segments of a unit's tallies, and where each column cut's entries go.
// Within a segment the cuts take turns, so many entries at a time.
func layOut(u unit) (segments []segment, places []place) {
	const turn = kernel.GatherWidth
	var kinds []segmentKind
	cutsOf := map[segmentKind][]int{}
	for i, c := range u.columnCuts {
		kind := segmentKind{c.ties, c.weight, c.subtotal}
		if cutsOf[kind] == nil {
			kinds = append(kinds, kind)
		}
		cutsOf[kind] = append(cutsOf[kind], i)
	}
	places = make([]place, len(u.columnCuts))
	length := 0
	for ties, sets := range u.s {
		for _, kind := range kinds {
			from, stride := length, len(cutsOf[kind])*turn
			for i, cut := range cutsOf[kind] {
				places[cut][ties] = kernel.Pull{To: uint32(from + i*turn), Stride: uint32(stride)}
			}
			kind.ties += ties
			if length += (len(sets) + turn - 1) / turn * stride; length > from {
				segments = append(segments, segment{from, length, kind})
			}
		}
	}
	return segments, places
}
