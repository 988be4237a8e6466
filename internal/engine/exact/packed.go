package exact

// The packed engine holds a position as one short string of bits, with a field for each
// open row and column and a bit in it for each live square (see layout).
//
// A queen is placed by clearing her attacks, a word at a time. All the fields of a word
// are then counted at once: subtracting 1 from each clears its lowest bit, and borrows
// from its guard only if it was empty. Doing so twice finds the lines with one square left.
//
// In a position, a guard is set while its line needs a queen. Between moves every such
// line has two live squares or more. A move copies the position, so undoing it is free.

import (
	"math/bits"

	"example.com/queens/board"
)

type packed struct {
	layout
	parent engine // holds the queens that stood before this layout
	child  *packed

	rows      int // to fill, at depth 0
	depth     int
	positions []uint64 // one for each depth
	frames    []frame
	queens    []uint16 // squares

	// Scratch space of branch.
	struck     []uint64
	tallies    []tally
	candidates []candidate
}

// A frame is the branching at one depth.
type frame struct {
	queens int // how many stood before it
	moves  [maxPackedLine]uint16
}

// load starts from these squares, among which each of their rows and columns has two or more.
func (p *packed) load(parent engine, squares []square, rows, lines int) {
	p.arrange(squares, lines)
	p.parent, p.rows = parent, rows
	p.positions = zeroed(p.positions, (rows+1)*p.words)
	p.struck = zeroed(p.struck, p.words)
	if len(p.frames) < rows {
		p.frames = make([]frame, rows)
	}
	p.rewind()
}

// rewind goes back to the position that was loaded.
func (p *packed) rewind() {
	p.depth, p.queens = 0, p.queens[:0]
	for w, guards := range p.guards {
		p.positions[w] = 1<<bits.Len64(guards) - 1
	}
}

func (p *packed) position() []uint64 { return p.positions[p.depth*p.words:][:p.words] }
func (p *packed) solved() bool       { return len(p.queens) == p.rows }
func (p *packed) cost() int64        { return 100 + 30*int64(p.words) }

func (p *packed) play(move int) bool {
	from, f := p.position(), &p.frames[p.depth]
	f.queens = len(p.queens)
	p.depth++
	return p.place(p.position(), from, f.moves[move])
}

func (p *packed) undo() {
	p.depth--
	p.queens = p.queens[:p.frames[p.depth].queens]
}

// place puts a queen on a live square, and then every queen that this forces.
// It reports false if a line is left with no square.
func (p *packed) place(to, from []uint64, square uint16) bool {
	for {
		p.queens = append(p.queens, square)
		forced, alive := p.strike(to, from, p.attacksOf(square))
		if !alive || forced < 0 {
			return alive
		}
		from, square = to, p.squareAt[forced]
	}
}

// strike clears bits, and returns the bit of a square that is then alone in its line, or -1.
func (l *layout) strike(to, from, struck []uint64) (forced int, alive bool) {
	guards, lows := l.guards[:len(to)], l.lows[:len(to)]
	from, struck = from[:len(to)], struck[:len(to)]
	var empty uint64
	last := -1 // the last word with a line of one square or none
	for w := range to {
		word := from[w] &^ struck[w]
		to[w] = word
		open := word & guards[w]
		borrowed := (word | guards[w]) - lows[w]
		empty |= open &^ borrowed
		short := open &^ ((word&borrowed | guards[w]) - lows[w])
		// This is "if short != 0 { last = w }", which no processor could predict.
		last ^= (last ^ w) & int(int64(short|-short)>>63)
	}
	if empty != 0 || last < 0 {
		return -1, empty == 0
	}
	word := to[last]
	singles := word & guards[last] &^ l.dropLowest(last, l.dropLowest(last, word))
	return 64*last + highestBelow(word, singles), true
}

// dropLowest clears the lowest bit of each field of word w, and the guard of each empty one.
func (l *layout) dropLowest(w int, word uint64) uint64 {
	return word & ((word | l.guards[w]) - l.lows[w])
}

// highestBelow is the highest bit of word that is below every bit of limits.
func highestBelow(word, limits uint64) int { return bits.Len64(word&(limits&-limits-1)) - 1 }

func (p *packed) liveSquares(yield func(uint16) bool) {
	for w, word := range p.position()[:p.rowWords] {
		for word &^= p.guards[w]; word != 0; word &= word - 1 {
			if !yield(p.squareAt[64*w+bits.TrailingZeros64(word)]) {
				return
			}
		}
	}
}

// narrow packs the live squares anew once that halves the words, unless the
// lines are so short that the search is about to end, and would not repay it.
func (p *packed) narrow() engine {
	const leastMeanLength = 5
	left := p.rows - len(p.queens)
	live := -left // the guards are no squares
	for _, word := range p.position()[:p.rowWords] {
		live += bits.OnesCount64(word)
	}
	if 2*live > len(p.squares) || live < leastMeanLength*left {
		return p
	}
	if p.child == nil {
		p.child = new(packed)
	}
	squares := p.child.squares[:0]
	for square := range p.liveSquares {
		squares = append(squares, p.squares[square])
	}
	p.child.load(p, squares, left, p.lines)
	return p.child
}

func (p *packed) write(s board.Solution) {
	p.parent.write(s)
	for _, q := range p.queens {
		s[p.squares[q].row] = int(p.squares[q].column)
	}
}
