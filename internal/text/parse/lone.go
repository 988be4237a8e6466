package parse

import (
	"slices"
	"strconv"
)

// maxDigits is the largest board that has a digit for each column.
const maxDigits = 10

// A loneReader holds numbers that each had a line to themselves. Such a number may be a board
// (2413), a row (0100), the size above a board, a total below, or one entry of a list.
type loneReader struct {
	r        *Reader
	under    *label
	skipped  int  // the line of the latest that was no board
	inDigits bool // an earlier list had no separators
	values   []int32
	word     []byte // the first of them
	line     int
}

func (l *loneReader) add(word []byte) {
	r, line := l.r, l.r.src.line
	isBits := bits.all(word) && r.options.From != Columns && (len(word) > 1 || r.options.From == Grid)
	if r.pending == l {
		switch {
		case isBits && len(l.values) == 1 && len(word) == len(l.word) && bits.all(l.word):
			r.pending = nil
			r.grid.addRow(row{line: l.line, numbers: true}, l.word)
		case len(l.values) > 1 && word[0] != '0', l.areEntries(word):
			l.values = append(l.values, atoi(word))
			r.allows(len(l.values), line)
			return
		case len(l.word) == len(word):
			r.endRun()
		}
	}
	inGrid := r.pending == &r.grid && len(r.grid.rows) > 0 && (!r.grid.isWhole() || len(word) == r.grid.widest)
	switch {
	case isBits && (inGrid || word[0] == '0' || len(word) > 3 || len(word) == 1):
		r.grid.addRow(row{line: line, numbers: true}, word)
	case isDigitsBoard(word) && l.fitsDigits(word):
		r.grid.rowsAsLists()
		r.turnTo(nil)
		l.emitDigits(r.label, word, line)
	default:
		if l.fitsDigits(word) && len(word) > 2 {
			r.grid.rowsAsLists()
		}
		r.turnTo(nil)
		r.pending, l.under, l.values, l.word, l.line = l, r.label, append(recycled(l.values), atoi(word)), append(l.word[:0], word...), line
	}
}

// areEntries reports whether the held number and this one belong to a list that runs down the page.
func (l *loneReader) areEntries(word []byte) bool {
	r := l.r
	isBoard := func(word []byte) bool { return len(word) > 1 && (l.fitsDigits(word) || word[0] == '0') }
	if len(l.values) > 1 {
		return len(word) == 1
	}
	isTotal := r.draft.lastForm != "" && r.draft.lastForm != Columns
	return !isTotal && r.options.Size != 1 && r.options.From != Columns && !isBoard(word) && (!isBoard(l.word) || len(l.word) == 2 && len(word) == 1)
}

// isDigitsBoard knows an arrangement with no separators, such as 2413.
func isDigitsBoard(word []byte) bool {
	return len(word) > 3 && len(word) <= maxDigits && digits.all(word) && isArrangement(digitsOf(word))
}

// fitsDigits reports whether a word can be a list with no separators. Among other
// boards it must be like them or have no digit twice, or else it is their total.
func (l *loneReader) fitsDigits(word []byte) bool {
	r, n := l.r, len(word)
	if n > maxDigits || r.options.Size != Unset && r.options.Size != n {
		return false
	}
	numbers := digitsOf(word)
	if n > 3 && (isArrangement(numbers) || l.inDigits && n == r.draft.lastSize) {
		return true
	}
	return (r.draft.boards == 0 || l.inDigits && n == r.draft.lastSize) && (r.draft.base != 1 && within(numbers, 0, n-1) || r.draft.base != 0 && within(numbers, 1, n))
}

func (l *loneReader) emitDigits(under *label, word []byte, line int) {
	l.r.numbers.emit(under, digitsOf(word), line)
	l.inDigits = true
}

// endAboveBoard skips the size or the count that stands above a board.
func (l *loneReader) endAboveBoard() {
	if r := l.r; len(l.values) == 1 && r.options.Problem && r.draft.boards == 0 && r.draft.sizeFor(0) == Unset && r.label != l.under && r.label.says&(queenWord|blockWord) != 0 {
		r.endRun() // it stands above a heading, so it is the size
	} else if len(l.values) == 1 && (!l.inDigits || !l.fitsDigits(l.word)) || len(l.values) == 2 && !l.fitsList(l.values) {
		r.pending, l.skipped = nil, l.line
		r.notes.skip(l.line, l.word)
	}
}

func (l *loneReader) fitsList(values []int32) bool {
	n := max(len(values), l.r.options.Size)
	return within(values, 0, n-1) || within(values, 1, n)
}

// hasHead reports whether the first number may be the 0 that pandas writes above a list, or its length.
func (l *loneReader) hasHead() bool {
	return len(l.values) > 4 && (l.values[0] == 0 || int(l.values[0]) == len(l.values)-1)
}

func (l *loneReader) end() {
	r, o := l.r, l.r.options
	first := l.values[0]
	if l.inDigits {
		r.draft.closeAnswer() // which fixes the base
	}
	switch {
	case len(l.values) > 1 && first <= 1 && o.Size == Unset && slices.Min(l.values) == slices.Max(l.values):
		for i := range l.values {
			l.emitDigits(l.under, strconv.AppendInt(nil, int64(first), 10), l.line+i)
		}
	case l.hasHead() && r.draft.sizeFor(0) == len(l.values)-1:
		r.notes.skip(l.line, l.word)
		r.numbers.emit(l.under, l.values[1:], l.line+1)
	case l.hasHead() && r.draft.sizeFor(0) == Unset && !isSolution(l.values) && (isSolution(l.values[1:]) || !isArrangement(l.values) && isArrangement(l.values[1:])):
		r.refuse(l.line, ErrAmbiguous, "--size", "%d may be a header or the size, or else the first entry of the list: give --size %d or --size %d", first, len(l.values)-1, len(l.values))
	case len(l.values) > 1 && (r.draft.boards == 0 || l.fitsList(l.values)):
		r.numbers.emit(l.under, l.values, l.line)
	case o.Problem && o.From == "" && o.Size == Unset && r.draft.boards == 0 && r.draft.size == Unset && first > 1 && (len(l.word) < 4 || !l.fitsDigits(l.word)):
		r.draft.setSize(first, l.line, false)
	case len(l.values) == 1 && l.fitsDigits(l.word):
		l.emitDigits(l.under, l.word, l.line)
	case o.From == Columns && o.Size > 0:
		r.numbers.emit(l.under, l.values, l.line)
	default:
		l.skipped = l.line
		r.notes.skip(l.line, l.word)
	}
}
