package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// gather keeps the eight places of a group in registers while it makes every pull, so that
// the table is read in order. Broadcasts and blends are faster than the vector gather.
func gather() {
	functionWithFrame("gather", "func(dense, table *uint32, from *int32, groups int, pulls *uint32, count int)")
	group := AllocLocal(8)
	MOVQ(U32(0), group)
	Label("group")
	from, table := copyOf(group), argument("table")
	SHLQ(U8(5), from)
	ADDQ(argument("from"), from)
	var places [8]Register
	for lane := range places {
		places[lane] = GP64()
		MOVLQSX(Mem{Base: from, Disp: 4 * lane}, places[lane])
		LEAQ(item(table, places[lane]), places[lane])
	}
	pulls, dense := argument("pulls"), argument("dense")
	forEachRecord("pull", pulls, argument("count"), 12, func() {
		origin := load32(Mem{Base: pulls})
		var halves [2]VecVirtual
		for lane, place := range places {
			entry := broadcast(item(place, origin))
			if lane < 2 {
				halves[lane] = entry
			} else {
				VPBLENDD(U8(1<<lane), entry, halves[lane%2], halves[lane%2])
			}
		}
		VPBLENDD(U8(0b10101010), halves[1], halves[0], halves[0])
		to := load32(Mem{Base: pulls, Disp: 8})
		IMULQ(group, to)
		ADDL(Mem{Base: pulls, Disp: 4}, to.As32())
		VMOVDQU(halves[0], item(dense, to))
	})
	INCQ(group)
	CMPQ(group, argument("groups"))
	JLT(LabelRef("group"))
	finish()
}
