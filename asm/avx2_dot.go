package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// dot multiplies the even lanes and then the odd ones, 32 by 32 bits into 64:
//
//	sum += product;  highs += product >> 32
func dot() {
	function("dot", "func(a, b *uint32, count int) (sum, highs uint64)")
	a, b := argument("a"), argument("b")
	sum, highs := zeroVector(), zeroVector()
	high := func(v VecVirtual) VecVirtual { return apply(VPSRLQ, U8(32), v) }
	forEachVector("next", argument("count"), func(i Register) {
		x, y := load(item(a, i)), load(item(b, i))
		even, odd := apply(VPMULUDQ, x, y), apply(VPMULUDQ, high(x), high(y))
		VPADDQ(apply(VPADDQ, even, odd), sum, sum)
		VPADDQ(apply(VPADDQ, high(even), high(odd)), highs, highs)
	})
	finish(addLanes(sum), addLanes(highs))
}

func addLanes(v VecVirtual) Register {
	other, total := XMM(), GP64()
	VEXTRACTI128(U8(1), v, other)
	VPADDQ(other, v.AsX(), v.AsX())
	VPSRLDQ(U8(8), v.AsX(), other)
	VPADDQ(other, v.AsX(), v.AsX())
	VMOVQ(v.AsX(), total)
	return total
}
