package notation

import (
	"slices"

	"example.com/queens"
)

// sortedSquares are distinct squares in order of row or of column, eight bytes each.
type sortedSquares struct {
	keys     []uint64
	byColumn bool
}

func squareKey(major, minor int) uint64 { return uint64(major)<<32 | uint64(minor) }

func sortSquares(count int, square func(i int) queens.Square, byColumn bool) sortedSquares {
	keys := make([]uint64, count)
	for i := range keys {
		if s := square(i); byColumn {
			keys[i] = squareKey(s.Column, s.Row)
		} else {
			keys[i] = squareKey(s.Row, s.Column)
		}
	}
	slices.Sort(keys)
	return sortedSquares{slices.Compact(keys), byColumn}
}

func sortSlice(squares []queens.Square, byColumn bool) sortedSquares {
	return sortSquares(len(squares), func(i int) queens.Square { return squares[i] }, byColumn)
}

func (s sortedSquares) len() int { return len(s.keys) }

func (s sortedSquares) at(i int) queens.Square {
	major, minor := int(s.keys[i]>>32), int(uint32(s.keys[i]))
	if s.byColumn {
		return queens.Square{Row: minor, Column: major}
	}
	return queens.Square{Row: major, Column: minor}
}

func (s sortedSquares) hasByRow(square queens.Square) bool {
	_, found := slices.BinarySearch(s.keys, squareKey(square.Row, square.Column))
	return found
}

// takeRow removes and returns the squares of a row, once those above it have been taken.
func (s *sortedSquares) takeRow(row int) sortedSquares {
	count := 0
	for count < s.len() && s.at(count).Row == row {
		count++
	}
	taken := sortedSquares{keys: s.keys[:count]}
	s.keys = s.keys[count:]
	return taken
}

// mark puts a letter at each square's column in the text of a row.
func (s sortedSquares) mark(row []byte, letter byte) {
	for i := range s.len() {
		row[s.at(i).Column] = letter
	}
}
