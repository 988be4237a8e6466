// Package residual reduces a board to what is left to do once its givens stand.
// Exact search and random placement both start from there.
package residual

import (
	"slices"

	"example.com/queens/board"
)

// MaxSize is the largest board to reduce. Its solution takes 800 MB.
const MaxSize = 100_000_000

// A Board is a board with its givens in place. It is read-only, so threads may share it.
type Board struct {
	Size int
	Open int // how many rows, and so how many columns, need a queen
	// Closed are the lines of the givens, and the excluded diagonals.
	Closed Lines

	Givens []board.Square

	// Blocked squares are a matrix of bits where that is small beside their list, and otherwise a map of its words that are not 0.
	rowHasBlocks bitset
	matrix       bitset
	scattered    map[int64]uint64
}

// Of reduces a valid board. It returns nil if a given queen is attacked, blocked or excluded.
func Of(b board.Board) *Board {
	r := &Board{Size: b.Size, Open: b.Size, Closed: newLines(b.Size), Givens: b.Queens}
	r.block(b.Blocked)
	for _, d := range b.Excluded {
		if d.Rising {
			r.Closed.rising.add(d.Index)
		} else {
			r.Closed.falling.add(d.Index)
		}
	}
	var columns board.Solution
	if len(b.Queens) > 0 {
		columns = make(board.Solution, b.Size)
	}
	for _, q := range b.Queens {
		rowOpen := r.Closed.RowOpen(q.Row)
		if !rowOpen && columns[q.Row] == q.Column {
			continue // listed twice
		}
		if !rowOpen || !r.Closed.ColumnOpen(q.Column) || !r.Allows(&r.Closed, q.Row, q.Column) {
			return nil
		}
		r.Closed.Close(q.Row, q.Column)
		columns[q.Row] = q.Column
		r.Open--
	}
	return r
}

// With is the board with more queens given, which must be on free squares and at peace.
func (r *Board) With(queens []board.Square) *Board {
	more := *r
	more.Open, more.Closed, more.Givens = r.Open-len(queens), r.Closed.Clone(), slices.Concat(r.Givens, queens)
	for _, q := range queens {
		more.Closed.Close(q.Row, q.Column)
	}
	return &more
}

func (r *Board) block(squares []board.Square) {
	const smallMatrix, bitsPerBlock = 1 << 27, 256
	r.rowHasBlocks = newBitset(r.Size)
	switch area := int64(r.Size) * int64(r.Size); {
	case len(squares) == 0:
	case area <= max(smallMatrix, bitsPerBlock*int64(len(squares))):
		r.matrix = newBitset(int(area))
	default:
		r.scattered = make(map[int64]uint64, len(squares))
	}
	for _, s := range squares {
		r.rowHasBlocks.add(s.Row)
		if r.matrix != nil {
			r.matrix.add(s.Row*r.Size + s.Column)
		} else {
			r.scattered[wordOf(s.Row, s.Column)] |= 1 << (s.Column & 63)
		}
	}
}

// Blocked reports whether the square is one of the board's blocked squares.
func (r *Board) Blocked(row, column int) bool {
	if r.matrix != nil {
		return r.matrix.has(row*r.Size + column)
	}
	if !r.rowHasBlocks.has(row) {
		return false
	}
	return r.scattered[wordOf(row, column)]>>(column&63)&1 != 0
}

func wordOf(row, column int) int64 { return int64(row)<<32 | int64(column>>6) }

// Allows reports whether a square is neither blocked nor on a closed diagonal.
// Its row and its column are for the caller to mind.
func (r *Board) Allows(closed *Lines, row, column int) bool {
	return closed.ClosedDiagonals(row, column) == 0 && !r.Blocked(row, column)
}

// WriteGivens puts the given queens into s.
func (r *Board) WriteGivens(s board.Solution) {
	for _, q := range r.Givens {
		s[q.Row] = q.Column
	}
}
