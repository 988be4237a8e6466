package exact

import (
	"context"
	"math/rand/v2"

	"example.com/queens/board"
	"example.com/queens/internal/engine/repair"
	"example.com/queens/internal/engine/residual"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// smallBoard has up to 9 rows and any mix of constraints, which may repeat or clash.
func smallBoard(seed int) board.Board {
	random := seeded(seed)
	n := max(random.IntN(10), random.IntN(10))
	b := board.Board{Size: n}
	if n == 0 {
		return b
	}
	square := func() board.Square { return board.Square{Row: random.IntN(n), Column: random.IntN(n)} }
	for range random.IntN(3) * random.IntN(2) {
		b.Queens = append(b.Queens, square())
	}
	if len(b.Queens) > 0 && random.IntN(4) == 0 {
		b.Queens = append(b.Queens, b.Queens[0])
	}
	for range random.IntN(n*n/2+1) * random.IntN(2) {
		b.Blocked = append(b.Blocked, square())
	}
	for range random.IntN(n) * random.IntN(2) {
		b.Excluded = append(b.Excluded, board.Diagonal{Index: random.IntN(2*n - 1), Rising: random.IntN(2) == 0})
	}
	return b
}

// boardWhere blocks every square that is not free.
func boardWhere(n int, free func(row, column int) bool) board.Board {
	b := board.Board{Size: n}
	for row := range n {
		for column := range n {
			if !free(row, column) {
				b.Blocked = append(b.Blocked, board.Square{Row: row, Column: column})
			}
		}
	}
	return b
}

// sparseBoard has about so many free squares in a row. At 7 it is as hard as such boards get.
func sparseBoard(seed, n int, perRow float64) board.Board {
	random := seeded(seed)
	return boardWhere(n, func(_, _ int) bool { return random.Float64()*float64(n) < perRow })
}

// bandedBoard is large, yet within reach of brute force: small groups of neighbouring rows may only
// trade the columns of one solution among themselves. The last row is wholly free, and one is given.
func bandedBoard(seed, n int) board.Board {
	random := seeded(seed)
	rowOf := make([]int, n)
	var given board.Square
	for row, column := range repair.Repair(context.Background(), residual.Of(board.Board{Size: n}), uint64(seed), 0, 1e9) {
		rowOf[column] = row
		if row == n/2 {
			given = board.Square{Row: row, Column: column}
		}
	}
	group := 4 - n/100
	b := boardWhere(n, func(row, column int) bool {
		home := rowOf[column]
		return row == n-1 || home == row && random.IntN(2*n) > 0 || home != row && home/group == row/group && random.IntN(10) < 7
	})
	b.Queens = []board.Square{given}
	return b
}
