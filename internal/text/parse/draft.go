package parse

import "slices"

// A figure is some squares, as they were written.
type figure struct {
	place
	form    Form
	meaning Meaning // Blocked, diagonals, or else queens
	key     string  // the name of its key, if it has one

	// Columns has a number for each row. Pairs has two for each square, and so has Algebraic: file and rank.
	numbers []int32
	order   order

	// Grid and FEN are drawn.
	size  int
	marks []mark // the squares that are not plainly empty, row by row
	shape *ShapeError
}

// An order says whether the text has settled which numbers are rows.
type order uint8

const (
	byOption order = iota
	byRow
	byColumn
)

type mark struct {
	row, column int32
	symbol      rune
}

func (f *figure) isDrawn() bool { return f.form == Grid || f.form == FEN }

func (f *figure) isQueens() bool { return f.meaning != Blocked && f.meaning != diagonals }

// count is how many entries a list has.
func (f *figure) count() int {
	if f.form == Columns {
		return len(f.numbers)
	}
	return len(f.numbers) / 2
}

// spansBoard reports whether pairs or names are as many as the rows that they reach, and so tell their size.
func (f *figure) spansBoard() bool {
	if len(f.numbers) == 0 {
		return false
	}
	reach := int(slices.Max(f.numbers))
	if f.form == Pairs && slices.Min(f.numbers) == 0 {
		reach++
	}
	return reach == f.count()
}

// A draft is one board, as it was written.
type draft struct {
	place
	figures []figure
	size    int // as its own key says, or Unset
	base    int // as its format or its own key says, or Unset
	// guessedKey is an unknown name, which is taken for queens only if they are a whole board.
	guessedKey *key
}
