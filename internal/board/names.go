package board

import (
	"fmt"
	"strconv"
	"strings"
)

// maxFileLetters reaches past 300 million columns and keeps ParseFile from overflowing.
const maxFileLetters = 6

// AppendFile appends the letters of a column: a to z, then aa, ab and so on.
func AppendFile(text []byte, column int) []byte {
	if column >= 26 {
		text = AppendFile(text, column/26-1)
	}
	return append(text, byte('a'+column%26))
}

// ParseFile is the inverse of AppendFile, in either case.
func ParseFile(letters string) (column int, ok bool) {
	if letters == "" || len(letters) > maxFileLetters {
		return 0, false
	}
	for i := range len(letters) {
		lower := letters[i] | 0x20
		if lower < 'a' || lower > 'z' {
			return 0, false
		}
		column = column*26 + int(lower-'a') + 1
	}
	return column - 1, true
}

// AppendAlgebraic appends the chess name of a square, such as b4. Rank 1 is the bottom row.
func AppendAlgebraic(text []byte, s Square, size int) []byte {
	return strconv.AppendInt(AppendFile(text, s.Column), int64(size-s.Row), 10)
}

// Algebraic is the chess name of a square.
func Algebraic(s Square, size int) string { return string(AppendAlgebraic(nil, s, size)) }

// ParseSquare reads ROW,COLUMN or a chess name as a square of a board of this size.
func ParseSquare(text string, size int) (Square, error) {
	s, ok := parseSquare(strings.TrimSpace(text), size)
	if !ok {
		return Square{}, fmt.Errorf("%q is not a square: write ROW,COLUMN from 0, such as 3,1, or a chess name, such as b4", text)
	}
	if s.Row < 0 || s.Row >= size || s.Column < 0 || s.Column >= size {
		if size == 0 {
			return Square{}, fmt.Errorf("square %s is %w, which has no squares", text, ErrOffBoard)
		}
		return Square{}, fmt.Errorf("square %s is %w: it runs from 0,0 to %d,%d, or from a1 to %s",
			text, ErrOffBoard, size-1, size-1, Algebraic(Square{0, size - 1}, size))
	}
	return s, nil
}

func parseSquare(text string, size int) (Square, bool) {
	if rowText, columnText, found := strings.Cut(text, ","); found {
		row, rowErr := strconv.Atoi(strings.TrimSpace(rowText))
		column, columnErr := strconv.Atoi(strings.TrimSpace(columnText))
		return Square{row, column}, rowErr == nil && columnErr == nil
	}
	letters := strings.TrimRight(text, "0123456789")
	column, ok := ParseFile(letters)
	rank, err := strconv.Atoi(text[len(letters):])
	return Square{size - rank, column}, ok && err == nil
}
