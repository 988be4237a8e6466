package geometry

import (
	"math/bits"

	"example.com/queens/board"
)

// MaxNarrow is the widest board whose rows fit in a ColumnSet.
const MaxNarrow = 32

// A ColumnSet has bit c set for each column c in it.
type ColumnSet uint32

// AllColumns is the set of the first n columns.
func AllColumns(n int) ColumnSet { return ColumnSet(uint64(1)<<n - 1) }

// Has reports whether the column is in the set.
func (s ColumnSet) Has(column int) bool { return s>>column&1 != 0 }

// Len is the number of columns in the set.
func (s ColumnSet) Len() int { return bits.OnesCount32(uint32(s)) }

// First is the leftmost column of a set that is not empty.
func (s ColumnSet) First() int { return bits.TrailingZeros32(uint32(s)) }

// Lowest is the set of only the leftmost column.
func (s ColumnSet) Lowest() ColumnSet { return s & -s }

// Rest is the set without its leftmost column.
func (s ColumnSet) Rest() ColumnSet { return s & (s - 1) }

// OpenSquares gives, for each row of a valid board of at most MaxNarrow columns,
// where its queen may stand. The solutions of b are exactly the placements of
// peaceful queens on these squares, so an engine needs to know nothing else.
func OpenSquares(b board.Board) []ColumnSet {
	n := b.Size
	open := make([]ColumnSet, n)
	for row := range open {
		open[row] = AllColumns(n)
	}
	remove := func(row, column int) {
		if column >= 0 && column < n {
			open[row] &^= 1 << column
		}
	}
	for _, s := range b.Blocked {
		remove(s.Row, s.Column)
	}
	for row := range open {
		for _, d := range b.Excluded {
			if d.Rising {
				remove(row, d.Index-row)
			} else {
				remove(row, row+n-1-d.Index)
			}
		}
		for _, q := range b.Queens {
			if q.Row == row {
				open[row] &= 1 << q.Column
				continue
			}
			remove(row, q.Column)
			remove(row, q.Column+row-q.Row)
			remove(row, q.Column-row+q.Row)
		}
	}
	return open
}

// WithLightRows narrows a board to the solutions whose queens on light squares stand in
// exactly the given rows. It blocks the dark squares of those, and the light squares of all others.
func WithLightRows(b board.Board, light ColumnSet) board.Board {
	for row := range b.Size {
		for column := range b.Size {
			if isLight := (row+column)%2 == 0; isLight != light.Has(row) {
				b.Blocked = append(b.Blocked, board.Square{Row: row, Column: column})
			}
		}
	}
	return b
}
