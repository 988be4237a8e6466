package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// start makes the frontier's starting states, one word of all of them at a time:
//
//	attacked(field) = rising << risingUp >> risingDown | falling >> fallingDown
//	state[w] = open[w] &^ (attacked(2w) & 0xffff | attacked(2w+1) << 16)
func start() {
	function("start", "func(states *uint32, count int, rising, falling *uint32, how *uint32, words int)")
	states, count, words := argument("states"), argument("count"), argument("words")
	risings, fallings := argument("rising"), argument("falling")
	opens, shifts := argument("how"), GP64()
	LEAQ(Mem{Base: opens, Disp: 4 * maxWords}, shifts)
	joinHalves := isa.joinHalves()

	Label("word")
	open := broadcast(Mem{Base: opens})
	var by [2][3]VecVirtual
	for half := range by {
		for i := range by[half] {
			by[half][i] = broadcast(Mem{Base: shifts, Disp: 4 * (3*half + i)})
		}
	}
	forEachVector("next", count, func(i Register) {
		rising, falling := load(item(risings, i)), load(item(fallings, i))
		attacked := func(by [3]VecVirtual) VecVirtual {
			return apply(isa.or,
				apply(VPSRLVD, by[1], apply(VPSLLVD, by[0], rising)),
				apply(VPSRLVD, by[2], falling))
		}
		both := joinHalves(attacked(by[0]), apply(VPSLLD, U8(16), attacked(by[1])))
		isa.move(apply(isa.andNot, open, both), item(states, i))
	})
	ADDQ(U32(strideBytes), states)
	ADDQ(U8(4), opens)
	ADDQ(U8(2*3*4), shifts)
	DECQ(words)
	JNZ(LabelRef("word"))
	finish()
}
