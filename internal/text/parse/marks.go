package parse

// The marks of a grid. Q, q and 1 are queens, # is blocked, and . _ - 0 are empty. Any other mark needs
// a label, except in a whole answer: there the mark that stands once in each row is the queen.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/queens/board"
)

const (
	emptyMarks = "._-0"
	knownMarks = emptyMarks + "Qq1#*XxOo"
)

// isPlainRow is the fast way to know most rows: dots and one Q. It has no branch that depends on where she is.
func isPlainRow(text string) bool {
	return strings.Count(text, ".") == len(text)-1 && strings.IndexByte(text, 'Q') >= 0
}

// isRow reports whether some marks, with nothing between them, are a row of squares and not a word.
func isRow(text string) bool {
	if strings.Trim(text, knownMarks) == "" {
		return text != ""
	}
	var letter rune
	others := 0
	for _, c := range text {
		isLetter := unicode.IsLetter(c) || unicode.IsDigit(c) && c != '0'
		switch {
		case strings.ContainsRune(" \t()[]{}\"',;:=|/\\`?!", c), c == utf8.RuneError:
			return false
		case !isLetter:
			others++
		case strings.ContainsRune(knownMarks, c):
		case letter != 0 && c != letter:
			return false
		default:
			letter = c
		}
	}
	return others >= 2 && utf8.RuneCountInString(text) >= 3
}

func (b *builder) drawnSquares(f *figure) (queens, blocked []board.Square, err error) {
	queens = make([]board.Square, 0, f.size)
	for _, m := range f.marks {
		meaning := Queens
		if m.symbol != 'Q' || len(b.Labels) > 0 {
			meaning = b.markMeaning(m.symbol)
		}
		if meaning == unknown {
			if meaning, err = b.learnMark(f, m.symbol); err != nil {
				return nil, nil, err
			}
		}
		square := board.Square{Row: int(m.row), Column: int(m.column)}
		switch meaning {
		case Queens:
			queens = append(queens, square)
		case Blocked:
			blocked = append(blocked, square)
		}
	}
	return queens, blocked, nil
}

func (b *builder) markMeaning(symbol rune) Meaning {
	if meaning, ok := b.marks[symbol]; ok {
		return meaning
	}
	meaning, isLabelled := b.label(labelName(string(symbol)))
	switch {
	case isLabelled:
	case strings.ContainsRune("Qq1", symbol):
		meaning = Queens
	case symbol == '#':
		meaning = Blocked
	case symbol == '*':
		meaning = b.Star
	}
	b.marks[symbol] = meaning
	return meaning
}

// learnMark settles a mark for the rest of the input, or refuses it.
func (b *builder) learnMark(f *figure, symbol rune) (Meaning, error) {
	isQueen := func(m mark) bool { return b.markMeaning(m.symbol) == Queens }
	hasQueens := slices.ContainsFunc(f.marks, isQueen)
	// Where no square is plainly empty, some mark must stand for the empty ones.
	hasNoEmpty := len(f.marks) == f.size*f.size
	once := onceInEachRow(f)
	queenIsClear := len(once) == 1 && (!hasQueens || b.markMeaning(once[0]) == Queens)
	switch {
	case b.Problem && symbol == '*' && (!hasNoEmpty || !hasQueens):
		b.marks[symbol] = Blocked
		b.note("read * as a blocked square (Options.Star changes that)")
	case !b.Problem && queenIsClear && once[0] == symbol:
		b.marks[symbol] = Queens
		b.note("read %c as a queen, since it stands once in each row", symbol)
	case !b.Problem && queenIsClear && hasNoEmpty:
		b.marks[symbol] = Ignored
		b.note("read %c as an empty square", symbol)
	case symbol == '*':
		return 0, f.refuse(ErrAmbiguous, "* may be a queen, a blocked square or a free one: give Options.Star queen, blocked or free")
	default:
		return 0, b.key(string(symbol)).refuseUnknown(f.place)
	}
	return b.marks[symbol], nil
}

func onceInEachRow(f *figure) (symbols []rune) {
	nextRow := map[rune]int32{} // negative once a symbol has missed a row, or come twice
	for _, m := range f.marks {
		if nextRow[m.symbol] == m.row {
			nextRow[m.symbol]++
		} else {
			nextRow[m.symbol] = -1
		}
	}
	for symbol, row := range nextRow {
		if int(row) == f.size {
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}
