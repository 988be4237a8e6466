package notation

// A list of solutions is millions of boards made of the same few items, so each item is
// spelled once, with its comma, into a table. Writing a board is then one copy of fixed
// size for each row: the copy runs past the item's end, and the next one overwrites that.
// The table comes from the plain path's own functions, so the two cannot differ in spelling.

import (
	"slices"

	"example.com/queens"
)

const (
	pieceSize      = 32
	maxPiecedSize  = 32
	maxPiecedBoard = (maxPiecedSize + 2) * pieceSize // with the pieces that begin and end it
)

// A piece is a short text, with its length in the last byte.
type piece [pieceSize]byte

func newPiece(text []byte) (p piece, fits bool) {
	p[pieceSize-1] = byte(copy(p[:], text))
	return p, len(text) < pieceSize
}

// put copies the piece to text[at:] and returns where it ends.
func (p *piece) put(text *[maxPiecedBoard]byte, at int) int {
	whole := *p // by way of a variable, the copy is a few moves and no call
	*(*piece)(text[at:]) = whole
	return at + int(p[pieceSize-1])
}

type pieceTable struct {
	size       int
	items      [][maxPiecedSize]piece // by row and column; empty unless the table is ready
	begin, end piece
	tried      bool
}

// prepare hears the size of each board that takes the plain path, and fills the table at the
// second in succession of one size. A Writer of one board, or of mixed sizes, pays nothing.
func (t *pieceTable) prepare(style *textStyle, size int) {
	if size != t.size {
		*t = pieceTable{size: size}
		return
	}
	if t.tried || size > maxPiecedSize {
		return
	}
	t.tried = true
	items := make([][maxPiecedSize]piece, size)
	var text []byte
	for row := range size {
		for column := range size {
			var fits bool
			text = append(style.appendItem(text[:0], queens.Square{Row: row, Column: column}, size), style.comma...)
			if items[row][column], fits = newPiece(text); !fits {
				return
			}
		}
	}
	t.items = items
	t.begin, _ = newPiece([]byte(style.between + style.open))
	t.end, _ = newPiece([]byte(style.close))
}

// writeFromPieces adds s to the buffer, or reports false if it needs the plain path.
func (w *Writer) writeFromPieces(s queens.Solution) bool {
	t, n := &w.pieces, len(s)
	items := t.items
	if n != len(items) || n == 0 {
		return false
	}
	w.buffer = slices.Grow(w.buffer, maxPiecedBoard)
	start := len(w.buffer)
	text := (*[maxPiecedBoard]byte)(w.buffer[start : start+maxPiecedBoard])
	at := t.begin.put(text, 0)
	if w.style.byColumn {
		var rowOf [maxPiecedSize]uint8
		var columns uint64
		for row, column := range s {
			if uint(column) >= uint(n) {
				return false
			}
			rowOf[column] = uint8(row)
			columns |= 1 << column
		}
		if columns != 1<<n-1 {
			return false
		}
		for column, row := range rowOf[:n] {
			at = items[row][column].put(text, at)
		}
	} else {
		for row, column := range s {
			if uint(column) >= uint(n) {
				return false
			}
			at = items[row][uint(column)%maxPiecedSize].put(text, at)
		}
	}
	at = t.end.put(text, at-len(w.style.comma))
	w.buffer = w.buffer[:start+at]
	w.boards++
	return true
}
