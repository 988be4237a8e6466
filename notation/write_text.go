package notation

import (
	"strconv"
	"strings"

	"example.com/queens"
	"example.com/queens/board"
	"example.com/queens/internal/chess"
)

// maxWrittenGrid keeps a board that spells out every square under a gigabyte.
const maxWrittenGrid = 30_000

// A textStyle is the punctuation of a format that writes a board as a list of items,
// one for each row or one for each queen.
type textStyle struct {
	first, between, last string // before the first board, between two, and after the last
	open, comma, close   string // the same for the items of one board
	quote                string // around a row of squares

	item       func(text []byte, queen queens.Square, size int) []byte // for a queen alone in her row
	allSquares bool                                                    // an item spells out a row, blocks and all
	byColumn   bool                                                    // items go from left to right
}

var textStyles = map[Format]*textStyle{
	Grid:      {between: "\n", comma: "\n", close: "\n", item: appendGridRow, allSquares: true},
	JSON:      {first: "[", between: ",", last: "]\n", open: "[", comma: ",", close: "]", quote: `"`, item: appendGridRow, allSquares: true},
	JSONLines: {open: "[", comma: ",", close: "]\n", quote: `"`, item: appendGridRow, allSquares: true},
	Columns:   {comma: " ", close: "\n", item: appendColumnNumber},
	Pairs:     {open: "[", comma: ", ", close: "]\n", item: appendPair},
	Algebraic: {comma: " ", close: "\n", item: appendChessName, byColumn: true},
	FEN:       {comma: "/", close: "\n", item: appendFENRow},
}

var numberItems = map[Format]func([]byte, queens.Square, int) []byte{Columns: appendColumnNumber, Pairs: appendPair}

func (s *textStyle) appendItem(text []byte, queen queens.Square, size int) []byte {
	if s.quote == "" {
		return s.item(text, queen, size)
	}
	return append(s.item(append(text, s.quote...), queen, size), s.quote...)
}

var someDots = strings.Repeat(".", 256)

func appendDots(text []byte, count int) []byte {
	for ; count > len(someDots); count -= len(someDots) {
		text = append(text, someDots...)
	}
	return append(text, someDots[:count]...)
}

func appendGridRow(text []byte, queen queens.Square, size int) []byte {
	text = appendDots(text, size)
	text[len(text)-size+queen.Column] = 'Q'
	return text
}

func appendColumnNumber(text []byte, queen queens.Square, _ int) []byte {
	return strconv.AppendInt(text, int64(queen.Column), 10)
}

func appendPair(text []byte, queen queens.Square, _ int) []byte {
	text = strconv.AppendInt(append(text, '['), int64(queen.Row), 10)
	text = strconv.AppendInt(append(text, ", "...), int64(queen.Column), 10)
	return append(text, ']')
}

func appendFENRow(text []byte, queen queens.Square, size int) []byte {
	return appendFENRun(append(appendFENRun(text, queen.Column), 'Q'), size-1-queen.Column)
}

func appendFENRun(text []byte, emptySquares int) []byte {
	if emptySquares == 0 {
		return text
	}
	return strconv.AppendInt(text, int64(emptySquares), 10)
}

// writeItems writes one board, as the items that appendItem makes in order.
// It spills as it goes, so a board of any size passes through a small buffer.
func (w *Writer) writeItems(count int, appendItem func(text []byte, i int) []byte) error {
	if w.begun {
		w.buffer = append(w.buffer, w.style.between...)
	} else {
		w.buffer, w.begun = append(w.buffer, w.style.first...), true
	}
	w.buffer = append(w.buffer, w.style.open...)
	start := len(w.buffer)
	for i := range count {
		if i > 0 {
			w.buffer = append(w.buffer, w.style.comma...)
		}
		w.buffer = appendItem(w.buffer, i)
		// A small board stays in one piece, so that output which is cut short ends between boards.
		if len(w.buffer)-start >= writeChunk {
			if start = 0; w.Flush() != nil {
				return w.err
			}
		}
	}
	w.buffer = append(w.buffer, w.style.close...)
	return w.spill()
}

func (w *Writer) checkGridSize(size int) error {
	if w.style.allSquares && size > maxWrittenGrid {
		return w.cannotHold("a board of size %d: its limit is %d; columns, pairs, algebraic and fen go further", size, maxWrittenGrid)
	}
	return nil
}

func (w *Writer) writeSolutionText(s queens.Solution) error {
	if err := w.checkGridSize(len(s)); err != nil {
		return err
	}
	w.ready.prepare(w.style, len(s))
	queenOf := func(row int) queens.Square { return queens.Square{Row: row, Column: s[row]} }
	if w.style.byColumn {
		return w.writeQueens(sortSquares(len(s), queenOf, true), len(s))
	}
	return w.writeItems(len(s), func(text []byte, row int) []byte { return w.style.appendItem(text, queenOf(row), len(s)) })
}

func (w *Writer) writeBoardText(b queens.Board) error {
	if w.style.allSquares {
		return w.writeAllSquares(b)
	}
	if len(b.Blocked) > 0 || len(b.Excluded) > 0 {
		return w.cannotHold("blocked squares or excluded diagonals; grid, json and svg can")
	}
	placed := sortSlice(b.Queens, w.style.byColumn)
	switch w.format {
	case FEN:
		return w.writeFEN(placed, b.Size)
	case Columns:
		for row, rest := 0, placed; row < b.Size; row++ {
			if count := rest.takeRow(row).len(); count != 1 {
				return w.cannotHold("a board with %d queens in row %d: it needs one in each; pairs and grid take any number", count, row)
			}
		}
	}
	return w.writeQueens(placed, b.Size)
}

func (w *Writer) writeQueens(placed sortedSquares, size int) error {
	return w.writeItems(placed.len(), func(text []byte, i int) []byte { return w.style.appendItem(text, placed.at(i), size) })
}

func (w *Writer) writeFEN(placed sortedSquares, size int) error {
	return w.writeItems(size, func(text []byte, row int) []byte {
		inRow, column := placed.takeRow(row), 0
		for i := range inRow.len() {
			text = append(appendFENRun(text, inRow.at(i).Column-column), 'Q')
			column = inRow.at(i).Column + 1
		}
		return appendFENRun(text, size-column)
	})
}

func (w *Writer) writeAllSquares(b queens.Board) error {
	n := b.Size
	if err := w.checkGridSize(n); err != nil {
		return err
	}
	placed, blocked := sortSlice(b.Queens, false), sortSlice(b.Blocked, false)
	var rising, falling []bool
	if len(b.Excluded) > 0 {
		rising, falling = make([]bool, 2*n), make([]bool, 2*n)
	}
	for _, d := range b.Excluded {
		if d.Rising {
			rising[d.Index] = true
		} else {
			falling[d.Index] = true
		}
	}
	isExcluded := func(row, column int) bool { return rising != nil && (rising[row+column] || falling[row-column+n-1]) }
	for _, queen := range b.Queens {
		if blocked.hasByRow(queen) || isExcluded(queen.Row, queen.Column) {
			return w.cannotHold("the queen at %v, whose square is blocked or excluded; svg and dimacs can", queen)
		}
	}
	return w.writeItems(n, func(text []byte, row int) []byte {
		text = appendDots(append(text, w.style.quote...), n)
		squares := text[len(text)-n:]
		for column := 0; rising != nil && column < n; column++ {
			if isExcluded(row, column) {
				squares[column] = '#'
			}
		}
		blocked.takeRow(row).mark(squares, '#')
		placed.takeRow(row).mark(squares, 'Q')
		return append(text, w.style.quote...)
	})
}

func appendChessName(text []byte, s board.Square, size int) []byte {
	return chess.AppendName(text, s.Row, s.Column, size)
}
