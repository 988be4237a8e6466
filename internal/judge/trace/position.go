package trace

import (
	"math/bits"
	"slices"

	"example.com/queens/board"
)

// A position is a set of squares, a byte for each row. One with a single square also stands for that square.
type position uint64

// at is a square, or the empty position if it is off the board.
func at(row, column, n int) position {
	if min(row, column) < 0 || max(row, column) >= n {
		return 0
	}
	return 1 << (8*row + column)
}

func (p position) size() int           { return bits.OnesCount64(uint64(p)) }
func (p position) row() int            { return bits.TrailingZeros64(uint64(p)) / 8 }
func (p position) lastRow() int        { return (bits.Len64(uint64(p)) - 1) / 8 }
func (p position) column() int         { return bits.TrailingZeros64(uint64(p)) % 8 }
func (p position) pair() *[2]int       { return &[2]int{p.row(), p.column()} }
func (p position) has(q position) bool { return p&q == q }
func (p position) String() string      { return board.Square{Row: p.row(), Column: p.column()}.String() }

func (p position) each(yield func(position) bool) {
	for ; p != 0 && yield(p&-p); p &= p - 1 {
		continue
	}
}

// attacker is another queen of p on a line with the square, or the empty position.
func (p position) attacker(square position) position {
	for queen := range (p &^ square).each {
		down, across := queen.row()-square.row(), queen.column()-square.column()
		if down == 0 || across == 0 || down == across || down == -across {
			return queen
		}
	}
	return 0
}

// attacked is the last queen that another attacks, or the empty position.
func (p position) attacked() (last position) {
	for queen := range p.each {
		if p.attacker(queen) != 0 {
			last = queen
		}
	}
	return last
}

func (p position) isSolution(n int) bool { return p.size() == n && p.attacked() == 0 }

// An order is a way to fill the board a line at a time: by rows or by columns, from either end.
type order struct{ byColumn, backwards bool }

var orders = []order{{false, false}, {true, false}, {false, true}, {true, true}}

// at is a square of the line that is filled after so many others.
func (o order) at(line, along, n int) position {
	if o.backwards {
		line = n - 1 - line
	}
	if o.byColumn {
		return at(along, line, n)
	}
	return at(line, along, n)
}

func (o order) along(square position) int {
	if o.byColumn {
		return square.row()
	}
	return square.column()
}

func (o order) line(line, n int) (squares position) {
	for along := range n {
		squares |= o.at(line, along, n)
	}
	return squares
}

// fills reports whether p has one queen on each of the first few lines, and no other.
func (o order) fills(p position, n int) bool {
	for line := range p.size() {
		if p&o.line(line, n) == 0 {
			return false
		}
	}
	return true
}

// A node is a position that the program reached.
type node struct {
	position
	first, last int   // the steps that show it
	parent      *node // the latest position before it with just one of its queens missing, or nil
	isBuiltOn   bool  // it is a parent
}

func (c *node) added() position { return c.position &^ c.parent.position }

// A tree is the positions of a run, in the order of their first steps. The empty one is first.
type tree struct {
	nodes []*node
	find  map[position]*node
}

func grow(positions []position) tree {
	current := &node{}
	t := tree{[]*node{current}, map[position]*node{0: current}}
	for i, p := range positions {
		if p != current.position {
			current = t.find[p]
		}
		if current == nil {
			current = &node{position: p, first: i}
			for queen := range p.each {
				if parent := t.find[p&^queen]; parent != nil && (current.parent == nil || parent.last > current.parent.last) {
					current.parent = parent
				}
			}
			if current.parent != nil {
				current.parent.isBuiltOn = true
			}
			t.nodes, t.find[p] = append(t.nodes, current), current
		}
		current.last = i
	}
	return t
}

func (t tree) count(test func(*node) bool) (count int) {
	for _, c := range t.nodes {
		if test(c) {
			count++
		}
	}
	return count
}

// order is the one that most positions keep.
func (t tree) order(n int) order {
	kept := func(o order) int { return t.count(func(c *node) bool { return o.fills(c.position, n) }) }
	return slices.MaxFunc(orders, func(a, b order) int { return kept(a) - kept(b) })
}

func (t tree) deepest() (queens int) {
	for _, c := range t.nodes {
		queens = max(queens, c.size())
	}
	return queens
}

func (t tree) solutions(n int) int { return t.count(func(c *node) bool { return c.isSolution(n) }) }
