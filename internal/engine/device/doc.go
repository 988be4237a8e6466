// Package device counts the units of the colour join on GPUs, through OpenCL.
//
// Idea. The host plans a unit as for the CPU (colour/layout.go). The device fills all its
// tallies and joins them, and the host reads back sums. Read the files in this order.
//
//	tally.cl    the kernels
//	tuning.go   their sizes and their pipeline, from what a device reports
//	counter.go  one unit on one queue, in launches that are short
//	trial.go    parts of units that the CPU has counted, which a device must reproduce
//	choose.go   which devices a count uses
//	team.go     all of them at work, and what happens when one fails
//
// Invariant. A driver can be wrong with no error, so a subtotal is given out only between two
// trials that its device has passed. A device that fails anything is never used again.
//
// Cost. The start takes the driver's compiler some seconds. After that the trials take a
// small share of one queue, and one core counts units again.
package device

import "example.com/queens/internal/engine/kernel"

// Kernel is the name of this way to count, among those of package kernel.
const Kernel = kernel.OpenCL
