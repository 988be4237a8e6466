// Asm generates the amd64 kernels. Run go generate ./internal/engine/kernel from the top of
// the repository. The pure Go twins in that package say what each routine computes.
//
// Where it can be, a routine is written once, for vectors of any width. What an instruction
// set does in its own way is in the files that bear its name.
package main

import (
	"flag"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These mirror package kernel, whose tests fail if they drift apart.
const (
	maxRows  = 16
	maxWords = maxRows/2 + 1

	passLength       = 256
	strideBytes      = 4 * (2*passLength + 32)
	fieldPassLength  = 1280
	mostBorn         = 2 * fieldPassLength
	fieldStrideBytes = 2 * (fieldPassLength + mostBorn + 96)

	layerBytes = 32
	planeBytes = 4 * layerBytes
	picksBytes = 32
	roundBytes = picksBytes + 12
)

// A target is an instruction set.
type target struct {
	name   string
	lanes  int // of 32 bits
	vector func() VecVirtual
	// As in Go's assembler the operands are reversed: andNot gives the first without the second.
	move, and, andNot, or, xor func(...Op)
	newChooser                 func() chooser
	newCounter                 func() counter
	newFolder                  func() folder
	// own emits the routines that it shares with no other target.
	own func()
}

var isa target

func main() {
	wide := flag.Bool("avx512", false, "generate the AVX-512 kernel in place of the AVX2 one")
	flag.Parse()
	if isa = avx2(); *wide {
		isa = avx512()
	}
	ConstraintExpr("!purego")
	unite()
	count()
	fold()
	listStep()
	isa.own()
	Generate()
}

// The signatures name types of package kernel, which avo would have to load. All are
// pointers, so their sizes are known; the Go declarations are not generated, and go vet
// checks them against the assembly.
func function(name, signature string) { TEXT(name+isa.name, NOSPLIT, signature) }

// functionWithFrame is for a routine that keeps something on the stack.
func functionWithFrame(name, signature string) { TEXT(name+isa.name, 0, signature) }

func argument(name string) Register { return Load(Param(name), GP64()) }

func finish(results ...Register) {
	for i, result := range results {
		Store(result, ReturnIndex(i))
	}
	VZEROUPPER()
	RET()
}
