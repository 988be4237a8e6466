package exact

import (
	"math"
	"slices"

	"example.com/queens/board"
	"example.com/queens/internal/engine/residual"
)

// wide is the engine for any number of open rows.
//
// A square is live if it is not blocked and its four lines are open. Those are bits, so
// nothing is stored for a square: the engine keeps only the length of each line, that is
// its number of live squares. A move, and its undoing, visit the squares that the queen
// attacks. Memory, and the time of a move, are linear in the open rows.
type wide struct {
	*problem
	closed  residual.Lines
	lengths []int32
	live    int
	queens  []board.Square
	chosen  []int // for each depth, the line that branch chose

	packed   packed
	packedAt []board.Square // the queens that stood when it was loaded
}

// clone returns an engine at the same position, for another thread.
func (w *wide) clone() *wide {
	return &wide{
		problem: w.problem, closed: w.closed.Clone(), lengths: slices.Clone(w.lengths), live: w.live,
		queens: slices.Clone(w.queens), chosen: make([]int, w.Open),
	}
}

// position is the board with the queens that stand.
func (w *wide) position() *residual.Board {
	if len(w.queens) == 0 {
		return w.Board
	}
	return w.With(w.queens)
}

func (w *wide) solved() bool { return len(w.queens) == w.Open }
func (w *wide) cost() int64  { return 40 * int64(w.Open) }

func (w *wide) isOpen(line int) bool {
	if line < w.Open {
		return w.closed.RowOpen(w.rows[line])
	}
	return w.closed.ColumnOpen(w.columns[line-w.Open])
}

// isLive tests a square of an open row. The column may be off the board.
func (w *wide) isLive(row, column int) bool {
	return uint(column) < uint(w.Size) && w.closed.ColumnOpen(column) && w.Allows(&w.closed, row, column)
}

// shortest returns the first open line of the least length.
func (w *wide) shortest() (line int, length int32) {
	length = math.MaxInt32
	for l, n := range w.lengths {
		if n < length && w.isOpen(l) {
			line, length = l, n
		}
	}
	return line, length
}

func (w *wide) narrow() engine {
	if w.live > w.packLimit || slices.Max(w.lengths) > maxPackedLine {
		return w
	}
	if _, length := w.shortest(); length < 2 {
		return w
	}
	if w.packed.parent != nil && slices.Equal(w.queens, w.packedAt) {
		w.packed.rewind()
	} else {
		w.pack()
	}
	return &w.packed
}

func (w *wide) pack() {
	// Diagonals are numbered after the rows and columns, as they turn up.
	diagonals := map[board.Diagonal]uint16{}
	left := w.Open - len(w.queens)
	number := func(d board.Diagonal) uint16 {
		if _, known := diagonals[d]; !known {
			diagonals[d] = uint16(2*left + len(diagonals))
		}
		return diagonals[d]
	}
	columns := slices.DeleteFunc(slices.Clone(w.columns), func(column int) bool { return !w.closed.ColumnOpen(column) })
	rows := slices.DeleteFunc(slices.Clone(w.rows), func(row int) bool { return !w.closed.RowOpen(row) })
	squares := w.packed.squares[:0]
	for i, row := range rows {
		for j, column := range columns {
			if w.Allows(&w.closed, row, column) {
				rising, falling := board.Diagonal{Index: row + column, Rising: true}, board.Diagonal{Index: w.closed.Falling(row, column)}
				squares = append(squares, square{int32(row), int32(column), [4]uint16{uint16(i), uint16(left + j), number(rising), number(falling)}})
			}
		}
	}
	w.packed.load(w, squares, left, 2*left+len(diagonals))
	w.packedAt = append(w.packedAt[:0], w.queens...)
}

func (w *wide) branch() int {
	line, length := w.shortest()
	w.chosen[len(w.queens)] = line
	return int(length)
}

func (w *wide) play(move int) bool {
	depth := len(w.queens)
	line := w.chosen[depth]
	// Filling a large board from one side leaves an ending that cannot be solved.
	move = (move + scatter(0, depth, int(w.lengths[line]))) % int(w.lengths[line])
	for i := 0; ; i++ {
		row, column := w.rows[i], w.columns[i]
		if line < w.Open {
			row = w.rows[line]
		} else {
			column = w.columns[line-w.Open]
		}
		if w.closed.RowOpen(row) && w.isLive(row, column) {
			if move--; move < 0 {
				w.place(row, column)
				return true
			}
		}
	}
}

// place puts a queen on a live square.
func (w *wide) place(row, column int) {
	w.adjustLengths(row, column, -1)
	w.closed.Close(row, column)
	w.queens = append(w.queens, board.Square{Row: row, Column: column})
}

func (w *wide) undo() {
	q := w.queens[len(w.queens)-1]
	w.queens = w.queens[:len(w.queens)-1]
	w.closed.Reopen(q.Row, q.Column)
	w.adjustLengths(q.Row, q.Column, +1)
}

// adjustLengths adds change to both lines of every live square that shares a line with this one.
func (w *wide) adjustLengths(queenRow, queenColumn int, change int32) {
	for line, row := range w.rows {
		if !w.closed.RowOpen(row) {
			continue
		}
		distance := row - queenRow
		columns := []int{queenColumn - distance, queenColumn, queenColumn + distance}
		if distance == 0 {
			columns = w.columns
		}
		for _, column := range columns {
			if w.isLive(row, column) {
				w.lengths[line] += change
				w.lengths[w.columnLine[column]] += change
				w.live += int(change)
			}
		}
	}
}

func (w *wide) write(s board.Solution) {
	for _, q := range w.queens {
		s[q.Row] = q.Column
	}
}
