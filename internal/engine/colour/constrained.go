package colour

import "example.com/queens/internal/geometry"

// The units of a board with closed squares, which has no symmetry and shares no
// tallies. A unit is one p with a share of the sets q. Sets are left out if they give
// a line to a colour on which it has no open square.

const (
	// A unit has enough sets q to keep the kernel's passes long,
	leastShare = 32
	// and no p has more units than this.
	mostShares = 32
)

type constrained struct {
	size    int
	q, r, s [][]set // by size
	strips  []strip[set]
	units   int

	roughSeconds float64
}

func newConstrained(open []geometry.ColumnSet) *constrained {
	n := len(open)
	// The lines with an open square, for each colour.
	var rows, columns [colours]lines
	for row, squares := range open {
		for colour := range colours {
			ofColour := lines(squares) & (evenLines << ((row + colour) % 2))
			columns[colour] |= ofColour
			if ofColour != 0 {
				rows[colour] |= 1 << row
			}
		}
	}
	possible := func(usable [colours]lines, parity int) [][]set {
		width := (n + 1 - parity) / 2
		canBeLight, canBeDark := (usable[light] >> parity).evens(), (usable[dark] >> parity).evens()
		return setsBySize(width, func(x set) bool { return x&^canBeLight == 0 && x|canBeDark == fullSet(width) })
	}
	c := &constrained{size: n, q: possible(columns, 0), r: possible(rows, 1), s: possible(columns, 1)}
	for size, sets := range possible(rows, 0) {
		other := size - n%2
		if other < 0 || len(c.q[size]) == 0 || len(c.r[other]) == 0 || len(c.s[other]) == 0 {
			continue
		}
		// Seconds, to the nearest factor of two, on a loose board of size 16 with AVX2.
		const perStep, perSearch, perColumnSet = 2e-6, 2e-7, 2e-9
		searches, columnSets := float64(len(c.q[size])), float64(len(c.s[other]))
		c.roughSeconds += float64(len(sets)) * float64(len(c.r[other])) * (perStep + searches*(perSearch+columnSets*perColumnSet))
		for _, p := range sets {
			c.strips = append(c.strips, strip[set]{c.units, p})
			c.units += c.shares(size)
		}
	}
	return c
}

func (c *constrained) shares(size int) int { return min(max(len(c.q[size])/leastShare, 1), mostShares) }

// Units is at least 1, so that even a board with no possible sets has a subtotal to record.
func (c *constrained) Units() int { return max(c.units, 1) }

func (c *constrained) Scale() int { return 1 }

func (c *constrained) company(number int) []int { return []int{number} }

func (c *constrained) describe(number int) unit {
	if c.units == 0 {
		return unit{}
	}
	p, share := locate(c.strips, number)
	size, other := p.size(), p.size()-c.size%2
	chosen := unit{rowCuts: []cut{newCut(c.size, p)}, r: [2][]set{c.r[other]}, s: [2][]set{c.s[other]}, weights: [4]uint64{1}}
	for i := share; i < len(c.q[size]); i += c.shares(size) {
		column := newCut(c.size, c.q[size][i])
		column.ring = len(chosen.columnCuts)
		chosen.columnCuts = append(chosen.columnCuts, column)
	}
	return chosen
}
