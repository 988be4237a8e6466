package parse

import (
	"bytes"
	"slices"

	"example.com/queens/board"
)

// A symbols value has a bit for each kind of symbol that a grid uses.
type symbols uint8

const (
	hasQueen symbols = 1 << iota
	hasBlock
	hasStar
	hasX
	hasO
	hasEmpty
	hasBlank
)

var symbolOf = [256]symbols{
	'Q': hasQueen, 'q': hasQueen, '1': hasQueen, '#': hasBlock, '*': hasStar, 'X': hasX, 'x': hasX, 'O': hasO, 'o': hasO,
	'.': hasEmpty, '-': hasEmpty, '_': hasEmpty, '0': hasEmpty, blank: hasBlank,
}

// A legend has, under Queen and Blocked, the symbols that mean each.
type legend map[byte]symbols

var meanings = map[byte]string{Queen: "a queen", Blocked: "a blocked square", Free: "an empty square"}

// emitRows reads rows that are known to be one board.
func (g *gridReader) emitRows(rows []row) {
	r := g.r
	if fault := shapeOf(rows, r.options.Size); fault != nil {
		r.draft.misshapen(rows[0].under, fault)
		r.draft.lastForm = Grid
		return
	}
	p := part{label: noLabel, within: rows[0].under, form: Grid, line: rows[0].line, sized: len(rows) > 1 || rows[0].headed}
	p.drawn = board.Board{Size: len(rows), Queens: make([]board.Square, 0, len(rows))}
	if !takePlainRows(&p.drawn, rows) && !g.takeRows(&p.drawn, rows) {
		return
	}
	// A Q says what it is. What a 1 or an X marks is for the label to say, unless that is a title some way above.
	if under := rows[0].under; under.meaning == ignored || under.meaning > queens && !under.title && len(p.drawn.Queens) == 0 && under.key ||
		under.meaning > queens && len(p.drawn.Queens) > 0 && len(p.drawn.Blocked) == 0 && !slices.ContainsFunc(rows, func(w row) bool { return bytes.ContainsAny(w.cells, "Qq") }) &&
			(!under.title || under.says&blockWord != 0 || under.line >= p.line-1) {
		p.label = under
	}
	if slices.ContainsFunc(rows, func(w row) bool { return w.ellipsis }) {
		r.notes.add("read … as three dots")
	}
	if r.draft.add(p); rows[0].items && r.end == nil {
		r.notes.add("each square is an item of its own; a judge expects each row as one string, such as \".Q..\"")
	}
}

// takePlainRows is the fast path, for rows that are each one Q among dots.
func takePlainRows(b *board.Board, rows []row) bool {
	for number := range rows {
		cells := rows[number].cells
		column := bytes.IndexByte(cells, Queen)
		if column < 0 || bytes.Count(cells, []byte{Free}) != len(cells)-1 {
			b.Queens = b.Queens[:0]
			return false
		}
		b.Queens = append(b.Queens, board.Square{Row: number, Column: column})
	}
	return true
}

func (g *gridReader) takeRows(b *board.Board, rows []row) bool {
	key := g.legendOf(rows)
	queen, block := key[Queen], key[Blocked]
	for number, w := range rows {
		for column, c := range w.cells {
			if symbol := symbolOf[c]; symbol&queen != 0 {
				b.Queens = append(b.Queens, board.Square{Row: number, Column: column})
			} else if symbol&block != 0 {
				b.Blocked = append(b.Blocked, board.Square{Row: number, Column: column})
			}
		}
		if !g.r.allows(max(len(b.Queens), len(b.Blocked)), w.line) {
			return false
		}
	}
	return true
}

// shapeOf blames a row if the others agree with the number of rows, and otherwise that number.
func shapeOf(rows []row, size int) *ShapeError {
	n := len(rows)
	isRagged := func(w row) bool { return len(w.cells) != n }
	at := slices.IndexFunc(rows, isRagged)
	switch {
	case at < 0:
		return nil
	case n == size, slices.ContainsFunc(rows, func(w row) bool { return !isRagged(w) }):
		return &ShapeError{Line: rows[at].line, Row: at, Length: len(rows[at].cells), Want: n}
	case size == Unset:
		size = len(rows[0].cells)
	}
	return &ShapeError{Line: rows[0].line, Row: Unset, Length: n, Want: size}
}

// legendOf settles the symbols whose meaning depends on their company.
func (g *gridReader) legendOf(rows []row) legend {
	used, moreO := symbols(0), 0
	for _, w := range rows {
		for _, c := range w.cells {
			if used |= symbolOf[c]; symbolOf[c] == hasO {
				moreO++
			} else if symbolOf[c] == hasX {
				moreO--
			}
		}
	}
	key := legend{Queen: hasQueen, Blocked: hasBlock}
	if used&hasStar != 0 {
		key[g.starMeaning(used)] |= hasStar
	}
	if used&(hasX|hasO) == 0 {
		return key
	}
	name, letter, meaning := "X", hasX, byte(Queen)
	if used&hasX == 0 || used == hasX|hasO && moreO < 0 {
		name, letter = "O", hasO
	}
	switch hasOther, hasFree := used&key[Queen] != 0, used&^(letter|key[Queen]|key[Blocked]) != 0; {
	case hasOther && hasFree && letter == hasX:
		meaning = Blocked
	case hasOther, !hasFree && (g.xIsEmpty || len(rows) > 1):
		meaning, g.xIsEmpty = Free, true
	}
	key[meaning] |= letter
	g.r.notes.add("read %s as %s", name, meanings[meaning])
	return key
}

func (g *gridReader) starMeaning(used symbols) byte {
	meaning := g.r.options.Star
	switch {
	case meaning != 0:
		return meaning
	case g.r.options.Problem && used&^hasQueen == hasStar:
		g.r.notes.add("read * as a blocked square, which leaves none free (--star free reads it as an empty one)")
		return Blocked
	case g.r.options.Problem:
		meaning = Blocked
	case used == hasStar|hasQueen: // as a queen it would fill the board
		meaning = Free
	default:
		meaning = Queen
	}
	g.r.notes.add("read * as %s (--star queen, blocked or free)", meanings[meaning])
	return meaning
}
