package reading

import (
	"bytes"
	"slices"

	"example.com/queens/internal/board"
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
	fraction := string(word[end:])
	return atoi(word[:end]), fraction == "" || fraction == "." || fraction == ".0" || fraction == ".00"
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
	case hasEmptyCells(text, numbers), len(numbers) > 1 && len(word) >= 3*len(numbers) && isRowOfBits(word):
		return r.readRows(text)
	case len(numbers) == 1:
		if !digits.all(word) {
			return false
		}
		r.addLone(word)
	case r.isLabelledBits(numbers):
		r.addBits(numbers[1:1+r.grid.files], row{line: r.src.line, labelled: true})
	case isHeading(numbers) && r.pending != pairRun && r.options.From != Columns:
		r.addHeading(numbers)
	default:
		r.addList(withEmptyRows(numbers, word), r.src.line, bare)
	}
	return true
}

// hasEmptyCells tells a spreadsheet's row such as ,1,, from a list.
func hasEmptyCells(text []byte, numbers []int32) bool {
	delimiter := delimiterOf(text)
	delimiters := bytes.Count(text, []byte{delimiter})
	if delimiter == '|' {
		delimiters--
	}
	return delimiter != ' ' && delimiters > len(numbers) && within(numbers, 1, 1)
}

// isRowOfBits knows the rows of a board on one line, as in 0100 0001 1000 0010.
func isRowOfBits(text []byte) bool {
	for word := range words(text) {
		if len(word) < 3 || !bits.all(word) {
			return false
		}
	}
	return true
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

// emitList reads the column of each row, or the row of each column.
func (r *Reader) emitList(numbers []int32, line int) {
	n := r.size(len(numbers))
	if n != Unset && len(numbers) > n {
		r.misshapen(&ShapeError{Line: line, Row: Unset, Length: len(numbers), Size: n})
		return
	}
	if r.options.Base == 1 && slices.Contains(numbers, 0) && r.options.Problem {
		r.notes.add(aboutZeros, "read 0 as no queen, since the numbers count from 1")
		for i, number := range numbers {
			if number == 0 {
				numbers[i] = noQueen
			}
		}
	}
	n, base, ok := r.frame(numbers, len(numbers), n, line)
	if !ok {
		return
	}
	b := board.Board{Size: n, Queens: make([]board.Square, 0, len(numbers))}
	for index, number := range numbers {
		if number != noQueen {
			b.Queens = append(b.Queens, r.square(index, int(number)-base))
		}
	}
	if len(b.Queens) == 0 {
		b.Queens = nil
	} else if r.notes.isNew(aboutList) {
		r.noteNumbers(aboutList, base, "each list as the column of each row", "each list as the row of each column")
	}
	r.grid.files = 0
	r.emit(b, Columns, line)
}

func (r *Reader) square(first, second int) board.Square {
	if r.options.ByColumn {
		return board.Square{Row: second, Column: first}
	}
	return board.Square{Row: first, Column: second}
}

func (r *Reader) noteNumbers(t topic, base int, byRow, byColumn string) {
	o := r.options
	switch {
	case o.Base == Unset && !o.ByGiven:
		r.notes.add(t, "read %s, counted from %d (--by and --base change that)", byRow, base)
	case o.Base == Unset:
		r.notes.add(t, "read the numbers as counted from %d (--base changes that)", base)
	case !o.ByGiven:
		r.notes.add(t, "read %s (--by column reads %s)", byRow, byColumn)
	}
}

// frame settles the size and the base for the numbers of so many entries, or refuses them.
func (r *Reader) frame(numbers []int32, entries, size, line int) (n, base int, ok bool) {
	least, most, partial := int32(huge), int32(noQueen), false
	for _, number := range numbers {
		if number == noQueen {
			partial = true
		} else {
			least, most = min(least, number), max(most, number)
		}
	}
	if n = size; n == Unset {
		n = entries
	}
	switch base = r.base; {
	case base != Unset:
	case least == 0:
		base, r.base = 0, 0
	case int(most) >= n:
		base, r.base = 1, 1
	case partial, entries == n:
		base = 0 // a full board has a repeated column in either base, and -1 goes with counting from 0
	default:
		r.refuse(line, ErrAmbiguous, "--base", "neither 0 nor %d appears, so the numbers may count from 0 or from 1: give --base 0 or --base 1", n)
		return 0, 0, false
	}
	switch {
	case most >= huge:
		r.refuse(line, ErrLimit, "", "a number is too large for any board: the limit is %d rows", MaxSize)
	case int(least) < base:
		r.refuse(line, board.ErrOffBoard, "--base", "0 is off the board, since its numbers count from 1 (--base sets that)")
	case int(most)-base < n:
		return n, base, true
	case size == Unset:
		r.refuse(line, ErrAmbiguous, "--size", "%d is off a board of size %d: if this is part of a larger board, give --size N", most, n)
	default:
		r.refuse(line, board.ErrOffBoard, "--base", "%d is off the board of size %d, whose numbers count from %d (--base sets that)", most, n, base)
	}
	return 0, 0, false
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
