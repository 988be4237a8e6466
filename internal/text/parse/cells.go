package parse

// A line of a table is split into cells.

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/queens/internal/chess"
	"example.com/queens/internal/text/lazy"
)

var (
	word        = lazy.Compile(`\pL\pL|\p{Han}`)
	dashedList  = lazy.Compile(`^\s*\d+(?:-\d+)+[\s,;]*$`)
	countedName = lazy.Compile(`^(\pL*)[ _]?(\d+)(?:\.0+(?:[eE]\+0+)?)?$`)
)

// content is a line without its margins. It is empty for an empty row of a sheet.
func content(line string) string { return strings.Trim(line, " \t,;") }

func hasWord(text string) bool { return word().MatchString(text) }

// isText reports whether a cell is a name or a remark, and so can be no part of a board.
func isText(cell string) bool {
	return len(cell) > 1 && hasWord(cell) && !isRow(cell) && !holdsData(cell)
}

func isMark(cell string) bool { return utf8.RuneCountInString(cell) == 1 }

// separatorOf is the first separator that leaves one thing in each cell. A space also stands for none.
func separatorOf(line string) byte {
	isOneThing := func(cell string) bool {
		if cell == "" || isMark(cell) || isNumber(cell) {
			return true
		}
		return hasWord(cell) && !isRow(cell) || countedName().MatchString(cell)
	}
	for _, separator := range []byte(",;|\t") {
		if strings.IndexByte(line, separator) >= 0 && all(split(line, separator), isOneThing) {
			return separator
		}
	}
	if dashedList().MatchString(line) {
		return '-'
	}
	return ' '
}

func all[T any](items []T, holds func(T) bool) bool {
	for _, item := range items {
		if !holds(item) {
			return false
		}
	}
	return true
}

// split returns the cells without their quotes and padding. Between spaces, a bar is only a frame.
func split(line string, separator byte) []string {
	var cells []string
	switch {
	case separator == ' ':
		cells = strings.Fields(strings.ReplaceAll(strings.TrimRight(line, " \t,;"), "|", " "))
	case strings.Contains(line, `"`):
		reader := csv.NewReader(strings.NewReader(strings.Trim(line, " ")))
		reader.Comma, reader.LazyQuotes = rune(separator), true
		cells, _ = reader.Read() // with lazy quotes, every line is a record
	default:
		cells = strings.Split(line, string(separator))
	}
	for i := range cells {
		cells[i] = strings.Trim(cells[i], " \t\"'")
	}
	return cells
}

// markOf is the mark of a cell: a spreadsheet writes 1 as 1.0 or TRUE.
func markOf(cell string) (string, bool) {
	switch {
	case cell == "", strings.EqualFold(cell, "false"):
		return ".", true
	case isMark(cell):
		return cell, true
	case strings.EqualFold(cell, "true"):
		return "1", true
	}
	number, ok := parseNumber(cell)
	return strconv.Itoa(int(number)), ok && (number == 0 || number == 1) && !isBits(cell)
}

// joinMarks returns the row that some cells spell.
func joinMarks(cells []string) (string, bool) {
	var row strings.Builder
	row.Grow(len(cells))
	for _, cell := range cells {
		mark, ok := markOf(cell)
		if !ok {
			return "", false
		}
		row.WriteString(mark)
	}
	return row.String(), isRow(row.String())
}

// An axis is a line that names the columns of a table: a b c d, 0 1 2 3, q1 q2 q3 q4.
type axis struct {
	cells       []string
	left, right int    // the cells that count
	prefix      string // of the numbers
	isLetters   bool
}

func (a *axis) width() int { return a.right - a.left }

// axisOf is nil unless the line is such a run, with nothing but names around it.
func axisOf(line string) *axis {
	if len(line) > sampleBytes {
		return nil
	}
	cells := split(line, separatorOf(line))
	if len(cells) == 1 && len(cells[0]) >= tellingSize && !isDigit(cells[0][0]) {
		cells = strings.Split(cells[0], "")
	}
	for left := range min(len(cells), 4) {
		a := runAt(cells, left)
		isName := func(cell string) bool {
			return !isNumber(cell) && isText(cell) || slices.Contains([]string{"", "#", "n", "N"}, cell)
		}
		if a.width() >= 2 && all(cells[:left], isName) && all(cells[a.right:], isName) {
			return a
		}
	}
	return nil
}

func runAt(cells []string, left int) *axis {
	a := &axis{cells: cells, left: left, right: left}
	counts := func(follows func(i int, cell string) bool) {
		for a.right = left; a.right < len(cells) && follows(a.right-left, cells[a.right]); {
			a.right++
		}
	}
	if first := countedName().FindStringSubmatch(cells[left]); first != nil {
		start, _ := strconv.Atoi(first[2])
		a.prefix = strings.ToLower(first[1])
		counts(func(i int, cell string) bool {
			match := countedName().FindStringSubmatch(cell)
			return start <= 1 && match != nil && match[1] == first[1] && match[2] == strconv.Itoa(start+i)
		})
		return a
	}
	a.isLetters = true
	counts(func(i int, cell string) bool {
		file, ok := chess.ParseFile(cell)
		return ok && file == i
	})
	return a
}
