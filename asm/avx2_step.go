package main

// One pass of the frontier with AVX2, eight states at a time. A state is a few 32-bit words of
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

// maxUnrolled is the most rows left for which a step has a routine of its own. Beyond
// it the patterns do not fit in registers, and few states are that far from the end.
const maxUnrolled = 7

// halves is two vectors for the low or the high half of each word: the shuffle that copies it to both halves, and its mask.
func halves(half int) (copyHalf, mask Mem) {
	return constant(fmt.Sprint("copyHalf", half), func(i int) int { return i%16/4*4 + 2*half + i%2 }),
		everyLane(fmt.Sprint("half", half), 0xffff<<(16*half))
}

// A stepper has what every step needs in registers.
type stepper struct {
	permuter
	count, clears      Register
	states, children   output
	copyHalf, halfMask Op
}

func newStepper() stepper {
	return stepper{
		count: argument("count"), clears: argument("clears"), permuter: newPermuter(),
		states: newOutput(argument("states")), children: newOutput(argument("children")),
	}
}

// takeQueen returns the queen in both halves, the top word without it, and which states to keep.
func (s stepper) takeQueen(top VecVirtual) (queen, rest VecVirtual, keep choice) {
	untried := apply(VPSHUFB, s.copyHalf, top)
	queen = apply(isa.and, untried, apply(VPSUBW, untried, s.zero))
	rest = apply(isa.xor, top, apply(isa.and, s.halfMask, queen))
	return queen, rest, s.differing(untried, queen)
}

func place(queen, word, up, down VecVirtual) VecVirtual {
	cleared := apply(isa.or, apply(VPMULLW, queen, up), apply(VPMULHUW, queen, down))
	return apply(isa.andNot, word, cleared)
}

// living chooses the lanes in which neither half of least is zero.
func (s stepper) living(least VecVirtual) choice {
	empty := apply(VPCMPEQW, s.zero, least)
	// Only the sign of each lane is read, so move the low half's verdict there too.
	return s.allBut(signs(apply(isa.or, empty, apply(VPSLLD, U8(16), empty))))
}

// unrolledStep keeps all the words of a state in registers.
func unrolledStep(rows int) {
	function(fmt.Sprintf("step%d", rows), stepSignature)
	s := newStepper()
	s.copyHalf, s.halfMask = halves(rows % 2)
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
	functionWithFrame("step", stepSignature)
	waiting := AllocLocal(maxWords * vectorBytes())
	s := newStepper()
	s.copyHalf, s.halfMask = YMM(), YMM()
	for half := range 2 {
		copyHalf, mask := halves(half)
		VMOVDQU(copyHalf, s.copyHalf)
		VMOVDQU(mask, s.halfMask)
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
			VMOVDQU(child, waiting.Idx(word, 8))
			keep.store(state, Mem{Base: to})
		}, from, to)
		keep.store(rest, Mem{Base: topTo})

		alive := s.living(least)
		LEAQ(s.children.end(), to)
		alive.addTo(s.children.length)
		forEachWord("append", func(word Register) {
			alive.store(load(waiting.Idx(word, 8)), Mem{Base: to})
		}, to)
	})
	finish(s.states.length, s.children.length)
}

// lastStep has states of one word. Its children are only indices, which a second
// loop then counts: AVX2 cannot scatter.
func lastStep() {
	functionWithFrame("lastStep", lastStepSignature)
	indices := alignedLocal(4 * passLength)
	copyHalf, mask := halves(1)
	s := stepper{
		count: argument("count"), clears: argument("clears"), permuter: newPermuter(),
		states: newOutput(argument("states")), copyHalf: load(copyHalf), halfMask: load(mask),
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
		for lane := range isa.lanes {
			addOne(table, item(indices, i).Offset(4*lane))
		}
	})
	finish(s.states.length, s.count)
}

// start makes the frontier's starting states, one word of all of them at a time:
//
//	state[w] = open[w] &^ (attacked(2w) & 0xffff | attacked(2w+1) << 16)
func start() {
	function("start", startSignature)
	states, count, words := argument("states"), argument("count"), argument("words")
	risings, fallings := argument("rising"), argument("falling")
	opens, shifts := argument("how"), GP64()
	LEAQ(Mem{Base: opens, Disp: 4 * maxWords}, shifts)

	Label("word")
	open := broadcast(Mem{Base: opens})
	low, high := attackedBy(Mem{Base: shifts}), attackedBy(Mem{Base: shifts, Disp: 3 * 4})
	forEachVector("next", count, func(i Register) {
		rising, falling, both := load(item(risings, i)), load(item(fallings, i)), YMM()
		VPBLENDW(U8(0b10101010), apply(VPSLLD, U8(16), high(rising, falling)), low(rising, falling), both)
		isa.move(apply(isa.andNot, open, both), item(states, i))
	})
	ADDQ(U32(strideBytes), states)
	ADDQ(U8(4), opens)
	ADDQ(U8(2*3*4), shifts)
	DECQ(words)
	JNZ(LabelRef("word"))
	finish()
}
