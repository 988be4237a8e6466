package parse

import (
	"slices"
	"strconv"
)

// maxDigits is the largest board that has a digit for each column.
const maxDigits = 10

// lone holds numbers that each had a line to themselves. Such a number may be a board
// (2413), a row (0100), the size above a board, a total below, or one entry of a list.
type lone struct {
	values []int32
	word   []byte // the first of them
	line   int
}

func (r *Reader) addLone(word []byte) {
	l, line := &r.lone, r.src.line
	isBits := bits.all(word) && r.options.From != Columns && (len(word) > 1 || r.options.From == Grid)
	if r.pending == loneRun {
		switch {
		case isBits && len(l.values) == 1 && len(word) == len(l.word) && bits.all(l.word):
			r.pending = noRun
			r.addRow(row{line: l.line, numbers: true}, l.word)
		case len(l.values) > 1 && word[0] != '0', r.areEntries(word):
			if l.values = append(l.values, atoi(word)); len(l.values) > MaxSize {
				r.refuseSize(line)
			}
			return
		case len(l.word) == len(word):
			r.endRun()
		}
	}
	inGrid := r.pending == rowRun && len(r.grid.rows) > 0 && (!r.grid.isWhole() || len(word) == r.grid.widest)
	switch {
	case isBits && (inGrid || word[0] == '0' || len(word) > 3 || len(word) == 1):
		r.addRow(row{line: line, numbers: true}, word)
	case len(word) > 3 && r.fitsDigits(word) && isArrangement(digitsOf(word)):
		r.rowsAsLists()
		r.turnTo(noRun)
		r.emitDigits(word, line)
	default:
		if r.fitsDigits(word) && len(word) > 2 {
			r.rowsAsLists()
		}
		r.turnTo(noRun)
		r.pending, r.lone = loneRun, lone{append(l.values[:0], atoi(word)), append(l.word[:0], word...), line}
	}
}

// areEntries reports whether the held number and this one belong to a list that runs down the page.
func (r *Reader) areEntries(word []byte) bool {
	l := &r.lone
	isBoard := func(word []byte) bool { return len(word) > 1 && (r.fitsDigits(word) || word[0] == '0') }
	if len(l.values) > 1 {
		return len(word) == 1
	}
	isTotal := r.lastForm != "" && r.lastForm != Columns
	return !isTotal && r.options.Size != 1 && r.options.From != Columns && !isBoard(word) && (!isBoard(l.word) || len(l.word) == 2 && len(word) == 1)
}

// fitsDigits reports whether a word can be a list with no separators. Among other
// boards it must be like them or have no digit twice, or else it is their total.
func (r *Reader) fitsDigits(word []byte) bool {
	n := len(word)
	if n > maxDigits || r.options.Size != Unset && r.options.Size != n {
		return false
	}
	numbers := digitsOf(word)
	if n > 3 && (isArrangement(numbers) || r.inDigits && n == r.lastSize) {
		return true
	}
	return (r.boards == 0 || r.inDigits && n == r.lastSize) && (r.base != 1 && within(numbers, 0, n-1) || r.base != 0 && within(numbers, 1, n))
}

// isArrangement reports whether digits are all different and fill a board.
func isArrangement(numbers []int32) bool {
	var seen uint
	for _, number := range numbers {
		seen |= 1 << number
	}
	all := uint(1)<<min(len(numbers), maxDigits+1) - 1
	return seen == all || seen == all<<1
}

func (r *Reader) emitDigits(word []byte, line int) {
	r.emitList(digitsOf(word), line)
	r.inDigits = true
}

// endLoneAboveBoard skips the size or the count that stands above a board.
func (r *Reader) endLoneAboveBoard() {
	if l := &r.lone; len(l.values) == 1 && (!r.inDigits || !r.fitsDigits(l.word)) || len(l.values) == 2 && !r.fitsList(l.values) {
		r.pending = noRun
		r.notes.skip(l.line, l.word)
	}
}

func (r *Reader) fitsList(values []int32) bool {
	n := max(len(values), r.options.Size)
	return within(values, 0, n-1) || within(values, 1, n)
}

func (r *Reader) endLone() {
	l, o := &r.lone, r.options
	first := l.values[0]
	switch {
	case len(l.values) > 1 && first <= 1 && o.Size == Unset && slices.Min(l.values) == slices.Max(l.values):
		for i := range l.values {
			r.emitDigits(strconv.AppendInt(nil, int64(first), 10), l.line+i)
		}
	case len(l.values) > 1 && (r.boards == 0 || r.fitsList(l.values)):
		r.emitList(l.values, l.line)
	case o.Problem && o.From == "" && o.Size == Unset && r.boards == 0 && first > 1 && (len(l.word) < 4 || !r.fitsDigits(l.word)):
		r.setSize(first, l.line)
	case len(l.values) == 1 && r.fitsDigits(l.word):
		r.emitDigits(l.word, l.line)
	case o.From == Columns && o.Size > 0:
		r.emitList(l.values, l.line)
	default:
		r.notes.skip(l.line, l.word)
	}
}
