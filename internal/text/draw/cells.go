package draw

import (
	"cmp"
	"strconv"

	"example.com/queens/board"
)

// A cell is what a picture shows on one square.
type cell struct {
	queen   bool
	blocked bool
	faulty  bool // the square is part of the fault
	stroke  byte // the line of the fault, as one of - | / \ or ? for a missing queen
}

type cells struct {
	size    int
	squares []cell
	outside cell // takes the marks that fall off the board
}

func (c *cells) at(s board.Square) *cell {
	if s.Row < 0 || s.Row >= c.size || s.Column < 0 || s.Column >= c.size {
		return &c.outside
	}
	return &c.squares[s.Row*c.size+s.Column]
}

func newCells(b board.Board, fault *board.Fault) cells {
	c := cells{size: b.Size, squares: make([]cell, b.Size*b.Size)}
	for _, s := range b.Queens {
		c.at(s).queen = true
	}
	for _, s := range b.Blocked {
		c.at(s).blocked = true
	}
	for _, d := range b.Excluded {
		for row := range b.Size {
			column := row + b.Size - 1 - d.Index
			if d.Rising {
				column = d.Index - row
			}
			c.at(board.Square{Row: row, Column: column}).blocked = true
		}
	}
	if fault != nil {
		c.mark(fault)
	}
	return c
}

var strokes = map[board.Line]byte{board.AlongRow: '-', board.AlongColumn: '|', board.AlongRising: '/', board.AlongFalling: '\\'}

// mark draws a fault. A line of attack runs from edge to edge, since two
// queens side by side leave no room for it between them.
func (c *cells) mark(fault *board.Fault) {
	if fault.Kind == board.EmptyRow {
		for column := range c.size {
			empty := c.at(board.Square{Row: fault.Row, Column: column})
			empty.faulty, empty.stroke = true, '?'
		}
	}
	if fault.Kind == board.Attack {
		from, to := fault.Squares[0], fault.Squares[1]
		down, right := cmp.Compare(to.Row, from.Row), cmp.Compare(to.Column, from.Column)
		for i := -c.size; i < c.size; i++ {
			c.at(board.Square{Row: from.Row + i*down, Column: from.Column + i*right}).stroke = strokes[fault.Line]
		}
	}
	for _, s := range fault.Squares {
		c.at(s).faulty = true
		if fault.Kind == board.MissingGiven {
			c.at(s).stroke = '?'
		}
	}
}

// letter is the cell in plain ASCII.
func (c cell) letter() byte {
	switch {
	case c.queen:
		return 'Q'
	case c.stroke != 0:
		return c.stroke
	case c.blocked:
		return '#'
	}
	return '.'
}

// glyph is the cell on a painted board. An empty square has a dot in its own colour,
// so that a board copied from the terminal can be read back.
func (c cell) glyph() string {
	if c.queen {
		return "♛"
	}
	return string(rune(c.letter()))
}

const (
	reset = "\x1b[0m"
	faint = "\x1b[2m"
)

// Colours are from the 256-colour palette, which themes leave alone. Each cell sets
// both ink and ground, so a board looks the same on a light and on a dark terminal.
const (
	black     = 16
	lightWood = 223
	darkWood  = 137
	lightGrey = 250
	darkGrey  = 246
	slate     = 238
	paleRed   = 217
	strongRed = 203
	deepRed   = 88
)

// paint is the escape that sets the cell's colours.
func (c cell) paint(light bool) string {
	ground := darkWood
	switch {
	case c.faulty && c.queen:
		ground = strongRed
	case c.stroke != 0:
		ground = paleRed
	case c.blocked && light:
		ground = lightGrey
	case c.blocked:
		ground = darkGrey
	case light:
		ground = lightWood
	}
	ink := ground
	switch {
	case c.queen:
		ink = black
	case c.stroke != 0:
		ink = deepRed
	case c.blocked:
		ink = slate
	}
	return "\x1b[38;5;" + strconv.Itoa(ink) + ";48;5;" + strconv.Itoa(ground) + "m"
}
