package colour

// The units of the empty board. Write N(P, Q, R, S) for the number of solutions whose
// sets p, q, r and s lie in those classes. Turning or reflecting the board permutes
// the four classes, so only the orders in which P ranks highest are counted.
//
// Odd n. Only the transposition moves a class, swapping P with Q and R with S.
// Count Q ≤ P, twice if Q < P.
//
// Even n. A half turn also swaps P with R and Q with S, and a reflection swaps the
// colours, taking all four to their complements. So count only |p| ≤ n/4 and
// Q, R, S ≤ P, with weight 8/t, where t of the four tie with P. When |p| = n/4 a class
// ties with its partner too, and P is the later of the two; if it is its own partner,
// the reflection brings nothing new and the weight is 4/t. With t = 3 that is no whole
// number, so subtotals are scaled by 3.

import (
	"slices"
	"sync"
	"sync/atomic"

	"example.com/queens/internal/engine/kernel"
)

// A unit is one P, a run of classes Q, and a slice of the classes R.
const (
	// The classes Q of a unit are searched together, which keeps the kernel's passes long.
	runLength = 16

	// Up to this size a run is one class, so that even a small count has many units.
	mostWithoutRuns = 16
	mostSlices      = 64
)

type empty struct {
	size        int
	main, other [][]*class // the classes of p and q, and of r and s, by size and then by rank
	strips      []strip[rankedClass]
	units       int

	// Neighbouring units have the same sets s, which are many.
	latest atomic.Pointer[sortedSets]
	walks  sync.Map // by class
}

type sortedSets struct {
	p rankedClass
	s [2][]set
}

type rankedClass struct{ size, rank int }

func newEmpty(n int) *empty {
	e := &empty{size: n, main: classesBySize((n + 1) / 2)}
	smallest, largest := 1, (n+1)/2
	if n%2 == 1 {
		e.other = classesBySize(n / 2)
	} else {
		smallest, largest = 0, n/4
		e.main[largest] = partnersTogether(e.main[largest])
		e.other = e.main
	}
	for size := smallest; size <= largest; size++ {
		for rank, p := range e.main[size] {
			if n%2 == 1 || p.smallest() >= p.partner.smallest() {
				at := rankedClass{size, rank}
				e.strips = append(e.strips, strip[rankedClass]{e.units, at})
				e.units += (rank/e.runLength() + 1) * min(len(e.others(at)), mostSlices)
			}
		}
	}
	return e
}

// partnersTogether ranks first the classes that are their own partners, since little
// is counted with a low P and such a P saves only half as much. Pairs of partners follow.
func partnersTogether(classes []*class) []*class {
	var lone, paired []*class
	for _, c := range classes {
		if c.partner == c {
			lone = append(lone, c)
		} else if c.smallest() < c.partner.smallest() {
			paired = append(paired, c, c.partner)
		}
	}
	return slices.Concat(lone, paired)
}

func (e *empty) Units() int { return e.units }

func (e *empty) Scale() int { return 3 - 2*(e.size%2) }

func (e *empty) runLength() int {
	if e.size <= mostWithoutRuns {
		return 1
	}
	return runLength
}

// others lists the classes R and S that go with a P.
func (e *empty) others(p rankedClass) []*class {
	if e.size%2 == 1 {
		return e.other[p.size-1]
	}
	return e.other[p.size][:p.rank+1]
}

// company makes up for the runs that a small board lacks: one class Q leaves the kernel's lanes almost empty.
func (e *empty) company(number int) (numbers []int) {
	if e.runLength() > 1 {
		return []int{number}
	}
	at, place := locate(e.strips, number)
	sliceCount := min(len(e.others(at)), mostSlices)
	for q := range at.rank + 1 {
		numbers = append(numbers, number-place+q*sliceCount+place%sliceCount)
	}
	return numbers
}

func (e *empty) describe(number int) unit {
	n := e.size
	at, place := locate(e.strips, number)
	p, others := e.main[at.size][at.rank], e.others(at)
	sliceCount := min(len(others), mostSlices)
	firstQ := place / sliceCount * e.runLength()
	ties := func(x *class) int { return kernel.OneIf(x == p || n%2 == 0 && x == p.partner) }

	c := unit{rowCuts: e.walk(p), weights: e.weights(p), s: e.setsS(at, ties)}
	c.columnCuts = make([]cut, 0, e.runLength()*n)
	for ring, q := range e.main[at.size][firstQ:min(firstQ+e.runLength(), at.rank+1)] {
		for _, column := range e.walk(q) {
			column.ring, column.ties = ring, ties(q)
			c.columnCuts = append(c.columnCuts, column)
		}
	}
	for rank := place % sliceCount; rank < len(others); rank += sliceCount {
		r := others[rank]
		c.r[ties(r)] = append(c.r[ties(r)], r.byRotation(n/2)...)
	}
	return c
}

func (e *empty) walk(of *class) []cut {
	cuts, known := e.walks.Load(of)
	if !known {
		cuts = walk(e.size, of)
		e.walks.Store(of, cuts)
	}
	return cuts.([]cut)
}

func (e *empty) setsS(p rankedClass, ties func(*class) int) [2][]set {
	if latest := e.latest.Load(); latest != nil && latest.p == p {
		return latest.s
	}
	var s [2][]set
	for _, other := range e.others(p) {
		s[ties(other)] = append(s[ties(other)], other.members...)
	}
	for _, sets := range s {
		slices.Sort(sets) // so that tables are read in order
	}
	e.latest.Store(&sortedSets{p, s})
	return s
}

func (e *empty) weights(p *class) [4]uint64 {
	switch {
	case e.size%2 == 1:
		return [4]uint64{2, 1}
	case 4*p.smallest().size() == e.size && p.partner == p:
		return [4]uint64{12, 6, 4, 3}
	}
	return [4]uint64{24, 12, 8, 6}
}
