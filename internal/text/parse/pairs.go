package parse

import (
	"slices"

	"example.com/queens/board"
)

// A pairStyle is how two numbers were held together.
type pairStyle int

const (
	bare      pairStyle = iota // 1 3, or [1, 3] on its own
	nested                     // within other brackets
	roundPair                  // (1, 3) on its own
)

// pairs are lists of two numbers: the squares of one board, or else boards of size 2.
type pairs struct {
	numbers  []int32
	line     int
	lastLine int
	style    pairStyle
}

func (r *Reader) addPair(pair []int32, line int, style pairStyle) {
	if r.pending == headingRun {
		r.pending = noRun
		r.endHeading()
	}
	r.turnTo(pairRun)
	p := &r.pairs
	if len(p.numbers) == 0 {
		p.line, p.style = line, style
	}
	if len(p.numbers) == 2*maxSquares {
		r.refuseSize(line)
	}
	if len(p.numbers) == cap(p.numbers) {
		p.numbers = slices.Grow(p.numbers, len(p.numbers)+2)
	}
	p.numbers, p.lastLine = append(p.numbers, pair...), line
}

// endLineOfPairs ends a board at the end of its line, unless its pairs have a line each or go on.
func (r *Reader) endLineOfPairs() {
	p := &r.pairs
	if r.pending == pairRun && !r.nest.goesOn && len(p.numbers)/2 > p.lastLine-p.line+1 {
		r.endRun()
	}
}

func (r *Reader) endPairs() {
	p := &r.pairs
	numbers := p.numbers
	p.numbers = p.numbers[:0]
	if !r.areLists(numbers) {
		r.emitPairs(numbers, p.line)
		return
	}
	for i := 0; i < len(numbers); i += 2 {
		r.emitList(numbers[i:i+2], min(p.line+i/2, p.lastLine))
	}
}

// areLists takes the form that fits the size, and failing that lists before pairs.
func (r *Reader) areLists(numbers []int32) bool {
	p := &r.pairs
	single := len(numbers) == 2
	fitTwo := within(numbers, 0, 1) || within(numbers, 1, 2)
	size := r.size(0)
	switch {
	case r.options.From == Pairs, p.style == roundPair && (size != 2 || !single):
		return false
	case size == 2:
		return fitTwo
	case single && p.style == bare && size != 1:
		return true
	case size != Unset, !fitTwo:
		return false
	case single && numbers[0] == numbers[1] && numbers[0] <= 1:
		r.notes.add(aboutTiny, "read the pair on line %d as the one queen of a board of size 1 (--from columns reads a board of size 2)", p.line)
		return false
	}
	r.notes.add(aboutTiny, "read each two numbers as a board of size 2 (--from pairs or --from grid reads them otherwise)")
	return true
}

func (r *Reader) emitPairs(numbers []int32, line int) {
	queens := len(numbers) / 2
	n, base, ok := r.frame(numbers, queens, r.size(0), line)
	if !ok {
		return
	}
	b := board.Board{Size: n, Queens: make([]board.Square, queens)}
	for i := range b.Queens {
		b.Queens[i] = r.square(int(numbers[2*i])-base, int(numbers[2*i+1])-base)
	}
	if r.notes.isNew(aboutPairs) {
		r.noteNumbers(aboutPairs, base, "each pair as row and column", "column and row")
	}
	r.emit(b, Pairs, line)
}
