package weights

import "math"

// A fit is a share of a queen on each square. It nears the least sum of squared weights by
// coordinate descent, with Nesterov's momentum from one round of passes to the next.
type fit struct {
	squares       [][4]int32
	shares, begun []int64 // now, and before the last leap
	loads         []load

	streak int64   // rounds since the misfit last rose
	misfit float64 // after the last round
}

// A load is how much more than one queen a line has.
type load struct{ excess, floor int64 }

func (l *load) weight() int64 { return max(l.excess, l.floor) }

func newFit(p problem) *fit {
	f := &fit{
		squares: p.squares, shares: make([]int64, len(p.squares)), begun: make([]int64, len(p.squares)),
		loads: make([]load, len(p.lines)), misfit: math.Inf(1),
	}
	for line := range f.loads {
		f.loads[line] = load{-whole, p.floor(int32(line))}
	}
	return f
}

func (f *fit) improve() {
	f.leap()
	for range passesPerRound {
		f.pass()
	}
	misfit := 0.0
	for _, l := range f.loads {
		// The outer conversion forbids a fused multiply-add, which only some platforms have.
		misfit += float64(float64(l.weight()) * float64(l.weight()))
	}
	if f.streak++; misfit > f.misfit {
		f.streak = 0
	}
	f.misfit = misfit
}

// pass gives each square in turn the share that suits its four lines best.
func (f *fit) pass() {
	loads, shares := f.loads, f.shares[:len(f.squares)]
	for i := range f.squares {
		s := &f.squares[i]
		a, b, c, d := &loads[s[0]], &loads[s[1]], &loads[s[2]], &loads[s[3]]
		less := min((a.weight()+b.weight()+c.weight()+d.weight())>>2, shares[i])
		shares[i] -= less
		a.excess -= less
		b.excess -= less
		c.excess -= less
		d.excess -= less
	}
}

// leap repeats a part of the last round's change, the larger the longer things have gone well.
func (f *fit) leap() {
	const partBits = 10
	part := f.streak << partBits / (f.streak + 3)
	for i, share := range f.shares {
		more := max((share-f.begun[i])*part>>partBits, -share)
		f.begun[i], f.shares[i] = share, share+more
		for _, line := range &f.squares[i] {
			f.loads[line].excess += more
		}
	}
}
