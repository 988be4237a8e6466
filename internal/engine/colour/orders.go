package colour

import "slices"

// An orderSet holds some of the orders of one length, a bit for each.
type orderSet = uint32

// orders are all the permutations of one length.
type orders struct {
	list [][]uint8 // for each row, which of the columns it takes
	all  orderSet
	// with holds those in which a row takes a column, and inRows those in which a column is taken by any of some rows.
	with   [suffixRows][suffixRows]orderSet
	inRows [suffixRows][1 << suffixRows]orderSet
}

var ordersOf = func() (byLength [suffixRows + 1]*orders) {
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
	o := &orders{list: lists, all: 1<<len(lists) - 1}
	for i, list := range lists {
		for row, column := range list {
			o.with[row][column] |= 1 << i
			for some := range o.inRows[column] {
				o.inRows[column][some] |= orderSet(some>>row&1) << i
			}
		}
	}
	return o
}

// swapping holds those in which two rows take two columns, either way round.
func (o *orders) swapping(upper, lower, left, right int) orderSet {
	return o.with[upper][left]&o.with[lower][right] | o.with[upper][right]&o.with[lower][left]
}
