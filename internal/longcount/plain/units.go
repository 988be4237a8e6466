// Package plain computes the units of the scheme colour-1 from their definition in
// docs/method.md, to recheck the engine. It imports neither the colour join nor a kernel, so
// it has none of their plans, cuts, shared tallies or weights, and none of their bugs.
//
// This file says which sets of lines belong to a unit, in the page's own letters. count.go
// counts the solutions on those sets.
package plain

import (
	"math/bits"
	"slices"

	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
)

// Scheme is the one whose units this package knows.
const Scheme = "colour-1"

// A set has bit i for line 2i, or for line 2i+1.
type set = uint16

// A choice is a set, and 1 if its class ties with P.
type choice struct {
	set
	ties int
}

// A unit is the solutions whose sets are any p, q, r and s of these.
type unit struct {
	p, q, r, s []choice
	weight     func(t int) uint64 // of a solution in which t sets tie
}

// A Job is a board cut into units. It is a units.Job.
type Job struct {
	open  []geometry.ColumnSet
	scale int
	units []func() unit
}

// New cuts the board that has these open squares.
func New(open []geometry.ColumnSet) *Job {
	j, n := &Job{open: open, scale: 1}, len(open)
	switch {
	case slices.ContainsFunc(open, func(row geometry.ColumnSet) bool { return row.Len() < n }):
		j.cutOther()
	case n%2 == 1:
		j.cutOdd(n)
	default:
		j.cutEven(n)
	}
	return j
}

// Units is how many there are.
func (j *Job) Units() int { return len(j.units) }

// Scale is what the sum of the subtotals is divided by.
func (j *Job) Scale() int { return j.scale }

// NewCounter allocates the working memory of one thread.
func (j *Job) NewCounter() units.Counter { return newCounter(j) }

// setsOf lists the sets of a lines out of width, in increasing order.
func setsOf(width, a int) (sets []set) {
	for x := range 1 << width {
		if bits.OnesCount(uint(x)) == a {
			sets = append(sets, set(x))
		}
	}
	return sets
}

// classOf lists the rotations of a set and their reversals, in increasing order.
func classOf(x set, width int) []set {
	class := []set{x}
	for turn := range width {
		var rotated, reversed set
		for i := range width {
			rotated |= x >> i & 1 << ((i + turn) % width)
			reversed |= x >> i & 1 << (width - 1 - (i+turn)%width)
		}
		class = append(class, rotated, reversed)
	}
	slices.Sort(class)
	return slices.Compact(class)
}

// ranked lists the classes of one size by their smallest members.
func ranked(width, a int) (classes [][]set) {
	for _, x := range setsOf(width, a) {
		if class := classOf(x, width); class[0] == x {
			classes = append(classes, class)
		}
	}
	return classes
}

func (j *Job) cutOdd(n int) {
	for a := 1; a <= (n+1)/2; a++ {
		classes, others := ranked((n+1)/2, a), ranked(n/2, a-1)
		for P := range classes {
			// Here P always ties with itself, and t is 2 if Q = P.
			j.cutClass(classes[:P+1], others, [][]set{classes[P]}, false, func(t int) uint64 { return uint64(3 - t) })
		}
	}
}

func (j *Job) cutEven(n int) {
	j.scale = 3
	for a := 0; a <= n/4; a++ {
		classes := ranked(n/2, a)
		lone := len(classes) // how many come before the pairs
		if n == 4*a {
			classes, lone = byPartners(classes, n/2)
		}
		for P := range classes {
			tied, whole := classes[P:P+1], 24
			switch {
			case P < lone && n == 4*a:
				whole = 12
			case P >= lone && (P-lone)%2 == 0:
				continue // the first of a pair
			case P >= lone:
				tied = classes[P-1 : P+1]
			}
			j.cutClass(classes[:P+1], classes[:P+1], tied, true, func(t int) uint64 { return uint64(whole / t) })
		}
	}
}

// byPartners ranks the classes that are their own partners first, and says how many they are.
func byPartners(classes [][]set, width int) (reranked [][]set, lone int) {
	var pairs [][]set
	for _, class := range classes {
		if partner := classOf(class[0]^set(1<<width-1), width); partner[0] == class[0] {
			reranked = append(reranked, class)
		} else if class[0] < partner[0] {
			pairs = append(pairs, class, partner)
		}
	}
	return append(reranked, pairs...), len(reranked)
}

// cutClass adds the units of one P, which is the last of upToP. R and S are among the others.
func (j *Job) cutClass(upToP, others, tied [][]set, othersMayTie bool, weight func(int) uint64) {
	g, k := 16, min(len(others), 64)
	if len(j.open) <= 16 {
		g = 1
	}
	members := func(classes [][]set, first, step int, mayTie bool) (choices []choice) {
		for rank := first; rank < len(classes); rank += step {
			ties := 0
			if mayTie && slices.ContainsFunc(tied, func(class []set) bool { return class[0] == classes[rank][0] }) {
				ties = 1
			}
			for _, x := range classes[rank] {
				choices = append(choices, choice{x, ties})
			}
		}
		return choices
	}
	for run := range slices.Chunk(upToP, g) {
		for remainder := range k {
			j.units = append(j.units, func() unit {
				return unit{
					p: members(upToP, len(upToP)-1, 1, true), q: members(run, 0, 1, true),
					r: members(others, remainder, k, othersMayTie), s: members(others, 0, 1, othersMayTie), weight: weight,
				}
			})
		}
	}
}

func (j *Job) cutOther() {
	n, one := len(j.open), func(int) uint64 { return 1 }
	inRow := func(row, column int) bool { return j.open[row].Has(column) }
	inColumn := func(column, row int) bool { return j.open[row].Has(column) }
	for a := n % 2; a <= (n+1)/2; a++ {
		q, r, s := possible(n, 0, a, inColumn), possible(n, 1, a-n%2, inRow), possible(n, 1, a-n%2, inColumn)
		if len(q) == 0 || len(r) == 0 || len(s) == 0 {
			continue
		}
		k := min(max(len(q)/32, 1), 32)
		shares := make([][]choice, k)
		for number, x := range q {
			shares[number%k] = append(shares[number%k], x)
		}
		for _, p := range possible(n, 0, a, inRow) {
			for _, share := range shares {
				j.units = append(j.units, func() unit { return unit{[]choice{p}, share, r, s, one} })
			}
		}
	}
	if len(j.units) == 0 {
		j.units = append(j.units, func() unit { return unit{} })
	}
}

// possible lists the sets of a lines of one parity whose lines each have an open light
// square, while the other lines of that parity each have an open dark one.
func possible(n, parity, a int, isOpen func(line, across int) bool) (sets []choice) {
	width := (n + 1 - parity) / 2
	var light, dark set
	for i := range width {
		for line, across := 2*i+parity, 0; across < n; across++ {
			if isOpen(line, across) && (line+across)%2 == 0 {
				light |= 1 << i
			} else if isOpen(line, across) {
				dark |= 1 << i
			}
		}
	}
	for _, x := range setsOf(width, a) {
		if rest := x ^ set(1<<width-1); x&light == x && rest&dark == rest {
			sets = append(sets, choice{set: x})
		}
	}
	return sets
}
