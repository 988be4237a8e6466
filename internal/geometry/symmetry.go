package geometry

import (
	"slices"

	"example.com/queens/board"
)

// IsSmallestImage reports whether no rotation or reflection of a solution comes before it
// in lexicographic order.
func IsSmallestImage(s board.Solution) bool {
	var storage [MaxNarrow]int // so that a narrow board allocates nothing
	transposed := slices.Grow(storage[:0], len(s))[:len(s)]
	for row, column := range s {
		transposed[column] = row
	}
	for _, flip := range [...]flip{{}, {rows: true}, {columns: true}, {rows: true, columns: true}} {
		if flip.precedes(s, s) || flip.precedes(transposed, s) {
			return false
		}
	}
	return true
}

// A flip reverses the order of the rows, of the columns, or of both.
type flip struct{ rows, columns bool }

// precedes reports whether a, once flipped, comes before b.
func (f flip) precedes(a, b board.Solution) bool {
	last := len(a) - 1
	for row, want := range b {
		if f.rows {
			row = last - row
		}
		column := a[row]
		if f.columns {
			column = last - column
		}
		if column != want {
			return column < want
		}
	}
	return false
}
