package parse

// A table of numbers. Each line is a list of columns, as in 1 3 0 2 or 2413, unless the first line has only
// two numbers or one: then the lines are the pairs of a board, or one list that runs down the page.

import (
	"slices"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/check"
)

type listShape uint8

const (
	listEachLine listShape = iota
	digitsEachLine
	pairEachLine
	listDownPage
)

type listTable struct {
	*layout
	in       *scanner
	out      *builder
	shape    listShape
	width    int // of the first line
	indexed  bool
	numbers  []int32 // reused from line to line
	gathered figure
}

func newListTable(in *scanner, out *builder, l *layout) (decoder, error) {
	t := &listTable{layout: l, in: in, out: out}
	l.left, l.right = l.usedColumns(0)
	if l.header != nil {
		l.left, l.right = l.header.left, l.header.right
	}
	lists := t.sampleLists()
	if len(lists) == 0 {
		return t, nil
	}
	if l.header == nil && isNumbered(lists) {
		out.note("took the first column for a numbering")
		t.indexed = true
		l.left++
		lists = t.sampleLists()
	}
	first, largest := lists[0], slices.Max(slices.Concat(lists...))
	fitsSizeTwo := largest <= 1 && out.knownSize() <= 2 && out.From != Pairs
	fitsSizeOne := out.knownSize() == 1 || largest == 0 && out.knownSize() == Unset
	text := strings.Join(l.rows[0][min(l.left, len(l.rows[0])):], "")
	mayBePairs := out.From == Pairs || out.From != Columns && len(lists) > 1
	switch t.width = len(first); {
	case len(first) == 1 && isDigitList(text):
		t.shape, t.width = digitsEachLine, len(text)
	case len(first) == 1 && !fitsSizeOne:
		t.shape = listDownPage
	case len(first) == 2 && mayBePairs && !fitsSizeTwo:
		t.shape = pairEachLine
	case len(first) > 2:
		return t, t.checkHeader(lists)
	}
	return t, nil
}

func (t *listTable) sampleLists() (lists [][]int32) {
	for _, row := range t.rows {
		if numbers, ok := t.numbersOf(row); ok {
			lists = append(lists, numbers)
		}
	}
	return lists
}

// isNumbered reports whether the first numbers count the lines, and the lists are boards only without them.
func isNumbered(lists [][]int32) bool {
	for i, list := range lists {
		if len(list) <= tellingSize || lists[0][0] > 1 || list[0] != lists[0][0]+int32(i) {
			return false
		}
	}
	return len(lists) > 1 && isPermutation(lists[0][1:]) && !all(lists, isPermutation)
}

// checkHeader refuses a first line that may be a header, and a header that may mean the lists go by column.
func (t *listTable) checkHeader(lists [][]int32) error {
	at := t.in.here()
	if h := t.header; h != nil {
		corner := t.out.key(strings.Join(h.cells[:h.left], " ")).meaning
		namesColumns := h.isLetters || vocabulary[h.prefix] == columnOfSquare || corner == columnOfSquare
		if namesColumns && !t.out.ByGiven {
			return at.refuse(ErrAmbiguous, "under this header, a list may be the row of each column: give Options.By row or column")
		}
		return nil
	}
	if len(lists) < 2 || axisOf(at.text) == nil || t.out.From == Columns {
		return nil
	}
	if meaning, _ := t.out.label("header"); meaning == Ignored {
		t.headerLine, _ = t.in.peekLine(maxLine)
		return nil
	}
	if t.separator == ' ' && !isSolution(lists[1]) {
		return nil
	}
	return at.refuse(ErrAmbiguous, "this may be a header or a board: give Options.Labels header=ignored, or Options.From columns")
}

func isSolution(list []int32) bool {
	b, base := board.Board{Size: len(list)}, slices.Min(list)
	for row, number := range list {
		b.Queens = append(b.Queens, board.Square{Row: row, Column: int(number - base)})
	}
	return check.Board(b) == nil
}

// isDigitList reports whether text could be columns with nothing between them, as in 2413.
func isDigitList(text string) bool {
	numbers := digitsOf(text)
	return len(numbers) >= tellingSize && int(slices.Max(numbers)) <= len(numbers)
}

// digitsOf is nil unless text is nothing but digits.
func digitsOf(text string) (numbers []int32) {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return nil
		}
		numbers = append(numbers, int32(text[i]-'0'))
	}
	return numbers
}

func (t *listTable) numbersOf(cells []string) (numbers []int32, ok bool) {
	checkedFrom := 0
	if t.indexed {
		checkedFrom = t.left
	}
	cells, ok = t.dataCells(cells, checkedFrom, t.out)
	for _, cell := range trimBlanks(cells) {
		number, isNumber := parseNumber(cell)
		numbers, ok = append(numbers, number), ok && isNumber
	}
	return numbers, ok && len(numbers) > 0
}

func (t *listTable) name() string { return "a table of numbers" }

func (t *listTable) read() (bool, error) {
	line, whole := t.in.peekLine(maxLine)
	at := place{t.in.line, line}
	if !whole {
		return true, t.readLongLine(at)
	}
	if line == t.headerLine && line != "" {
		t.in.skipLine()
		return true, nil
	}
	numbers, ok := t.numbersOfLine(line)
	fits := [...]bool{
		listEachLine:   len(numbers) > 1 || t.width == 1,
		digitsEachLine: len(numbers) == t.width,
		pairEachLine:   len(numbers) == 2,
		listDownPage:   len(numbers) == 1,
	}
	if !ok || !fits[t.shape] {
		return false, nil
	}
	t.in.skipLine()
	if t.shape == listEachLine || t.shape == digitsEachLine {
		return true, t.out.addFigure(figure{place: at, form: Columns, numbers: numbers})
	}
	if t.gathered.numbers == nil {
		t.gathered = figure{place: at, form: Columns}
		if t.shape == pairEachLine {
			t.gathered.form = Pairs
		}
	}
	t.gathered.numbers = append(t.gathered.numbers, numbers...)
	if t.gathered.count() > MaxSize {
		return true, at.tooLarge()
	}
	return true, nil
}

func (t *listTable) numbersOfLine(line string) (_ []int32, ok bool) {
	if t.shape == digitsEachLine {
		numbers := digitsOf(strings.Trim(line, " \t,;\"'"))
		return numbers, numbers != nil
	}
	if t.left == 0 && t.header == nil {
		if t.numbers, ok = appendNumbers(t.numbers[:0], line, t.separator); ok {
			return t.numbers, len(t.numbers) > 0
		}
	}
	return t.numbersOf(split(line, t.separator))
}

func (t *listTable) readLongLine(at place) error {
	f, err := readLongFigure(t.in, figure{place: at, form: Columns})
	if err != nil {
		return err
	}
	return t.out.addFigure(f)
}

func (t *listTable) gap() error {
	f := &t.gathered
	isWholeList := f.form == Columns && f.count() >= tellingSize && isPermutation(f.numbers)
	if isWholeList || f.form == Pairs && t.out.isWhole(f) {
		return t.end()
	}
	return nil
}

func (t *listTable) end() error {
	f := t.gathered
	if f.numbers == nil {
		return nil
	}
	t.gathered = figure{}
	if f.form == Columns && f.count() > tellingSize && !isPermutation(f.numbers) && isPermutation(f.numbers[1:]) {
		mayBeHeader := f.numbers[0] == 0 || int(f.numbers[0]) == f.count()-1
		if mayBeHeader && t.out.Size == Unset {
			return f.refuse(ErrAmbiguous, "this may be a header, or the first of the list below: give Options.Size %d or %d", f.count()-1, f.count())
		}
		if mayBeHeader && t.out.Size == f.count()-1 {
			f.numbers = f.numbers[1:]
		}
	}
	return t.out.addFigure(f)
}
