package check

import (
	"iter"

	"example.com/queens/board"
)

// Sequence is Solution for a board that is not held in memory. The sequence yields
// each row, in order, with its queen's column, and must do the same each time.
func Sequence(size int, queens iter.Seq2[int, int]) *board.Fault {
	taken := newLines(size, nil)
	rows := 0
	for row, column := range queens {
		queen := board.Square{Row: row, Column: column}
		switch {
		case !onBoard(queen, size):
			return &board.Fault{Kind: board.OffBoard, Size: size, Squares: []board.Square{queen}}
		case row != rows:
			return &board.Fault{Kind: board.EmptyRow, Size: size, Row: rows}
		case !taken.add(queen):
			for row, column := range queens {
				if fault := attack(board.Square{Row: row, Column: column}, queen, size); fault != nil {
					return fault
				}
			}
		}
		rows++
	}
	if rows < size {
		return &board.Fault{Kind: board.EmptyRow, Size: size, Row: rows}
	}
	return nil
}
