package parse

import (
	"slices"

	"example.com/queens/board"
	"example.com/queens/internal/text/chess"
)

// A name is a square as chess names it. Its row is not known until the size is.
type name struct{ column, rank int32 }

// names are the squares of one board.
type names struct {
	squares []name
	first   []byte
	line    int
}

// parseName reads b4, B4 or Qb4. A capital Q before a small letter is the piece, not a file.
func parseName(word []byte) (name, bool) {
	if len(word) > 2 && word[0] == Queen && word[1] >= 'a' {
		word = word[1:]
	}
	end := letters.span(word)
	if end == 0 || end == len(word) || !digits.all(word[end:]) {
		return name{}, false
	}
	if word[end] == '0' && cellBytes.all(word) {
		return name{}, false // a row such as Q000
	}
	column, ok := chess.ParseFile(string(word[:end]))
	return name{int32(column), atoi(word[end:])}, ok
}

// take adds the names in a text, or nothing if it holds anything else.
func (n *names) take(text []byte) bool {
	before := len(n.squares)
	for word := range wordsOf(text) {
		square, ok := parseName(word)
		if !ok {
			n.squares = n.squares[:before]
			return false
		}
		if len(n.squares) == 0 {
			n.first = append(n.first[:0], word...)
		}
		if len(n.squares) == cap(n.squares) {
			n.squares = slices.Grow(n.squares, len(n.squares)+1)
		}
		n.squares = append(n.squares, square)
	}
	return true
}

// readNames reads a line of chess names: a board, or one square of a board that runs down the page.
func (r *Reader) readNames(text []byte) bool {
	text = separators.trim(text)
	if len(text) < 2 || !letters[text[0]] || !digits[text[len(text)-1]] {
		return false
	}
	several := separators.any(text)
	if !several && letters.span(text) > 2 && len(r.names.squares) < 2 && r.options.From != Algebraic {
		return false // a title such as Board1
	}
	for word := range wordsOf(text) {
		if _, ok := parseName(word); !ok {
			return false
		}
	}
	if several {
		r.turnTo(noRun)
	}
	r.turnTo(nameRun)
	if len(r.names.squares) == 0 {
		r.names.line = r.src.line
	}
	if r.names.take(text); len(r.names.squares) > maxSquares {
		r.refuseSize(r.src.line)
	}
	if several || r.options.From == Algebraic {
		r.endRun()
	}
	return true
}

func (r *Reader) endNames() {
	squares, line := r.names.squares, r.names.line
	r.names.squares = squares[:0]
	size := r.size(0)
	if size <= 1 && !slices.ContainsFunc(squares, func(s name) bool { return s != name{0, 1} }) {
		for i := range squares {
			r.emit(board.Board{Size: 1, Queens: []board.Square{{}}}, Algebraic, line+i)
		}
		return
	}
	b := board.Board{Size: size, Queens: make([]board.Square, len(squares))}
	if size == Unset {
		b.Size = len(squares)
	}
	for i, s := range squares {
		b.Queens[i] = board.Square{Row: b.Size - int(s.rank), Column: int(s.column)}
		if s.rank >= 1 && int(max(s.rank, s.column+1)) <= b.Size {
			continue
		}
		err := offBoard(s, b.Size, size != Unset, line)
		if len(squares) > 1 {
			r.fail(err)
		} else { // perhaps a title, such as N8
			r.doubt = err
			r.notes.skip(line, r.names.first)
		}
		return
	}
	r.emit(b, Algebraic, line)
}

func offBoard(s name, size int, sizeIsKnown bool, line int) error {
	text := chess.Name(size-int(s.rank), int(s.column), size)
	switch {
	case s.rank == 0:
		return newError(line, board.ErrOffBoard, "", "%s is off the board: ranks count from 1 at the bottom", text)
	case sizeIsKnown:
		return newError(line, board.ErrOffBoard, "", "%s is off the board of size %d", text, size)
	}
	return newError(line, ErrAmbiguous, "--size", "%s is off a board of size %d: if this is part of a larger board, give --size N", text, size)
}
