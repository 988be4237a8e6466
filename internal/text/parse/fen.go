package parse

import (
	"bytes"

	"example.com/queens/board"
	"example.com/queens/internal/text/lazy"
)

var (
	fenBytes = setOf(digitBytes + "Qq#./")
	otherFEN = lazy.Compile(`^[1-8KQRBNPkqrbnp]+(/[1-8KQRBNPkqrbnp]+){7}(\s|$)`)
	// The later fields say whose move it is, and so on.
	laterFields = lazy.Compile(`^(?i)\s+[wb](\s|$)`)
)

func isOwnFEN(text []byte) bool { return bytes.IndexByte(text, '/') > 0 && new(fen).take(text) }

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
	if f.ended = end < len(text); !separators.all(text[end:]) && !laterFields().Match(text[end:]) {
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
			f.board.Queens = append(roomy(f.board.Queens), square)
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
		return &ShapeError{Line: line, Row: Unset, Length: f.rows, Want: first}
	case first != f.rows:
		return &ShapeError{Line: line, Row: 0, Length: first, Want: f.rows}
	}
	return &ShapeError{Line: line, Row: f.oddRow, Length: f.widths[1], Want: f.rows}
}

// readFEN reads a line of FEN. Without a queen it must be square, or dates would pass.
func readFEN(r *Reader, text []byte) bool {
	text = text[spaces.span(text):]
	hasRanks := bytes.IndexByte(text, '/') >= 0 || r.options.From == FEN || len(text) > 2 && spaces[text[1]] && letters[text[2]] && laterFields().Match(text[1:])
	if !hasRanks {
		return false
	}
	var f fen
	if !f.take(text) || f.rows == 0 || f.widths[0] == 0 || len(f.board.Queens) == 0 && f.fault(0) != nil {
		return false
	}
	r.turnTo(nil)
	f.end(r, r.label, r.src.line)
	return true
}

func (f *fen) end(r *Reader, under *label, line int) {
	key := under
	if under.meaning != ignored {
		under = noLabel // the pieces say what they are
	}
	if fault := f.fault(line); fault != nil {
		r.draft.misshapen(under, fault)
		return
	}
	f.board.Size = f.rows
	r.draft.add(part{label: under, within: key, form: FEN, line: line, drawn: f.board, sized: true})
}
