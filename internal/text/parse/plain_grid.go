package parse

// The fast way to read most grids: a whole board of dots, with one Q in each row, that lies in the window.
// Whatever it leaves is read row by row.

import "strings"

// plainGrid reads such a board, whose rows have the same text between them, and then the text that must follow it.
// The length is 0 if there is none. The figure is good until the next call.
func (b *builder) plainGrid(at place, text, between, after string) (f figure, length int) {
	n := strings.IndexByte(text, between[0])
	stride := n + len(between)
	end := n*stride - len(between)
	if n < tellingSize || end > len(text) || !strings.HasPrefix(text[end:], after) {
		return f, 0
	}
	// With so many dots, a Q in each row and the rows in their places, there is room for nothing else.
	if strings.Count(text[:end], ".") != n*(n-1) {
		return f, 0
	}
	marks := b.spareMarks[:0]
	for row, start := int32(0), 0; start < end; row, start = row+1, start+stride {
		column := strings.IndexByte(text[start:start+n], 'Q')
		if column < 0 || start > 0 && !isAt(text, start-len(between), between) {
			return f, 0
		}
		marks = append(marks, mark{row, int32(column), 'Q'})
	}
	b.spareMarks = marks
	return figure{place: at, form: Grid, size: n, marks: marks}, end + len(after)
}

// isAt is faster than strings.HasPrefix for a few bytes.
func isAt(text string, at int, wanted string) bool {
	for i := range len(wanted) {
		if text[at+i] != wanted[i] {
			return false
		}
	}
	return true
}
