// Package chess names squares as chess players do. It imports nothing of ours.
package chess

import (
	"strconv"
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

// AppendName appends the name of a square, such as b4. Rank 1 is the bottom row.
func AppendName(text []byte, row, column, size int) []byte {
	return strconv.AppendInt(AppendFile(text, column), int64(size-row), 10)
}

// Name is the name of a square.
func Name(row, column, size int) string { return string(AppendName(nil, row, column, size)) }
