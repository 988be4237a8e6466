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

import "slices"

// slicesOfR is how many units share one P and Q, each with its own classes R.
const slicesOfR = 4

type empty struct {
	size       int
	main, odds [][]*class // the classes of p and q, and of r and s, by size and then by rank
	strips     []strip[rankedClass]
	units      int
}

type rankedClass struct{ size, rank int }

func newEmpty(n int) *empty {
	e := &empty{size: n, main: classesBySize((n + 1) / 2)}
	smallest, largest := 1, (n+1)/2
	if n%2 == 1 {
		e.odds = classesBySize(n / 2)
	} else {
		smallest, largest = 0, n/4
		e.main[largest] = partnersTogether(e.main[largest])
		e.odds = e.main
	}
	for size := smallest; size <= largest; size++ {
		for rank, p := range e.main[size] {
			if n%2 == 1 || p.smallest() >= p.partner.smallest() {
				e.strips = append(e.strips, strip[rankedClass]{e.units, rankedClass{size, rank}})
				e.units += (rank + 1) * slicesOfR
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

func (e *empty) describe(unit int) choices {
	n := e.size
	at, place := locate(e.strips, unit)
	p, q := e.main[at.size][at.rank], e.main[at.size][place/slicesOfR]
	c := choices{rows: walk(n, p), columns: walk(n, q)}

	others := e.odds[at.size-n%2]
	if n%2 == 0 {
		others = others[:at.rank+1]
	}
	// ties is 1 if a class ties with P, and thereby its group as a class of s.
	ties := func(x *class) int {
		if x == p || n%2 == 0 && x == p.partner {
			return 1
		}
		return 0
	}
	weight := func(tied int) uint64 {
		switch {
		case n%2 == 1:
			return uint64(2 / tied)
		case 4*at.size == n && p.partner == p:
			return uint64(12 / tied)
		}
		return uint64(24 / tied)
	}
	for rank, other := range others {
		c.s[ties(other)] = append(c.s[ties(other)], other.members...)
		if rank%slicesOfR == place%slicesOfR {
			tied := 1 + ties(q) + ties(other)
			for _, r := range other.members {
				c.r = append(c.r, weightedSet{r, [groups]uint64{weight(tied), weight(tied + 1)}})
			}
		}
	}
	for _, group := range c.s {
		slices.Sort(group) // so that tables are read in order
	}
	return c
}
