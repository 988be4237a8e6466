// Package kernel holds the inner loops. Each vector routine has a pure Go twin
// with the same results.
package kernel

import (
	"fmt"
	"os"
	"strings"
)

// A Kernel is one implementation of all the inner loops.
type Kernel struct {
	Name string
}

// Available lists the kernels that this build can run on this processor, the
// fastest first. The last is always the pure Go one.
func Available() []*Kernel { return []*Kernel{{Name: "go"}} }

// Chosen returns the kernel that QUEENS_KERNEL names, or else the fastest.
func Chosen() (*Kernel, error) {
	name := os.Getenv("QUEENS_KERNEL")
	var names []string
	for _, k := range Available() {
		if name == "" || name == k.Name {
			return k, nil
		}
		names = append(names, k.Name)
	}
	return nil, fmt.Errorf("QUEENS_KERNEL is %q, but this build on this processor has only: %s", name, strings.Join(names, ", "))
}
