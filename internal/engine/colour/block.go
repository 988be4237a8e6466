package colour

// The placements of one block on given columns.
//
// Idea. Five queens on five rows and five columns are one of 120 permutations, which
// fit in two words. Two rows and two columns equally far apart rule out a fixed set of
// them, and so does a closed square, so a few dozen ORs sift all 120 with no branch.
// Any rows before the last five are searched one by one.

import (
	"math/bits"

	"example.com/queens/internal/engine/kernel"
)

// diagonals holds rising ones in its low half and falling ones in its high half.
// Counting rows and columns in steps of two from the block's top left, row i and
// column k lie on rising diagonal k+i and falling diagonal k-i+fallingOrigin.
type diagonals uint64

const fallingOrigin = kernel.MaxRows - 1

func (d diagonals) rising() uint32  { return uint32(d) }
func (d diagonals) falling() uint32 { return uint32(d >> 32) }

// crossing gives the diagonals of the fixed block on which column 0 of a free row lies.
// Column k lies on those k further on. The free columns are one to the right of the fixed.
func (s shape) crossing(row int) (rising, falling int) {
	below := row - s.fixed.first()
	return (1 + below) >> 1, (1-below)>>1 + fallingOrigin
}

// A block is some rows of one parity, crossed with the columns of one parity.
type block struct {
	rows   []int
	open   []set
	corner []diagonals // of each row's column 0
	// The last rows, from this one on, are sifted.
	firstSifted int
	orders      *orders
	// clashes holds, for two of the sifted columns and the distance between them, the
	// permutations in which their queens share a diagonal.
	clashes [mostSifted][mostSifted][kernel.MaxColumns]permutations
}

// set takes the rows of a fixed block. They count from the top of the board only if it has closed squares.
func (b *block) set(p *Plan, rows lines) {
	sifted := min(rows.size(), mostSifted)
	b.rows, b.open, b.corner = b.rows[:0], b.open[:0], b.corner[:0]
	b.firstSifted, b.orders = rows.size()-sifted, ordersOf[sifted]
	for right := range sifted {
		for left := range right {
			clear(b.clashes[left][right][:])
		}
	}
	for rest := rows; rest != 0; rest &= rest - 1 {
		row := (rest.first() - rows.first()) / 2
		b.rows = append(b.rows, row)
		b.open = append(b.open, p.openIn(rest.first(), 0))
		b.corner = append(b.corner, 1<<row|1<<(32+fallingOrigin-row))
	}
	for j, lower := range b.rows[b.firstSifted:] {
		for i, upper := range b.rows[b.firstSifted:][:j] {
			for right := range sifted {
				for left := range right {
					clash := &b.clashes[left][right][lower-upper]
					*clash = clash.or(b.orders.swapping(i, j, left, right))
				}
			}
		}
	}
}

// openIn gives the open squares of a row among the columns of one parity.
func (p *Plan) openIn(row, parity int) set {
	if !p.hasClosed {
		return ^set(0)
	}
	return lines(p.Open[row] >> parity).evens()
}

// A sifting is the peaceful permutations of the last rows.
type sifting struct {
	peaceful permutations
	columns  [mostSifted]int
	// squares holds the diagonals of each row's squares. It is zero past the last row.
	squares [mostSifted][8]diagonals
}

// sift places the last rows on these columns, clear of the diagonals that are taken.
func (b *block) sift(s *sifting, columns set, taken diagonals) {
	var out permutations
	count := 0
	for ; columns != 0; columns &= columns - 1 {
		column := bits.TrailingZeros16(uint16(columns))
		for left, other := range s.columns[:count] {
			out = out.or(b.clashes[left][count][uint(column-other)%kernel.MaxColumns])
		}
		s.columns[count] = column
		count++
	}
	for i, corner := range b.corner[b.firstSifted:] {
		closed, open := 0, b.open[b.firstSifted+i]
		for at, column := range s.columns[:count] {
			square := corner << (column & 63)
			s.squares[i][at] = square
			closed |= kernel.OneIf(square&taken|diagonals(^open>>(column&15)&1) != 0) << at
		}
		out = out.or(b.orders.withAny[i][closed&(1<<mostSifted-1)])
	}
	s.peaceful = permutations{b.orders.all.low &^ out.low, b.orders.all.high &^ out.high}
}
