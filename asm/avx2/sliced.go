package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// meet intersects the lanes at so many consecutive 16-bit slots.
func meet(lanes Register, slots Mem, count int) VecVirtual {
	at := func(i int) Mem {
		slot := GP64()
		MOVWLZX(slots.Offset(2*i), slot.As32())
		return Mem{Base: lanes, Index: slot, Scale: 1}
	}
	common := load(at(0))
	for i := 1; i < count; i++ {
		VPAND(at(i), common, common)
	}
	return common
}

// forEachRecord emits a loop over count records of this size, moving the pointer along.
func forEachRecord(pointer, count Register, size uint8, body func()) {
	PCALIGN(U8(32))
	Label("next")
	body()
	ADDQ(U8(size), pointer)
	DECQ(count)
	JNZ(LabelRef("next"))
}

// intersect: to[i] = from[pairs[i][0]] & from[pairs[i][1]].
func intersect() {
	function("intersectAVX2", "func(to, from *uint64, pairs *uint16, count int)")
	to, from, pairs := argument("to"), argument("from"), argument("pairs")
	forEachRecord(pairs, argument("count"), 4, func() {
		VMOVDQU(meet(from, Mem{Base: pairs}, 2), Mem{Base: to})
		ADDQ(U8(vectorBytes), to)
	})
	finish()
}

// countLanes counts bits by looking up each half of a byte with a shuffle (Muła's method):
//
//	counts = Σ over the quartet of popcount of each byte(a & b & c)
//	sums[:16] += the even bytes of counts;  sums[16:] += the odd ones
func countLanes() {
	constants := GLOBL("nibbles", RODATA|NOPTR)
	for i := range vectorBytes {
		DATA(i, U8(bits.OnesCount(uint(i%16))))
	}
	DATA(vectorBytes, U32(0x0f0f0f0f))
	DATA(vectorBytes+4, U32(0x00ff00ff))

	function("countLanesAVX2", "func(sums *uint16, stride int, slots *uint64, quartets *uint16, count int)")
	sums, slots, quartets := argument("sums"), argument("slots"), argument("quartets")
	bitsIn, lowNibbles, lowBytes := load(constants), broadcast(constants.Offset(vectorBytes)), broadcast(constants.Offset(vectorBytes+4))
	add := func(a, b VecVirtual) VecVirtual { return apply(VPADDB, a, b) }
	count := func(v VecVirtual) VecVirtual {
		high := apply(VPSRLW, U8(4), v)
		return add(
			apply(VPSHUFB, apply(VPAND, lowNibbles, v), bitsIn),
			apply(VPSHUFB, apply(VPAND, lowNibbles, high), bitsIn))
	}
	stride := argument("stride")
	SHLQ(U8(6), stride)
	const tripleBytes = 6
	forEachRecord(quartets, argument("count"), 4*tripleBytes+4, func() {
		counted := func(i int) VecVirtual { return count(meet(slots, Mem{Base: quartets, Disp: i * tripleBytes}, 3)) }
		counts := add(add(counted(0), counted(1)), add(counted(2), counted(3)))
		which := GP64()
		MOVL(Mem{Base: quartets, Disp: 4 * tripleBytes}, which.As32())
		IMULQ(stride, which)
		for half, widened := range []VecVirtual{apply(VPAND, lowBytes, counts), apply(VPSRLW, U8(8), counts)} {
			at := Mem{Base: sums, Index: which, Scale: 1, Disp: half * vectorBytes}
			VMOVDQU(apply(VPADDW, at, widened), at)
		}
	})
	finish()
}
