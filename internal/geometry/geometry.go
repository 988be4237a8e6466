// Package geometry holds what several layers need to know of a board and no caller of the
// library does: whether it is valid, which squares are open, and how it turns.
package geometry

import (
	"fmt"

	"example.com/queens/board"
)

// Validate checks that b is at most maxSize wide and names only its own squares.
// Givens that attack each other are valid: such a board has no solution.
func Validate(b board.Board, maxSize int) error {
	n := b.Size
	if n < 0 || n > maxSize {
		return &board.SizeError{Size: n, Max: maxSize}
	}
	for _, squares := range [][]board.Square{b.Queens, b.Blocked} {
		for _, s := range squares {
			if s.Row < 0 || s.Row >= n || s.Column < 0 || s.Column >= n {
				return fmt.Errorf("square %v is %w of size %d (rows and columns count from 0)", s, board.ErrOffBoard, n)
			}
		}
	}
	for _, d := range b.Excluded {
		if d.Index < 0 || d.Index > 2*n-2 {
			return fmt.Errorf("diagonal %d is %w of size %d (diagonals count from 0 to %d)", d.Index, board.ErrOffBoard, n, 2*n-2)
		}
	}
	return nil
}

// IsEmpty reports whether b has nothing but a size.
func IsEmpty(b board.Board) bool {
	return len(b.Queens) == 0 && len(b.Blocked) == 0 && len(b.Excluded) == 0
}
