package parse

// Tables under a header: of squares, as row,col,kind, or of boards, as id,q0,q1,q2,q3.

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"strings"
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
	remark       part   // the first remark in words
	kindName     string // a column of remarks that has said queen or blocked
}

// A field is a cell of a table, or a plain value in an object.
type field struct{ name, value string }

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
	quoted      = regexp.MustCompile(`"[^"]*"`)
	axisName    = regexp.MustCompile(`^(?i)(?:(.*?)[ _]?(row|col|column)|([rc]))(?:[ _]?(?:index|idx|number|no))?$`)
	remarkName  = regexp.MustCompile(`^(?i)(|#|id|index|no\.?|name|notes?|remarks?|comments?|unnamed.*)$`)
	groupName   = regexp.MustCompile(`^(?i)(solution|board)([ _]?(id|no|number))?$`)
	numberedKey = regexp.MustCompile(`^(\D*)(\d+)$`)
)

// axis is 0 for the name of a row, 1 for that of a column, and otherwise Unset. In wall_row, the owner is wall.
func axis(name string) (which int, owner string) {
	switch strings.ToLower(name) {
	case "row", "r", "x":
		return 0, ""
	case "col", "column", "c", "y":
		return 1, ""
	}
	match := axisName.FindStringSubmatch(name)
	if match == nil || match[2] == "" {
		return Unset, ""
	}
	return strings.Index("rc", strings.ToLower(match[2][:1])), match[1]
}

// readHeader recognises a line such as "id,col,row" or "id,solution".
func (t *tableReader) readHeader(text []byte) bool {
	delimiter := delimiterOf(quoted.ReplaceAll(text, nil))
	cells := slices.Clone(t.cells(text, delimiter))
	find := func(want int) int {
		return slices.IndexFunc(cells, func(cell string) bool { which, _ := axis(cell); return which == want })
	}
	next := t.cells(firstLine(t.r.src.following), delimiter)
	t.first, t.width = slices.IndexFunc(next, func(cell string) bool { return len(cell) > 6 && (isDataLine([]byte(cell))) }), 1
	if find(0) >= 0 && find(1) >= 0 && !bytes.Contains(text, []byte("//")) && (delimiter != ' ' || len(cells) <= 3 || len(next) >= len(cells) && len(next) <= len(cells)+1) {
		t.width = 0
	} else if delimiter == ' ' || len(cells) < 2 || len(next) != len(cells) || t.first < 0 || t.r.newLabel([]byte(cells[t.first])).meaning != queens {
		return false
	}
	t.r.turnTo(nil)
	t.delimiter, t.header, t.least, t.most = delimiter, cells, 1, 0
	return true
}

func isDataLine(text []byte) bool {
	return !slices.ContainsFunc(bytes.FieldsFunc(text, func(c rune) bool { return c < 128 && wordEnds[c] }), func(word []byte) bool { return !isDataWord(word) })
}

// series finds the longest run of cells such as 0 1 2 3 or q1 q2 q3 q4.
func series(cells []string) (first, width int, prefix string) {
	for i := 0; i < len(cells); i++ {
		if match := numberedKey.FindStringSubmatch(cells[i]); match != nil && (match[2] == "0" || match[2] == "1") {
			n := 1
			for i+n < len(cells) && cells[i+n] == match[1]+strconv.Itoa(int(match[2][0]-'0')+n) {
				n++
			}
			if n > width {
				first, width, prefix = i, n, match[1]
			}
			i += n - 1
		}
	}
	return first, width, prefix
}

// readNumbering recognises a line that numbers the columns of what is below or above it.
// With nothing else on it, it may as well be a very wrong board, so its neighbours decide.
func (t *tableReader) readNumbering(text []byte) bool {
	r, g := t.r, &t.r.grid
	if r.options.From == Columns || r.pending == &r.pairs || len(text) > bufferSize || !hasOneAndTwo(text) {
		return false
	}
	delimiter := delimiterOf(text)
	if bytes.Contains(text, []byte("\t\t")) {
		delimiter = ' '
	}
	cells := slices.Clone(t.cells(text, delimiter))
	first, width, prefix := series(cells)
	others := slices.Concat(cells[:first], cells[first+width:])
	if width < 2 || slices.ContainsFunc(others, func(cell string) bool {
		return digits.any([]byte(cell)) && !remarkName.MatchString(cell) || strings.ContainsAny(cell, "=[") || strings.HasSuffix(cell, ":")
	}) {
		return false
	}
	isBare := prefix == "" && (len(others) == 0 || delimiter == '|' && len(others) == 2 && first == 1)
	line := firstLine(r.src.following)
	numbers, isList := appendNumbers(nil, line)
	next := t.cells(line, delimiter)
	extra := len(next) - len(cells) // a corner may be empty
	switch isAbove := r.pending == g || r.draft.lastForm == Grid && r.draft.lastSize == width; {
	case width == 2 && letters.any(text), width == 2 && isBare && isList && len(numbers) == 2, width == 2 && r.options.From == Grid:
		return false
	case prefix == "" && (!isList || within(numbers[min(1, len(numbers)):], 0, 1) && width > 2 || r.numbers.hasEmptyCells(line, numbers)) && g.fits(line, width), prefix == "" && isAbove && isBare && g.isAsWide(width):
		g.addFiles(width)
		return true
	case len(next) == 0 || extra < 0 && delimiter != ' ' || first+max(extra, 0)+width > len(next) && delimiter != ' ':
		return false
	case delimiter == ' ':
		first += extra
	}
	if first < 0 || first+width > len(next) {
		return false
	}
	numbers, isList = appendNumbers(nil, []byte(strings.Join(next[first:first+width], " ")))
	switch {
	case !isList || len(numbers) != width || width == 2 && !slices.Equal(others, []string{""}) || isBare && (extra > 1 || extra == 1 && next[0] != "0" && next[0] != "1"):
		return false
	case isBare && extra == 0 && (r.draft.boards > 0 || !isSolution(numbers)):
		return false
	case isBare && extra == 0 && delimiter == ' ' && !isGap(firstLine(r.src.below)):
		r.refuse(r.src.line, ErrAmbiguous, "--from", "%s may number the columns, or be a board: take it out, or give --from columns to keep it", quote(spaces.trim(text)))
	}
	r.turnTo(nil)
	if r.notes.skip(r.src.line, spaces.trim(text)); r.label.title {
		r.label = noLabel
	}
	t.delimiter, t.header, t.first, t.width = delimiter, make([]string, len(next)), first, width
	return true
}

// hasOneAndTwo is a quick test for most lines: a numbering has 1 as its first or second number, and then no fall.
func hasOneAndTwo(text []byte) bool {
	var seen []int32
	var room [3]int32
	for seen = room[:0]; len(seen) < 3 && digits.any(text); {
		text = text[digits.index(text):]
		seen, text = append(seen, atoi(text[:digits.span(text)])), text[digits.span(text):]
	}
	return len(seen) > 1 && seen[0] <= 1 && seen[1] == seen[0]+1 && (len(seen) == 2 || seen[2] == seen[0]+2) || len(seen) == 3 && seen[0] == 0 && seen[1] == 0 && seen[2] == 1 && bytes.Contains(text, []byte("2"))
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
	for lines := 0; t.delimiter != ' ' && bytes.Count(text, []byte(`"`))%2 == 1 && lines < 100 && firstLine(r.src.below) != nil; lines++ {
		text = append(slices.Clone(text), '\n') // a quoted cell runs on
		r.src.skipLine()
		more, _ := r.src.peekLine(maxLine)
		text = append(text, more...)
	}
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
		if at := slices.IndexFunc(fields, func(f field) bool { return groupName.MatchString(f.name) }); at >= 0 && fields[at].value != t.group {
			t.group = fields[at].value
			r.endRun()
		}
	}
	t.least, t.most = min(t.least, pair[0], pair[1]), max(t.most, pair[0], pair[1])
	r.pairs.add(under, pair[:], r.src.line, roundPair)
	return true
}

// squareOf finds the row and the column among some fields, and the label that the others give them.
func squareOf(r *Reader, outer *label, fields []field) (pair [2]int32, under *label, found int) {
	var seen [2]bool
	said, doubt := noLabel, noLabel
	for _, f := range fields {
		which, owner := axis(f.name)
		if number, ok := parseNumber([]byte(f.value)); which != Unset && !seen[which] {
			if seen[which] = true; ok && number >= 0 {
				pair[which], found = number, found+1
			}
			if owner != "" {
				outer = outer.over(r.newLabel([]byte(owner)))
			}
			continue
		}
		if f.value == "" && f.name == "" {
			continue
		}
		name, value := r.newLabel([]byte(f.name)), r.newLabel([]byte(strings.Replace(f.value, "#", "blocked", 1)))
		isYes, isTruth := truths[strings.ToLower(f.value)]
		switch says := name.meaning == blocked || name.says == queenWord && !groupName.MatchString(f.name); {
		case says && isYes && (name.meaning == blocked || f.value != "1"):
			said = name
		case says && isTruth && (name.meaning == blocked || f.value != "1"):
			doubt = r.newLabel([]byte("not " + f.name))
			doubt.title = name.meaning == queens
		case value.meaning == queens && value.says&queenWord != 0, value.meaning == blocked, value.meaning == ignored, r.options.Labels[value.name] != 0:
			said, r.table.kindName = said.over(value), f.name
			if before := r.table.remark; before.label != nil && strings.HasPrefix(before.text, f.name+":") {
				r.draft.refuseLabel(&before) // it was a kind too
			}
		case f.value == "", name.meaning == ignored, says, groupName.MatchString(f.name), doubt != noLabel:
		case remarkName.MatchString(f.name) && value.says&blockWord == 0 && f.name != r.table.kindName || f.name == "" && value.name == "":
			if r.notes.passKey(f.name); r.table.remark.label == nil && value.meaning == unknown {
				r.table.remark = part{label: &label{text: f.name + ": " + f.value, name: value.name}, line: r.src.line}
			}
		case value.name == "":
			doubt = r.newLabel([]byte(f.name + " " + f.value)).asTitle()
			if doubt.name = strings.ToLower(doubt.text); r.options.Labels[doubt.name] == 0 {
				doubt.meaning = unknown
			}
		default:
			doubt = value.as(unknown).asTitle()
			doubt.text = f.name + ": " + f.value
		}
		if doubt != noLabel {
			r.notes.passKey(f.name)
		}
	}
	if said != noLabel {
		doubt = said
	}
	return pair, outer.over(doubt), found
}

var truths = map[string]bool{"1": true, "true": true, "yes": true, "y": true, "x": true, "0": false, "false": false, "no": false, "n": false, "": false}

// readObjectSquare reads {"row": 0, "col": 1}. Of any other object it names the fields as passed over.
func readObjectSquare(r *Reader, object *list) bool {
	if slices.ContainsFunc(object.fields, func(f field) bool { which, _ := axis(f.name); return which == 0 && f.name != "x" }) {
		if pair, under, found := squareOf(r, object.label, object.fields); found == 2 {
			r.pairs.add(under, pair[:], object.line, roundPair)
			return true
		}
	}
	var values []string
	for _, f := range object.fields {
		r.notes.passKey(f.name)
		if values = append(values, f.value); !digits.all([]byte(f.value)) {
			_, says := r.notes.wordsOf(f.name)
			if !remarkName.MatchString(f.name) && isDataLine([]byte(f.value)) || says&blockWord != 0 {
				r.suspect(object.line, []byte(f.name+": "+f.value), says)
			}
		} else if _, says := r.notes.wordsOf(f.name); says&blockWord != 0 {
			r.suspect(object.line, []byte(strings.ReplaceAll(f.name, "_", " ")+": "+f.value), says)
		}
	}
	if object.optional && (!object.isValue || object.meaning == blocked || len(values) == 2) {
		r.suspect(object.line, []byte(object.text+": "+strings.Join(values, ", ")), object.says)
	}
	return false
}
