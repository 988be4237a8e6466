package main

// The small pieces from which the routines are put together.

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func vectorBytes() int { return 4 * isa.lanes }

func zeroRegister() GPVirtual {
	r := GP64()
	XORL(r.As32(), r.As32())
	return r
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

func item(array, i Register) Mem { return Mem{Base: array, Index: i, Scale: 4} }

func zeroVector() VecVirtual {
	v := isa.vector()
	isa.xor(v, v, v)
	return v
}

func load(from Mem) VecVirtual {
	v := isa.vector()
	isa.move(from, v)
	return v
}

func broadcast(from Mem) VecVirtual {
	v := isa.vector()
	VPBROADCASTD(from, v)
	return v
}

// apply emits an instruction into a new register. As in Go's assembler the operands
// are reversed: apply(VPSUBW, a, b) is b - a.
func apply(instruction func(...Op), operands ...Op) VecVirtual {
	result := isa.vector()
	instruction(append(operands, result)...)
	return result
}

var constants = map[string]Mem{}

// constant is a vector in memory, given byte by byte.
func constant(name string, byteAt func(i int) int) Mem {
	if _, made := constants[name]; !made {
		constants[name] = GLOBL(name, RODATA|NOPTR)
		for i := 0; i < vectorBytes(); i += 8 {
			var eight U64
			for j := range 8 {
				eight |= U64(uint8(byteAt(i+j))) << (8 * j)
			}
			DATA(i, eight)
		}
	}
	return constants[name]
}

// everyLane is a constant with this value in each lane.
func everyLane(name string, value uint32) Mem {
	return constant(name, func(i int) int { return int(value >> (i % 4 * 8)) })
}

// alignedLocal is room on the stack, which is not aligned itself. An aligned store costs half as much.
func alignedLocal(bytes int) Register {
	room := GP64()
	LEAQ(AllocLocal(bytes+vectorBytes()).Offset(vectorBytes()-1), room)
	ANDQ(I8(-vectorBytes()), room)
	return room
}

// byArgument emits a body for each value that an argument may have. Each must return.
func byArgument(name string, values []int, body func(value int, label func(string) string)) {
	if len(values) == 1 {
		body(values[0], func(label string) string { return fmt.Sprint(label, values[0]) })
		return
	}
	later := fmt.Sprint("from", values[1])
	CMPQ(argument(name), U8(values[0]))
	JNE(LabelRef(later))
	byArgument(name, values[:1], body)
	Label(later)
	byArgument(name, values[1:], body)
}

// loopAt is a label that is aligned. avo does not know this directive of Go's assembler.
func loopAt(label string) {
	Instruction(&ir.Instruction{Opcode: "PCALIGN", Operands: []Op{U8(32)}})
	Label(label)
}

// forEachVector emits a loop over count 32-bit items, count being positive.
func forEachVector(label string, count Register, body func(i Register)) {
	i := zeroRegister()
	loopAt(label)
	body(i)
	ADDQ(U8(isa.lanes), i)
	CMPQ(i, count)
	JLT(LabelRef(label))
}

// forEachRecord emits a loop over count records of this size, moving the pointer along.
func forEachRecord(label string, pointer, count Register, size uint8, body func()) {
	Label(label)
	body()
	ADDQ(U8(size), pointer)
	DECQ(count)
	JNZ(LabelRef(label))
}

// A chooser picks the lanes of a vector that are to be kept.
type chooser interface {
	differing(a, b VecVirtual) choice
	nonzero(v VecVirtual) choice
}

// A choice is some lanes.
type choice interface {
	// store writes a whole vector, with those lanes at the front. The next store overwrites the rest.
	store(v VecVirtual, to Mem)
	addTo(length Register)
}

// An output is an array to which chosen lanes are appended.
type output struct {
	start  Register
	length GPVirtual
}

func newOutput(start Register) output { return output{start, zeroRegister()} }

// end is where the next state's first word goes.
func (o output) end() Mem { return item(o.start, o.length) }

// append stores the chosen lanes of each word of some states.
func (o output) append(c choice, words []VecVirtual) {
	for word, vector := range words {
		c.store(vector, o.end().Offset(word*strideBytes))
	}
	c.addTo(o.length)
}
