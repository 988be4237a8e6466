package residual

import (
	"context"
	"math/bits"
	"slices"

	"example.com/queens/board"
)

// Free is a board as a covering problem: choose squares so that each needy line has exactly
// one, and each other line at most one. Its size does not depend on that of the board.
type Free struct {
	// Squares are the free ones, each as its row, column, rising and falling diagonal in Lines.
	Squares [][4]int32
	Lines   []Line // the rows, the columns, and then the diagonals, each in order
	Whole   bool   // every open row and column is needy, and every free square is listed
}

// A Line is a row, a column or a diagonal that is open.
type Line struct {
	Along board.Line
	Index int
	Needy bool
}

// Square says where one of the Squares is.
func (f *Free) Square(lines [4]int32) board.Square {
	return board.Square{Row: f.Lines[lines[0]].Index, Column: f.Lines[lines[1]].Index}
}

// Free lists at most about so many squares, in time proportional to that. If the board has more, the longest rows and columns
// are not needy, and only the squares of the others are listed. That loses no solution, so a
// proof that there is none still holds. The same goes if the context ends, or once a line has no square.
func (r *Board) Free(ctx context.Context, most int64) *Free {
	const mostSquares, looksPerSquare = 1 << 23, 64
	n, looks, room := r.Size, looksPerSquare*most, int(min(most, mostSquares))
	rows, columns := slices.Collect(r.Closed.OpenRows()), slices.Collect(r.Closed.OpenColumns())
	longest := room / max(r.Open, 1)
	// Until they are numbered, a line is its place among all 6n lines of the board.
	f, needy, missing := new(Free), newBitset(2*n), 2*r.Open
	for side, lines := range [][]int{rows, columns} {
		for _, line := range lines {
			if looks < 0 || len(f.Squares) > room || ctx.Err() != nil {
				break
			}
			before, length := len(f.Squares), 0
			for i := 0; i < r.Open && length <= longest; i++ {
				row, column := line, columns[i]
				if side == 1 {
					row, column = rows[i], line
				}
				if looks--; r.Allows(&r.Closed, row, column) {
					if length++; !needy.has(row) {
						f.Squares = append(f.Squares, [4]int32{int32(row), int32(n + column), int32(2*n + row + column), int32(4*n + r.Closed.Falling(row, column))})
					}
				}
			}
			if length > longest {
				f.Squares = f.Squares[:before]
			} else {
				needy.add(side*n + line)
				missing--
			}
			if length == 0 {
				looks = -1 // nothing else matters
			}
		}
	}
	f.Whole = missing == 0
	f.number(n, needy)
	return f
}

// number keeps the lines that are needy or have a square, and numbers them from 0.
func (f *Free) number(n int, needy bitset) {
	used := newBitset(6 * n)
	copy(used, needy)
	for _, square := range f.Squares {
		for _, line := range square {
			used.add(int(line))
		}
	}
	along := [...]board.Line{board.AlongRow, board.AlongColumn, board.AlongRising, board.AlongRising, board.AlongFalling, board.AlongFalling}
	first := [...]int{0, n, 2 * n, 2 * n, 4 * n, 4 * n}
	earlier := make([]int32, len(used))
	for w, word := range used {
		earlier[w] = int32(len(f.Lines))
		for ; word != 0; word &= word - 1 {
			line := 64*w + bits.TrailingZeros64(word)
			f.Lines = append(f.Lines, Line{along[line/n], line - first[line/n], line < 2*n && needy.has(line)})
		}
	}
	for i := range f.Squares {
		for j, line := range f.Squares[i] {
			f.Squares[i][j] = earlier[line>>6] + int32(bits.OnesCount64(used[line>>6]&(1<<(line&63)-1)))
		}
	}
}
