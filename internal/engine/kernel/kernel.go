// Package kernel holds the inner loops. Each vector routine has a pure Go twin
// that gives the same results, and the choice between them is made here alone.
//
// The runtime cannot preempt assembly, so no call handles more than one list or one
// table: mostly microseconds of work, and at most a few milliseconds.
package kernel

import (
	"fmt"
	"os"
	"strings"
)

// A Kernel is one implementation of all the inner loops.
type Kernel struct {
	Name string
	// Crowded is the queens for each line above which its frontier beats its sliced tally.
	Crowded float64

	layout layout
	// step holds, by the number of rows left, the routine that places a queen in the first.
	step     [MaxRows + 1]stepFunc
	lastStep lastStepFunc
	start    startFunc
	sieve    sieveFunc
	slice    sliceFunc
	unite    uniteFunc
	count    countFunc
	fold     foldFunc
	gather   gatherFunc
	dot      dotFunc
	listStep listStepFunc
}

var available = append(vectorKernels(), pureGo())

// Available lists the kernels that this build can run on this processor, the
// fastest first. The last is always the pure Go one.
func Available() []*Kernel { return available }

// OpenCL names the kernel of package device, which counts whole units on a GPU.
const OpenCL = "opencl"

// Named is the kernel that the user has asked for, or is empty.
func Named() string { return os.Getenv("QUEENS_KERNEL") }

// Chosen returns the kernel for the CPU's work: the one that is named, or else the fastest.
func Chosen() (*Kernel, error) {
	name := Named()
	var names []string
	for _, k := range available {
		if name == "" || name == OpenCL || name == k.Name {
			return k, nil
		}
		names = append(names, k.Name)
	}
	return nil, fmt.Errorf("QUEENS_KERNEL is %q, but this build on this processor has only: %s", name, strings.Join(names, ", "))
}

func pureGo() *Kernel {
	k := &Kernel{
		Name: "go", Crowded: 0.55, layout: byWords, lastStep: lastStepGo, start: startGo, sieve: sieveGo, slice: sliceGo, unite: uniteGo, count: countGo, fold: foldGo,
		gather: gatherGo, dot: dotGo, listStep: listStepGo,
	}
	for rows := range k.step {
		k.step[rows] = stepGo
	}
	return k
}
