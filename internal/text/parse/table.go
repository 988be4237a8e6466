package parse

import (
	"bytes"
	"slices"
	"strings"
)

// A table is a spreadsheet of squares, under a header that says where the row and the column are.
type table struct {
	delimiter   byte // 0 if there is no table
	row, column int
	least, most int32 // of the numbers of the board so far
}

func cellsOf(text []byte, delimiter byte) [][]byte {
	if delimiter == ' ' {
		return bytes.Fields(text)
	}
	cells := bytes.Split(text, []byte{delimiter})
	for i := range cells {
		cells[i] = cellPadding.trim(cells[i])
	}
	return cells
}

// readHeader reads a line such as "id,col,row".
func (r *Reader) readHeader(text []byte) bool {
	delimiter := delimiterOf(text)
	cells := cellsOf(text, delimiter)
	find := func(names ...string) int {
		return slices.IndexFunc(cells, func(cell []byte) bool { return slices.Contains(names, strings.ToLower(string(cell))) })
	}
	t := table{delimiter: delimiter, row: find("row"), column: find("col", "column"), least: 1}
	if t.row < 0 || t.column < 0 || delimiter == ' ' && len(cells) > 3 {
		return false
	}
	r.turnTo(noRun)
	r.table = t
	return true
}

// readTableLine reads a square of the table, which ends at the first other line of text.
func (r *Reader) readTableLine(text []byte) bool {
	t := &r.table
	if separators.all(text) || isRule(text) {
		// An empty line ends a board only if its squares could fill one.
		if int(t.most-t.least) < len(r.pairs.numbers)/2 && r.options.Size <= len(r.pairs.numbers)/2 {
			r.gap()
			t.least, t.most = 1, 0
		}
		return true
	}
	if cells := cellsOf(text, t.delimiter); max(t.row, t.column) < len(cells) {
		row, isRow := parseNumber(cells[t.row])
		column, isColumn := parseNumber(cells[t.column])
		if isRow && isColumn && min(row, column) >= 0 {
			t.least, t.most = min(t.least, row, column), max(t.most, row, column)
			r.addPair([]int32{row, column}, r.src.line, roundPair)
			return true
		}
		if t.delimiter != ' ' && isRow != isColumn {
			r.refuse(r.src.line, ErrSyntax, "", "%s does not give a row and a column as whole numbers", quote(text))
			return true
		}
	}
	r.table = table{}
	return false
}

// readNamedHeading reads the numbers of a grid's columns after a word, as in "(index) 0 1 2 3".
func (r *Reader) readNamedHeading(text []byte) bool {
	text = text[separators.span(text):]
	numbers, ok := appendNumbers(nil, text[separators.index(text):])
	if !ok || len(numbers) < 3 || !isHeading(numbers) || delimiterOf(text) == ' ' {
		return false
	}
	r.addHeading(numbers)
	return true
}

// readRowBeforeRemark reads a spreadsheet's row that has words in its last cell.
func (r *Reader) readRowBeforeRemark(text []byte) bool {
	delimiter := delimiterOf(text)
	at := bytes.LastIndexByte(text, delimiter)
	if delimiter == ' ' || letters.span(cellPadding.trim(text[at+1:])) < 4 || !bytes.ContainsAny(text[:at], "Qq.") {
		return false
	}
	if !r.readRows(text[:at]) {
		return false
	}
	r.notes.skip(r.src.line, cellPadding.trim(text[at+1:]))
	return true
}
