// Avx2 generates the AVX2 kernel. Run go generate ./internal/engine/kernel from the top of
// the repository. The pure Go twins in that package say what each routine computes.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These mirror package kernel, whose tests fail if they drift apart.
const (
	lanes       = 8
	vectorBytes = 4 * lanes
	maxWords    = 9
	passLength  = 256
	planeLayers = 4
	planeBytes  = planeLayers * vectorBytes
	roundBytes  = 44
	strideBytes = 4 * (2*passLength + 2*lanes)
)

// maxUnrolled is the most rows left for which a step has a routine of its own. Beyond
// it the patterns do not fit in registers, and few states are that far from the end.
const maxUnrolled = 7

func main() {
	ConstraintExpr("!purego")
	lastStep()
	for rows := 2; rows <= maxUnrolled; rows++ {
		unrolledStep(rows)
	}
	loopedStep()
	start()
	sieve()
	slice()
	unite()
	count()
	fold()
	gather()
	dot()
	listStep()
	Generate()
}

// The signatures name types of package kernel, which avo would have to load. All are
// pointers, so their sizes are known; the Go declarations are not generated, and go vet
// checks them against the assembly.
func function(name, signature string) { TEXT(name, NOSPLIT, signature) }

func argument(name string) Register { return Load(Param(name), GP64()) }

func zeroRegister() GPVirtual {
	r := GP64()
	XORL(r.As32(), r.As32())
	return r
}

func zeroVector() VecVirtual {
	v := YMM()
	VPXOR(v, v, v)
	return v
}

func load(from Mem) VecVirtual {
	v := YMM()
	VMOVDQU(from, v)
	return v
}

func broadcast(from Mem) VecVirtual {
	v := YMM()
	VPBROADCASTD(from, v)
	return v
}

// apply emits a three-operand instruction into a new register. As in Go's assembler the
// operands are reversed: apply(VPSUBW, a, b) is b - a, and apply(VPANDN, a, b) is a &^ b.
// Instructions that also have masked AVX-512 forms are variadic in avo.
func apply[I func(a, b, result Op) | func(...Op)](instruction I, a, b Op) VecVirtual {
	result := YMM()
	switch emit := any(instruction).(type) {
	case func(a, b, result Op):
		emit(a, b, result)
	case func(...Op):
		emit(a, b, result)
	}
	return result
}

func finish(results ...Register) {
	for i, result := range results {
		Store(result, ReturnIndex(i))
	}
	VZEROUPPER()
	RET()
}
