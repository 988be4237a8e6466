package parse

// A table is lines of cells with one separator. Its first lines tell, once, what it holds and where:
//
//	.Q..      | |Q| | |     4 . Q . .     ,0,1,2,3      row,col,kind     1-3-0-2
//	...Q      | | | |Q|     3 . . . Q     0,1,3,0,2     0,1,queen        2-0-3-1
//
// It is a grid (table_grid.go), lists or pairs of numbers (table_lists.go), or has named columns (table_named.go).

import (
	"slices"
	"strings"
)

// A layout says where the data lies in the lines of a table.
type layout struct {
	separator   byte
	left, right int // the cells that hold data
	header      *axis
	headerLine  string
	rows        [][]string // of the sample
	blankRows   int        // lines of nothing but separators in it
	firstHeight int        // the rows above the first gap
}

// sniffTable returns nil if no table begins at the first line of the sample.
func sniffTable(in *scanner, out *builder, sample []string) (decoder, error) {
	if named := sniffNamedColumns(in, out, sample); named != nil {
		return named, nil
	}
	first := strings.TrimSpace(sample[0])
	isLoneNumber := isNumber(first) && separatorOf(sample[0]) == ' '
	if isLoneNumber && !isLoneNumberData(first, nextText(sample), out) {
		return nil, nil
	}
	if first != "" && isRule(first) && !startsWithUniformRow(sample) {
		return nil, nil
	}
	var l *layout
	if header := axisOf(sample[0]); header != nil {
		l = layoutUnder(header, sample)
	}
	if l == nil {
		l = layoutOf(sample)
	}
	if l == nil {
		return nil, nil
	}
	startsBlank := strings.Trim(first, ",;") == ""
	if isGrid(l, out.From) {
		grid, err := newGridTable(in, out, l)
		if err != nil || startsBlank && !grid.keepsBlankRows {
			return nil, err
		}
		return grid, nil
	}
	if startsBlank {
		return nil, nil
	}
	return newListTable(in, out, l)
}

// nextText is the second line that is not empty.
func nextText(sample []string) string {
	for _, line := range sample[1:] {
		if text := content(line); text != "" && !isRule(text) {
			return text
		}
	}
	return ""
}

// isLoneNumberData tells a list down the page, digits such as 2413, and a row such as 0100, from a size.
func isLoneNumberData(first, next string, out *builder) bool {
	number, _ := parseNumber(first)
	hasLikeRowBelow := len(first) > 2 && len(next) == len(first) && isRow(next)
	switch {
	case isBits(first) && (out.From == Grid || hasLikeRowBelow):
		return true
	case isDigitList(first) && !isBits(first):
		return !out.Problem || isPermutation(digitsOf(first))
	case isNumber(next):
		return len(next) < tellingSize || len(next) != int(number)
	case next != "":
		return false
	}
	isOnlyColumn := number == 0 || number == 1
	mayHaveOneRow := out.Size == Unset || out.Size == 1
	return out.From == Columns || !out.Problem && isOnlyColumn && mayHaveOneRow
}

// startsWithUniformRow tells a first row such as #### from a rule: enough lines like it follow.
func startsWithUniformRow(sample []string) bool {
	first := strings.TrimSpace(sample[0])
	cells := split(first, separatorOf(first))
	width := len(strings.Join(cells, ""))
	if strings.ContainsAny(first, "+=~:") || separatorOf(first) != '|' && width > len(sample) {
		return false
	}
	isLike := func(line string) bool {
		return len(strings.TrimSpace(line)) == len(first) && !hasWord(strings.ReplaceAll(line, "Q", "."))
	}
	if strings.Contains(first, "|") {
		return !strings.Contains(first, "-") && all(cells, func(cell string) bool { return len(cell) <= 1 })
	}
	if width == 1 {
		return first == "#" && (len(sample) == 1 || sample[1] == "" || isRow(sample[1]))
	}
	return all(sample[:width], isLike)
}

// layoutUnder is nil unless the first line is a header, and not itself a list that counts up.
func layoutUnder(header *axis, sample []string) *layout {
	l := layoutOf(sample[1:])
	if l == nil {
		return nil
	}
	l.header, l.headerLine = header, sample[0]
	if l.separator == ' ' && header.left == 0 && len(l.rows[0]) > len(header.cells) {
		// The corner above the labels is empty.
		header.cells = append([]string{""}, header.cells...)
		header.left, header.right = 1, header.right+1
	}
	hasLabels := slices.ContainsFunc(l.rows[0][:min(header.left, len(l.rows[0]))], func(cell string) bool { return cell != "" })
	isNamed := header.isLetters || header.prefix != "" || hasLabels
	if isNamed || header.width() > 2 && isGrid(l, "") {
		return l
	}
	return nil
}

// layoutOf is nil unless the first line with any content is a row of data.
func layoutOf(sample []string) *layout {
	l := &layout{}
	for _, line := range sample {
		text := content(line)
		if text != "" && !isRule(text) {
			l.separator = separatorOf(line)
			break
		}
		if l.separator == 0 && strings.TrimSpace(line) != "" && !isRule(line) {
			l.separator = separatorOf(line)
		}
	}
	if l.separator == 0 && len(sample) > 0 && strings.TrimSpace(sample[0]) != "" {
		l.separator = separatorOf(sample[0])
	}
	if l.separator == 0 {
		return nil
	}
	var blankRow, uniformRow []string
	for _, line := range sample {
		cells := split(line, l.separator)
		isBlank := content(line) == ""
		switch {
		case isBlank && len(cells) > 1:
			l.blankRows++
			blankRow = cells
		case isBlank:
		case isRule(line):
			if uniformRow == nil && isDataRow(cells, l.separator) {
				uniformRow = cells
			}
			continue
		case isDataRow(cells, l.separator):
			l.rows = append(l.rows, cells)
			continue
		case len(l.rows) == 0 && uniformRow == nil:
			return nil
		}
		if l.firstHeight == 0 {
			l.firstHeight = len(l.rows)
		}
	}
	if l.firstHeight == 0 {
		l.firstHeight = len(l.rows)
	}
	switch {
	case len(l.rows) > 0:
	case uniformRow != nil:
		l.rows = [][]string{uniformRow}
	case blankRow != nil:
		l.rows = [][]string{blankRow}
	default:
		return nil
	}
	return l
}

// isDataRow reports whether the cells are marks or numbers, perhaps beside some text.
func isDataRow(cells []string, separator byte) bool {
	var marks strings.Builder
	numbers, texts, drawn := 0, 0, 0
	for _, cell := range cells {
		mark, isOneMark := markOf(cell)
		switch {
		case isNumber(cell):
			numbers++
			marks.WriteByte('.')
		case isOneMark:
			marks.WriteString(mark)
			drawn += min(len(cell), 1)
		case separator == ' ' && drawn == 0 && len(cells) <= 3 && isRow(cell):
			marks.WriteString(cell)
			drawn = len(cells)
		case separator != ' ' && isText(cell) && isTitle(cell):
			texts++
		default:
			return false
		}
	}
	switch {
	case drawn > 0:
		return isRow(marks.String())
	case texts > 0:
		return numbers >= 3
	}
	return numbers > 0 || separator == '|'
}

// isGrid tells marks from numbers. Zeros and ones are marks if several rows have nothing else.
func isGrid(l *layout, from Form) bool {
	first := l.rows[:min(len(l.rows), 2)]
	isDrawn := func(cell string) bool {
		return cell != "" && !isNumber(cell) && !isText(cell) || strings.EqualFold(cell, "true")
	}
	if slices.ContainsFunc(slices.Concat(first...), isDrawn) || strings.Join(first[0], "") == "" {
		return true
	}
	if from != "" {
		return from == Grid
	}
	left, right := l.rankColumns()
	hasOnlyBits := func(row []string) bool {
		if right {
			row = withoutLast(row)
		}
		row = row[min(left, len(row)):]
		isWide := len(row) > 2 || len(row) == 1 && len(row[0]) > 2
		return isWide && all(row, func(cell string) bool {
			_, isOneMark := markOf(cell)
			isMarkOrBit := isOneMark && (!isNumber(cell) || cell[0] <= '1')
			return isMarkOrBit || isBits(cell) && len(row) == 1 || isText(cell)
		})
	}
	return len(first) == 2 && all(first, hasOnlyBits) || l.blankRows > 1 && hasOnlyBits(first[0])
}

// withoutLast drops the last cell that is not empty.
func withoutLast(cells []string) []string {
	cells = trimBlanks(cells)
	return cells[:max(len(cells)-1, 0)]
}

func trimBlanks(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// rankColumns finds numbers that count the rows: the cells on the left up to and with them, and whether they end a row.
func (l *layout) rankColumns() (left int, right bool) {
	rows := l.rows[:min(len(l.rows), 3, max(l.firstHeight, 1))]
	counts := func(cellOf func([]string) string) bool {
		var labels []int32
		for _, row := range rows {
			label, ok := parseNumber(cellOf(row))
			if !ok {
				return false
			}
			labels = append(labels, label)
		}
		return len(labels) > 1 && slices.Max(labels) > 1 && int(slices.Max(labels)-slices.Min(labels)) == len(labels)-1 && len(trimBlanks(rows[0])) > 0
	}
	at := slices.IndexFunc(rows[0], func(cell string) bool { return cell != "" })
	if at >= 0 && len(rows[0]) > 1 && counts(func(row []string) string { return row[min(at, len(row)-1)] }) {
		left = at + 1
	}
	right = len(trimBlanks(rows[0])) > max(left, 1) && counts(func(row []string) string {
		row = trimBlanks(row)
		return strings.Join(row[max(len(row)-1, 0):], "")
	})
	return left, right
}

// usedColumns are the cells, from the given one on, in which some row of the sample has data.
func (l *layout) usedColumns(from int) (left, right int) {
	left = maxLine
	for _, row := range l.rows {
		for i := from; i < len(row); i++ {
			if _, isOneMark := markOf(row[i]); row[i] != "" && (isOneMark || !isText(row[i])) {
				left, right = min(left, i), max(right, i+1)
			}
		}
	}
	return min(left, right), right
}

// isSpare reports whether the cell at an index outside the data can be passed over.
func (l *layout) isSpare(cell string, at int, out *builder) bool {
	if cell == "" || isText(cell) && isTitle(cell) {
		return true
	}
	if l.header == nil || at >= len(l.header.cells) || holdsData(cell) {
		return false
	}
	switch k := out.key(l.header.cells[at]); k.meaning {
	case sizeOfBoard:
		size, _ := parseNumber(cell)
		return int(size) == l.header.width()
	case Ignored, numbering, answer:
		return true
	default:
		return !out.Problem && k.meaning != Blocked
	}
}

// dataCells cuts the margins and the spare columns from a row.
func (l *layout) dataCells(cells []string, left int, out *builder) ([]string, bool) {
	for i := left; i < min(l.left, len(cells)); i++ {
		if !l.isSpare(cells[i], i, out) {
			return nil, false
		}
	}
	end := len(cells)
	for end > l.right && l.isSpare(cells[end-1], end-1, out) {
		end--
	}
	return cells[min(l.left, end):end], true
}
