package parse

import (
	"bytes"
	"slices"
	"strconv"
	"unicode/utf8"

	"example.com/queens/internal/text/lazy"
)

// The symbols of our own grids, and blank for a cell that has nothing in it.
const (
	Queen   = 'Q'
	Blocked = '#'
	Free    = '.'
	blank   = ' '
)

const (
	cellSymbols = "Qq1#*XxOo0.-_" + string(ellipsis)
	rowSymbols  = cellSymbols + " \t,;|\"'`"
)

var (
	cellBytes = setOf(cellSymbols)
	// rowBytes are all that a row may hold, apart from the digits of its label.
	rowBytes    = setOf(rowSymbols)
	ownSymbols  = setOf("Q.#")
	emptyMarks  = setOf(".-_")
	cellPadding = setOf(" \t\"'`")
)

// A row is one line of a grid, with what is known about its place in a board.
type row struct {
	cells    []byte
	under    *label
	line     int
	headed   bool // its width stands above it
	afterGap bool
	labelled bool // a number beside it has been taken off
	spaced   bool // its cells stood apart, so that a 0 or 1 at either end may be a label
	numbers  bool // it may just as well be a list of numbers
	unmarked bool // it is nothing but tabs or commas, and so may be just an empty line
	ruled    bool
	items    bool
	ellipsis bool
}

// readPlain is the fast path, for a row as we write it.
func (g *gridReader) readPlain(text []byte) bool {
	if len(text) == 0 || !ownSymbols.all(text) {
		return false
	}
	g.addRow(row{line: g.r.src.line}, text)
	return true
}

// read recognises a line of squares.
func (g *gridReader) read(text []byte) bool {
	return len(text) > 0 && !isRule(text) && !g.isCaption(text) && (!cellBytes.all(text) && g.r.panels.read(text) || g.readRow(text, g.r.src.line))
}

// readRow reads a row, or the rows of a board that stands on one line.
func (g *gridReader) readRow(text []byte, line int) bool {
	next := row{line: line}
	if len(text) > 0 && cellBytes.all(text) {
		g.addRow(next, text)
		return true
	}
	if bytes.HasSuffix(bytes.TrimRight(text, " "), []byte("||")) && bytes.Contains(spaces.trim(text), []byte("| ")) {
		text = text[:bytes.LastIndexByte(text, '|')] // a double edge, since the cells have room in them
	}
	if !g.split(text, &next) {
		return false
	}
	if len(g.fields) > 1 && !slices.ContainsFunc(g.fields, func(field []byte) bool { return width(field) < 2 }) {
		fields := slices.Clone(g.fields)
		g.r.gap()
		for _, field := range fields {
			g.addRow(next, field)
		}
		g.r.gap()
		return true
	}
	if next.labelled && len(g.joined) == 1 && !g.isUnfinished() {
		return false // a title such as 8 x 8
	}
	next.ruled = delimiterOf(text) == '|'
	next.unmarked = !next.ruled && separators.all(text)
	next.spaced = len(g.joined) == len(g.fields) && len(g.fields) > 1
	g.addRow(next, g.joined)
	return true
}

// widthOf is how many squares a line has, which it leaves in g.joined, or 0 if it is no row.
func (g *gridReader) widthOf(text []byte) int {
	if digits.any(text) && bytes.IndexByte(text, Queen) >= 0 && bytes.Count(text, []byte("0")) < 3 {
		text = rank().ReplaceAll(text, []byte("9$1")) // as 0 or 1, its label would be a square
	}
	if !g.split(text, new(row)) {
		g.joined = g.joined[:0]
	}
	return len(g.joined)
}

var (
	twoLetters = lazy.Compile(`\pL\pL`)
	rank       = lazy.Compile(`^[\s|]*\d+([\s,;|])`)
)

// fits reports whether a line is a row of so many squares, and perhaps labels.
func (g *gridReader) fits(text []byte, files int) bool {
	if isBoxedRow(text) {
		text = []byte(boxToBars.Replace(string(text)))
	}
	width := g.widthOf(bytes.Map(func(c rune) rune {
		if c < utf8.RuneSelf && labelledRowBytes[c] {
			return c
		}
		return Queen // perhaps a symbol of its own
	}, text))
	return width >= files && width <= files+2 && (labelledRowBytes.all(text) || !twoLetters().Match(text))
}

// These are spelled with the symbols of squares: #1, 1., --- 1 ---, a time, and -1 for no solution.
var caption = lazy.Compile(`^\s*(# ?1[01]?|1[01]?\.|[-*#_]{2,} [01]+ [-*#_]{2,}|(0|1[01]*0[01]*)\.[01]+|[01]+\.1*0[01]*|-1)\s*$`)

func (g *gridReader) isCaption(text []byte) bool {
	return !g.isUnfinished() && g.r.options.From != Grid && bits.any(text) && caption().Match(text)
}

func width(cells []byte) int { return len(cells) + 2*bytes.Count(cells, []byte{ellipsis}) }

// split cuts a line into g.fields, and g.joined, without its labels, and reports whether they are all squares.
func (g *gridReader) split(text []byte, next *row) bool {
	g.fields = g.fields[:0]
	delimiter := delimiterOf(text)
	hasMarks := false
	for piece := range bytes.SplitSeq(text, []byte{delimiter}) {
		piece = cellPadding.trim(piece)
		if len(piece) == 0 && delimiter != ' ' {
			g.fields = append(g.fields, nil)
		}
		for word := range wordsOf(piece) {
			if delimiter != ' ' && len(word) > 2 && digits[word[len(word)-1]] && !digits.all(word) {
				if number, ok := parseNumber(word); ok {
					word = strconv.AppendInt(nil, int64(number), 10) // a spreadsheet's 1.0
				}
			}
			if !cellBytes.all(word) && !digits.all(word) {
				return false
			}
			hasMarks = hasMarks || emptyMarks.any(word) || len(word) > 1 && !digits.all(word)
			g.fields = append(g.fields, word)
		}
	}
	fields := g.fields
	switch {
	case hasMarks && delimiter != ',' && delimiter != ';' && !slices.ContainsFunc(trimBlanks(fields), isBlank), hasMarks && delimiter == '\t':
		fields = slices.DeleteFunc(fields, isBlank)
	case hasMarks && delimiter != '|':
		fields = trimBlanks(fields)
	case delimiter == '|':
		fields = withoutFrame(fields, text, next)
	}
	if len(fields) > 1 && isLabel(fields[0], fields[1]) {
		fields, next.labelled = fields[1:], true
	}
	if last := len(fields) - 1; last > 0 && isLabel(fields[last], fields[last-1]) {
		fields, next.labelled = fields[:last], true
	}
	g.fields, g.joined = append(g.fields[:0], fields...), g.joined[:0]
	for _, field := range g.fields {
		if g.joined = append(g.joined, field...); len(field) == 0 {
			g.joined = append(g.joined, blank)
		}
	}
	return len(fields) > 0 && !slices.ContainsFunc(g.fields, func(field []byte) bool { return !cellBytes.all(field) })
}

// delimiterOf is what parts the cells of a line. Any but a space can have empty cells between.
func delimiterOf(text []byte) byte {
	for _, delimiter := range []byte("|,;\t") {
		if bytes.IndexByte(text, delimiter) >= 0 {
			return delimiter
		}
	}
	return ' '
}

func isBlank(field []byte) bool { return len(field) == 0 }

func trimBlanks(fields [][]byte) [][]byte {
	for len(fields) > 0 && isBlank(fields[0]) {
		fields = fields[1:]
	}
	for len(fields) > 0 && isBlank(fields[len(fields)-1]) {
		fields = fields[:len(fields)-1]
	}
	return fields
}

// withoutFrame drops what lies outside the first and last bars, unless it is a square.
func withoutFrame(fields [][]byte, text []byte, next *row) [][]byte {
	left := cellPadding.trim(text[:bytes.IndexByte(text, '|')])
	right := cellPadding.trim(text[bytes.LastIndexByte(text, '|')+1:])
	if digits.all(left) {
		fields = fields[1:]
	}
	if digits.all(right) {
		fields = fields[:len(fields)-1]
	}
	next.labelled = len(left) > 0 && digits.all(left) || len(right) > 0 && digits.all(right)
	return fields
}

// isLabel reports whether the field at one end of a row is surely its number.
func isLabel(field, neighbour []byte) bool {
	if len(field) == 0 || !digits.all(field) {
		return false
	}
	return !bits.all(field) || (len(field) > 1) != (len(neighbour) > 1)
}

// isMistypedRow reports whether a line would be a row of dots but for one odd symbol.
func isMistypedRow(text []byte) bool {
	at := rowBytes.span(text)
	if at == len(text) {
		return false
	}
	_, length := utf8.DecodeRune(text[at:])
	dots := bytes.Count(text, []byte{Free})
	return rowBytes.all(text[at+length:]) && (dots >= 3 || dots == 2 && bytes.ContainsAny(text, "Qq"))
}
