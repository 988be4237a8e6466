package check

import (
	"math/bits"

	"example.com/queens/board"
)

// smallWords is stack room for the lines of a board of up to 85 rows, so that
// checking millions of small boards allocates nothing.
const smallWords = 8

type bitSet []uint64

// newBitSet makes a set for numbers below limit, in the zeroed room if that is enough.
func newBitSet(limit int, room []uint64) bitSet {
	if words := limit/64 + 1; words > len(room) {
		return make(bitSet, words)
	}
	return room
}

func (s bitSet) has(i int) bool { return s[uint(i)/64]>>(uint(i)%64)&1 != 0 }

// add reports whether i is new to the set.
func (s bitSet) add(i int) bool {
	word, bit := &s[uint(i)/64], uint64(1)<<(uint(i)%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

func (s bitSet) firstAbsent() int {
	for i, word := range s {
		if ^word != 0 {
			return 64*i + bits.TrailingZeros64(^word)
		}
	}
	return 64 * len(s)
}

// lines is a set of a board's rows, columns, rising and falling diagonals, in that order.
type lines struct {
	size int
	set  bitSet
}

func newLines(size int, room []uint64) lines { return lines{size, newBitSet(6*size, room)} }

// add takes the four lines through a square of the board, and reports whether all were free.
func (l lines) add(s board.Square) bool {
	n := l.size
	return l.set.add(s.Row) && l.set.add(n+s.Column) &&
		l.set.add(2*n+s.Row+s.Column) && l.set.add(5*n-1+s.Row-s.Column)
}

// exclusions are the excluded diagonals of a board.
type exclusions struct {
	size            int
	rising, falling bitSet
}

func excludedLines(b board.Board) exclusions {
	e := exclusions{b.Size, newBitSet(2*b.Size, nil), newBitSet(2*b.Size, nil)}
	for _, d := range b.Excluded {
		switch {
		case d.Index < 0 || d.Index >= 2*b.Size: // it crosses no square
		case d.Rising:
			e.rising.add(d.Index)
		default:
			e.falling.add(d.Index)
		}
	}
	return e
}

// faultAt returns the fault of a queen on an excluded diagonal, or nil.
func (e exclusions) faultAt(queen board.Square) *board.Fault {
	var line board.Line
	switch {
	case e.rising.has(indexOf(board.AlongRising, queen, e.size)):
		line = board.AlongRising
	case e.falling.has(indexOf(board.AlongFalling, queen, e.size)):
		line = board.AlongFalling
	default:
		return nil
	}
	return &board.Fault{Kind: board.OnExcluded, Size: e.size, Squares: []board.Square{queen}, Line: line}
}

var allLines = [...]board.Line{board.AlongRow, board.AlongColumn, board.AlongRising, board.AlongFalling}

// indexOf numbers the parallel lines of a board from 0, as board.Diagonal does.
func indexOf(line board.Line, s board.Square, size int) int {
	switch line {
	case board.AlongRow:
		return s.Row
	case board.AlongColumn:
		return s.Column
	case board.AlongRising:
		return s.Row + s.Column
	default:
		return s.Row - s.Column + size - 1
	}
}

func onBoard(s board.Square, size int) bool {
	return s.Row >= 0 && s.Row < size && s.Column >= 0 && s.Column < size
}
