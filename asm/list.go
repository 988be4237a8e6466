package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// listStep is one pass of the lister, a vector of states at a time:
//
//	queen = untried & -untried
//	keep the states in which untried != queen, without that bit
//	down |= queen;  left = (left | queen) >> 1;  right = (right | queen) << 1
//	path = path << 5 | column of queen
//	append the children that have a safe square in each of the next three rows
func listStep() {
	const columnBits, exponentBias, mantissaBits = 5, 127, 23
	function("listStep", "func(states *uint32, count int, children *uint32, ahead *uint32) (kept, born int)")
	states, children := newOutput(argument("states")), newOutput(argument("children"))
	ahead, choose, zero := argument("ahead"), isa.newChooser(), zeroVector()
	or := func(a, b VecVirtual) VecVirtual { return apply(isa.or, a, b) }
	up := func(by uint8, v VecVirtual) VecVirtual { return apply(VPSLLD, U8(by), v) }
	down := func(by uint8, v VecVirtual) VecVirtual { return apply(VPSRLD, U8(by), v) }

	forEachVector("next", argument("count"), func(i Register) {
		var state [6]VecVirtual
		for word := range state {
			state[word] = load(item(states.start, i).Offset(word * strideBytes))
		}
		untried, pathLow, pathHigh := state[0], state[4], state[5]
		queen := apply(isa.and, untried, apply(VPSUBD, untried, zero))
		state[0] = apply(isa.xor, untried, queen)
		states.append(choose.differing(untried, queen), state[:])

		columns, left, right := or(state[1], queen), down(1, or(state[2], queen)), up(1, or(state[3], queen))
		safe := apply(isa.andNot, broadcast(Mem{Base: ahead}), or(columns, or(left, right)))
		least := apply(VPMINUD, safe, queen) // the lanes past count have no queen
		for row := 1; row < 3; row++ {
			further := broadcast(Mem{Base: ahead, Disp: 8*row + 4})
			attacked := or(columns, or(apply(VPSRLVD, further, left), apply(VPSLLVD, further, right)))
			least = apply(VPMINUD, least, apply(isa.andNot, broadcast(Mem{Base: ahead, Disp: 8 * row}), attacked))
		}

		Comment("As a float, the queen's exponent is its column. Bit 31 is negative: drop the sign.")
		column := apply(VPSUBD, everyLane("exponentBias", exponentBias), down(mantissaBits+1, up(1, apply(VCVTDQ2PS, queen))))
		pathHigh, pathLow = or(up(columnBits, pathHigh), down(32-columnBits, pathLow)), or(up(columnBits, pathLow), column)
		children.append(choose.nonzero(least), []VecVirtual{safe, columns, left, right, pathLow, pathHigh})
	})
	finish(states.length, children.length)
}
