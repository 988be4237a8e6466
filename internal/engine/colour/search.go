package colour

// The columns of a tally: which searches fill it, and where its entries lie.
//
// Here is where tallies are shared between the rotations of the columns. Several cuts may
// give a colour fixed columns that have only slid. Seen from those fixed columns, it is the
// free ones that slide. So one search over a few more free columns serves all such cuts,
// if no two of its queens are a whole board apart: a cut that has slid by d finds its
// count for the set s at the columns s<<d.
//
// Take n=6, with the columns of q as q, the other columns of that parity as dots, and the
// free columns as digits. Each line moves the first column to the end.
//
//	cut            from the first q on       slide   its free columns in the search
//	. 0 . 1 q 2    -3 -1 +1                  0       0 1 2
//	0 . 1 q 2 .    -3 -1 +1                  0       0 1 2
//	. 0 q 1 . 2    -1 +1 +3                  1       1 2 3
//
// So for even n the cuts pair up at one slide, and the second of a pair is only a copy. For
// odd n the cut moves two lines, and each has a slide of its own. The sets s do not turn with
// the cut: a unit has whole classes of them, which are the same after any turn or reversal.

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

// A target says where a cut's entries go, by whether s ties: a kernel.Pull without its origin.
type target [2]kernel.Pull

type servedCut struct {
	slide  int
	target target
}

// planSearches makes none that has more free columns than widest.
func (p *Plan) planSearches(cuts []cut, colour int, targets []target, widest int) []search {
	// A view is a cut as the colour sees it.
	type view struct {
		slid      lines // the fixed columns, slid to begin at 0
		firstFree int   // the first free column, from the same origin: the numbers above
		fixed     set
		target    target
	}
	views := make([]view, len(cuts))
	for i, c := range cuts {
		if p.size == 2*kernel.MaxColumns && c.main&1 == 0 {
			// When the first column is free, the fixed ones take bits 1 to n/2, and here that is
			// one too many. In the mirror image the first is fixed. That reverses s, which stays in its class.
			c = c.mirrored(p.size)
		}
		fixed := c.lightMain
		if colour == dark {
			fixed = c.main &^ c.lightMain
		}
		parity := int(^c.main & 1) // 1 if column 0 is free, so that the fixed ones are odd and must move up to be even
		views[i] = view{fixed.slid(), 1 - parity - fixed.first(), (fixed << parity).evens(), targets[i]}
	}
	if !p.hasClosed {
		slices.SortFunc(views, func(a, b view) int { return cmp.Or(cmp.Compare(a.slid, b.slid), a.firstFree-b.firstFree) })
	}

	var searches []search
	var first view
	for i, v := range views {
		slide := (v.firstFree - first.firstFree) / 2
		if i == 0 || p.hasClosed || v.slid != first.slid || slide > min(mostSlides, widest-p.size/2) {
			searches = append(searches, search{fixed: v.fixed})
			first, slide = v, 0
		}
		s := &searches[len(searches)-1]
		s.slides, s.serves = slide, append(s.serves, servedCut{slide, v.target})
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
func layOut(u unit) (segments []segment, targets []target) {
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
	targets = make([]target, len(u.columnCuts))
	length := 0
	for ties, sets := range u.s {
		for _, kind := range kinds {
			from, stride := length, len(cutsOf[kind])*turn
			for i, cut := range cutsOf[kind] {
				targets[cut][ties] = kernel.Pull{To: uint32(from + i*turn), Stride: uint32(stride)}
			}
			kind.ties += ties
			if length += (len(sets) + turn - 1) / turn * stride; length > from {
				segments = append(segments, segment{from, length, kind})
			}
		}
	}
	return segments, targets
}
