package main

// One pass of the frontier, eight states at a time. A state is a few 32-bit words of
// two 16-bit fields each, and a vector holds the same word of eight states:
//
//	untried  = the field of the row to fill, copied to both halves
//	queen    = untried & -untried
//	child[w] = state[w] &^ (low(queen × up[w]) | high(queen × down[w]))
//	append the children in which no field is zero
//	keep the states in which untried != queen, without that bit
//
// The queen is a single bit, so the two 16-bit products are the pattern shifted
// left and right. A pass costs about half a cycle for each word of each state.

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const stepSignature = "func(states *uint32, count int, children *uint32, clears *uint32, rows int) (kept, born int)"

// halves has two rows of two vectors: for the low and the high half of each word,
// the shuffle that copies it to both halves, and its mask.
var halves = func() Mem {
	table := GLOBL("halves", RODATA|NOPTR)
	for half := range 2 {
		for lane := range lanes {
			first := uint32(lane%4*4 + 2*half)
			DATA((2*half*lanes+lane)*4, U32(first*0x01010101+0x01000100))
		}
		for lane := range lanes {
			DATA(((2*half+1)*lanes+lane)*4, U32(0xffff<<(16*half)))
		}
	}
	return table
}()

// A stepper has what every step needs in registers.
type stepper struct {
	count, clears, orders Register
	states, children      output
	zero                  VecVirtual
	copyHalf, halfMask    Op
}

func newStepper() stepper {
	return stepper{
		count: argument("count"), clears: argument("clears"), orders: packOrders(),
		states: newOutput(argument("states")), children: newOutput(argument("children")),
		zero: zeroVector(),
	}
}

// takeQueen returns the queen in both halves, the top word without it, and which states to keep.
func (s stepper) takeQueen(top VecVirtual) (queen, rest VecVirtual, keep choice) {
	untried := apply(VPSHUFB, s.copyHalf, top)
	queen = apply(VPAND, untried, apply(VPSUBW, untried, s.zero))
	rest = apply(VPXOR, top, apply(VPAND, s.halfMask, queen))
	return queen, rest, allBut(apply(VPCMPEQD, untried, queen), s.orders)
}

func place(queen, word, up, down VecVirtual) VecVirtual {
	cleared := apply(VPOR, apply(VPMULLW, queen, up), apply(VPMULHUW, queen, down))
	return apply(VPANDN, word, cleared)
}

// living chooses the lanes in which neither half of least is zero.
func (s stepper) living(least VecVirtual) choice {
	empty := apply(VPCMPEQW, s.zero, least)
	// Only the sign of each lane is read, so move the low half's verdict there too.
	return allBut(apply(VPOR, empty, apply(VPSLLD, U8(16), empty)), s.orders)
}

// unrolledStep keeps all the words of a state in registers.
func unrolledStep(rows int) {
	function(fmt.Sprintf("step%dAVX2", rows), stepSignature)
	s := newStepper()
	s.copyHalf = halves.Offset(rows % 2 * 2 * vectorBytes)
	s.halfMask = halves.Offset((rows%2*2 + 1) * vectorBytes)
	top, childWords := rows/2, (rows+1)/2
	pattern := func(word int) func() (up, down VecVirtual) {
		read := func() (up, down VecVirtual) {
			return broadcast(Mem{Base: s.clears, Disp: 4 * word}), broadcast(Mem{Base: s.clears, Disp: 4 * (maxWords + word)})
		}
		if childWords > 2 { // short of registers: read them again each time
			return read
		}
		up, down := read()
		return func() (VecVirtual, VecVirtual) { return up, down }
	}
	var patterns []func() (up, down VecVirtual)
	for word := range childWords {
		patterns = append(patterns, pattern(word))
	}

	forEachVector("next", s.count, func(i Register) {
		var state, child []VecVirtual
		for word := range top + 1 {
			state = append(state, load(item(s.states.start, i).Offset(word*strideBytes)))
		}
		queen, rest, keep := s.takeQueen(state[top])
		least := queen // zero only in a starting state with nothing to try
		for word := range childWords {
			up, down := patterns[word]()
			child = append(child, place(queen, state[word], up, down))
			least = apply(VPMINUW, least, child[word])
		}
		state[top] = rest
		s.states.append(keep, state)
		s.children.append(s.living(least), child)
	})
	finish(s.states.length, s.children.length)
}

// loopedStep serves any number of rows. The children wait on the stack until it is
// known which of them live.
func loopedStep() {
	TEXT("stepAVX2", 0, stepSignature)
	waiting := AllocLocal(maxWords * vectorBytes)
	s := newStepper()
	half, scratch := argument("rows"), GP64()
	ANDQ(U8(1), half)
	SHLQ(U8(6), half)
	LEAQ(halves, scratch)
	s.copyHalf = load(Mem{Base: scratch, Index: half, Scale: 1})
	s.halfMask = load(Mem{Base: scratch, Index: half, Scale: 1, Disp: vectorBytes})
	// With an even number of rows the child lacks the top word, whose high half is unused.
	childWords, topOffset := argument("rows"), argument("rows")
	INCQ(childWords)
	SHRQ(U8(1), childWords)
	SHLQ(U8(2), childWords)
	SHRQ(U8(1), topOffset)
	IMUL3Q(U32(strideBytes), topOffset, topOffset)

	// forEachWord passes 4×word, and moves the pointers along.
	forEachWord := func(label string, body func(word Register), pointers ...Register) {
		word := zeroRegister()
		Label(label)
		body(word)
		for _, pointer := range pointers {
			ADDQ(U32(strideBytes), pointer)
		}
		ADDQ(U8(4), word)
		CMPQ(word, childWords)
		JLT(LabelRef(label))
	}
	forEachVector("next", s.count, func(i Register) {
		from, to := GP64(), GP64()
		LEAQ(item(s.states.start, i), from)
		queen, rest, keep := s.takeQueen(load(Mem{Base: from, Index: topOffset, Scale: 1}))
		least := apply(VPOR, queen, queen)
		LEAQ(s.states.end(), to)
		s.states.advance(keep)
		topTo := GP64()
		LEAQ(Mem{Base: to, Index: topOffset, Scale: 1}, topTo)
		forEachWord("place", func(word Register) {
			state := load(Mem{Base: from})
			up := Mem{Base: s.clears, Index: word, Scale: 1}
			child := place(queen, state, broadcast(up), broadcast(up.Offset(4*maxWords)))
			VPMINUW(child, least, least)
			VMOVDQU(child, waiting.Idx(word, vectorBytes/4))
			keep.store(state, Mem{Base: to})
		}, from, to)
		keep.store(rest, Mem{Base: topTo})

		alive := s.living(least)
		LEAQ(s.children.end(), to)
		s.children.advance(alive)
		forEachWord("append", func(word Register) {
			alive.store(load(waiting.Idx(word, vectorBytes/4)), Mem{Base: to})
		}, to)
	})
	finish(s.states.length, s.children.length)
}

// lastStep has states of one word. Its children are only indices, which a second
// loop then counts: AVX2 cannot scatter.
func lastStep() {
	TEXT("lastStepAVX2", 0, "func(states *uint32, count int, table *uint32, clears *uint32) (kept int)")
	// An aligned store costs half as much, and the stack is not aligned.
	indices := GP64()
	LEAQ(AllocLocal(4*passLength+vectorBytes).Offset(vectorBytes-1), indices)
	ANDQ(I8(-vectorBytes), indices)
	s := stepper{
		count: argument("count"), clears: argument("clears"), orders: packOrders(),
		states: newOutput(argument("states")), zero: zeroVector(),
		copyHalf: load(halves.Offset(2 * vectorBytes)), halfMask: load(halves.Offset(3 * vectorBytes)),
	}
	up, down := broadcast(Mem{Base: s.clears}), broadcast(Mem{Base: s.clears, Disp: 4 * maxWords})
	forEachVector("next", s.count, func(i Register) {
		state := load(item(s.states.start, i))
		queen, rest, keep := s.takeQueen(state)
		VMOVDQU(place(queen, state, up, down), item(indices, i))
		s.states.append(keep, []VecVirtual{rest})
	})
	Comment("The lanes past count are zero, and fall on the scratch entry.")
	table := argument("table")
	forEachVector("tally", s.count, func(i Register) {
		for lane := range lanes {
			index := GP64()
			MOVWLZX(item(indices, i).Offset(4*lane), index.As32())
			INCL(item(table, index))
		}
	})
	finish(s.states.length)
}
