// Asm generates the amd64 kernels. Run go generate ./internal/engine/kernel from the top of
// the repository. The pure Go twins in that package say what each routine computes.
//
// A routine is written once, for vectors of any width. What each instruction set does in
// its own way is a target: see avx2.go and avx512.go.
package main

import (
	"flag"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These mirror package kernel, whose tests fail if they drift apart.
const (
	maxWords    = 9
	passLength  = 256
	strideBytes = 4 * (2*passLength + 2*16)
	layerBytes  = 32
	planeLayers = 4
	planeBytes  = planeLayers * layerBytes
	picksBytes  = 32
	roundBytes  = picksBytes + 12
)

// maxUnrolled is the most rows left for which a step has a routine of its own. Few states
// are further from the end.
const maxUnrolled = 7

// A target is an instruction set.
type target struct {
	name      string
	lanes     int // of 32 bits
	registers int
	vector    func() VecVirtual
	// As in Go's assembler the operands are reversed: andNot gives the first without the second.
	move, and, andNot, or, xor func(...Op)
	// without gives a &^ (b | c), and may use up b.
	without func(a, b, c VecVirtual) VecVirtual
	// joinHalves gives the low half of each lane of one vector, and the high half of the other's.
	joinHalves func() func(low, high VecVirtual) VecVirtual
	newChooser func() chooser
	newCounter func() counter
	newFolder  func() folder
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
	lastStep()
	for rows := 2; rows <= maxUnrolled; rows++ {
		unrolledStep(rows)
	}
	loopedStep()
	start()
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
