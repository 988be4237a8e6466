package parse

// Tables under a header: of squares, as row,col,kind, or of boards, as id,q0,q1,q2,q3.

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"

	"example.com/queens/internal/text/lazy"
)

type tableReader struct {
	r         *Reader
	delimiter byte // 0 if there is no table
	header    []string
	csv       *csv.Reader
	record    bytes.Reader

	first, width int    // the columns that hold a board, unless width is 0
	least, most  int32  // of the squares of the board so far
	group        string // the value in a column that numbers the boards
}

// cells are good until the next call.
func (t *tableReader) cells(text []byte, delimiter byte) []string {
	if delimiter == ' ' {
		return strings.Fields(string(text))
	}
	if t.csv == nil {
		t.csv = csv.NewReader(&t.record)
		t.csv.FieldsPerRecord, t.csv.LazyQuotes, t.csv.ReuseRecord = -1, true, true
	}
	t.record.Reset(bytes.Trim(text, " "))
	t.csv.Comma, t.csv.TrimLeadingSpace = rune(delimiter), delimiter != '\t'
	cells, _ := t.csv.Read() // with lazy quotes, only an empty line fails
	for i := range cells {
		cells[i] = strings.Trim(cells[i], " \t\"'`")
	}
	return cells
}

var (
	quoted      = lazy.Compile(`"[^"]*"`)
	openQuote   = lazy.Compile(`(^|[,;|\t]) *"([^"]|"")*$`)
	axisName    = lazy.Compile(`^(?i)(?:(.*?)[ _]?(row|col|column)|([rc]))(?:[ _]?(?:index|idx|number|no))?$`)
	remarkName  = lazy.Compile(`^(?i)(|#|id|index|no\.?|name|notes?|remarks?|comments?|unnamed.*)$`)
	groupName   = lazy.Compile(`^(?i)(solution|board)([ _]?(id|no|number))?$`)
	kindWord    = lazy.Compile(`^\pL{3,}([ _]\pL+)?$`) // even among remarks, it may be a kind
	numberedKey = lazy.Compile(`^(\D*)(\d+)$`)
)

// readHeader recognises a line such as "id,col,row" or "id,solution".
func (t *tableReader) readHeader(text []byte) bool {
	delimiter := delimiterOf(quoted().ReplaceAll(text, nil))
	cells := slices.Clone(t.cells(text, delimiter))
	find := func(want int) int {
		return slices.IndexFunc(cells, func(cell string) bool { which, _ := axis(cell); return which == want })
	}
	next := t.cells(firstLine(t.r.src.following), delimiter)
	first, width := slices.IndexFunc(next, func(cell string) bool { return len(cell) > 6 && isDataLine([]byte(cell)) }), 1
	hasAxes := find(0) >= 0 && find(1) >= 0 && !bytes.Contains(text, []byte("//"))
	if fitsNext := len(next) == len(cells) || len(next) == len(cells)+1; hasAxes && (delimiter != ' ' || len(cells) <= 3 || fitsNext) {
		width = 0
	} else if delimiter == ' ' || len(cells) < 2 || len(next) != len(cells) || first < 0 || t.r.newLabel([]byte(cells[first])).meaning != queens {
		return false
	}
	t.r.turnTo(nil)
	t.delimiter, t.header, t.first, t.width, t.least, t.most = delimiter, cells, first, width, 1, 0
	return true
}

func isDataLine(text []byte) bool {
	return !slices.ContainsFunc(bytes.FieldsFunc(text, func(c rune) bool { return c < 128 && wordEnds[c] }), func(word []byte) bool { return !isDataWord(word) })
}

// readRecord reads a line of the table, which ends at the first other line of text.
func (t *tableReader) readRecord(text []byte) bool {
	r := t.r
	if t.delimiter == 0 {
		return false
	}
	if separators.all(text) || isRule(text) {
		// An empty line ends a board only if its squares could fill one.
		if n := r.pairs.count(); t.width > 0 || int(t.most-t.least) < n && r.draft.sizeFor(0) <= n {
			r.gap()
			t.least, t.most = 1, 0
		}
		return true
	}
	line := r.src.line
	for t.delimiter != ' ' && bytes.Count(text, []byte(`"`))%2 == 1 && openQuote().Match(text) && len(text) < bufferSize && firstLine(r.src.below) != nil {
		text = append(slices.Clone(text), '\n') // a quoted cell runs on
		r.src.skipLine()
		more, _ := r.src.peekLine(maxLine)
		text = append(text, more...)
	}
	if r.src.line > line && (bytes.Count(text, []byte(`"`))%2 == 1 || !t.readCells(text)) {
		r.refuse(line, ErrSyntax, "", "%s opens a quote that does not end as a cell of the table", quote(text))
	}
	return r.src.line > line || t.readCells(text)
}

func (t *tableReader) readCells(text []byte) bool {
	r := t.r
	cells := t.cells(text, t.delimiter)
	if t.width == 1 && t.first < len(cells) && isDataLine([]byte(cells[t.first])) && readString(r, []byte(cells[t.first])) {
		return true
	}
	if t.width > 1 && len(cells) == len(t.header) || t.width > 1 && t.delimiter != ' ' && t.first+t.width <= len(cells) && !isComment(text) {
		list := []byte(strings.Join(cells[t.first:t.first+t.width], ","))
		if numbers, ok := appendNumbers(nil, list); ok && len(numbers) > 0 {
			r.numbers.addList(r.label, withEmptyRows(numbers, list), r.src.line, bare)
			return true
		}
	}
	if t.width == 0 && t.readSquare(text, cells) {
		return true
	}
	if !isComment(text) {
		t.delimiter = 0
	}
	return false
}

func (t *tableReader) readSquare(text []byte, cells []string) bool {
	r := t.r
	if t.delimiter == ' ' && len(cells) == len(t.header)+1 && digits.all([]byte(cells[0])) {
		cells = cells[1:] // an index with no name
	}
	var room [8]field
	fields := room[:0]
	for i, cell := range cells {
		if fields = append(fields, field{value: cell}); i < len(t.header) {
			fields[i].name = t.header[i]
		}
	}
	pair, under, found := squareOf(r, r.label, fields)
	if found == 1 && len(cells) > 1 && t.delimiter != ' ' && !isComment(text) {
		r.refuse(r.src.line, ErrSyntax, "", "%s does not give a row and a column as whole numbers", quote(text))
	} else if found < 2 {
		return false
	}
	if len(fields) > 2 {
		if at := slices.IndexFunc(fields, func(f field) bool { return groupName().MatchString(f.name) }); at >= 0 && fields[at].value != t.group {
			t.group = fields[at].value
			r.endRun()
		}
	}
	t.least, t.most = min(t.least, pair[0], pair[1]), max(t.most, pair[0], pair[1])
	r.pairs.add(under, pair[:], r.src.line, roundPair)
	return true
}
