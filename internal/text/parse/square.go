package parse

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/chess"
)

// Square reads ROW,COLUMN or a chess name as a square of a board of this size.
func Square(text string, size int) (board.Square, error) {
	s, ok := parseSquare(strings.TrimSpace(text), size)
	if !ok {
		return board.Square{}, fmt.Errorf("%q is not a square: write ROW,COLUMN from 0, such as 3,1, or a chess name, such as b4", text)
	}
	if s.Row < 0 || s.Row >= size || s.Column < 0 || s.Column >= size {
		if size == 0 {
			return board.Square{}, fmt.Errorf("square %s is %w, which has no squares", text, board.ErrOffBoard)
		}
		return board.Square{}, fmt.Errorf("square %s is %w: it runs from 0,0 to %d,%d, or from a1 to %s",
			text, board.ErrOffBoard, size-1, size-1, chess.Name(0, size-1, size))
	}
	return s, nil
}

func parseSquare(text string, size int) (board.Square, bool) {
	if rowText, columnText, found := strings.Cut(text, ","); found {
		row, rowErr := strconv.Atoi(strings.TrimSpace(rowText))
		column, columnErr := strconv.Atoi(strings.TrimSpace(columnText))
		return board.Square{Row: row, Column: column}, rowErr == nil && columnErr == nil
	}
	letters := strings.TrimRight(text, "0123456789")
	column, ok := chess.ParseFile(letters)
	rank, err := strconv.Atoi(text[len(letters):])
	return board.Square{Row: size - rank, Column: column}, ok && err == nil
}
