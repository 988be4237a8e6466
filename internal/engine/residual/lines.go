package residual

import (
	"iter"
	"slices"
)

type bitset []uint64

func newBitset(size int) bitset { return make(bitset, (size+63)/64) }

func (s bitset) bit(i int) int  { return int(s[i>>6] >> (i & 63) & 1) }
func (s bitset) has(i int) bool { return s.bit(i) != 0 }
func (s bitset) add(i int)      { s[i>>6] |= 1 << (i & 63) }
func (s bitset) remove(i int)   { s[i>>6] &^= 1 << (i & 63) }

// absent yields the numbers below size that are not in s, in order.
func (s bitset) absent(size int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range size {
			if !s.has(i) && !yield(i) {
				return
			}
		}
	}
}

// Lines are the rows, columns and diagonals that are closed to new queens.
// They take six bits for each row of the board.
type Lines struct {
	size                           int
	rows, columns, rising, falling bitset
}

func newLines(size int) Lines {
	return Lines{size, newBitset(size), newBitset(size), newBitset(2 * size), newBitset(2 * size)}
}

// Clone returns a copy to work on.
func (l *Lines) Clone() Lines {
	return Lines{l.size, slices.Clone(l.rows), slices.Clone(l.columns), slices.Clone(l.rising), slices.Clone(l.falling)}
}

// Falling is the index of the falling diagonal through a square. That of the rising one is row+column.
func (l *Lines) Falling(row, column int) int { return row - column + l.size - 1 }

// Close closes the four lines through a square.
func (l *Lines) Close(row, column int) {
	l.rows.add(row)
	l.columns.add(column)
	l.rising.add(row + column)
	l.falling.add(l.Falling(row, column))
}

// Reopen undoes Close on a square whose lines were all open.
func (l *Lines) Reopen(row, column int) {
	l.rows.remove(row)
	l.columns.remove(column)
	l.rising.remove(row + column)
	l.falling.remove(l.Falling(row, column))
}

// RowOpen reports whether the row still needs a queen.
func (l *Lines) RowOpen(row int) bool { return !l.rows.has(row) }

// ColumnOpen reports whether the column still needs a queen.
func (l *Lines) ColumnOpen(column int) bool { return !l.columns.has(column) }

// ClosedDiagonals is how many of the two diagonals through a square are closed.
func (l *Lines) ClosedDiagonals(row, column int) int {
	return l.rising.bit(row+column) + l.falling.bit(l.Falling(row, column))
}

// OpenRows yields the rows that need a queen, in order.
func (l *Lines) OpenRows() iter.Seq[int] { return l.rows.absent(l.size) }

// OpenColumns yields the columns that need a queen, in order.
func (l *Lines) OpenColumns() iter.Seq[int] { return l.columns.absent(l.size) }
