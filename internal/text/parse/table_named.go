package parse

// A table whose header names its columns. Each line is read as an object with those keys:
//
//	solution,row,col      x;y;kind         name,solution
//	1,0,1                 4;2;blocked      Ann,"[1, 3, 0, 2]"

import (
	"slices"
	"strings"
)

type namedTable struct {
	in        *scanner
	out       *builder
	separator byte
	header    string
	names     []string
	counts    []bool // the column only numbers the lines
	squares   squareList
}

func sniffNamedColumns(in *scanner, out *builder, sample []string) decoder {
	header := sample[0]
	if len(header) > sampleBytes || axisOf(header) != nil || squaresForm(header, "") != "" {
		return nil
	}
	t := &namedTable{in: in, out: out, separator: separatorOf(header), header: header, squares: squareList{out: out}}
	t.names = split(header, t.separator)
	named := slices.DeleteFunc(slices.Clone(t.names), func(name string) bool { return name == "" })
	isName := func(name string) bool {
		hasNumber := strings.ContainsAny(name, digits) && out.key(name).meaning != numbering
		return len(wordsOf(name)) > 0 && !hasNumber && (!isRow(name) || strings.EqualFold(name, "x"))
	}
	if len(named) < 2 || !all(named, isName) {
		return nil
	}
	var rows [][]string
	for _, line := range sample[1:] {
		if content(line) != "" && !isRule(line) {
			rows = append(rows, t.cellsOf(line))
		}
	}
	has := func(meaning Meaning) bool {
		return slices.ContainsFunc(named, func(name string) bool { return out.key(name).meaning == meaning })
	}
	switch {
	case len(rows) == 0:
		return nil
	case has(rowOfSquare) && has(columnOfSquare) && (t.separator != ' ' || len(rows[0]) == len(t.names)):
	case t.separator == ' ', len(rows[0]) != len(t.names):
		return nil
	case len(named) > 3 && !slices.ContainsFunc(rows[0], holdsData):
		return nil
	}
	t.counts = make([]bool, len(t.names))
	for i, name := range t.names {
		mayCount := slices.Contains([]Meaning{unknown, Queens}, out.key(name).meaning)
		t.counts[i] = name == "" || mayCount && countsLines(rows, i)
	}
	return t
}

func countsLines(rows [][]string, column int) bool {
	last := int32(Unset)
	for i, row := range rows {
		if column >= len(row) {
			break
		}
		number, ok := parseNumber(row[column])
		if !ok || i > 0 && number != last+1 {
			return false
		}
		last = number
	}
	return len(rows) > 1 && last > 1
}

func (t *namedTable) cellsOf(line string) []string {
	cells := split(line, t.separator)
	if t.separator == ' ' && len(cells) == len(t.names)+1 && isNumber(cells[0]) {
		return cells[1:] // pandas prints an index, with nothing above it
	}
	return cells
}

func (t *namedTable) name() string { return "a table with named columns" }
func (t *namedTable) gap() error   { return t.squares.gap() }
func (t *namedTable) end() error   { return t.squares.end() }

func (t *namedTable) read() (bool, error) {
	line, whole := t.in.peekLine(maxLine)
	if line == t.header {
		t.in.skipLine()
		return true, t.squares.end()
	}
	cells := t.cellsOf(line)
	isEmpty := content(line) == "" || isRule(line)
	lacksCells := len(trimBlanks(cells)) < 2 || t.separator == ' ' && len(cells) != len(t.names)
	if !whole || isEmpty || lacksCells || commentAt(line) >= 0 {
		return false, nil
	}
	row := value{place: place{t.in.line, line}, kind: object}
	if len(trimBlanks(cells)) > len(t.names) || strings.Count(line, `"`)%2 == 1 && strings.Contains(line, string(t.separator)+`"`) {
		return true, row.refuse(ErrSyntax, "this line does not have the cells of the header: quote a cell that holds the separator, and keep it on one line")
	}
	for i, cell := range cells[:min(len(cells), len(t.names))] {
		if t.counts[i] && (cell == "" || isNumber(cell) || isText(cell)) {
			continue
		}
		row.items = append(row.items, value{place: row.place, kind: atom, key: t.names[i], word: cell})
	}
	t.in.skipLine()
	if isSquare(t.out, &row) {
		return true, t.squares.addObject(&row)
	}
	return true, addBoards(t.out, &row, Unset)
}
