package parse

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"

	"example.com/queens/board"
	"example.com/queens/internal/text/lazy"
)

func (b *bracketReader) numbersToWords(line int) {
	for _, number := range b.numbers {
		start := len(b.text)
		b.text = strconv.AppendInt(b.text, int64(number), 10)
		b.words = append(b.words, item{start: start, end: len(b.text), line: line})
	}
	b.numbers = b.numbers[:0]
}

func (b *bracketReader) eachWord(yield func([]byte) bool) { b.allWords(yield) }

func (b *bracketReader) allWords(are func([]byte) bool) bool {
	return !slices.ContainsFunc(b.words, func(w item) bool { return !are(b.text[w.start:w.end]) })
}

// readItems reads a list that holds no other lists.
func (b *bracketReader) readItems(l *list) {
	r := b.r
	isColumn := func(number int32) bool {
		return number < 1000 || !isDigitsBoard(strconv.AppendInt(nil, int64(number), 10))
	}
	if l.style == bare && r.draft.sizeFor(0) <= maxDigits && !slices.ContainsFunc(b.numbers, isColumn) { // as in [2413, 3142]
		b.numbersToWords(l.line)
	}
	switch isStray := l.isValue && l.key && l.meaning == unknown; {
	case len(b.numbers) > 0 && isStray && (len(b.numbers) < 16 || !within(b.numbers, 0, 1)):
		r.turnTo(nil)
		r.numbers.emit(l.label, b.numbers, l.line)
	case len(b.numbers) > 0:
		r.numbers.addList(l.label, b.numbers, l.line, l.style)
	case len(b.words) == 0:
		b.readEmptyList(l)
	case b.readAtoms(l), b.readRowItems(l), b.readNumberItems(l), b.readChessItems(l):
	case l.optional && (l.meaning != queens && l.meaning != blocked || l.meaning == queens && b.allWords(func(word []byte) bool { return !isDataWord(word) })):
		r.skip(l.line, slices.Concat([]byte(l.text+": "), b.joined()), l.says)
	default:
		b.refuseItems()
	}
	b.clear()
}

var atom = lazy.Compile(`^\s*(?:([\w.]*)\((\d+)(?:, ?(\d+))?\)|(\d+), ?(\d+))\s*$`)

// readAtoms reads squares in strings, such as clingo's "queen(1,2)".
func (b *bracketReader) readAtoms(l *list) bool {
	if cellBytes.all(b.text) || !b.allWords(atom().Match) {
		return false
	}
	b.r.divide()
	for i, word := range b.words {
		if m := atom().FindSubmatch(b.word(i)); len(m[3])+len(m[5]) > 0 {
			b.r.pairs.add(l.over(b.r.newLabel(m[1]).asTitle()), []int32{atoi(m[2]) + atoi(m[4]), atoi(m[3]) + atoi(m[5])}, word.line, roundPair)
		} else {
			b.r.notes.skip(word.line, m[0])
		}
	}
	b.r.divide()
	return true
}

// readEmptyList reads [] as no boards, and as a board with no queens where a board must stand.
func (b *bracketReader) readEmptyList(l *list) {
	r, o := b.r, &b.r.options
	if l.bracket == '{' || l.style != nested && (l.optional || !o.BoardALine) {
		b.hadNone = b.hadNone || l.bracket == '[' && (!o.Problem || l.meaning == unlabelled)
		return
	}
	if o.Size == Unset && !o.BoardALine {
		// A program that stores its board without copying it prints [[], []], which is no two boards of size 0.
		if l.follows {
			r.refuse(l.line, ErrAmbiguous, "--size", "an empty list among the boards has no queens and no size: give --size N")
		}
		r.notes.add("read the empty list on line %d as the board of size 0 (--size changes that)", l.line)
	}
	r.turnTo(nil)
	r.draft.add(part{label: noLabel, form: cmp.Or(o.From, Grid), line: l.line, drawn: board.Board{Size: max(o.Size, 0)}})
}

// readRowItems reads a list of squares, which is a row, or a list of rows, which is a board.
func (b *bracketReader) readRowItems(l *list) bool {
	r, g := b.r, &b.r.grid
	if !labelledRowBytes.all(b.text) {
		b.respell()
	}
	onlyCells := cellBytes.all(b.text)
	if !onlyCells && !rowBytes.all(b.text) {
		return false
	}
	if len(b.words) > 1 && b.allWords(func(word []byte) bool { return len(word) <= 1 && width(word) <= 1 }) && !b.joinSpacedRows() {
		if bits.all(b.text) && len(b.text) == 2 && len(b.words) == 2 && r.options.From != Grid {
			return false
		}
		g.addRow(row{under: l.label, line: l.line, items: true, numbers: bits.all(b.text) && len(b.text) == len(b.words)}, b.cellsOfItems())
		return true
	}
	if len(b.words) == 1 && len(b.text) > 0 && !bytes.ContainsAny(b.text, ",;|\"'`") && width(b.text) > 1 {
		g.joined = appendCells(g.joined[:0], b.text)
		g.addRow(row{under: l.label, line: l.line}, g.joined)
		return true
	}
	if len(b.words) > 1 && digits.all(b.text) && len(b.text) != len(b.words)*len(b.words) && (len(b.words) == 2 || len(b.word(0)) < 3) {
		return false
	}
	r.turnTo(nil)
	rows := g.rows[:0]
	for i, word := range b.words {
		// Only the one queen of a board of size 1 lies as deep as the squares of a row.
		next := row{under: l.label, line: word.line, items: len(b.words) == 1 && len(b.open) > 1 && !l.optional}
		cells := b.word(i)
		if !onlyCells && !cellBytes.all(cells) {
			g.joined = appendCells(g.joined[:0], cells)
			cells = g.joined
		}
		g.keep(&next, cells)
		rows = append(rows, next)
	}
	g.emitRows(rows)
	g.room, g.rows, g.cells = rows, rows[:0], g.cells[:0]
	return true
}

// respell writes rows in the usual symbols, if they are in symbols of their own.
func (b *bracketReader) respell() {
	s := &b.r.symbols
	if _, ok := s.spell(b.text); !ok && !s.learn(b.word(0), slices.Values(slices.Collect(b.eachWord)[1:])) {
		return
	}
	var text []byte
	for i := range b.words {
		spelled, _ := s.spell(b.word(i))
		b.words[i].start, b.words[i].end, text = len(text), len(text)+len(spelled), append(text, spelled...)
	}
	b.text = text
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

func (b *bracketReader) cellsOfItems() []byte {
	if len(b.text) == len(b.words) && !separators.any(b.text) {
		return b.text
	}
	cells := bytes.Repeat([]byte{blank}, len(b.words))
	for i := range b.words {
		if word := b.word(i); cellBytes.any(word) {
			cells[i] = word[0]
		}
	}
	return cells
}

// joinSpacedRows makes rows of [. Q . ., . . . Q], where commas part the rows and spaces the squares.
func (b *bracketReader) joinSpacedRows() bool {
	commas := 0
	for _, word := range b.words[1:] {
		if word.quoted || bits.all(b.text[word.start:word.end]) {
			return false
		}
		if word.afterComma {
			commas++
		}
	}
	if commas == 0 || 2*commas >= len(b.words) || bits.any(b.word(0)) {
		return false
	}
	rows := b.words[:1]
	for _, word := range b.words[1:] {
		if word.afterComma {
			rows = append(rows, word)
		}
		rows[len(rows)-1].end = word.end
	}
	b.words = rows
	return true
}

// readNumberItems reads numbers in quotes, with _ or ? for an empty row, or boards such as "2413".
func (b *bracketReader) readNumberItems(l *list) bool {
	r := b.r
	if l.style != nested && b.allWords(isDigitsBoard) {
		r.turnTo(nil)
		for i, word := range b.words {
			r.lone.emitDigits(l.label, b.word(i), word.line)
		}
		return true
	}
	for i := range b.words {
		word := spaces.trim(b.word(i))
		number, ok := parseEntry(word)
		if !ok && len(word) == 1 && (emptyMarks[word[0]] || word[0] == '?') {
			number, ok = noQueen, true
		}
		if !ok {
			return false
		}
		b.numbers = append(b.numbers, number)
	}
	r.numbers.addList(l.label, b.numbers, l.line, l.style)
	return true
}

// readChessItems reads a list of names, which is a board, or a list of boards in FEN.
func (b *bracketReader) readChessItems(l *list) bool {
	r := b.r
	switch {
	case b.allWords(isName):
		r.turnTo(nil)
		numbers, _ := appendNames(nil, b.joined())
		r.draft.add(part{label: l.label, form: Algebraic, line: l.line, numbers: numbers})
	case b.allWords(isOwnFEN):
		r.turnTo(nil)
		for i, word := range b.words {
			var f fen
			f.take(b.word(i))
			f.end(r, l.label, word.line)
		}
	default:
		return false
	}
	return true
}

// refuseItems blames the first word that is unlike the first of all.
func (b *bracketReader) refuseItems() {
	r := b.r
	fits, cause := rowBytes.all, "is not a row of squares: write Q for a queen and . for an empty square"
	if first := b.word(0); digits.all(first) && len(b.numbers) > 0 {
		fits, cause = func(word []byte) bool { _, ok := parseEntry(word); return ok }, "is not a whole number from 0 up"
	} else if isName(first) {
		fits, cause = isName, "is not the name of a square, such as b4"
	}
	odd := slices.IndexFunc(b.words, func(w item) bool { return w == b.words[len(b.words)-1] || !fits(b.text[w.start:w.end]) })
	word := b.word(odd)
	if cut := moreItems().Find(b.joined()); cut != nil {
		word = cut
	}
	refuseWord(r, b.words[odd].line, word, cause)
}

// refuseWord names the usual reasons why printed lists hold no board, before the given one.
func refuseWord(r *Reader, line int, word []byte, cause string) {
	switch text := string(word); {
	case javaArray().MatchString("[" + text), bytes.HasPrefix(word, []byte("Ljava.")):
		refuseJavaArray(r)
	case text == "-1": // as parseEntry has left it
		r.refuse(line, ErrSyntax, "", "a null or a -1 %s", cause)
	case text == "Array" || text == "Object":
		r.refuse(line, ErrSyntax, "", "Node printed [%s] in place of what lies deeper: print it with JSON.stringify", text)
	case text == "..." || text == string(ellipsis) || moreItems().Match(word):
		r.refuse(line, ErrSyntax, "", "the list is cut off with %s: print it in full", quote(word))
	default:
		r.refuse(line, ErrSyntax, "", "%s %s", quote(word), cause)
	}
}
