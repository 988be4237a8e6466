package testenv

import (
	"math/rand/v2"
	"slices"

	"example.com/queens/board"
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

// Solutions lists the solutions of b in order, straight from the rules.
func Solutions(b board.Board) (all []board.Solution) {
	n := b.Size
	barred := map[board.Square]bool{}
	for _, s := range b.Blocked {
		barred[s] = true
	}
	allowed := make([][]int, n)
	for row := range n {
		for column := range n {
			if !barred[board.Square{Row: row, Column: column}] &&
				!slices.Contains(b.Excluded, board.Diagonal{Index: row + column, Rising: true}) &&
				!slices.Contains(b.Excluded, board.Diagonal{Index: row - column + n - 1}) &&
				!slices.ContainsFunc(b.Queens, func(q board.Square) bool { return q.Row == row && q.Column != column }) {
				allowed[row] = append(allowed[row], column)
			}
		}
	}
	var extend func(s board.Solution)
	extend = func(s board.Solution) {
		if len(s) == n {
			all = append(all, append(board.Solution{}, s...))
			return
		}
	columns:
		for _, column := range allowed[len(s)] {
			for row, other := range s {
				if down := len(s) - row; other == column || other == column-down || other == column+down {
					continue columns
				}
			}
			extend(append(s, column))
		}
	}
	extend(nil)
	return all
}
