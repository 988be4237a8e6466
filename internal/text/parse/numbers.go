package parse

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/text/lazy"
)

// noQueen is the entry of a list for a row that is empty.
const noQueen = -1

// A numberReader reads lines of numbers: lists, and the pairs and rows of bits that look like them.
type numberReader struct {
	r       *Reader
	list    []int32
	indexed int // the length of the lines, if they start with their own number
}

// appendNumbers reads whole numbers between separators, and reports whether there is nothing else.
func appendNumbers(numbers []int32, text []byte) ([]int32, bool) {
	for i := 0; i < len(text); {
		if separators[text[i]] {
			i++
			continue
		}
		start, value := i, int32(0)
		for ; i < len(text) && text[i]-'0' <= 9; i++ {
			value = 10*value + int32(text[i]-'0')
		}
		if i-start > 9 || i < len(text) && !separators[text[i]] {
			i = start + separators.index(text[start:])
			var ok bool
			if value, ok = parseNumber(text[start:i]); !ok || text[i-1] == '.' {
				return numbers, false
			}
		}
		numbers = append(roomy(numbers), value)
	}
	return numbers, true
}

// parseNumber reads a whole number, also as a float prints it, or the -1 of an empty row.
func parseNumber(word []byte) (int32, bool) {
	end := digits.span(word)
	if end == 0 {
		return noQueen, string(word) == "-1"
	}
	if end == len(word) || word[end] == '.' && zeros.all(word[end+1:]) {
		return atoi(word[:end]), true
	}
	if !bytes.Contains(word, []byte("+")) {
		return 0, false // 1e1 is more likely a slip than ten
	}
	value, err := strconv.ParseFloat(string(word), 64)
	return int32(min(value, huge)), err == nil && value == math.Trunc(value)
}

func digitsOf(word []byte) []int32 {
	numbers := make([]int32, len(word))
	for i, c := range word {
		numbers[i] = int32(c - '0')
	}
	return numbers
}

func within(numbers []int32, least, most int) bool {
	return !slices.ContainsFunc(numbers, func(number int32) bool { return int(number) < least || int(number) > most })
}

// read recognises a line that holds only numbers.
func (n *numberReader) read(text []byte) bool {
	r := n.r
	numbers, ok := appendNumbers(recycled(n.list), text)
	if n.list = numbers; !ok || len(numbers) == 0 {
		return false
	}
	word := separators.trim(text)
	switch {
	case n.hasEmptyCells(text, numbers), len(numbers) > 1 && len(word) >= 3*len(numbers) && isRowOfBits(word) && (len(numbers) > 2 || len(word) > 8 && word[0] == '0' || r.pending == &r.panels):
		return r.grid.read(text)
	case len(numbers) >= 8 && within(numbers, 0, 1) && r.options.From != Columns && r.panels.read(text):
	case len(numbers) == 1:
		if !digits.all(word) {
			return false
		}
		r.lone.add(word)
	case len(numbers) > 3 && areSquares(word, numbers):
		r.turnTo(nil)
		r.draft.add(part{label: r.label, form: Pairs, line: r.src.line, numbers: numbers})
	case n.isLabelledBits(numbers):
		n.addBits(numbers[1:1+r.grid.files], row{line: r.src.line, labelled: true})
	case len(numbers) == 2 && strings.Contains(r.label.name, "queen") && r.label.meaning == queens && r.draft.sizeFor(0) > 2:
		n.addList(r.label, numbers, r.src.line, roundPair)
	case readSideBySide(r, word, Columns, numbers):
	case n.isIndexed(numbers):
		r.notes.add("read the first number of each line as its index (--from columns reads it as a column)")
		n.addList(r.label, numbers[1:], r.src.line, bare)
	default:
		n.addList(r.label, withEmptyRows(numbers, n.withoutMargins(text, len(numbers))), r.src.line, bare)
	}
	return true
}

// isIndexed knows solutions that are numbered from 0 or 1, by the first two or by the letters above.
func (n *numberReader) isIndexed(numbers []int32) bool {
	if r := n.r; r.draft.boards == 0 && numbers[0] <= 1 && len(numbers) < bracketWindow && r.options.From != Columns && r.options.Size != len(numbers) && !isArrangement(numbers) && isSolution(numbers[1:]) {
		if next, _ := appendNumbers(nil, firstLine(r.src.following)); len(next) == len(numbers) && next[0] == numbers[0]+1 && isSolution(next[1:]) {
			n.indexed = len(numbers)
		}
	}
	if files := n.r.grid.files; files > 3 && len(numbers) == files+1 && numbers[0] <= 1 && n.r.draft.boards == 0 {
		n.indexed = len(numbers)
	}
	return len(numbers) == n.indexed
}

// hasEmptyCells tells a spreadsheet's row such as ,1,, from a list. In a labelled grid it may be 3,,,,
func (n *numberReader) hasEmptyCells(text []byte, numbers []int32) bool {
	if len(numbers) == 0 || len(numbers) > 2 && numbers[1] != 1 {
		return false
	}
	delimiter := delimiterOf(text)
	delimiters := bytes.Count(text, []byte{delimiter})
	isLabelled := n.r.grid.files > 0
	if delimiter == '|' {
		isLabelled = true
		if cellPadding.trim(text)[0] == '|' {
			delimiters--
		}
	}
	hasRoom := delimiters > len(numbers) || isLabelled && delimiters == len(numbers) && n.r.grid.files > 0
	if isLabelled {
		if last := len(numbers) - 1; last > 0 && numbers[last] == numbers[0] {
			numbers = numbers[:last]
		}
		numbers = numbers[1:]
	}
	return delimiter != ' ' && hasRoom && within(numbers, 1, 1)
}

var squareList = lazy.Compile(`^\d+,\d+([ \t;]+\d+,\d+)+$|^\d+, \d+(; \d+, \d+)+$`)

// areSquares knows pairs as the command line has them: 0,1 1,3 2,0 3,2.
func areSquares(text []byte, numbers []int32) bool {
	return 2*bytes.Count(text, []byte(",")) == len(numbers) && squareList().Match(text)
}

// isRowOfBits knows the rows of a board on one line, as in 0100 0001 1000 0010.
func isRowOfBits(text []byte) bool {
	for word := range wordsOf(text) {
		if len(word) < 3 || !bits.all(word) {
			return false
		}
	}
	return true
}

// withoutMargins keeps the empty cells in front of a list only if the size has room for them.
func (n *numberReader) withoutMargins(text []byte, entries int) []byte {
	word := separators.trim(text)
	if start := separators.span(text); entries < n.r.draft.sizeFor(0) {
		return text[:start+len(word)]
	}
	return word
}

// withEmptyRows puts back the empty cells of a list such as 1,,0,2.
func withEmptyRows(numbers []int32, text []byte) []int32 {
	delimiter := delimiterOf(text)
	if delimiter != ',' && delimiter != ';' || bytes.Count(text, []byte{delimiter}) < len(numbers) {
		return numbers
	}
	var all []int32
	for cell := range bytes.SplitSeq(text, []byte{delimiter}) {
		before := len(all)
		if all, _ = appendNumbers(all, cell); len(all) == before {
			all = append(all, noQueen)
		}
	}
	return all
}

// isLabelledBits knows a row of zeros and ones that has its number in front: by the headings
// above, by being the top rank, or by following rows that begin with 0 and 1.
func (n *numberReader) isLabelledBits(numbers []int32) bool {
	r, g, length := n.r, &n.r.grid, len(numbers)
	files, label := g.files, int(numbers[0])
	switch last := len(g.rows) - 1; {
	case files > 0, r.draft.lastForm == Columns, r.options.From == Columns, r.options.Size == length:
	case label > 2 && (label == length-1 || label == length-2 && int(numbers[length-1]) == label):
		files = label
	case label == 2 && length > 3 && last >= 0 && last <= 1 && g.rows[last].numbers && g.rows[last].cells[0] == '1':
		files = length - 1
	}
	if extra := length - files; files == 0 || extra < 1 || extra > 2 || !within(numbers[1:1+files], 0, 1) {
		return false
	}
	g.files = files
	return true
}

// addList takes numbers that stood together: a pair, a row of zeros and ones, or a board.
func (n *numberReader) addList(under *label, numbers []int32, line int, style pairStyle) {
	r, from := n.r, n.r.options.From
	isBits := within(numbers, 0, 1) && from != Columns
	switch {
	case len(numbers) == 1 && numbers[0] == noQueen && r.options.Size != 1:
		r.notes.skip(line, []byte("[-1]")) // how some judges say that there is no solution
	case isBits && (from == Grid || len(numbers) > 2 && (r.draft.lastForm != Columns || r.draft.lastSize != len(numbers))):
		n.addBits(numbers, row{under: under, line: line, numbers: true, spaced: true})
	case len(numbers) == 2 && from != Columns && within(numbers, 0, huge):
		r.pairs.add(under, numbers, line, style)
	default:
		r.grid.rowsAsLists()
		r.turnTo(nil)
		n.emit(under, numbers, line)
	}
}

func (n *numberReader) emit(under *label, numbers []int32, line int) {
	n.r.grid.files = 0
	n.r.draft.add(part{label: under, form: Columns, line: line, numbers: numbers})
}

func (n *numberReader) addBits(numbers []int32, next row) {
	g := &n.r.grid
	g.joined = g.joined[:0]
	for _, bit := range numbers {
		g.joined = append(g.joined, byte('0'+bit))
	}
	g.addRow(next, g.joined)
}
