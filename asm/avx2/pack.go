package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// An output is an array to which chosen lanes are appended. AVX2 has no instruction
// for that, so a table gives the permutation that moves those lanes to the front;
// all eight are stored, and the next store overwrites the unwanted ones.
type output struct {
	start  Register
	length GPVirtual
}

func newOutput(start Register) output { return output{start, zeroRegister()} }

// end is where the next state's first word goes.
func (o output) end() Mem { return Mem{Base: o.start, Index: o.length, Scale: 4} }

// A choice is the lanes that one append keeps.
type choice struct {
	order   VecVirtual
	dropped GPVirtual // how many it does not keep
}

func packOrders() Register {
	table := GP64()
	LEAQ(NewDataAddr(Symbol{Name: "·packOrders"}, 0), table)
	return table
}

// allBut chooses the lanes in which drop is zero. In the others it must be all ones.
func allBut(drop VecVirtual, orders Register) choice {
	mask := GP64()
	VMOVMSKPS(drop, mask.As32())
	return allButMask(mask, orders)
}

// allButMask is allBut for a bit to each lane. It uses up the mask.
func allButMask(mask GPVirtual, orders Register) choice {
	SHLL(U8(5), mask.As32())
	order := load(Mem{Base: orders, Index: mask, Scale: 1})
	POPCNTL(mask.As32(), mask.As32())
	return choice{order, mask}
}

func (c choice) store(word Op, to Mem) {
	packed := YMM()
	VPERMD(word, c.order, packed)
	VMOVDQU(packed, to)
}

func (o output) advance(c choice) {
	ADDQ(U8(lanes), o.length)
	SUBQ(c.dropped, o.length)
}

// append stores the chosen lanes of each word of some states.
func (o output) append(c choice, words []VecVirtual) {
	for word, vector := range words {
		c.store(vector, o.end().Offset(word*strideBytes))
	}
	o.advance(c)
}

// forEachVector emits a loop over count 32-bit items, count being positive.
func forEachVector(label string, count Register, body func(i Register)) {
	i := zeroRegister()
	PCALIGN(U8(32))
	Label(label)
	body(i)
	ADDQ(U8(lanes), i)
	CMPQ(i, count)
	JLT(LabelRef(label))
}

func item(array, i Register) Mem { return Mem{Base: array, Index: i, Scale: 4} }

// PCALIGN is a directive of Go's assembler that avo does not know.
func PCALIGN(bytes Op) { Instruction(&ir.Instruction{Opcode: "PCALIGN", Operands: []Op{bytes}}) }
