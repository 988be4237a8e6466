package device

import (
	_ "embed" // for the kernels
	"fmt"
	"math/bits"
	"strings"

	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/opencl"
)

//go:embed tally.cl
var kernelSource string

const (
	// queuesEach run units at once, and hide each other's gaps. On an H100, one was 1.2 times slower at n=22.
	queuesEach = 3

	leastMemory      = 1 << 30
	leastLocalMemory = 32 << 10
	// localVariables is more than the tally kernel has beside its table.
	localVariables = 1 << 10
)

// A Tuning holds what may change the time, and never the result.
type Tuning struct {
	Width, Groups int   // work-items in a group, a power of two; and groups in a launch
	Columns       int   // the most that a table covers. It takes 2^(Columns+1) bytes of local memory
	Chunk, Drain  int   // states expanded at once, and gathered before the pipeline runs
	Buffer        int64 // the most bytes in each of a queue's three large buffers
	// Ceiling is the entry at which a count stops, for fear of a wrap. See tally.cl.
	Ceiling uint32
}

// Unusable says why a device cannot count, or is nil.
func Unusable(d *opencl.Device) error {
	switch {
	case d.Trouble != nil:
		return d.Trouble
	case d.Memory < leastMemory:
		return fmt.Errorf("it has %d MiB of memory, and needs %d", d.Memory>>20, leastMemory>>20)
	case d.LocalMemory < leastLocalMemory:
		return fmt.Errorf("it has %d KiB of local memory, and needs %d", d.LocalMemory>>10, leastLocalMemory>>10)
	}
	return nil
}

// Fit starts from what was best on an H100, and cuts it down to a device. It takes half the memory at most.
func Fit(d *opencl.Device) Tuning {
	t := Tuning{Width: 128, Groups: 7 * d.ComputeUnits, Columns: 14, Chunk: 256, Drain: 16384, Ceiling: 1 << 31}
	if !d.IsGPU {
		t.Width, t.Groups = 8, d.ComputeUnits // a core runs one group at a time, and its work-items in turn
	}
	t.Width = min(t.Width, 1<<(bits.Len(uint(d.GroupSize))-1))
	for 2<<t.Columns+localVariables > d.LocalMemory {
		t.Columns--
	}
	t.Buffer = min(1<<30, d.LargestBuffer, d.Memory/2/queuesEach/3)
	return t
}

// rates say how often each step of the pipeline runs, from the leaf up to the feed. They follow the
// number of moves at each level, so there is a row for each degree of crowding.
//
// On an H100 at n=28, a pipeline one row shallower was 1.2 times slower, and one deeper 1.03 to 1.1.
// Groups of 192 or 256, and other sizes of Chunk and Drain, were within 6%.
var rates = [][]int{
	{56, 24, 12, 4, 1},
	{40, 24, 12, 6, 3, 1},
	{18, 14, 14, 12, 8, 4, 1},
	{3, 3, 4, 5, 6, 6, 4, 2, 1},
}

// A build is one compilation of the kernels.
type build struct {
	depth  int // rows in the pipeline
	source string
}

// build gives the one for a colour's blocks, on a board of some size.
func (t Tuning) build(size int, blocks colour.Blocks) build {
	depth, round := 0, ""
	if blocks.Free >= 2 {
		crowding := (2*(blocks.Fixed+blocks.Free) - size + 6) / 4
		rate := rates[max(0, min(crowding, len(rates)-1))]
		// One free row is kept out of the pipeline, so that every work-item has states to take.
		depth = max(2, min(blocks.Free-1, len(rate)-1))
		round = roundOf(rate[:depth+1])
	}
	head := fmt.Sprintf("#define WIDTH %d\n#define DEPTH %d\n#define COLUMNS %d\n#define BEYOND %d\n#define CHUNK %d\n#define DRAIN %d\n#define ROUND %s\n",
		t.Width, depth, t.Columns, max(size/2-t.Columns, 0), t.Chunk, t.Drain, round)
	return build{depth, head + kernelSource}
}

// roundOf spells one feed, and each step as often as its rate says, spread evenly.
func roundOf(rate []int) string {
	depth := len(rate) - 1
	times, ticks := make([]int, depth), 1
	for i := range times {
		times[i] = (rate[i] + rate[depth] - 1) / rate[depth]
		if i > 0 {
			ticks = max(ticks, times[i])
		}
	}
	round := "FEED"
	for tick := range ticks {
		for i := depth - 1; i >= 0; i-- {
			step := fmt.Sprintf(" STEP(%d)", i+1)
			if i == 0 {
				step = " LEAF"
			}
			due := func(tick int) int { return (tick*times[i] + ticks - 1) / ticks }
			round += strings.Repeat(step, due(tick+1)-due(tick))
		}
	}
	return round
}

// scratchBytes is what one group's stacks take, with so many rows above the pipeline.
func (t Tuning) scratchBytes(upper int) int64 {
	const stateBytes, stackChunks = 16, 17
	return stateBytes * int64((upper+1)*stackChunks*t.Chunk+t.Drain)
}
