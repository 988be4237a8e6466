package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func avx2() target {
	// avo gives a fixed number of operands to the instructions that AVX-512 lacks.
	three := func(emit func(a, b, c Op)) func(...Op) { return func(o ...Op) { emit(o[0], o[1], o[2]) } }
	return target{
		name: "AVX2", lanes: 8, vector: YMM,
		move: func(o ...Op) { VMOVDQU(o[0], o[1]) },
		and:  three(VPAND), andNot: three(VPANDN), or: three(VPOR), xor: three(VPXOR),
		newChooser: func() chooser { return newPermuter() }, newCounter: countByNibbles, newFolder: foldByShuffle,
		own: func() {
			start()
			lastStep()
			for rows := 2; rows <= maxUnrolled; rows++ {
				unrolledStep(rows)
			}
			loopedStep()
			sieveBySigns()
			sliceBySigns()
			gather()
			dot()
		},
	}
}

// A permuter chooses lanes without an instruction for it: a table gives the permutation
// that moves them to the front.
type permuter struct {
	orders Register
	zero   VecVirtual
}

func newPermuter() permuter {
	table := GP64()
	LEAQ(NewDataAddr(Symbol{Name: "·packOrders"}, 0), table)
	return permuter{table, zeroVector()}
}

func (p permuter) differing(a, b VecVirtual) choice { return p.allBut(signs(apply(VPCMPEQD, a, b))) }
func (p permuter) nonzero(v VecVirtual) choice      { return p.differing(p.zero, v) }

func signs(v VecVirtual) GPVirtual {
	mask := GP64()
	VMOVMSKPS(v, mask.As32())
	return mask
}

// allBut uses up the mask.
func (p permuter) allBut(mask GPVirtual) choice {
	SHLL(U8(5), mask.As32())
	order := load(Mem{Base: p.orders, Index: mask, Scale: 1})
	POPCNTL(mask.As32(), mask.As32())
	return permutation{order, mask}
}

type permutation struct {
	order   VecVirtual
	dropped GPVirtual // how many
}

func (p permutation) store(v VecVirtual, to Mem) { VMOVDQU(apply(VPERMD, v, p.order), to) }

func (p permutation) addTo(length Register) {
	ADDQ(U8(isa.lanes), length)
	SUBQ(p.dropped, length)
}

// countByNibbles looks up the zeros of each half of a byte with a shuffle, which is Muła's way to count bits.
func countByNibbles() counter {
	zeros := load(constant("zerosInNibble", func(i int) int { return 4 - bits.OnesCount(uint(i%16)) }))
	nibbles := load(everyLane("lowNibbles", 0x0f0f0f0f))
	zerosIn := func(v VecVirtual) VecVirtual { return apply(VPSHUFB, apply(isa.and, nibbles, v), zeros) }
	return func(a, b Mem, _ int) Register {
		either := apply(isa.or, b, load(a))
		return apply(VPADDB, zerosIn(either), zerosIn(apply(VPSRLW, U8(4), either)))
	}
}

// foldByShuffle moves each entry's cells into its four bytes, and adds those up by two multiplications with ones.
func foldByShuffle() folder {
	bytes, words := load(everyLane("byteOnes", 0x01010101)), load(everyLane("wordOnes", 0x00010001))
	return func(round Mem) func(counts Register, entries Mem) {
		picks, low, high := load(round), load32(round.Offset(picksBytes)), load32(round.Offset(picksBytes+4))
		return func(counts Register, entries Mem) {
			cells := loadHalves(Mem{Base: counts, Index: low, Scale: 1}, Mem{Base: counts, Index: high, Scale: 1})
			sums := apply(VPMADDWD, words, apply(VPMADDUBSW, bytes, apply(VPSHUFB, picks, cells)))
			VMOVDQU(apply(VPADDD, entries, sums), entries)
		}
	}
}

// loadHalves fills a vector from two places.
func loadHalves(low, high Mem) VecVirtual {
	v := YMM()
	VMOVDQU(low, v.AsX())
	VINSERTI128(U8(1), high, v, v)
	return v
}

// sieveBySigns shifts each diagonal up to the sign bit, and appends the lanes in which neither is set.
func sieveBySigns() {
	function("sieve", sieveSignature)
	to, toFalling := newOutput(argument("toRising")), argument("toFalling")
	risings, fallings, sieved, up, choose := argument("rising"), argument("falling"), argument("sieved"), argument("up"), newPermuter()
	risingUp, fallingUp := broadcast(Mem{Base: up}), broadcast(Mem{Base: up, Disp: 4})
	forEachVector("next", argument("count"), func(i Register) {
		rising, falling := load(item(risings, i)), load(item(fallings, i))
		dropped, report := signs(apply(isa.or, apply(VPSLLVD, risingUp, rising), apply(VPSLLVD, fallingUp, falling))), GP64()
		IMUL3L(U32(256), to.length.As32(), report.As32())
		ORL(dropped.As32(), report.As32())
		MOVL(report.As32(), Mem{Base: sieved})
		ADDQ(U8(4), sieved)
		keep := choose.allBut(dropped)
		keep.store(rising, to.end())
		keep.store(falling, item(toFalling, to.length))
		keep.addTo(to.length)
	})
	finish()
}

// sliceBySigns takes four cells at a time. It sorts their 32 words into a vector for each byte of
// a word, and then takes the sign bits of that, eight times over.
func sliceBySigns() {
	function("slice", sliceSignature)
	planes, word, cells, count := argument("planes"), argument("word"), argument("cells"), argument("count")
	SHRQ(U8(2), count)
	// In each half, the first bytes of its four words, then the second bytes, and so on.
	together := load(constant("bytesTogether", func(i int) int { return i%4*4 + i%16/4 }))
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
