package notation

// A list is millions of boards of one size, so their text is prepared once, by the plain
// path's own functions, and then only copied. A board that spells out its squares is a copy
// of a blank one, with a Q stored in each row. Any other is made of pieces, each an item
// with its comma: a copy of fixed size runs past the piece's end, and the next overwrites that.

import (
	"bytes"
	"slices"

	"example.com/queens"
)

// readyText is what has been prepared for boards of one size: a stencil, pieces or nothing.
type readyText struct {
	size    int
	tried   bool
	stencil *stencil
	pieces  *pieceTable
}

// prepare hears the size of each board that takes the plain path, and gets ready at the
// second in succession of one size. A Writer of one board, or of mixed sizes, pays nothing.
func (r *readyText) prepare(style *textStyle, size int) {
	switch {
	case size != r.size:
		*r = readyText{size: size}
	case r.tried || size == 0:
	case style.allSquares && size <= maxStencilSize:
		r.tried, r.stencil = true, newStencil(style, size)
	case size <= maxPiecedSize:
		r.tried, r.pieces = true, newPieceTable(style, size)
	}
}

// writeFast adds s to the buffer, or reports false if it needs the plain path.
func (w *Writer) writeFast(s queens.Solution) (ok bool) {
	var text []byte
	switch r := &w.ready; {
	case len(s) != r.size:
	case r.stencil != nil:
		text, ok = r.stencil.appendBoard(w.buffer, s)
	case r.pieces != nil:
		text, ok = r.pieces.appendBoard(w.buffer, s)
	}
	if ok {
		w.buffer = text
	}
	return ok
}

// maxStencilSize keeps a board within a chunk.
const maxStencilSize = 250

// A stencil is the text of a board with no queens, as it follows another board.
type stencil struct {
	blank         []byte
	first, stride int // where the first row's squares begin, and how far it is to the next's
}

func newStencil(style *textStyle, size int) *stencil {
	row := append(appendDots([]byte(style.quote), size), style.quote...)
	rows := bytes.Join(slices.Repeat([][]byte{row}, size), []byte(style.comma))
	blank := slices.Concat([]byte(style.between+style.open), rows, []byte(style.close))
	return &stencil{blank, bytes.IndexByte(blank, '.'), len(row) + len(style.comma)}
}

// appendBoard fails if a queen is off the board.
func (t *stencil) appendBoard(text []byte, s queens.Solution) ([]byte, bool) {
	at, stride := len(text)+t.first, t.stride
	text = append(text, t.blank...)
	for _, column := range s {
		if uint(column) >= uint(len(s)) {
			return nil, false
		}
		text[at+column] = 'Q'
		at += stride
	}
	return text, true
}

const (
	pieceSize     = 16            // one move; the longest piece, "[31, 31], ", has ten bytes
	pieceLength   = pieceSize - 1 // where a piece keeps its length
	maxPiecedSize = 32
	// maxPiecedBoard is more text than any pieced board has. As a power of two, it makes
	// an offset provably small at the cost of one AND, which spares the bounds checks.
	maxPiecedBoard = 512
)

// A boardRoom is the free end of the buffer.
type boardRoom [maxPiecedBoard + pieceSize]byte

// A piece is a short text, with its length in the last byte.
type piece [pieceSize]byte

func newPiece(text []byte) (p piece) {
	p[pieceLength] = byte(copy(p[:pieceLength], text))
	return p
}

// put copies the piece to room[at:] and returns where it ends.
func (p *piece) put(room *boardRoom, at uint) uint {
	end := at + uint(p[pieceLength])
	at %= maxPiecedBoard
	*(*piece)(room[at : at+pieceSize]) = *p
	return end
}

type pieceTable struct {
	style      *textStyle
	items      [][maxPiecedSize]piece // by row and column
	begin, end piece
}

func newPieceTable(style *textStyle, size int) *pieceTable {
	t := &pieceTable{style, make([][maxPiecedSize]piece, size), newPiece([]byte(style.between + style.open)), newPiece([]byte(style.close))}
	var text []byte
	for row := range size {
		for column := range size {
			text = append(style.appendItem(text[:0], queens.Square{Row: row, Column: column}, size), style.comma...)
			t.items[row][column] = newPiece(text)
		}
	}
	return t
}

func (t *pieceTable) appendBoard(text []byte, s queens.Solution) (_ []byte, ok bool) {
	text = slices.Grow(text, len(boardRoom{}))
	room := (*boardRoom)(text[len(text):cap(text)])
	at := t.begin.put(room, 0)
	if t.style.byColumn {
		at, ok = t.putByColumn(room, at, s)
	} else {
		at, ok = t.putByRow(room, at, s)
	}
	if !ok {
		return nil, false
	}
	at = t.end.put(room, at-uint(len(t.style.comma)))
	return text[:len(text)+int(at)], true
}

// putByRow fails if a queen is off the board.
func (t *pieceTable) putByRow(room *boardRoom, at uint, s queens.Solution) (end uint, ok bool) {
	items := t.items[:len(s)]
	for row, column := range s {
		if uint(column) >= uint(len(s)) {
			return 0, false
		}
		at = items[row][uint(column)%maxPiecedSize].put(room, at)
	}
	return at, true
}

// putByColumn fails unless each column has one queen.
func (t *pieceTable) putByColumn(room *boardRoom, at uint, s queens.Solution) (end uint, ok bool) {
	var inColumn [maxPiecedSize]*piece
	items := t.items[:len(s)]
	for row, column := range s {
		if uint(column) >= uint(len(s)) {
			return 0, false
		}
		inColumn[uint(column)%maxPiecedSize] = &items[row][uint(column)%maxPiecedSize]
	}
	for _, item := range inColumn[:len(s)] {
		if item == nil {
			return 0, false
		}
		at = item.put(room, at)
	}
	return at, true
}
