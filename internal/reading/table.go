package reading

import (
	"bytes"
	"slices"
	"strings"
)

// A table is a spreadsheet of squares, under a header that says where the row and the column are.
type table struct {
	delimiter   byte // 0 if there is no table
	row, column int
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
	t := table{delimiter, find("row"), find("col", "column")}
	if t.row < 0 || t.column < 0 || delimiter == ' ' && len(cells) > 3 {
		return false
	}
	r.turnTo(noRun)
	r.table = t
	return true
}

// readTableLine reads a square of the table, which ends at the first other line of text.
func (r *Reader) readTableLine(text []byte) bool {
	t := r.table
	if separators.all(text) || isRule(text) {
		r.gap()
		return true
	}
	if cells := cellsOf(text, t.delimiter); max(t.row, t.column) < len(cells) {
		row, isRow := parseNumber(cells[t.row])
		column, isColumn := parseNumber(cells[t.column])
		if isRow && isColumn && min(row, column) >= 0 {
			r.addPair([]int32{row, column}, r.src.line, roundPair)
			return true
		}
		if t.delimiter != ' ' && isRow != isColumn && len(cells[t.row]) > 0 && len(cells[t.column]) > 0 {
			r.refuse(r.src.line, ErrSyntax, "", "%s does not give a row and a column as whole numbers", quote(text))
			return true
		}
	}
	r.table = table{}
	return false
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
