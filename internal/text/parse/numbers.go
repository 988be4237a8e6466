package parse

import (
	"bytes"
	"math"
	"regexp"
	"slices"
	"strconv"
)

// noQueen is the entry of a list for a row that is empty.
const noQueen = -1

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
		if len(numbers) == cap(numbers) {
			numbers = slices.Grow(numbers, len(numbers)+1) // append would grow a long list in many small steps
		}
		numbers = append(numbers, value)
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

func (r *Reader) takeNumbers(text []byte) (ok bool) {
	r.numbers, ok = appendNumbers(r.numbers, text)
	return ok
}

func digitsOf(word []byte) []int32 {
	numbers := make([]int32, len(word))
	for i, c := range word {
		numbers[i] = int32(c - '0')
	}
	return numbers
}

func within(numbers []int32, least, most int) bool {
	for _, number := range numbers {
		if int(number) < least || int(number) > most {
			return false
		}
	}
	return true
}

// readNumbers reads a line that holds only numbers.
func (r *Reader) readNumbers(text []byte) bool {
	r.numbers = r.numbers[:0]
	if !r.takeNumbers(text) || len(r.numbers) == 0 {
		return false
	}
	numbers, word := r.numbers, separators.trim(text)
	switch {
	case r.hasEmptyCells(text, numbers), len(numbers) > 2 && len(word) >= 3*len(numbers) && isRowOfBits(word):
		return r.readRows(text)
	case len(numbers) == 1:
		if !digits.all(word) {
			return false
		}
		r.addLone(word)
	case len(numbers) > 3 && areSquares(word, numbers):
		r.turnTo(noRun)
		r.emitPairs(numbers, r.src.line)
	case r.isLabelledBits(numbers):
		r.addBits(numbers[1:1+r.grid.files], row{line: r.src.line, labelled: true})
	case isHeading(numbers) && r.pending != pairRun && r.options.From != Columns:
		r.addHeading(numbers)
	default:
		r.addList(withEmptyRows(numbers, r.withoutMargins(text, len(numbers))), r.src.line, bare)
	}
	return true
}

// hasEmptyCells tells a spreadsheet's row such as ,1,, from a list. In a labelled grid it may be 3,,,,
func (r *Reader) hasEmptyCells(text []byte, numbers []int32) bool {
	if len(numbers) > 2 && numbers[1] != 1 {
		return false
	}
	delimiter := delimiterOf(text)
	delimiters := bytes.Count(text, []byte{delimiter})
	isLabelled := r.grid.files > 0 || r.pending == headingRun && delimiters == r.heading.length
	if delimiter == '|' {
		isLabelled = true
		if cellPadding.trim(text)[0] == '|' {
			delimiters--
		}
	}
	hasRoom := delimiters > len(numbers) || isLabelled && delimiters == len(numbers) && r.grid.files > 0
	if isLabelled {
		if last := len(numbers) - 1; last > 0 && numbers[last] == numbers[0] {
			numbers = numbers[:last]
		}
		numbers = numbers[1:]
	}
	return delimiter != ' ' && hasRoom && within(numbers, 1, 1)
}

var squareList = regexp.MustCompile(`^\d+,\d+([ \t;]+\d+,\d+)+$|^\d+, \d+(; \d+, \d+)+$`)

// areSquares knows pairs as the command line has them: 0,1 1,3 2,0 3,2.
func areSquares(text []byte, numbers []int32) bool {
	return 2*bytes.Count(text, []byte(",")) == len(numbers) && squareList.Match(text)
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
func (r *Reader) withoutMargins(text []byte, entries int) []byte {
	word := separators.trim(text)
	if start := separators.span(text); entries < r.size(0) {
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
func (r *Reader) isLabelledBits(numbers []int32) bool {
	g, n := &r.grid, len(numbers)
	files, label := g.files, int(numbers[0])
	switch last := len(g.rows) - 1; {
	case r.pending == headingRun:
		files = r.heading.length
	case files > 0, r.lastForm == Columns, r.options.From == Columns, r.options.Size == n:
	case label > 2 && (label == n-1 || label == n-2 && int(numbers[n-1]) == label):
		files = label
	case label == 2 && n > 3 && last >= 0 && last <= 1 && g.rows[last].numbers && g.rows[last].cells[0] == '1':
		files = n - 1
	}
	if extra := n - files; files == 0 || extra < 1 || extra > 2 || !within(numbers[1:1+files], 0, 1) {
		return false
	}
	g.files = files
	return true
}

// addList takes numbers that stood together: a pair, a row of zeros and ones, or a board.
func (r *Reader) addList(numbers []int32, line int, style pairStyle) {
	from := r.options.From
	isBits := within(numbers, 0, 1) && from != Columns
	switch {
	case len(numbers) == 1 && numbers[0] == noQueen && r.options.Size != 1:
		r.notes.skip(line, []byte("[-1]")) // how some judges say that there is no solution
	case isBits && (from == Grid || len(numbers) > 2 && (r.lastForm != Columns || r.lastSize != len(numbers))):
		r.addBits(numbers, row{line: line, numbers: true, spaced: true})
	case len(numbers) == 2 && from != Columns && within(numbers, 0, huge):
		r.addPair(numbers, line, style)
	default:
		r.rowsAsLists()
		r.turnTo(noRun)
		r.emitList(numbers, line)
	}
}

func (r *Reader) addBits(numbers []int32, next row) {
	g := &r.grid
	g.joined = g.joined[:0]
	for _, bit := range numbers {
		g.joined = append(g.joined, byte('0'+bit))
	}
	r.addRow(next, g.joined)
}

// A heading is 0 1 2 … or 1 2 3 …: the labels of a grid's columns, or else a very wrong board.
type heading struct{ first, length, line int }

func isHeading(numbers []int32) bool {
	for i, number := range numbers {
		if number != numbers[0]+int32(i) {
			return false
		}
	}
	return numbers[0] == 0 || numbers[0] == 1
}

func (r *Reader) addHeading(numbers []int32) {
	if r.options.From == Grid && len(numbers) == 2 && numbers[0] == 0 {
		r.addList(numbers, r.src.line, bare)
		return
	}
	r.rowsAsLists()
	r.turnTo(noRun)
	if r.lastForm != Grid || r.lastSize != len(numbers) {
		r.pending, r.heading = headingRun, heading{int(numbers[0]), len(numbers), r.src.line}
	} else {
		r.grid.files = len(numbers)
	}
}

func (r *Reader) endHeading() {
	numbers := make([]int32, r.heading.length)
	for i := range numbers {
		numbers[i] = int32(r.heading.first + i)
	}
	r.addList(numbers, r.heading.line, bare)
}
