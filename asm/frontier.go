package main

// What the frontiers of both kernels share.

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	startSignature    = "func(states *uint32, count int, rising, falling *uint32, how *uint32, words int)"
	stepSignature     = "func(states *uint32, count int, children *uint32, clears *uint32, rows int) (kept, born int)"
	lastStepSignature = "func(states *uint32, count int, table *uint32, clears *uint32) (kept, born int)"
)

// attackedBy reads one field's shifts, and gives the means to find what placements attack in it:
//
//	rising << risingUp >> risingDown | falling >> fallingDown
func attackedBy(shifts Mem) func(rising, falling VecVirtual) VecVirtual {
	risingUp, risingDown, fallingDown := broadcast(shifts), broadcast(shifts.Offset(4)), broadcast(shifts.Offset(8))
	return func(rising, falling VecVirtual) VecVirtual {
		return apply(isa.or, apply(VPSRLVD, risingDown, apply(VPSLLVD, risingUp, rising)), apply(VPSRLVD, fallingDown, falling))
	}
}

// addOne counts a placement in the entry that a 16-bit index names. A scatter would lose those that are the same.
func addOne(table Register, index Mem) {
	entry := GP64()
	MOVWLZX(index, entry.As32())
	INCL(item(table, entry))
}
