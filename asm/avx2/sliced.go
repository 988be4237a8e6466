package main

import (
	"fmt"
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// constant is a vector in memory, given byte by byte.
func constant(name string, byteAt func(i int) int) Mem {
	vector := GLOBL(name, RODATA|NOPTR)
	for i := range vectorBytes {
		DATA(i, U8(byteAt(i)))
	}
	return vector
}

var (
	zerosInNibble = constant("zerosInNibble", func(i int) int { return 4 - bits.OnesCount(uint(i%16)) })
	lowNibbles    = constant("lowNibbles", func(int) int { return 0x0f })
	byteOnes      = constant("byteOnes", func(int) int { return 1 })
	wordOnes      = constant("wordOnes", func(i int) int { return 1 - i%2 })
	// In each half, the first bytes of its four words, then the second bytes, and so on.
	bytesTogether = constant("bytesTogether", func(i int) int { return i%4*4 + i%16/4 })
)

// forEachRecord emits a loop over count records of this size, moving the pointer along.
func forEachRecord(label string, pointer, count Register, size uint8, body func()) {
	Label(label)
	body()
	ADDQ(U8(size), pointer)
	DECQ(count)
	JNZ(LabelRef(label))
}

func copyOf(r Op) GPVirtual {
	twin := GP64()
	MOVQ(r, twin)
	return twin
}

func load32(from Mem) GPVirtual {
	r := GP64()
	MOVL(from, r.As32())
	return r
}

// planeAt is the plane that the 16-bit slot at this place names.
func planeAt(planes Register, slot Mem) Mem {
	r := GP64()
	MOVWLZX(slot, r.As32())
	return Mem{Base: planes, Index: r, Scale: 8}
}

// loadHalves fills a vector from two places.
func loadHalves(low, high Mem) VecVirtual {
	v := YMM()
	VMOVDQU(low, v.AsX())
	VINSERTI128(U8(1), high, v, v)
	return v
}

// sieve shifts each diagonal up to the sign bit, and appends the lanes in which neither is set.
func sieve() {
	function("sieveAVX2", "func(toRising, toFalling, rising, falling *uint32, count int, up *uint32, sieved *uint32)")
	to, toFalling := newOutput(argument("toRising")), argument("toFalling")
	risings, fallings, sieved, up, orders := argument("rising"), argument("falling"), argument("sieved"), argument("up"), packOrders()
	risingUp, fallingUp := broadcast(Mem{Base: up}), broadcast(Mem{Base: up, Disp: 4})
	forEachVector("next", argument("count"), func(i Register) {
		rising, falling := load(item(risings, i)), load(item(fallings, i))
		dropped, report := GP64(), GP64()
		VMOVMSKPS(apply(VPOR, apply(VPSLLVD, risingUp, rising), apply(VPSLLVD, fallingUp, falling)), dropped.As32())
		IMUL3L(U32(256), to.length.As32(), report.As32())
		ORL(dropped.As32(), report.As32())
		MOVL(report.As32(), Mem{Base: sieved})
		ADDQ(U8(4), sieved)
		keep := allButMask(dropped, orders)
		keep.store(rising, to.end())
		keep.store(falling, item(toFalling, to.length))
		to.advance(keep)
	})
	finish()
}

// slice takes four cells at a time. It sorts their 32 words into a vector for each byte of
// a word, and then takes the sign bits of that, eight times over.
func slice() {
	function("sliceAVX2", "func(planes *uint8, word, cells *uint32, count int)")
	planes, word, cells, count := argument("planes"), argument("word"), argument("cells"), argument("count")
	SHRQ(U8(2), count)
	together := load(bytesTogether)
	forEachRecord("next", cells, count, 16, func() {
		var sorted [2][2]VecVirtual // for cells 0 and 2 and then 1 and 3: bytes 0 and 1, and bytes 2 and 3
		for cell := range sorted {
			low, high := item(word, load32(Mem{Base: cells, Disp: 4 * cell})), item(word, load32(Mem{Base: cells, Disp: 4*cell + 8}))
			first := apply(VPSHUFB, together, loadHalves(low, high))
			last := apply(VPSHUFB, together, loadHalves(low.Offset(16), high.Offset(16)))
			sorted[cell] = [2]VecVirtual{apply(VPUNPCKLDQ, last, first), apply(VPUNPCKHDQ, last, first)}
		}
		for b := range 4 {
			interleave := []func(...Op){VPUNPCKLQDQ, VPUNPCKHQDQ}[b%2]
			v := apply(interleave, sorted[1][b/2], sorted[0][b/2])
			for bit := 7; bit >= 0; bit-- {
				signs := GP32()
				VPMOVMSKB(v, signs)
				MOVL(signs, Mem{Base: planes, Disp: (8*b + bit) * planeBytes})
				if bit > 0 {
					VPADDB(v, v, v)
				}
			}
		}
		ADDQ(U8(4), planes)
	})
	finish()
}

// byLayers emits a body for each number of layers, and runs that of the argument.
func byLayers(body func(layers int, label func(string) string)) {
	for layers := planeLayers; layers > 0; layers-- {
		label := func(name string) string { return fmt.Sprint(name, layers) }
		if layers > 1 {
			CMPQ(argument("layers"), U8(layers))
			JNE(LabelRef(label("not")))
		}
		body(layers, label)
		finish()
		if layers > 1 {
			Label(label("not"))
		}
	}
}

func unite() {
	function("uniteAVX2", "func(planes *uint8, unions *uint16, count, layers int)")
	byLayers(uniteLayers)
}

func uniteLayers(layers int, label func(string) string) {
	planes, unions := argument("planes"), argument("unions")
	forEachRecord(label("next"), unions, argument("count"), 6, func() {
		to, a, b := planeAt(planes, Mem{Base: unions}), planeAt(planes, Mem{Base: unions, Disp: 2}), planeAt(planes, Mem{Base: unions, Disp: 4})
		for layer := range layers {
			at := layer * vectorBytes
			VMOVDQU(apply(VPOR, b.Offset(at), load(a.Offset(at))), to.Offset(at))
		}
	})
}

// count looks up the zeros of each half of a byte with a shuffle, which is Muła's way to count bits.
func count() {
	function("countAVX2", "func(counts *uint8, stride int, planes *uint8, terms *uint16, lengths *uint8, sets, layers int, table, rows *uint32)")
	byLayers(countLayers)
}

func countLayers(layers int, label func(string) string) {
	table, rows := argument("table"), argument("rows")
	counts, stride, planes, terms, lengths := argument("counts"), argument("stride"), argument("planes"), argument("terms"), argument("lengths")
	zeros, nibbles := load(zerosInNibble), load(lowNibbles)
	zerosIn := func(v VecVirtual) VecVirtual { return apply(VPSHUFB, apply(VPAND, nibbles, v), zeros) }
	forEachRecord(label("run"), lengths, argument("sets"), 1, func() {
		sums, length := make([]VecVirtual, layers), GP64()
		for layer := range sums {
			sums[layer] = zeroVector()
		}
		row := item(table, load32(Mem{Base: rows}))
		for line := range min(layers, 3) {
			PREFETCHT1(row.Offset(64 * line))
		}
		ADDQ(U8(4), rows)
		MOVBLZX(Mem{Base: lengths}, length.As32())
		forEachRecord(label("term"), terms, length, 4, func() {
			a, b := planeAt(planes, Mem{Base: terms}), planeAt(planes, Mem{Base: terms, Disp: 2})
			for layer, sum := range sums {
				either := apply(VPOR, b.Offset(layer*vectorBytes), load(a.Offset(layer*vectorBytes)))
				VPADDB(apply(VPADDB, zerosIn(either), zerosIn(apply(VPSRLW, U8(4), either))), sum, sum)
			}
		})
		for layer, sum := range sums {
			VMOVDQU(sum, Mem{Base: counts, Disp: layer * vectorBytes})
		}
		ADDQ(stride, counts)
	})
}

// fold shuffles each entry's cells into its four bytes, and adds those up by two multiplications
// with ones. It takes four runs at a time while it can, which share the loads of a round.
func fold() {
	TEXT("foldAVX2", 0, "func(table, rows *uint32, sets int, counts *uint8, stride int, rounds *uint32, count int)")
	done := AllocLocal(8)
	MOVQ(U32(0), done)
	bytes, words := load(byteOnes), load(wordOnes)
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
			field := func(i int) GPVirtual { return load32(Mem{Base: round, Disp: vectorBytes + 4*i}) }
			picks, low, high, to := load(Mem{Base: round}), field(0), field(1), field(2)
			for i, row := range rows {
				cells := loadHalves(Mem{Base: counts[i], Index: low, Scale: 1}, Mem{Base: counts[i], Index: high, Scale: 1})
				sums := apply(VPMADDWD, words, apply(VPMADDUBSW, bytes, apply(VPSHUFB, picks, cells)))
				VMOVDQU(apply(VPADDD, item(row, to), sums), item(row, to))
			}
		})
		JMP(LabelRef(label("runs")))
		Label(label("end"))
	}
	finish()
}
