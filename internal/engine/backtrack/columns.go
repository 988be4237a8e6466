package backtrack

import "example.com/queens/board"

// columns is the second rung: a row holds one queen, so a column number for each
// row is the whole board. To test a square it compares with every row above.
type columns struct {
	*search
	queens []int
}

func countByColumns(s *search) uint64 {
	return (&columns{s, make([]int, len(s.open))}).count(0)
}

func (c *columns) count(row int) (found uint64) {
	if row == len(c.queens) {
		return 1
	}
	for column := range c.queens {
		if c.allows(board.Square{Row: row, Column: column}) && c.isSafe(row, column) {
			c.queens[row] = column
			found += c.count(row + 1)
		}
	}
	return found
}

func (c *columns) isSafe(row, column int) bool {
	for above, other := range c.queens[:row] {
		if up := row - above; other == column || other == column-up || other == column+up {
			return false
		}
	}
	return true
}
