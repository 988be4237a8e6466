package testenv

import (
	"math/rand/v2"
	"slices"

	"example.com/queens/internal/board"
)

// RandomBoard draws a board with some givens, blocks and excluded diagonals. The givens may attack each other.
func RandomBoard(random *rand.Rand, size int) board.Board {
	b := board.Board{Size: size}
	square := func() board.Square { return board.Square{Row: random.IntN(size), Column: random.IntN(size)} }
	for range random.IntN(size*size/5 + 1) {
		b.Blocked = append(b.Blocked, square())
	}
	for size > 0 && random.IntN(3) == 0 {
		b.Queens = append(b.Queens, square())
	}
	for size > 0 && random.IntN(3) == 0 {
		b.Excluded = append(b.Excluded, board.Diagonal{Index: random.IntN(2*size - 1), Rising: random.IntN(2) == 0})
	}
	return b
}

// Solutions lists the solutions of b in order, straight from the definition.
func Solutions(b board.Board) (found []board.Solution) {
	var queens board.Solution
	fits := func(s board.Square) bool {
		for row, column := range queens {
			if apart := s.Row - row; column == s.Column || column == s.Column-apart || column == s.Column+apart {
				return false
			}
		}
		return !slices.Contains(b.Blocked, s) &&
			!slices.ContainsFunc(b.Queens, func(given board.Square) bool { return given.Row == s.Row && given != s }) &&
			!slices.Contains(b.Excluded, board.Diagonal{Index: s.Row + s.Column, Rising: true}) &&
			!slices.Contains(b.Excluded, board.Diagonal{Index: s.Row - s.Column + b.Size - 1})
	}
	var fill func()
	fill = func() {
		if len(queens) == b.Size {
			found = append(found, slices.Clone(queens))
			return
		}
		for column := range b.Size {
			if fits(board.Square{Row: len(queens), Column: column}) {
				queens = append(queens, column)
				fill()
				queens = queens[:len(queens)-1]
			}
		}
	}
	fill()
	return found
}
