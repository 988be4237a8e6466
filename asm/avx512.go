package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The truth tables of VPTERNLOG's operands, in Go's order. The third is also the result.
const first, second, third = 0xaa, 0xcc, 0xf0

func avx512() target {
	return target{
		name: "AVX512", lanes: 16, vector: ZMM,
		move: VMOVDQU32, and: VPANDD, andNot: VPANDND, or: VPORD, xor: VPXORD,
		newChooser: func() chooser { return compressor{} },
		newCounter: func() counter { return countByInstruction }, newFolder: foldByDotProduct,
		own: func() {
			startByFields()
			lastStepByFields()
			stepByFields()
			sieveByMasks()
			sliceByMatrices()
		},
	}
}

// A compressor chooses lanes in a mask register.
type compressor struct{}

func test(instruction func(...Op), operands ...Op) compression {
	lanes := K()
	instruction(append(operands, lanes)...)
	return compression{lanes}
}

func (compressor) differing(a, b VecVirtual) choice {
	const notEqual = 4
	return test(VPCMPD, U8(notEqual), a, b)
}

func (compressor) nonzero(v VecVirtual) choice { return test(VPTESTMD, v, v) }

type compression struct{ lanes OpmaskVirtual }

// store compresses a copy in place. Zen 4 is very slow to compress straight into memory, and
// into another register it waits for that one's last value.
func (c compression) store(v VecVirtual, to Mem) {
	packed := apply(VMOVDQA32, v)
	VPCOMPRESSD(packed, c.lanes, packed)
	VMOVDQU32(packed, to)
}

func (c compression) mask() GPVirtual {
	mask := GP64()
	KMOVD(c.lanes, mask.As32())
	return mask
}

func (c compression) addTo(length Register) { ADDQ(ones(c.mask()), length) }

func ones(mask GPVirtual) GPVirtual {
	count := GP64()
	POPCNTL(mask.As32(), count.As32())
	return count
}

func countByInstruction(a, b Mem, bytes int) Register {
	neither := sized(ZMM(), bytes)
	VMOVDQU32(a, neither)
	VPTERNLOGD(U8(0xff&^(first|third)), b, neither, neither)
	VPOPCNTB(neither, neither)
	return neither
}

// foldByDotProduct has all a round's cells in one vector, so it counts the later picks from the first cell too.
func foldByDotProduct() folder {
	ones, noCells := load(everyLane("byteOnes", 0x01010101)).AsY(), load(everyLane("noCells", 0x80808080)).AsY()
	return func(round Mem) func(counts Register, entries Mem) {
		picks, from, further, later := YMM(), load32(round.Offset(picksBytes)), load32(round.Offset(picksBytes+4)), YMM()
		VMOVDQU32(round, picks)
		wanted := test(VPTESTNMB, noCells, picks).lanes
		SUBL(from.As32(), further.As32())
		VPBROADCASTB(further.As32(), later.AsX())
		VSHUFI64X2(U8(0b01), later, later, later)
		VPADDB(later, picks, picks)
		return func(counts Register, entries Mem) {
			cells, sums := YMM(), YMM()
			VPERMB_Z(Mem{Base: counts, Index: from, Scale: 1}, picks, wanted, cells)
			VMOVDQU32(entries, sums)
			VPDPBUSD(ones, cells, sums)
			VMOVDQU32(sums, entries)
		}
	}
}

// sieveByMasks makes two reports for each vector.
func sieveByMasks() {
	function("sieve", sieveSignature)
	to, toFalling := newOutput(argument("toRising")), argument("toFalling")
	risings, fallings, sieved, up := argument("rising"), argument("falling"), argument("sieved"), argument("up")
	top := load(everyLane("topBit", 1<<31))
	risingBit, fallingBit := apply(VPSRLVD, broadcast(Mem{Base: up}), top), apply(VPSRLVD, broadcast(Mem{Base: up, Disp: 4}), top)
	forEachVector("next", argument("count"), func(i Register) {
		rising, falling := load(item(risings, i)), load(item(fallings, i))
		keep := test(VPTESTNMD, fallingBit, falling, test(VPTESTNMD, risingBit, rising).lanes)
		keep.store(rising, to.end())
		keep.store(falling, item(toFalling, to.length))
		later, earlier := keep.mask(), GP64()
		MOVBLZX(later.As8(), earlier.As32())
		SHRL(U8(8), later.As32())
		for half, kept := range []GPVirtual{earlier, later} {
			report := GP32()
			IMUL3L(U32(256), to.length.As32(), report)
			ADDQ(ones(kept), to.length)
			XORL(U32(0xff), kept.As32())
			ORL(kept.As32(), report)
			MOVL(report, Mem{Base: sieved, Disp: 4 * half})
		}
		ADDQ(U8(8), sieved)
	})
	finish()
}

// sliceByMatrices takes 16 cells at a time. The same byte of a cell's eight words is a matrix
// of bits, which VGF2P8AFFINEQB transposes. The permutations before and after only sort bytes.
func sliceByMatrices() {
	function("slice", sliceSignature)
	planes, word, cells, count := argument("planes"), argument("word"), argument("cells"), argument("count")
	ADDQ(U8(15), count)
	SHRQ(U8(4), count)
	identity := load(constant("identity", func(i int) int { return 1 << (i % 8) }))
	var toMatrices, toPlanes [2]VecVirtual
	for half := range 2 {
		// From four cells, the matrices of two bytes. The instruction takes their rows last first.
		toMatrices[half] = load(constant(fmt.Sprint("toMatrices", half), func(i int) int { return i%32/8*32 + (7-i%8)*4 + 2*half + i/32 }))
		// From 16 transposed matrices, four planes.
		toPlanes[half] = load(constant(fmt.Sprint("toPlanes", half), func(i int) int { return i%16*8 + 4*half + i/16 }))
	}
	permute := func(order, low, high VecVirtual) VecVirtual {
		result := apply(VMOVDQA32, order)
		VPERMI2B(high, low, result)
		return result
	}
	forEachRecord("next", cells, count, 64, func() {
		twoCells := func(cell int) VecVirtual {
			at := func(cell int) Mem { return item(word, load32(Mem{Base: cells, Disp: 4 * cell})) }
			v := ZMM()
			VMOVDQU32(at(cell), v.AsY())
			VINSERTI64X4(U8(1), at(cell+1), v, v)
			return v
		}
		var matrices [4][2]VecVirtual // for each four cells: of bytes 0 and 1, and of bytes 2 and 3
		for i := range matrices {
			low, high := twoCells(4*i), twoCells(4*i+2)
			for half, order := range toMatrices {
				matrices[i][half] = apply(VGF2P8AFFINEQB, U8(0), permute(order, low, high), identity)
			}
		}
		for b := range 4 {
			eightCells := func(i int) VecVirtual {
				return apply(VSHUFI64X2, []U8{0b01000100, 0b11101110}[b%2], matrices[i+1][b/2], matrices[i][b/2])
			}
			low, high := eightCells(0), eightCells(2)
			for half, order := range toPlanes {
				four, to := permute(order, low, high), Mem{Base: planes, Disp: (8*b + 4*half) * planeBytes}
				VMOVDQU32(four.AsX(), to)
				for i := 1; i < 4; i++ {
					VEXTRACTI32X4(U8(i), four, to.Offset(i*planeBytes))
				}
			}
		}
		ADDQ(U8(16), planes)
	})
	finish()
}
