package parse

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/text/lazy"
)

// floatEnd is what a spreadsheet may add to a whole number.
var floatEnd = lazy.Compile(`(\d)(\.0+([eE]\+0+)?|[eE]\+0+)\b`)

// series finds the longest run of cells such as 0 1 2 3 or q1 q2 q3 q4.
func series(cells []string) (first, width int, prefix string) {
	for i := 0; i < len(cells); i++ {
		if match := numberedKey().FindStringSubmatch(cells[i]); match != nil && (match[2] == "0" || match[2] == "1") {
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
	if r.options.From == Columns || r.pending == &r.pairs || len(text) > bufferSize {
		return false
	}
	if r.draft.boards == 0 && r.pending == nil {
		text = floatEnd().ReplaceAll(text, []byte("$1"))
	}
	if !countsUp(text) {
		return false
	}
	delimiter := delimiterOf(text)
	if bytes.Contains(text, []byte("\t\t")) {
		delimiter = ' '
	}
	cells := slices.Clone(t.cells(text, delimiter))
	first, width, prefix := series(cells)
	others := slices.Concat(cells[:first], cells[first+width:])
	isNoName := func(cell string) bool {
		return digits.any([]byte(cell)) && !remarkName().MatchString(cell) || strings.ContainsAny(cell, "=[") || strings.HasSuffix(cell, ":")
	}
	if width < 2 || slices.ContainsFunc(others, isNoName) {
		return false
	}
	isBare := prefix == "" && (len(others) == 0 || delimiter == '|' && len(others) == 2 && first == 1)
	line := firstLine(r.src.following)
	numbers, isList := appendNumbers(nil, line)
	if isPair := isBare && isList && len(numbers) == 2; width == 2 && (isPair || letters.any(text) || r.options.From == Grid) {
		return false
	}
	mayBeRow := !isList || width > 2 && within(numbers[min(1, len(numbers)):], 0, 1) || r.numbers.hasEmptyCells(line, numbers)
	isBelowGrid := isBare && (r.pending == g || r.draft.lastForm == Grid && r.draft.lastSize == width) &&
		(len(g.rows) == 0 || len(g.rows) >= width && len(g.rows[len(g.rows)-1].cells) >= width)
	if prefix == "" && (isBelowGrid || mayBeRow && g.fits(line, width)) {
		g.addFiles(width)
		return true
	}

	next := t.cells(line, delimiter)
	extra := len(next) - len(cells)
	if delimiter == ' ' {
		first += extra // the corner may be empty, or several words
	}
	if first < 0 || first+width > len(next) || delimiter != ' ' && extra < 0 {
		return false
	}
	numbers, isList = appendNumbers(nil, []byte(strings.Join(next[first:first+width], " ")))
	isFirst, isAlone := r.draft.boards == 0, isBare && extra == 0
	switch {
	case !isList && delimiter != ' ' && extra == 0 && width > 2 && prefix == "" && isFirst && isDataLine(line):
		r.notes.skip(r.src.line, spaces.trim(text)) // above rows in some other notation
		return true
	case !isList || len(numbers) != width || width == 2 && !slices.Equal(others, []string{""}):
		return false
	case isBare && extra > 0 && (extra > 1 || next[0] != "0" && next[0] != "1" && !isSolution(numbers)): // that is no index
		return false
	case isAlone && (!isFirst || !isSolution(numbers) && (delimiter != ',' || cells[0] != "0" || numbers[0] == 0)): // the first of all arrangements
		return false
	case isAlone && delimiter == ' ' && !isGap(firstLine(r.src.below)):
		r.refuse(r.src.line, ErrAmbiguous, "--from", "%s may number the columns, or be a board: take it out, or give --from columns to keep it", quote(spaces.trim(text)))
	}
	r.turnTo(nil)
	if r.notes.skip(r.src.line, spaces.trim(text)); r.label.title {
		r.label = noLabel
	}
	t.delimiter, t.header, t.first, t.width = delimiter, make([]string, len(next)), first, width
	return true
}

// countsUp is a quick test for most lines: the first numbers of a numbering go up by one from 0 or 1.
func countsUp(text []byte) bool {
	seen, last := 0, int32(0)
	for seen < 3 && digits.any(text) {
		text = text[digits.index(text):]
		number := atoi(text[:digits.span(text)])
		if text = text[digits.span(text):]; seen == 0 && number <= 1 || seen > 0 && number == last+1 {
			seen, last = seen+1, number
		} else if seen != 1 || number != 0 || !bytes.Contains(text, []byte("2")) { // pandas may put "Unnamed: 0" first
			return false
		}
	}
	return seen > 1
}
