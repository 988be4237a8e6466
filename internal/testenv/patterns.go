package testenv

import (
	"math/rand/v2"

	"example.com/queens/board"
)

// BoardWhere blocks every square that is not free.
func BoardWhere(size int, free func(row, column int) bool) board.Board {
	b := board.Board{Size: size}
	for row := range size {
		for column := range size {
			if !free(row, column) {
				b.Blocked = append(b.Blocked, board.Square{Row: row, Column: column})
			}
		}
	}
	return b
}

// Corner gives a smaller solution in the top left corner.
func Corner(size int, columns ...int) board.Board {
	b := board.Board{Size: size}
	for row, column := range columns {
		b.Queens = append(b.Queens, board.Square{Row: row, Column: column})
	}
	return b
}

// PatternedBoard draws a board of the kind that people make up: a block, stripes, rings, checks, a
// band or a lattice, perhaps with a run of diagonals excluded and some queens given. The size is at least 4.
func PatternedBoard(random *rand.Rand, n int) board.Board {
	a, b, step := 1+random.IntN(n/2), 1+random.IntN(n/2), 2+random.IntN(3)
	patterns := []func(row, column int) bool{
		func(_, _ int) bool { return true },
		func(row, column int) bool { return row >= a || column >= b },
		func(row, column int) bool { return min(row, n-1-row) < a || min(column, n-1-column) < b },
		func(row, column int) bool { return row%step != 0 || column > b },
		func(row, column int) bool { return min(row, column, n-1-row, n-1-column)%(step+1) != a%step },
		func(row, column int) bool { return (row/a+column/b)%step != 0 },
		func(row, column int) bool { return max(row-column, column-row) < a+b },
		func(row, column int) bool { return row%step != a%step || column%step != b%step },
		func(row, column int) bool { return (a*row+b*column)%(step+1) != 0 },
	}
	drawn := BoardWhere(n, patterns[random.IntN(len(patterns))])
	for i := range random.IntN(2) * random.IntN(step+1) {
		drawn.Excluded = append(drawn.Excluded, board.Diagonal{Index: n - 3 + i, Rising: a%2 == 0})
	}
	for row := range random.IntN(2) * random.IntN(n/2) {
		drawn.Queens = append(drawn.Queens, board.Square{Row: row, Column: (a + 2*row) % n})
	}
	return drawn
}
