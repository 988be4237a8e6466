package colour

// The placements of one block on given columns.
//
// Idea. Call a placement of a block's last few rows a tail. The tails on some columns are
// those of one row fewer, on all but one of the columns, that leave the other's square safe.
// A unit's searches choose their columns from the same few, so each list of tails is made once.
//
// Cost. About three tests, with no branch, for each placement of a block of seven queens.

import (
	"math/bits"
	"slices"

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

// mostTailRows keeps all the tails of a block within a few megabytes.
const mostTailRows = 5

// A block is some rows of one parity, crossed with the columns of one parity.
type block struct {
	open     []set
	corner   []diagonals // of each row's column 0
	tailRows int

	tails   []diagonals
	tailsAt []stretch // by set of columns. Zero if they are not made yet
	made    []set
}

type stretch struct{ from, to uint32 }

// set takes the rows of a fixed block. They count from the top of the board only if it has closed squares.
func (b *block) set(p *Plan, rows lines) {
	b.open, b.corner, b.tailRows = b.open[:0], b.corner[:0], min(max(rows.size()-1, 0), mostTailRows)
	for rest := rows; rest != 0; rest &= rest - 1 {
		row := (rest.first() - rows.first()) / 2
		b.open = append(b.open, p.openIn(rest.first(), 0))
		b.corner = append(b.corner, 1<<row|1<<(32+fallingOrigin-row))
	}
	b.tailsAt = resized(b.tailsAt, 1<<min(p.size/2+1, kernel.MaxColumns))
	for _, columns := range b.made {
		b.tailsAt[columns] = stretch{}
	}
	b.tails, b.tailsAt[0], b.made = append(b.tails[:0], 0), stretch{0, 1}, b.made[:0]
}

// openIn gives the open squares of a row among the columns of one parity.
func (p *Plan) openIn(row, parity int) set {
	if !p.hasClosed {
		return ^set(0)
	}
	return lines(p.Open[row] >> parity).evens()
}

// tailsOn finds the peaceful placements of as many last rows as there are columns.
func (b *block) tailsOn(columns set) stretch {
	if b.tailsAt[columns].to == 0 {
		b.makeTails(columns)
	}
	return b.tailsAt[columns]
}

func (b *block) makeTails(columns set) {
	var shorter [mostTailRows]stretch
	var squares [mostTailRows]diagonals
	row, count, room := len(b.open)-columns.size(), 0, 0
	for rest := columns & b.open[row]; rest != 0; rest, count = rest&(rest-1), count+1 {
		shorter[count], squares[count] = b.tailsOn(columns^rest&-rest), b.corner[row]<<bits.TrailingZeros16(uint16(rest))
		room += int(shorter[count].to - shorter[count].from)
	}
	first := len(b.tails)
	all, length := slices.Grow(b.tails, room)[:first+room], first
	for i, square := range squares[:count] {
		for _, tail := range all[shorter[i].from:shorter[i].to] {
			all[length] = tail | square
			length += kernel.OneIf(tail&square == 0)
		}
	}
	b.tails, b.tailsAt[columns], b.made = all[:length], stretch{uint32(first), uint32(length)}, append(b.made, columns)
}
