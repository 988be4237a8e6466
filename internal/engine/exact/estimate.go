package exact

import (
	"context"
)

// Seconds guesses how long one core takes to count or list the solutions. It may be +Inf.
// It is the same on every run and platform, usually right to a factor of two, and more often
// low than high. Up to size 64 the guess takes a few milliseconds.
func (t *Tree) Seconds(ctx context.Context) float64 { return t.estimate(ctx).effort / 1e9 }

func (t *Tree) estimate(ctx context.Context) estimate {
	if t.root == nil {
		return estimate{}
	}
	if t.size == nil {
		t.size = new(t.root.estimate(ctx, usualProbing))
	}
	return *t.size
}

// GuessSeconds is about how long Seconds takes.
const GuessSeconds = usualProbing / 1e9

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
