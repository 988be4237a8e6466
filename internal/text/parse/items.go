package parse

import (
	"bytes"
	"slices"
	"strconv"

	"example.com/queens/board"
)

func (n *nest) numbersToWords(line int) {
	for _, number := range n.numbers {
		start := len(n.text)
		n.text = strconv.AppendInt(n.text, int64(number), 10)
		n.words = append(n.words, item{start: start, end: len(n.text), line: line})
	}
	n.numbers = n.numbers[:0]
}

func (n *nest) allWords(are func([]byte) bool) bool {
	for i := range n.words {
		if !are(n.word(i)) {
			return false
		}
	}
	return true
}

// readItems reads a list that holds no other lists. It is inner if it lies directly in another.
func (r *Reader) readItems(l list, inner bool) {
	n := &r.nest
	defer n.clear()
	if len(n.numbers) > 0 && !inner && l.bracket != '(' && isDigitsList(n.numbers, r.size(0)) {
		n.numbersToWords(l.line)
	}
	switch {
	case len(n.numbers) > 0:
		r.addList(n.numbers, l.line, styleOf(l, inner))
	case len(n.words) == 0:
		r.readEmptyList(l, inner)
	case r.readRowItems(l), r.readNumberItems(l, inner), r.readChessItems(l):
	case l.optional:
		r.notes.skip(l.line, n.word(0))
	default:
		r.refuseItems()
	}
}

func styleOf(l list, inner bool) pairStyle {
	switch {
	case inner:
		return nested
	case l.bracket == '(':
		return roundPair
	}
	return bare
}

// isDigitsList knows [2413, 3142], which are too large to be the columns of so short a list.
func isDigitsList(numbers []int32, size int) bool {
	return size <= maxDigits && !slices.ContainsFunc(numbers, func(number int32) bool {
		return number < 1000 || !isArrangement(digitsOf(strconv.AppendInt(nil, int64(number), 10)))
	})
}

// readEmptyList reads [] as no boards, and as a board with no queens where a board must stand.
func (r *Reader) readEmptyList(l list, inner bool) {
	if l.bracket == '{' || l.optional && !inner || !inner && !r.options.BoardALine {
		r.nest.hadNone = r.nest.hadNone || l.bracket == '['
		return
	}
	if r.options.Size == Unset && !r.options.BoardALine {
		// A program that stores its board without copying it prints [[], []], which is no two boards of size 0.
		if l.follows {
			r.refuse(l.line, ErrAmbiguous, "--size", "an empty list among the boards has no queens and no size: give --size N")
		}
		r.notes.add(aboutEmpty, "read the empty list on line %d as the board of size 0 (--size changes that)", l.line)
	}
	r.turnTo(noRun)
	r.emit(board.Board{Size: max(r.options.Size, 0)}, "", l.line)
}

// readRowItems reads a list of squares, which is a row, or a list of rows, which is a board.
func (r *Reader) readRowItems(l list) bool {
	n, g := &r.nest, &r.grid
	onlyCells := cellBytes.all(n.text)
	if !onlyCells && !rowBytes.all(n.text) {
		return false
	}
	if len(n.words) > 1 && n.allWords(func(word []byte) bool { return len(word) <= 1 && width(word) <= 1 }) && !n.joinSpacedRows() {
		if bits.all(n.text) && len(n.text) == 2 && len(n.words) == 2 && r.options.From != Grid {
			return false
		}
		r.addRow(row{line: l.line, items: true, numbers: bits.all(n.text) && len(n.text) == len(n.words)}, n.cellsOfItems())
		return true
	}
	if len(n.words) == 1 && len(n.text) > 0 && !bytes.ContainsAny(n.text, ",;|\"'`") && width(n.text) > 1 {
		g.joined = appendCells(g.joined[:0], n.text)
		r.addRow(row{line: l.line}, g.joined)
		return true
	}
	if len(n.words) > 1 && digits.all(n.text) && len(n.text) != len(n.words)*len(n.words) && (len(n.words) == 2 || len(n.word(0)) < 3) {
		return false
	}
	r.turnTo(noRun)
	rows := g.rows[:0]
	for i, word := range n.words {
		// Only the one queen of a board of size 1 lies as deep as the squares of a row.
		next := row{line: word.line, items: len(n.words) == 1 && len(n.open) > 1 && !l.optional}
		cells := n.word(i)
		if !onlyCells && !cellBytes.all(cells) {
			g.joined = appendCells(g.joined[:0], cells)
			cells = g.joined
		}
		g.keep(&next, cells)
		rows = append(rows, next)
	}
	r.emitRows(rows)
	g.room, g.rows, g.cells = rows, rows[:0], g.cells[:0]
	return true
}

// appendCells takes the squares out of a row string. Spaces are squares if nothing else marks an empty one.
func appendCells(cells, text []byte) []byte {
	spacesCount := !bytes.ContainsAny(text, ".-_0XxOo*|,;"+string(ellipsis))
	for _, c := range text {
		if cellBytes[c] || c == ' ' && spacesCount {
			cells = append(cells, c)
		}
	}
	return cells
}

func (n *nest) cellsOfItems() []byte {
	if len(n.text) == len(n.words) && !separators.any(n.text) {
		return n.text
	}
	cells := bytes.Repeat([]byte{blank}, len(n.words))
	for i := range n.words {
		if word := n.word(i); cellBytes.any(word) {
			cells[i] = word[0]
		}
	}
	return cells
}

// joinSpacedRows makes rows of [. Q . ., . . . Q], where commas part the rows and spaces the squares.
func (n *nest) joinSpacedRows() bool {
	commas := 0
	for _, word := range n.words[1:] {
		if word.quoted || bits.all(n.text[word.start:word.end]) {
			return false
		}
		if word.afterComma {
			commas++
		}
	}
	if commas == 0 || 2*commas >= len(n.words) || bits.any(n.word(0)) {
		return false
	}
	rows := n.words[:1]
	for _, word := range n.words[1:] {
		if word.afterComma {
			rows = append(rows, word)
		}
		rows[len(rows)-1].end = word.end
	}
	n.words = rows
	return true
}

// readNumberItems reads numbers in quotes, with _ or ? for an empty row, or boards such as "2413".
func (r *Reader) readNumberItems(l list, inner bool) bool {
	n := &r.nest
	if !inner && n.allWords(func(word []byte) bool {
		return len(word) > 3 && len(word) <= maxDigits && digits.all(word) && isArrangement(digitsOf(word))
	}) {
		r.turnTo(noRun)
		for i, word := range n.words {
			r.emitDigits(n.word(i), word.line)
		}
		return true
	}
	for i := range n.words {
		word := spaces.trim(n.word(i))
		number, ok := parseEntry(word)
		if !ok && len(word) == 1 && (emptyMarks[word[0]] || word[0] == '?') {
			number, ok = noQueen, true
		}
		if !ok {
			return false
		}
		n.numbers = append(n.numbers, number)
	}
	r.addList(n.numbers, l.line, styleOf(l, inner))
	return true
}

// readChessItems reads a list of names, which is a board, or a list of boards in FEN.
func (r *Reader) readChessItems(l list) bool {
	n := &r.nest
	if n.allWords(func(word []byte) bool { _, ok := parseName(word); return ok }) {
		r.turnTo(noRun)
		r.names.line = l.line
		r.names.take(n.joined())
		r.endNames()
		return true
	}
	if !n.allWords(func(word []byte) bool { return bytes.IndexByte(word, '/') > 0 && new(fen).take(word) }) {
		return false
	}
	r.turnTo(noRun)
	for i, word := range n.words {
		var f fen
		f.take(n.word(i))
		r.emitFEN(&f, word.line)
	}
	return true
}

// refuseItems blames the first word that is unlike the first of all.
func (r *Reader) refuseItems() {
	n := &r.nest
	fits, cause := rowBytes.all, "is not a row of squares: write Q for a queen and . for an empty square"
	if first := n.word(0); digits.all(first) && len(n.numbers) > 0 {
		fits, cause = func(word []byte) bool { _, ok := parseEntry(word); return ok }, "is not a whole number from 0 up"
	} else if _, ok := parseName(first); ok {
		fits, cause = func(word []byte) bool { _, ok := parseName(word); return ok }, "is not the name of a square, such as b4"
	}
	odd := 0
	for odd < len(n.words)-1 && fits(n.word(odd)) {
		odd++
	}
	word := n.word(odd)
	if cut := moreItems.Find(n.joined()); cut != nil {
		word = cut
	}
	r.refuseWord(n.words[odd].line, word, cause)
}
