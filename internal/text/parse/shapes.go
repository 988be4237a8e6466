package parse

// What a value stands for, by its shape.
//
//	[1, 3, 0, 2]                          columns; an empty row is -1, null, None or _
//	[[0, 1], …]   {0: 1, …}   ["0,1", …]  pairs
//	[{"row": 0, "col": 1}, …]             pairs too
//	["a2", "b4", …]                       names
//	[".Q..", …]   [[0, 1, 0, 0], …]       a grid
//	"1 3 0 2"     "1Q2/3Q/Q3/2Q1"         whatever the text is
//
// Any other object is a record, and any other list is a set.

import (
	"io"
	"slices"
	"strings"
)

// addBoards gives the builder the board or the set of a value. The size is that of a record around it.
func addBoards(out *builder, v *value, size int) error {
	figures, err := figuresOf(out, v)
	switch {
	case err != nil:
		return err
	case figures != nil:
		return out.add(draft{place: v.place, figures: figures, size: size, base: Unset})
	case v.kind == object:
		return addRecord(out, v, size)
	case v.kind == atom:
		return v.refuse(ErrSyntax, "%s is not a board, a row or a square: %s", quote(v.word), howToWrite)
	}
	for _, item := range v.elements() {
		if err := addBoards(out, &item, size); err != nil {
			return err
		}
	}
	return nil
}

// figuresOf is nil if the value is not one board.
func figuresOf(out *builder, v *value) ([]figure, error) {
	f := figure{place: v.place, form: Columns, numbers: v.numbers}
	var ok bool
	var err error
	switch {
	case v.kind == atom:
		return figuresOfText(out, v.place, v.word)
	case v.kind == object:
		f, ok = dictionaryFigure(v)
	case v.length() == 0, len(v.numbers) == 2 && v.isRound:
		f.form, ok = Pairs, true
	case len(v.numbers) > 0:
		ok = true
	case len(v.words) > 0:
		f, ok, err = wordsFigure(out, v)
	case len(v.pairs) > 0 && out.From != Grid:
		f.form, f.numbers, ok = Pairs, v.pairs, out.From != Columns
	case all(v.items, func(item value) bool { return isSquare(out, &item) }) && len(v.items) > 0:
		return objectFigures(out, v)
	default:
		f, ok, err = rowsFigure(out, v.elements())
	}
	if !ok || err != nil {
		return nil, err
	}
	return []figure{f}, nil
}

func dictionaryFigure(v *value) (figure, bool) {
	f := figure{place: v.place, form: Pairs}
	for _, field := range v.items {
		row, hasRow := parseNumber(field.key)
		column, hasColumn := parseNumber(field.word)
		if !hasRow || !hasColumn {
			return f, false
		}
		f.numbers = append(f.numbers, row, column)
	}
	return f, true
}

func objectFigures(out *builder, v *value) ([]figure, error) {
	squares := squareList{out: out}
	for i := range v.items {
		before := out.boards
		if err := squares.addObject(&v.items[i]); err != nil {
			return nil, err
		}
		if out.boards > before || squares.hasSize {
			return nil, v.items[i].refuse(ErrSyntax, "a square in a list cannot name its board or its size: write a list for each board")
		}
	}
	figures, err := squares.figures()
	// The list is a board even if none of its squares holds anything.
	return append(figures, figure{place: v.place, form: Pairs, meaning: Blocked}), err
}

func wordsFigure(out *builder, v *value) (f figure, ok bool, err error) {
	isWideRow := func(word string) bool {
		isWideBits := isBits(word) && len(word) > 2
		return isPlainRow(word) || isWideBits || isRow(word) && !isNumber(word)
	}
	isOneRow := len(v.words) > 1 && all(v.words, isMark)
	if !isOneRow && isWideRow(squeeze(v.words[0])) && !strings.Contains(v.words[0], "/") && v.words[0] != "_" {
		return rowsOfWords(out, v.place, v.words)
	}
	f = figure{place: v.place, form: Columns}
	for _, word := range v.words {
		if number, ok := parseNumber(word); ok {
			f.numbers = append(f.numbers, number)
		} else if isNullWord(word) {
			f.numbers = append(f.numbers, blank)
		}
	}
	if len(f.numbers) == len(v.words) {
		return f, true, nil
	}
	for _, form := range []Form{Algebraic, Pairs} {
		f = figure{place: v.place, form: form}
		if all(v.words, f.add) && f.count() == len(v.words) {
			return f, true, nil
		}
	}
	if isOneRow {
		return f, false, v.refuse(ErrSyntax, "this is one row, or not a list of numbers: write each row in quotes or brackets of its own")
	}
	return f, false, nil
}

// squeeze takes the spaces from between the marks of a row.
func squeeze(row string) string {
	if strings.Contains(row, " ") && all(strings.Fields(row), isMark) {
		return strings.ReplaceAll(row, " ", "")
	}
	return row
}

func rowsOfWords(out *builder, at place, words []string) (figure, bool, error) {
	stack := rowStack{out: out}
	for _, word := range words {
		if !isPlainRow(word) {
			if word = squeeze(word); !isRow(word) && word != "" {
				return figure{}, false, at.refuse(ErrSyntax, "%s is not a row of squares: write Q and dots", quote(word))
			}
		}
		if err := stack.push(at, word, Unset); err != nil {
			return figure{}, false, err
		}
	}
	f, err := stack.figure(len(words))
	return f, true, err
}

// rowOf spells a list of marks. Two numbers are likelier a pair, and one item a board.
func rowOf(out *builder, v *value) (string, bool) {
	if v.kind != list || len(v.pairs)+len(v.items) > 0 || v.length() < 2 && out.From != Grid {
		return "", false
	}
	isPair := len(v.numbers) == 2 && out.From != Grid
	if len(v.numbers) > 0 && (slices.Max(v.numbers) > 1 || isPair || out.From == Columns) {
		return "", false
	}
	cells := slices.Clone(v.asWords())
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	if slices.ContainsFunc(cells, func(cell string) bool { return len(cell) == 1 && '2' <= cell[0] && cell[0] <= '9' }) {
		return "", false
	}
	return joinMarks(cells)
}

func rowsFigure(out *builder, items []value) (figure, bool, error) {
	rows := make([]string, len(items))
	for i := range items {
		var ok bool
		if rows[i], ok = rowOf(out, &items[i]); !ok {
			return figure{}, false, nil
		}
	}
	return rowsOfWords(out, items[0].place, rows)
}

// figuresOfText reads a string, or the rest of a line after a key. It is nil if that is no board.
func figuresOfText(out *builder, at place, text string) ([]figure, error) {
	text = strings.TrimSpace(text)
	head := text[:min(len(text), headBytes)]
	var f figure
	var err error
	switch {
	case strings.Contains(text, "\n") && isRow(squeeze(text[:strings.IndexByte(text, '\n')])):
		f, _, err = rowsOfWords(out, at, strings.Split(text, "\n"))
	case startsValue(head):
		p := valueParser{in: &scanner{text: text, line: at.line, err: io.EOF}}
		v, err := p.value(1)
		if err != nil || p.in.text != "" {
			return nil, nil //nolint:nilerr // then it is only text
		}
		return figuresOf(out, &v)
	case startsFEN(head, ""):
		p := fenParser{figure: figure{place: at}}
		err = p.add(text)
		f = p.finish(out)
	default:
		f = figure{place: place{at.line, text}, form: flatForm(head)}
		if !f.add(text) || len(f.numbers) < 2 {
			return nil, nil
		}
		f.place = at
	}
	return []figure{f}, err
}

// flatForm is the form of some squares or numbers that have no brackets.
func flatForm(head string) Form {
	if form := squaresForm(head, Algebraic); form != "" {
		return form
	}
	return Columns
}
