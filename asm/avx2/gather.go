package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// gather: dense[i] = source[from[i]]. Plain loads are faster than the vector gather,
// and one of them fetches two indices.
func gather(name string, entryBytes uint8, loadEntry func(from, to Op)) {
	function(name, "func(dense *uint32, source *uint32, from *uint16, count int)")
	dense, source, from := argument("dense"), argument("source"), argument("from")
	forEachVector("next", argument("count"), func(i Register) {
		for lane := 0; lane < lanes; lane += 2 {
			first, second := GP64(), GP64()
			MOVL(Mem{Base: from, Index: i, Scale: 2, Disp: 2 * lane}, second.As32())
			MOVWLZX(second.As16(), first.As32())
			SHRL(U8(16), second.As32())
			for j, at := range []GPVirtual{first, second} {
				loadEntry(Mem{Base: source, Index: at, Scale: entryBytes}, at.As32())
				MOVL(at.As32(), item(dense, i).Offset(4*(lane+j)))
			}
		}
	})
	RET()
}
