package colour

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"example.com/queens/internal/engine/kernel"
)

// A placer collects placements, as the diagonals that they use.
type placer struct {
	rising, falling []uint32
	// When it holds limit of them it calls drain, which must empty it. With no drain it gives up.
	limit int
	drain func()
	// stop is heeded only by blocks too large to sift at once.
	stop *atomic.Bool

	sifting sifting
}

func (p *placer) empty() { p.rising, p.falling = p.rising[:0], p.falling[:0] }

// place adds every peaceful placement of a block on these columns, and reports whether it finished.
func (p *placer) place(b *block, columns set) bool {
	p.sifting = sifting{}
	return p.extend(b, 0, columns, 0)
}

func (p *placer) extend(b *block, row int, columns set, taken diagonals) bool {
	if row == b.firstSifted {
		b.sift(&p.sifting, columns, taken)
		p.addSifted(b, taken)
		if len(p.rising) >= p.limit && p.drain != nil {
			p.drain()
		}
		return len(p.rising) < p.limit
	}
	attacked := set(taken.rising()>>b.rows[row] | taken.falling()>>(fallingOrigin-b.rows[row]))
	for safe := columns & b.open[row] &^ attacked; safe != 0; safe &= safe - 1 {
		column := bits.TrailingZeros16(uint16(safe))
		if p.stop.Load() || !p.extend(b, row+1, columns&^(1<<column), taken|b.corner[row]<<column) {
			return false
		}
	}
	return true
}

func (p *placer) addSifted(b *block, taken diagonals) {
	const room = mostOrders + kernel.Slack
	rising, falling := slices.Grow(p.rising, room), slices.Grow(p.falling, room)
	squares := &p.sifting.squares
	for at := range b.orders.in(p.sifting.peaceful) {
		d := taken | squares[0][at[0]%8] | squares[1][at[1]%8] | squares[2][at[2]%8] | squares[3][at[3]%8] | squares[4][at[4]%8]
		rising, falling = append(rising, d.rising()), append(falling, d.falling())
	}
	p.rising, p.falling = rising, falling
}
