package main

// One pass of the frontier, a vector of states at a time. A state is a few 32-bit words of
// two 16-bit fields each, and a vector holds the same word of many states:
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

// halfMask has one half of each lane: 0 for the low one.
func halfMask(half int) Mem { return everyLane(fmt.Sprint("half", half), 0xffff<<(16*half)) }

// A stepper has what every step needs in registers.
type stepper struct {
	chooser
	count, clears      Register
	states             output
	zero               VecVirtual
	copyHalf, halfMask Op // see fieldAt
}

func newStepper() stepper {
	return stepper{
		chooser: isa.newChooser(), count: argument("count"), clears: argument("clears"),
		states: newOutput(argument("states")), zero: zeroVector(),
	}
}

// fieldAt gives the shuffle that copies one half of each lane to both, and the mask of that half.
func fieldAt(half int) (copyHalf, mask Mem) {
	return constant(fmt.Sprint("copyHalf", half), func(i int) int { return i%16/4*4 + 2*half + i%2 }), halfMask(half)
}

// takeQueen returns the queen in both halves, the top word without it, and which states to keep.
func (s stepper) takeQueen(top VecVirtual) (queen, rest VecVirtual, keep choice) {
	untried := apply(VPSHUFB, s.copyHalf, top)
	queen = apply(isa.and, untried, apply(VPSUBW, untried, s.zero))
	rest = apply(isa.xor, top, apply(isa.and, s.halfMask, queen))
	return queen, rest, s.differing(untried, queen)
}

func place(queen, word, up, down VecVirtual) VecVirtual {
	return isa.without(word, apply(VPMULLW, queen, up), apply(VPMULHUW, queen, down))
}

// unrolledStep keeps all the words of a state in registers.
func unrolledStep(rows int) {
	function(fmt.Sprintf("step%d", rows), stepSignature)
	s, children := newStepper(), newOutput(argument("children"))
	s.copyHalf, s.halfMask = fieldAt(rows % 2)
	top, childWords := rows/2, (rows+1)/2
	pattern := func(word int) func() (up, down VecVirtual) {
		read := func() (up, down VecVirtual) {
			return broadcast(Mem{Base: s.clears, Disp: 4 * word}), broadcast(Mem{Base: s.clears, Disp: 4 * (maxWords + word)})
		}
		if childWords > isa.registers/8 { // short of registers: read them again each time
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
		children.append(s.bothHalvesNonzero(least), child)
	})
	finish(s.states.length, children.length)
}

// loopedStep serves any number of rows. The children wait on the stack until it is
// known which of them live.
func loopedStep() {
	functionWithFrame("step", stepSignature)
	waiting := AllocLocal(maxWords * vectorBytes())
	waitingAt := func(word Register) Mem {
		offset := GP64()
		IMUL3Q(U32(isa.lanes), word, offset)
		return waiting.Idx(offset, 1)
	}
	s, children := newStepper(), newOutput(argument("children"))
	s.copyHalf, s.halfMask = isa.vector(), isa.vector()
	for half := range 2 {
		copyHalf, mask := fieldAt(half)
		isa.move(copyHalf, s.copyHalf)
		isa.move(mask, s.halfMask)
		if half == 0 {
			TESTQ(U32(1), argument("rows"))
			JZ(LabelRef("even"))
		}
	}
	Label("even")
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
		least := apply(isa.or, queen, queen)
		LEAQ(s.states.end(), to)
		keep.addTo(s.states.length)
		topTo := GP64()
		LEAQ(Mem{Base: to, Index: topOffset, Scale: 1}, topTo)
		forEachWord("place", func(word Register) {
			state := load(Mem{Base: from})
			up := Mem{Base: s.clears, Index: word, Scale: 1}
			child := place(queen, state, broadcast(up), broadcast(up.Offset(4*maxWords)))
			VPMINUW(child, least, least)
			isa.move(child, waitingAt(word))
			keep.store(state, Mem{Base: to})
		}, from, to)
		keep.store(rest, Mem{Base: topTo})

		alive := s.bothHalvesNonzero(least)
		LEAQ(children.end(), to)
		alive.addTo(children.length)
		forEachWord("append", func(word Register) {
			alive.store(load(waitingAt(word)), Mem{Base: to})
		}, to)
	})
	finish(s.states.length, children.length)
}

// lastStep has states of one word. Its children are only indices, which a second
// loop then counts: several may be the same.
func lastStep() {
	functionWithFrame("lastStep", "func(states *uint32, count int, table *uint32, clears *uint32) (kept int)")
	// An aligned store costs half as much, and the stack is not aligned.
	indices := GP64()
	LEAQ(AllocLocal(4*passLength+vectorBytes()).Offset(vectorBytes()-1), indices)
	ANDQ(I8(-vectorBytes()), indices)
	s := newStepper()
	copyHalf, mask := fieldAt(1)
	s.copyHalf, s.halfMask = load(copyHalf), load(mask)
	up, down := broadcast(Mem{Base: s.clears}), broadcast(Mem{Base: s.clears, Disp: 4 * maxWords})
	forEachVector("next", s.count, func(i Register) {
		state := load(item(s.states.start, i))
		queen, rest, keep := s.takeQueen(state)
		isa.move(place(queen, state, up, down), item(indices, i))
		s.states.append(keep, []VecVirtual{rest})
	})
	Comment("The lanes past count are zero, and fall on the scratch entry.")
	table := argument("table")
	forEachVector("tally", s.count, func(i Register) {
		for lane := range isa.lanes {
			index := GP64()
			MOVWLZX(item(indices, i).Offset(4*lane), index.As32())
			INCL(item(table, index))
		}
	})
	finish(s.states.length)
}
