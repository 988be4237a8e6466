package repair

import (
	"context"
	"slices"
)

// odds weigh a square by the number of queens that attack it. Always taking the least
// attacked square ends in small cycles, and worse odds than these never settle down.
var odds = [...]int{1 << 33, 1 << 22, 1 << 11, 1}

// ejectLoose is a min-conflicts walk. It puts a queen on a little-attacked square of an
// empty row or column, and lifts the queens that attack it.
func (p *placement) ejectLoose(ctx context.Context, effort int64) {
	const costPerSlot, costPerMove = 8, 100
	for ; len(p.loose) > 0 && effort > 0 && ctx.Err() == nil; effort -= costPerSlot*int64(p.Open) + costPerMove {
		slot, inRow := p.loose[p.below(len(p.loose))], p.below(2) == 0
		other, found := p.choosePartner(slot, inRow)
		if !found {
			return
		}
		p.loosen(other)
		p.swap(slot, other)
		if !inRow {
			slot = other
		}
		p.clearDiagonals(p.row(slot), p.columns[slot])
		p.settle(slot)
		p.dropLoose(slices.Index(p.loose, slot))
	}
}

// choosePartner draws a square in the row, or else in the column, of a loose slot.
// It returns the slot that holds the square's other line.
func (p *placement) choosePartner(slot int, inRow bool) (partner int, found bool) {
	row, column := p.row(slot), p.columns[slot]
	var drawn, counts [len(odds)]int
	for other := range p.columns {
		if inRow {
			column = p.columns[other]
		} else {
			row = p.row(other)
		}
		if !p.Allows(&p.Closed, row, column) {
			continue
		}
		attackers := p.closed.ClosedDiagonals(row, column)
		if !p.isLoose(other) {
			attackers++
		}
		if counts[attackers]++; p.below(counts[attackers]) == 0 {
			drawn[attackers] = other
		}
	}
	total := 0
	for attackers, count := range counts {
		total += count * odds[attackers]
		if count > 0 && p.below(total) < count*odds[attackers] {
			partner = drawn[attackers]
		}
	}
	return partner, total > 0
}

// clearDiagonals lifts the queens on both diagonals through a square.
func (p *placement) clearDiagonals(row, column int) {
	for slot := 0; p.closed.ClosedDiagonals(row, column) > 0; slot++ {
		if down, across := p.row(slot)-row, p.columns[slot]-column; down == across || down == -across {
			p.loosen(slot)
		}
	}
}

func (p *placement) loosen(slot int) {
	if !p.isLoose(slot) {
		p.lift(slot)
		p.loose = append(p.loose, slot)
	}
}
