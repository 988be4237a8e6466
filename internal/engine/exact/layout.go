package exact

import (
	"math/bits"
	"slices"
)

const (
	// maxPackedSquares keeps the table of attacks within a core's own cache.
	maxPackedSquares = 1200
	// maxPackedLine leaves a bit of the word for the guard.
	maxPackedLine = 63
)

// A square is a live square of the board.
type square struct {
	row, column int32
	// lines are its row, column, rising and falling diagonal, all in one numbering, rows first.
	lines [4]uint16
}

// A layout gives each square two bits: one in the field of its row, and one in that of its
// column. A field lies within a word, and the bit just above it is its guard.
type layout struct {
	squares []square
	// The numbers in square.lines are below lines, and those of rows and columns below rowsAndColumns.
	lines, rowsAndColumns int

	words    int
	rowWords int      // the rows' fields come first, in so many words
	lows     []uint64 // the lowest bit of each field
	guards   []uint64
	squareAt []uint16 // for each bit
	// attacks has, for each square, the bits that a queen there clears: those of every
	// square on her four lines, and the guards of her row and column.
	attacks []uint64

	masks []uint64 // for each line, the bits of its squares and its guard

	next []int32 // scratch space: for each row and column, its length and then its next free bit
}

// zeroed returns a slice of n zeros, in the memory of s if it is large enough.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func setBit(words []uint64, bit int32) { words[bit>>6] |= 1 << (bit & 63) }

func (l *layout) attacksOf(square uint16) []uint64 {
	return l.attacks[int(square)*l.words:][:l.words]
}

func (l *layout) maskOf(line uint16) []uint64 { return l.masks[int(line)*l.words:][:l.words] }

// arrange lays out the squares, and builds the table of attacks.
func (l *layout) arrange(squares []square, lines int) {
	l.squares, l.lines = squares, lines
	l.next = zeroed(l.next, lines)
	lastRow, lastColumn := 0, 0
	for _, s := range squares {
		l.next[s.lines[0]]++
		l.next[s.lines[1]]++
		lastRow, lastColumn = max(lastRow, int(s.lines[0])), max(lastColumn, int(s.lines[1]))
	}
	l.rowsAndColumns = lastColumn + 1
	l.lows, l.guards = l.lows[:0], l.guards[:0]
	l.allotFields(l.next[:lastRow+1])
	l.rowWords = len(l.lows)
	l.allotFields(l.next[lastRow+1 : lastColumn+1])
	l.words = len(l.lows)

	l.squareAt, l.masks = zeroed(l.squareAt, 64*l.words), zeroed(l.masks, lines*l.words)
	for i, s := range squares {
		for _, own := range s.lines[:2] {
			bit := l.next[own]
			l.next[own]++
			l.squareAt[bit] = uint16(i)
			for _, line := range s.lines {
				setBit(l.maskOf(line), bit)
			}
			setBit(l.maskOf(own), bit+1) // the next square of the line, or at last the guard
		}
	}
	l.attacks = zeroed(l.attacks, len(squares)*l.words)
	for i, s := range squares {
		attacks := l.attacksOf(uint16(i))
		row, column, rising, falling := l.maskOf(s.lines[0]), l.maskOf(s.lines[1]), l.maskOf(s.lines[2]), l.maskOf(s.lines[3])
		for w := range attacks {
			attacks[w] = row[w] | column[w] | rising[w] | falling[w]
		}
	}
}

// allotFields appends words with a field for each length that is not 0, in the
// first word with room, and replaces each length by the number of the field's lowest bit.
func (l *layout) allotFields(lengths []int32) {
	first := len(l.lows)
	for line, length := range lengths {
		if length == 0 {
			continue
		}
		w := first
		for w < len(l.guards) && int32(bits.LeadingZeros64(l.guards[w])) <= length {
			w++
		}
		if w == len(l.guards) {
			l.lows, l.guards = append(l.lows, 0), append(l.guards, 0)
		}
		lengths[line] = int32(64*w + bits.Len64(l.guards[w]))
		setBit(l.lows, lengths[line])
		setBit(l.guards, lengths[line]+length)
	}
}
