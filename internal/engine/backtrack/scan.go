package backtrack

import "example.com/queens/board"

// scan is the first rung: it keeps the board as characters, and to test a square
// it looks up the column and both diagonals for a queen.
type scan struct {
	*search
	grid [][]byte
}

func countByScan(s *search) uint64 {
	grid := make([][]byte, len(s.open))
	for row := range grid {
		grid[row] = make([]byte, len(grid))
		for column := range grid {
			grid[row][column] = '.'
		}
	}
	return (&scan{s, grid}).count(0)
}

func (s *scan) count(row int) (found uint64) {
	if row == len(s.grid) {
		return 1
	}
	for column := range s.grid {
		if s.allows(board.Square{Row: row, Column: column}) && s.isSafe(row, column) {
			s.grid[row][column] = 'Q'
			found += s.count(row + 1)
			s.grid[row][column] = '.'
		}
	}
	return found
}

func (s *scan) isSafe(row, column int) bool {
	for up := 1; up <= row; up++ {
		above := s.grid[row-up]
		if above[column] == 'Q' ||
			column-up >= 0 && above[column-up] == 'Q' ||
			column+up < len(above) && above[column+up] == 'Q' {
			return false
		}
	}
	return true
}
