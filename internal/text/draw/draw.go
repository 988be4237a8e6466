// Package draw pictures a board as lines of text, for a person at a terminal.
package draw

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/chess"
)

// MaxSize is the largest board that is drawn.
const MaxSize = 100

// Options adjust a picture. The zero value is plain ASCII of any width.
type Options struct {
	// Colour paints the squares with terminal escapes, and uses the chess queen.
	Colour bool
	// Width is how many columns the terminal has; 0 means enough.
	Width int
	// Fault, if set, is marked on the board. Rows and columns are then numbered
	// from 0, as in its sentence, and otherwise named as in chess.
	Fault *board.Fault
}

// Fits reports whether a board of this size can be drawn.
func Fits(size int, o Options) bool {
	return size >= 0 && size <= MaxSize && (o.Width == 0 || width(size, narrowCell) <= o.Width)
}

// Position is the board on which the queens of s stand.
func Position(s board.Solution) board.Board {
	b := board.Board{Size: len(s), Queens: make([]board.Square, len(s))}
	for row, column := range s {
		b.Queens[row] = board.Square{Row: row, Column: column}
	}
	return b
}

// Board returns the picture of b, each line ended, or "" if it does not fit.
// Squares that are off the board are left out.
func Board(b board.Board, o Options) string {
	if b.Size == 0 || !Fits(b.Size, o) {
		return ""
	}
	p := picture{Options: o, cells: newCells(b, o.Fault), size: b.Size, cellWidth: narrowCell}
	// A wide cell centres the queen on her square, and leaves room for a label of two characters.
	wantsWide := o.Colour || len(p.columnLabel(b.Size-1)) > 1
	if wantsWide && (o.Width == 0 || width(b.Size, wideCell) <= o.Width) {
		p.cellWidth = wideCell
	}
	if o.Fault != nil && b.Size > 1 {
		p.columnLabels()
	}
	for row := range b.Size {
		p.row(row)
	}
	if o.Fault == nil && b.Size > 1 {
		p.columnLabels()
	}
	return p.text.String()
}

const narrowCell, wideCell = 2, 3

func margin(size int) int           { return len(strconv.Itoa(size)) }
func width(size, cellWidth int) int { return margin(size) + 1 + size*cellWidth }

type picture struct {
	Options
	cells     cells
	size      int
	cellWidth int
	text      strings.Builder
}

func (p *picture) columnLabel(column int) string {
	if p.Fault != nil {
		return strconv.Itoa(column)
	}
	return string(chess.AppendFile(nil, column))
}

func (p *picture) columnLabels() {
	step := 1
	if len(p.columnLabel(p.size-1)) >= p.cellWidth { // the labels would run together
		if p.Fault == nil {
			return
		}
		step = 5
	}
	line := strings.Repeat(" ", margin(p.size)+1)
	if p.Colour && p.cellWidth == wideCell {
		line += " "
	}
	for column := 0; column < p.size; column += step {
		line += fmt.Sprintf("%-*s", step*p.cellWidth, p.columnLabel(column))
	}
	p.label(strings.TrimRight(line, " "))
	p.text.WriteByte('\n')
}

func (p *picture) row(row int) {
	number := p.size - row
	if p.Fault != nil {
		number = row
	}
	gap := ""
	if p.size > 1 { // a lone square needs no name, and "1 Q" would read back as two squares
		p.label(fmt.Sprintf("%*d", margin(p.size), number))
		gap = " "
	}
	for column := range p.size {
		c := *p.cells.at(board.Square{Row: row, Column: column})
		p.text.WriteString(gap)
		if !p.Colour {
			p.text.WriteByte(c.letter())
			gap = "  "[:p.cellWidth-1]
			continue
		}
		p.text.WriteString(c.paint((row+column)%2 == 0))
		p.text.WriteString(" "[:p.cellWidth-narrowCell])
		p.text.WriteString(c.glyph())
		p.text.WriteByte(' ')
		gap = ""
	}
	if p.Colour {
		p.text.WriteString(reset)
	}
	p.text.WriteByte('\n')
}

func (p *picture) label(text string) {
	if p.Colour {
		text = faint + text + reset
	}
	p.text.WriteString(text)
}
