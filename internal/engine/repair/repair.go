package repair

// Random placement with repair, after Sosič and Gu.
//
// Every open row holds a column of its own, so only diagonals and blocks can go wrong.
// A row is either settled, with a queen at peace on its square, or loose: its column is
// only reserved. Settled queens never attack each other, so one bit for each diagonal
// is all the bookkeeping, and the board is solved when no row is loose.
//
// One greedy pass settles all but a few dozen rows, in about three tries a row. Swapping
// columns at random settles the rest, at constant cost a swap. Where constraints are too
// tight for that, eject.go takes over, at a linear cost a move.

import (
	"context"
	"math/bits"
	"math/rand/v2"

	"example.com/queens/board"
	"example.com/queens/internal/engine/residual"
)

const (
	triesPerRow  = 256     // in the greedy pass
	swapPatience = 1 << 13 // the most swaps in a row that may settle nothing
	pollInterval = 1 << 14 // rows between two looks at the context
)

// A placement numbers the open rows from 0, and calls them slots.
type placement struct {
	*residual.Board
	closed  residual.Lines
	rows    []int32 // of each slot, or nil if there are no givens
	columns []int   // of each slot
	loose   []int   // slots
	random  *rand.PCG
}

// Repair looks for a solution, and returns nil if it finds none, which proves nothing.
// Beyond a part that is linear in the size, it works for roughly effort nanoseconds.
// The result depends only on the arguments, on every platform, unless the context ends.
func Repair(ctx context.Context, r *residual.Board, seed, attempt uint64, effort int64) board.Solution {
	p := &placement{Board: r, closed: r.Closed.Clone(), random: rand.NewPCG(scramble(seed), scramble(^attempt))}
	p.shuffle(ctx)
	p.settleGreedily(ctx)
	p.swapLoose(ctx)
	p.ejectLoose(ctx, effort)
	if len(p.loose) > 0 || ctx.Err() != nil {
		return nil
	}
	solution := p.columns[:r.Size]
	for slot := len(p.rows) - 1; slot >= 0; slot-- {
		solution[p.rows[slot]] = solution[slot]
	}
	r.WriteGivens(solution)
	return solution
}

// ended looks at the context now and then in a loop.
func ended(ctx context.Context, step int) bool { return step%pollInterval == 0 && ctx.Err() != nil }

// scramble sets neighbouring seeds far apart.
func scramble(seed uint64) uint64 { return rand.NewPCG(seed, seed).Uint64() }

// below draws a number under n. Unlike the methods of rand.Rand, it can never change.
func (p *placement) below(n int) int {
	high, _ := bits.Mul64(p.random.Uint64(), uint64(n))
	return int(high)
}

func (p *placement) row(slot int) int {
	if p.rows == nil {
		return slot
	}
	return int(p.rows[slot])
}

func (p *placement) isLoose(slot int) bool { return p.closed.RowOpen(p.row(slot)) }
func (p *placement) settle(slot int)       { p.closed.Close(p.row(slot), p.columns[slot]) }
func (p *placement) lift(slot int)         { p.closed.Reopen(p.row(slot), p.columns[slot]) }
func (p *placement) swap(a, b int)         { p.columns[a], p.columns[b] = p.columns[b], p.columns[a] }

// trySettle settles a loose slot if its square is free.
func (p *placement) trySettle(slot int) bool {
	free := p.Allows(&p.closed, p.row(slot), p.columns[slot])
	if free {
		p.settle(slot)
	}
	return free
}

// shuffle deals the open columns to the slots.
func (p *placement) shuffle(ctx context.Context) {
	if p.Open < p.Size {
		p.rows = make([]int32, 0, p.Open)
		for row := range p.closed.OpenRows() {
			if p.rows = append(p.rows, int32(row)); ended(ctx, len(p.rows)) {
				return
			}
		}
	}
	p.columns = make([]int, 0, p.Size)
	for column := range p.closed.OpenColumns() {
		if p.columns = append(p.columns, column); ended(ctx, len(p.columns)) {
			return
		}
	}
	for slot := range p.columns {
		if ended(ctx, slot) {
			return
		}
		p.swap(slot, slot+p.below(p.Open-slot))
	}
}

// settleGreedily gives each slot the first free column among those of the later slots.
// They are in random order already, so a cursor that circles through them is as good
// as random draws, and far kinder to the cache.
func (p *placement) settleGreedily(ctx context.Context) {
	cursor := 0
	for slot := range p.columns {
		if ended(ctx, slot) {
			return
		}
		row := p.row(slot)
		for range min(triesPerRow, p.Open-slot) {
			if cursor++; cursor >= p.Open || cursor < slot {
				cursor = slot
			}
			if p.Allows(&p.closed, row, p.columns[cursor]) {
				p.swap(slot, cursor)
				break
			}
		}
		if !p.trySettle(slot) {
			p.loose = append(p.loose, slot)
		}
	}
}

// swapLoose swaps the columns of a loose slot and a settled one whenever at least one
// of the two is settled afterwards. If it is only one, the trouble has moved elsewhere.
func (p *placement) swapLoose(ctx context.Context) {
	patience := min(swapPatience, 16*p.Open)
	for idle := 0; len(p.loose) > 0 && idle < patience; idle++ {
		which := p.below(len(p.loose))
		slot, other := p.loose[which], p.below(p.Open)
		if p.isLoose(other) {
			continue
		}
		p.lift(other)
		p.swap(slot, other)
		switch settled, otherSettled := p.trySettle(slot), p.trySettle(other); {
		case settled && otherSettled:
			p.dropLoose(which)
			if idle = 0; ctx.Err() != nil {
				return
			}
		case settled:
			p.loose[which] = other
		case !otherSettled:
			p.swap(slot, other)
			p.settle(other)
		}
	}
}

func (p *placement) dropLoose(which int) {
	last := len(p.loose) - 1
	p.loose[which] = p.loose[last]
	p.loose = p.loose[:last]
}

// UsualEffort is enough for Repair to fill so many rows under all but tight constraints.
// It grows as the cost of one descent of exact search does, up to some seconds.
func UsualEffort(open int) int64 { return min(100_000+32*int64(open)*int64(open), 10e9) }
