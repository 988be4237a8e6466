package reading

import (
	"bytes"
	"regexp"
	"slices"

	"example.com/queens/internal/board"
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
	column, ok := board.ParseFile(string(word[:end]))
	return name{int32(column), atoi(word[end:])}, ok
}

// take adds the names in a text, or nothing if it holds anything else.
func (n *names) take(text []byte) bool {
	before := len(n.squares)
	for word := range words(text) {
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
	for word := range words(text) {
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
	text := board.Algebraic(board.Square{Row: size - int(s.rank), Column: int(s.column)}, size)
	switch {
	case s.rank == 0:
		return newError(line, board.ErrOffBoard, "", "%s is off the board: ranks count from 1 at the bottom", text)
	case sizeIsKnown:
		return newError(line, board.ErrOffBoard, "", "%s is off the board of size %d", text, size)
	}
	return newError(line, ErrAmbiguous, "--size", "%s is off a board of size %d: if this is part of a larger board, give --size N", text, size)
}

var (
	fenBytes = setOf(digitBytes + "Qq#./")
	otherFEN = regexp.MustCompile(`^[1-8KQRBNPkqrbnp]+(/[1-8KQRBNPkqrbnp]+){7}(\s|$)`)
	// The later fields say whose move it is, and so on.
	laterFields = regexp.MustCompile(`^(?i)\s+[wb](\s|$)`)
)

func isOtherFEN(text []byte) bool { return bytes.IndexByte(text, '/') >= 0 && otherFEN.Match(text) }

// A fen gathers ranks. Runs of empty squares take no room, so a short text may be a huge board.
type fen struct {
	board  board.Board
	rows   int
	widths [2]int // of the first rank, and of the first that differs from it
	oddRow int
	ended  bool
}

// take adds whole ranks, and reports whether the text held nothing else.
func (f *fen) take(text []byte) bool {
	if f.ended {
		return true
	}
	text = text[cellPadding.span(text):]
	end := fenBytes.span(text)
	if f.ended = end < len(text); !separators.all(text[end:]) && !laterFields.Match(text[end:]) {
		return false
	}
	if end == 0 {
		return true
	}
	for rank := range bytes.SplitSeq(bytes.TrimSuffix(text[:end], []byte("/")), []byte("/")) {
		f.addRank(rank)
	}
	return true
}

func (f *fen) addRank(rank []byte) {
	column := 0
	for i := 0; i < len(rank); {
		if run := digits.span(rank[i:]); run > 0 {
			column, i = min(column+int(atoi(rank[i:i+run])), huge), i+run
			continue
		}
		switch square := (board.Square{Row: f.rows, Column: column}); rank[i] {
		case 'Q', 'q':
			if queens := f.board.Queens; len(queens) == cap(queens) {
				f.board.Queens = slices.Grow(queens, len(queens)+8)
			}
			f.board.Queens = append(f.board.Queens, square)
		case Blocked:
			f.board.Blocked = append(f.board.Blocked, square)
		}
		column++
		i++
	}
	if f.rows == 0 {
		f.widths[0] = column
	} else if f.oddRow == 0 && column != f.widths[0] {
		f.oddRow, f.widths[1] = f.rows, column
	}
	f.rows++
}

func (f *fen) fault(line int) *ShapeError {
	switch first := f.widths[0]; {
	case f.oddRow == 0 && first == f.rows:
		return nil
	case f.oddRow == 0:
		return &ShapeError{Line: line, Row: Unset, Length: f.rows, Size: first}
	case first != f.rows:
		return &ShapeError{Line: line, Row: 0, Length: first, Size: f.rows}
	}
	return &ShapeError{Line: line, Row: f.oddRow, Length: f.widths[1], Size: f.rows}
}

// readFEN reads a line of FEN. Without a queen it must be square, or dates would pass.
func (r *Reader) readFEN(text []byte) bool {
	var f fen
	text = text[spaces.span(text):]
	hasRanks := bytes.IndexByte(text, '/') >= 0 || r.options.From == FEN || len(text) > 2 && laterFields.Match(text[1:])
	if !hasRanks || !f.take(text) || f.rows == 0 || f.widths[0] == 0 || len(f.board.Queens) == 0 && f.fault(0) != nil {
		return false
	}
	r.turnTo(noRun)
	r.emitFEN(&f, r.src.line)
	return true
}

func (r *Reader) emitFEN(f *fen, line int) {
	if fault := f.fault(line); fault != nil {
		r.misshapen(fault)
		return
	}
	f.board.Size = f.rows
	r.emit(f.board, FEN, line)
}
