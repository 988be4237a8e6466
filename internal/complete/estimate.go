package complete

import (
	"context"

	"example.com/queens/internal/board"
)

// A Cost is a guess at the size of a whole search. It is the same on every run and platform.
// It is usually right to a factor of two, and more often low than high.
type Cost struct {
	// Seconds are those of one core of a recent processor. They may be +Inf.
	Seconds   float64
	Solutions float64
}

// Estimate guesses what it costs to count or list the solutions of b.
// Up to size 64 it takes a few milliseconds.
func Estimate(ctx context.Context, b board.Board) (Cost, error) {
	root, err := prepare(ctx, b)
	if root == nil {
		return Cost{}, err
	}
	e := root.estimate(ctx, usualProbing)
	return Cost{Seconds: e.effort / 1e9, Solutions: e.solutions}, ctx.Err()
}

// usualProbing is the effort to spend on an estimate.
const usualProbing = 5e6

type estimate struct {
	effort, solutions float64
	descent           float64 // the effort of one way down from the root
}

// estimate is Knuth's: a random way down the tree stands for as many
// as the product of the numbers of moves along it. It probes once, and then until the effort is spent.
func (w *wide) estimate(ctx context.Context, effort float64) estimate {
	const mostProbes = 200
	var p prober
	probes := 0.0
	for ; probes < mostProbes && p.descent < effort; probes++ {
		p.probe(ctx, w, 1)
	}
	return estimate{p.effort / probes, p.solutions / probes, p.descent / probes}
}

// A prober holds the sums over its probes.
type prober struct {
	estimate
	draws int
}

func (p *prober) probe(ctx context.Context, e engine, weight float64) {
	if e.solved() {
		p.solutions += weight
		return
	}
	e = e.narrow()
	moves := e.branch()
	if moves == 0 || ctx.Err() != nil {
		return
	}
	// The conversions forbid a fused multiply-add, which rounds differently and only some platforms have.
	weight = float64(weight * float64(moves))
	p.effort += float64(weight * float64(e.cost()))
	p.descent += float64(e.cost())
	p.draws++
	if e.play(scatter(1, p.draws, moves)) {
		p.probe(ctx, e, weight)
	}
	e.undo()
}
