package parse

// A table of marks. If empty squares have a mark, empty cells at the edges are margins. If they have none, a
// sheet is as large as its labels or its frame say, or as a whole answer in it; or else it is taken as it stands.

import (
	"slices"
	"strings"

	"example.com/queens/internal/text/lazy"
)

type gridTable struct {
	*layout
	in             *scanner
	out            *builder
	stack          rowStack
	rankLeft       int // the cells up to and with a row's label
	rankRight      bool
	isSparse       bool // an empty cell is an empty square
	keepsBlankRows bool
	usesDashes     bool
	axisWidth      int // of the latest axis, until a row has been held to it
}

func newGridTable(in *scanner, out *builder, l *layout) (*gridTable, error) {
	t := &gridTable{layout: l, in: in, out: out, stack: rowStack{out: out}}
	t.rankLeft, t.rankRight = l.rankColumns()
	isLabelled := l.header != nil && l.header.left > 0 && l.separator != ' '
	if isLabelled && isNumber(l.rows[0][min(l.header.left, len(l.rows[0]))-1]) {
		t.rankLeft = l.header.left
	}
	if t.rankRight {
		for i, row := range l.rows {
			l.rows[i] = withoutLast(row)
		}
	}
	var marks strings.Builder
	for _, row := range l.rows {
		for _, cell := range row[min(t.rankLeft, len(row)):] {
			if mark, ok := markOf(cell); ok && cell != "" {
				marks.WriteString(mark)
			} else if !isText(cell) {
				marks.WriteString(cell)
			}
		}
	}
	t.usesDashes = strings.ContainsAny(marks.String(), "-_")
	t.isSparse = l.separator != ' ' && !strings.ContainsAny(marks.String(), emptyMarks) && slices.Contains(l.rows[0], "")
	l.left, l.right = l.usedColumns(t.rankLeft)
	switch {
	case l.separator == ' ':
		l.left, l.right = t.rankLeft, maxLine
	case l.header != nil && separatorOf(l.headerLine) == l.separator:
		l.left, l.right = l.header.left, l.header.right
		t.keepsBlankRows = t.isSparse && t.rankLeft == 0
	case t.isSparse:
		return t, t.measureSheet()
	}
	return t, nil
}

// measureSheet finds the board in a sheet whose empty squares have no mark.
func (t *gridTable) measureSheet() error {
	used, cells := t.right-t.left, len(t.rows[0])
	if t.separator == '|' {
		t.left, t.right = max(t.rankLeft, 1), maxLine
		return nil
	}
	holdsAnswer := used >= tellingSize && t.firstHeight%used == 0 && (t.out.Size == Unset || t.out.Size == used)
	isSquare := cells-t.rankLeft == len(t.rows)+t.blankRows && cells-t.rankLeft > used
	switch {
	case holdsAnswer && isSquare && t.out.Problem && t.out.Size == Unset:
		return t.in.here().refuse(ErrAmbiguous, "the empty rows and columns may be margins, or part of the board: give Options.Size %d or %d", used, cells-t.rankLeft)
	case holdsAnswer && cells-t.rankLeft > used:
		t.out.note("took the empty columns around the board for margins")
	case !holdsAnswer:
		t.left, t.right, t.keepsBlankRows = t.rankLeft, cells, t.rankLeft == 0
	}
	return nil
}

func (t *gridTable) name() string { return "a grid" }
func (t *gridTable) gap() error   { return t.stack.gap() }
func (t *gridTable) end() error   { return t.stack.end() }

// numberLine is a size, a numbering or a time, all of whose characters may be marks too.
var numberLine = lazy.Compile(`^#?(?:\d\d?|\d*[2-9]\d*|\d+\.\d+|\d\d?\.|\d+x\d+)$`)

func (t *gridTable) read() (bool, error) {
	line, whole := t.in.peekLine(maxLine)
	at := place{t.in.line, line}
	if line == "" || !whole {
		return false, nil
	}
	isBare := t.separator == ' ' && t.rankLeft == 0
	if isBare && len(t.stack.rows) == 0 && t.axisWidth == 0 {
		if f, length := t.out.plainGrid(at, t.in.text, "\n", "\n\n"); length > 0 {
			t.in.skipLines(length, f.size+1)
			return true, t.out.addFigure(f)
		}
	}
	row, label := line, Unset
	if !isBare || !isPlainRow(line) {
		var ok bool
		if row, label, ok = t.rowOf(line); !ok {
			return t.readAxis(at)
		}
	}
	if t.axisWidth > 0 && len([]rune(row)) != t.axisWidth {
		return true, at.refuse(ErrSyntax, "the header has %d columns, but this row does not: put one of them right", t.axisWidth)
	}
	t.axisWidth = 0
	t.in.skipLine()
	return true, t.stack.add(at, row, label)
}

func (t *gridTable) rowOf(line string) (row string, label int, ok bool) {
	cells := split(line, t.separator)
	text := content(line)
	isGap := text == "" && (!t.keepsBlankRows || len(cells) < max(t.right, 2))
	lacksSeparator := t.separator != ' ' && len(cells) < 2 && (!t.isSparse || text != "Q")
	if isGap || lacksSeparator {
		return "", Unset, false
	}
	label = Unset
	if t.rankLeft > 0 && len(cells) > 1 || t.rankRight {
		if cells, label, ok = t.cutLabel(cells); !ok {
			return "", Unset, false
		}
	} else if t.rankLeft > 0 {
		return text, Unset, isMark(text) && isRow(text) && !isNumber(text) // a board of size 1 has no label
	}
	if t.separator == '|' && t.right == maxLine && !t.rankRight && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	if cells, ok = t.dataCells(cells, t.rankLeft, t.out); !ok {
		return "", Unset, false
	}
	if t.separator == ' ' && len(cells) == 1 {
		row, ok = cells[0], isRow(cells[0]) && (t.out.From == Grid && isBits(cells[0]) || !numberLine().MatchString(cells[0]))
	} else {
		row, ok = joinMarks(cells)
	}
	if isTitle := text != "" && t.separator != '|' && label == Unset && strings.Join(cells, "") == ""; isTitle {
		return "", Unset, false
	}
	if t.isSparse && t.right < maxLine && t.separator != '|' && len(cells) < t.right-t.left {
		row += strings.Repeat(".", t.right-t.left-len(cells)) // editors drop the last separators
	}
	return row, label, ok && (text == "" || !isRule(text) || t.isUniformRow(row, line))
}

func (t *gridTable) cutLabel(cells []string) (_ []string, label int, ok bool) {
	var cell string
	if last := len(trimBlanks(cells)) - 1; t.rankRight && last >= 0 {
		cell, cells = cells[last], cells[:last]
	}
	if t.rankLeft > len(cells) {
		return nil, Unset, false
	}
	if t.rankLeft > 0 {
		cell = cells[t.rankLeft-1]
	}
	number, ok := parseNumber(cell)
	return cells, int(number), ok
}

// isUniformRow tells a row such as #### from a rule: it is as wide as the board, and has its marks.
func (t *gridTable) isUniformRow(row, line string) bool {
	switch {
	case strings.ContainsAny(row, "+=~"), strings.ContainsAny(line, "-_") && !t.usesDashes:
		return false
	case len(t.stack.rows) > 0:
		return len(row) == t.stack.width() || len(row) == 1
	case t.separator != ' ', len(row) == 1:
		return true
	}
	return startsWithUniformRow(t.in.sample())
}

// readAxis takes the names of the columns, above or below a board.
func (t *gridTable) readAxis(at place) (bool, error) {
	if t.header == nil && t.rankLeft == 0 && !t.rankRight && !strings.ContainsAny(at.text, "aA") {
		return false, nil
	}
	a := axisOf(at.text)
	if a == nil {
		return false, nil
	}
	isBelow := len(t.stack.rows) == a.width() && t.header == nil
	if !isBelow {
		if err := t.stack.end(); err != nil {
			return true, err
		}
		t.axisWidth = a.width()
	}
	t.stack.hasFiles = a.isLetters
	t.in.skipLine()
	return true, nil
}
