package main

// One pass of the frontier with AVX-512. Here a vector holds the same field of 32 states.
//
// Idea. Storing a compressed vector is the dearest thing that a pass does. So states stay
// in registers for as long as they have columns to try, and only their children are stored:
//
//	queen    = untried & -untried
//	child[f] = state[f] &^ (low(queen × up[f]) | high(queen × down[f]))
//	append the children in which no field is zero
//	take the queen from untried, and expand new states into the lanes where that leaves nothing
//
// Invariant. A refill begins at or before the zeros that follow the last state, so a lane that
// gets no state has nothing to try. With no queen it has no child.
//
// Cost. About six cycles on Zen 4 for each field of 32 states.

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const fieldLanes = 32

// A hand is the states that are in registers.
type hand struct {
	states, count, clears Register
	taken                 GPVirtual
	fields                []VecVirtual
	zero                  VecVirtual
}

func fieldAt(array, i Register, field int) Mem {
	return Mem{Base: array, Index: i, Scale: 2, Disp: field * fieldStrideBytes}
}

func newHand(rows int) hand {
	h := hand{states: argument("states"), count: argument("count"), clears: argument("clears"), taken: GP64(), zero: zeroVector()}
	for field := range rows + 1 {
		h.fields = append(h.fields, load(Mem{Base: h.states, Disp: field * fieldStrideBytes}))
	}
	MOVQ(U32(fieldLanes), h.taken)
	CMPQ(h.count, h.taken)
	CMOVQLT(h.count, h.taken)
	return h
}

func (h hand) untried() VecVirtual { return h.fields[len(h.fields)-1] }

// takeQueen also gives the lanes that have then nothing left to try.
func (h hand) takeQueen() (queen VecVirtual, spent compression) {
	queen = apply(VPANDD, h.untried(), apply(VPSUBW, h.untried(), h.zero))
	spent = test(VPCMPEQW, queen, h.untried())
	VPXORD(queen, h.untried(), h.untried())
	return queen, spent
}

// placer gives the means to make one field of the children. Its patterns are read at once, or else each time.
func (h hand) placer(field int, atOnce bool) func(queen VecVirtual) VecVirtual {
	read := func() (up, down VecVirtual) {
		pattern := Mem{Base: h.clears, Disp: 2 * field}
		return apply(VPBROADCASTW, pattern), apply(VPBROADCASTW, pattern.Offset(4*maxWords))
	}
	if atOnce {
		up, down := read()
		read = func() (VecVirtual, VecVirtual) { return up, down }
	}
	return func(queen VecVirtual) VecVirtual {
		up, down := read()
		child := apply(VPMULLW, queen, up)
		VPTERNLOGD(U8(first&^(second|third)), h.fields[field], apply(VPMULHUW, queen, down), child)
		return child
	}
}

func (h hand) refill(spent compression) {
	for field, v := range slices.Backward(h.fields) {
		VPEXPANDW(load(fieldAt(h.states, h.taken, field)), spent.lanes, v)
	}
	spent.addTo(h.taken)
}

// appendFields uses up the vectors.
func appendFields(to output, which compression, count int, field func(i int) VecVirtual) {
	for i := range count {
		v := field(i)
		VPCOMPRESSW(v, which.lanes, v)
		VMOVDQU32(v, fieldAt(to.start, to.length, i))
	}
	which.addTo(to.length)
}

// putBack packs the states in hand at the front, and after them any that were not taken.
func (h hand) putBack(label func(string) string) (kept Register) {
	to := newOutput(h.states)
	appendFields(to, test(VPTESTMW, h.untried(), h.untried()), len(h.fields), func(i int) VecVirtual { return h.fields[i] })
	Label(label("move"))
	CMPQ(h.taken, h.count)
	JGE(LabelRef(label("moved")))
	for field := range h.fields {
		VMOVDQU32(load(fieldAt(h.states, h.taken, field)), fieldAt(h.states, to.length, field))
	}
	ADDQ(U8(fieldLanes), h.taken)
	ADDQ(U8(fieldLanes), to.length)
	CMPQ(h.taken, h.count)
	JLT(LabelRef(label("move")))
	SUBQ(h.count, h.taken)
	SUBQ(h.taken, to.length)
	Label(label("moved"))
	return to.length
}

func stepByFields() {
	function("step", stepSignature)
	var rows []int
	for i := 2; i <= maxRows; i++ {
		rows = append(rows, i)
	}
	byArgument("rows", rows, stepRows)
}

func stepRows(rows int, label func(string) string) {
	h, children := newHand(rows), newOutput(argument("children"))
	spare := 32 - len(h.fields) - rows - 6 // registers
	var placers []func(VecVirtual) VecVirtual
	for field := range rows {
		placers = append(placers, h.placer(field, 2*field < spare))
	}
	loopAt(label("next"))
	queen, spent := h.takeQueen()
	least, made := queen, make([]VecVirtual, rows)
	for field, place := range placers {
		made[field] = place(queen)
		if field > 0 {
			least = apply(VPMINUW, least, made[field])
		}
	}
	alive := test(VPTESTMW, least, least)
	if spare < 0 { // there is no room to keep the children, so they are made again
		appendFields(children, alive, rows, func(field int) VecVirtual { return placers[field](queen) })
		h.refill(spent)
	} else { // the next queen waits for the refill
		h.refill(spent)
		appendFields(children, alive, rows, func(field int) VecVirtual { return made[field] })
	}
	CMPQ(children.length, U32(mostBorn-fieldLanes))
	JGT(LabelRef(label("full")))
	CMPQ(h.taken, h.count)
	JLT(LabelRef(label("next")))
	Label(label("full"))
	finish(h.putBack(label), children.length)
}

// lastStepByFields has children that are only indices. It takes as long as its additions to the table do.
func lastStepByFields() {
	functionWithFrame("lastStep", lastStepSignature)
	indices, table, born := alignedLocal(64), argument("table"), zeroRegister()
	h := newHand(1)
	place := h.placer(0, true)
	loopAt("next")
	queen, spent := h.takeQueen()
	working := test(VPTESTMW, queen, queen)
	working.addTo(born)
	Comment("Idle lanes fall on the scratch entry.")
	index := place(queen)
	VMOVDQU16_Z(index, working.lanes, index)
	VMOVDQU32(index, Mem{Base: indices})
	h.refill(spent)
	for lane := range fieldLanes {
		addOne(table, Mem{Base: indices, Disp: 2 * lane})
	}
	CMPQ(h.taken, h.count)
	JLT(LabelRef("next"))
	finish(h.putBack(func(name string) string { return name }), born)
}

// startByFields makes one field of all the starting states at a time. See start.
func startByFields() {
	function("start", startSignature)
	states, count, fields := argument("states"), argument("count"), argument("words")
	risings, fallings, opens, shifts := argument("rising"), argument("falling"), argument("how"), GP64()
	LEAQ(Mem{Base: opens, Disp: 4 * maxWords}, shifts)
	ADDQ(fields, fields)
	forEachRecord("field", shifts, fields, 3*4, func() {
		open, attacked := apply(VPBROADCASTW, Mem{Base: opens}), attackedBy(Mem{Base: shifts})
		forEachVector("next", count, func(i Register) {
			narrow := YMM()
			VPMOVDW(apply(VPANDND, open, attacked(load(item(risings, i)), load(item(fallings, i)))), narrow)
			VMOVDQU32(narrow, fieldAt(states, i, 0))
		})
		ADDQ(U32(fieldStrideBytes), states)
		ADDQ(U8(2), opens)
	})
	finish()
}
