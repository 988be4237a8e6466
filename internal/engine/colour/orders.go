package colour

import (
	"iter"
	"math/bits"
	"slices"
)

const (
	mostSifted = 5
	mostOrders = 120 // mostSifted factorial
)

// An order is a permutation: for each row, which of the columns it takes. It is zero past the last row.
type order [8]uint8

// permutations is a set of the orders of some length.
type permutations struct{ low, high uint64 }

func (p permutations) or(q permutations) permutations {
	return permutations{p.low | q.low, p.high | q.high}
}
func (p permutations) and(q permutations) permutations {
	return permutations{p.low & q.low, p.high & q.high}
}

// orders are all the permutations of one length.
type orders struct {
	list [128]order
	all  permutations
	// with holds those in which a row takes a column; withAny, a row takes any of some
	// columns; and inRows, a column is taken by any of some rows.
	with            [mostSifted][mostSifted]permutations
	withAny, inRows [mostSifted][1 << mostSifted]permutations
}

var ordersOf = func() (byLength [mostSifted + 1]*orders) {
	lists := [][]uint8{{}}
	for length := range byLength {
		byLength[length] = newOrders(lists)
		var longer [][]uint8
		for _, shorter := range lists {
			for at := range length + 1 {
				longer = append(longer, slices.Insert(slices.Clone(shorter), at, uint8(length)))
			}
		}
		lists = longer
	}
	return byLength
}()

func newOrders(lists [][]uint8) *orders {
	o := new(orders)
	for i, list := range lists {
		copy(o.list[i][:], list)
		this := permutations{1 << i, 1 << uint(i-64)} // one of the shifts leaves nothing
		o.all = o.all.or(this)
		for row, column := range list {
			o.with[row][column] = o.with[row][column].or(this)
		}
	}
	for i := range o.withAny {
		for some := 1; some < len(o.withAny[i]); some++ {
			first, rest := bits.TrailingZeros(uint(some)), some&(some-1)
			o.withAny[i][some] = o.withAny[i][rest].or(o.with[i][first])
			o.inRows[i][some] = o.inRows[i][rest].or(o.with[first][i])
		}
	}
	return o
}

// swapping holds those in which two rows take two columns, either way round.
func (o *orders) swapping(upper, lower, left, right int) permutations {
	return o.with[upper][left].and(o.with[lower][right]).or(o.with[upper][right].and(o.with[lower][left]))
}

// in yields the orders of a set.
func (o *orders) in(p permutations) iter.Seq[*order] {
	return func(yield func(*order) bool) {
		for word, rest := range [2]uint64{p.low, p.high} {
			for ; rest != 0; rest &= rest - 1 {
				if !yield(&o.list[(word*64+bits.TrailingZeros64(rest))&127]) {
					return
				}
			}
		}
	}
}
