// Package belief looks for a solution of a tight board by belief propagation. It cannot show
// that there is none.
//
// Idea. Each free square tells each of its four lines the odds that it has a queen, as far as its
// other three lines know. After a few passes these messages agree. They then give the chance of a
// queen on each square, and Bethe's estimate of the number of solutions. A dive (dive.go) places
// queens by the first, and picks among positions by the second.
//
// Invariant. Every platform computes the same bits. So there is no call to a function that
// rounds, such as math.Log, and each product that meets a sum is wrapped in a conversion, which
// forbids a fused multiply-add.
//
// Cost. A pass is one division for each square.
package belief

import (
	"math"

	"example.com/queens/internal/engine/residual"
)

// A square is a free one, with its message to each of its lines.
type square struct {
	lines [4]int32
	says  [4]float64
	odds  float64 // of a queen, as all four lines see them
}

func (s *square) chance() float64 { return s.odds / (1 + s.odds) }

// A network passes messages among the squares of any position of one board.
type network struct {
	lines []residual.Line
	// heard is the sum of the messages to each line, and 1 more if it may stay empty.
	heard []float64
}

// listen turns to a position, and returns how many needy lines have a square in it.
func (n *network) listen(squares []square) (served int) {
	for l, line := range n.lines {
		if n.heard[l] = 1; line.Needy {
			n.heard[l] = 0
		}
	}
	for i := range squares {
		for j, l := range &squares[i].lines {
			if n.heard[l] == 0 {
				served++
			}
			n.heard[l] += squares[i].says[j]
		}
	}
	return served
}

func (n *network) pass(squares []square) {
	// A square that is alone in its line is nearly certain. The bound keeps every message finite and above 0.
	const least = 1e-9
	for i := range squares {
		s := &squares[i]
		var rivals [4]float64
		for j, l := range &s.lines {
			if rivals[j] = n.heard[l] - s.says[j]; rivals[j] < least {
				rivals[j] = least
			}
		}
		s.odds = 1 / (rivals[0] * rivals[1] * (rivals[2] * rivals[3]))
		for j, l := range &s.lines {
			s.says[j] = float64(s.odds * rivals[j])
			n.heard[l] = rivals[j] + s.says[j]
		}
	}
}

// entropy is about the logarithm of the number of solutions, to base 2.
func (n *network) entropy(squares []square) float64 {
	ofLines, ofSquares := product{factor: 1}, product{factor: 1}
	for _, heard := range n.heard {
		if heard > 0 {
			ofLines.times(heard)
		}
	}
	for i := range squares {
		ofSquares.times(1 + squares[i].odds)
	}
	return ofLines.log() - float64(3*ofSquares.log())
}

// A product is factor·2^exponent, and so never overflows.
type product struct {
	factor   float64
	exponent int
}

func (p *product) times(x float64) {
	if p.factor *= x; p.factor > 1e100 || p.factor < 1e-100 {
		fraction, exponent := math.Frexp(p.factor)
		p.factor, p.exponent = fraction, p.exponent+exponent
	}
}

// log is to base 2, and within 0.01: a parabola from each power of two to the next.
func (p product) log() float64 {
	fraction, exponent := math.Frexp(p.factor)
	above := float64(2*fraction) - 1
	return float64(p.exponent+exponent-1) + above + float64(0.346*above*(1-above))
}
