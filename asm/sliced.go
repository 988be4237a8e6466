package main

import (
	"fmt"
	"iter"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	sieveSignature = "func(toRising, toFalling, rising, falling *uint32, count int, up *uint32, sieved *uint32)"
	sliceSignature = "func(planes *uint8, word, cells *uint32, count int)"
)

// A counter counts, for each of so many bytes, the bits that are set in neither plane.
type counter func(a, b Mem, bytes int) Register

// A folder reads a round, and gives the means to make it for any run.
type folder func(round Mem) func(counts Register, entries Mem)

// planeAt is the plane that the 16-bit slot at this place names.
func planeAt(planes Register, slot Mem) Mem {
	r := GP64()
	MOVWLZX(slot, r.As32())
	return Mem{Base: planes, Index: r, Scale: 8}
}

// piecesOf cuts so many layers into vectors, and yields where each begins and its bytes. The last may be half a vector.
func piecesOf(layers int) iter.Seq2[int, int] {
	return func(yield func(at, bytes int) bool) {
		for at := 0; at < layers*layerBytes && yield(at, min(vectorBytes(), layers*layerBytes-at)); {
			at += vectorBytes()
		}
	}
}

func sized(v VecVirtual, bytes int) Register {
	if bytes == layerBytes {
		return v.AsY()
	}
	return v
}

// byLayers emits a body for each number of layers, and runs that of the argument.
func byLayers(body func(layers int, label func(string) string)) {
	byArgument("layers", []int{4, 3, 2, 1}, func(layers int, label func(string) string) {
		body(layers, label)
		finish()
	})
}

func unite() {
	function("unite", "func(planes *uint8, unions *uint16, count, layers int)")
	byLayers(uniteLayers)
}

func uniteLayers(layers int, label func(string) string) {
	planes, unions := argument("planes"), argument("unions")
	forEachRecord(label("next"), unions, argument("count"), 6, func() {
		to, a, b := planeAt(planes, Mem{Base: unions}), planeAt(planes, Mem{Base: unions, Disp: 2}), planeAt(planes, Mem{Base: unions, Disp: 4})
		for at, bytes := range piecesOf(layers) {
			v := sized(isa.vector(), bytes)
			isa.move(a.Offset(at), v)
			isa.or(b.Offset(at), v, v)
			isa.move(v, to.Offset(at))
		}
	})
}

func count() {
	function("count", "func(counts *uint8, stride int, planes *uint8, terms *uint16, lengths *uint8, sets, layers int, table, rows *uint32)")
	byLayers(countLayers)
}

func countLayers(layers int, label func(string) string) {
	table, rows := argument("table"), argument("rows")
	counts, stride, planes, terms, lengths := argument("counts"), argument("stride"), argument("planes"), argument("terms"), argument("lengths")
	zerosIn := isa.newCounter()
	forEachRecord(label("run"), lengths, argument("sets"), 1, func() {
		sums, length := map[int]Register{}, GP64()
		for at, bytes := range piecesOf(layers) {
			sums[at] = sized(zeroVector(), bytes)
		}
		row := item(table, load32(Mem{Base: rows}))
		for line := range min(layers, 3) {
			PREFETCHT1(row.Offset(64 * line))
		}
		ADDQ(U8(4), rows)
		MOVBLZX(Mem{Base: lengths}, length.As32())
		forEachRecord(label("term"), terms, length, 4, func() {
			a, b := planeAt(planes, Mem{Base: terms}), planeAt(planes, Mem{Base: terms, Disp: 2})
			for at, bytes := range piecesOf(layers) {
				VPADDB(zerosIn(a.Offset(at), b.Offset(at), bytes), sums[at], sums[at])
			}
		})
		for at := range piecesOf(layers) {
			isa.move(sums[at], Mem{Base: counts, Disp: at})
		}
		ADDQ(stride, counts)
	})
}

// fold takes four runs at a time while it can, which share the loads of a round.
func fold() {
	functionWithFrame("fold", "func(table, rows *uint32, sets int, counts *uint8, stride int, rounds *uint32, count int)")
	done := AllocLocal(8)
	MOVQ(U32(0), done)
	read := isa.newFolder()
	for _, together := range []int{4, 1} {
		label := func(name string) string { return fmt.Sprint(name, together) }
		Label(label("runs"))
		first, left := copyOf(done), argument("sets")
		SUBQ(first, left)
		CMPQ(left, U8(together))
		JLT(LabelRef(label("end")))
		ADDQ(U8(together), done)

		rows, counts := make([]Register, together), make([]Register, together)
		table, listed := argument("table"), argument("rows")
		for i := range rows {
			rows[i] = load32(item(listed, first).Offset(4 * i))
			LEAQ(item(table, rows[i]), rows[i])
		}
		stride := argument("stride")
		IMULQ(stride, first)
		ADDQ(argument("counts"), first)
		for i := range counts {
			counts[i] = copyOf(first)
			ADDQ(stride, first)
		}
		round := argument("rounds")
		forEachRecord(label("round"), round, argument("count"), roundBytes, func() {
			makeRound, to := read(Mem{Base: round}), load32(Mem{Base: round, Disp: picksBytes + 8})
			for i, row := range rows {
				makeRound(counts[i], item(row, to))
			}
		})
		JMP(LabelRef(label("runs")))
		Label(label("end"))
	}
	finish()
}
