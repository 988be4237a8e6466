//go:build (linux || darwin) && (amd64 || arm64)

package gpu

import (
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/queens"
	"example.com/queens/board"
	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/device"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/engine/opencl"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/testenv"
)

var long = flag.Bool("long", false, "also count units of n = 26 to 32, which takes a CPU's OpenCL minutes")

func firstDevice(t *testing.T) *opencl.Device {
	needOpenCL(t)
	t.Setenv("QUEENS_KERNEL", device.Kernel)
	all, err := opencl.Devices()
	if err != nil {
		t.Fatal(err)
	}
	return all[0]
}

func planOf(b board.Board) *colour.Plan {
	return colour.NewPlan(geometry.OpenSquares(b), kernel.Available()[0])
}

// compare holds a part on the device to the same on the CPU, and reports whether it has any solution.
func compare(t *testing.T, c *device.Counter, part colour.Part) bool {
	t.Helper()
	got, err := c.Count(t.Context(), part, func(float64) {})
	want, cpuErr := part.Count(t.Context())
	if err != nil || cpuErr != nil || got.Cmp(want) != 0 {
		t.Fatalf("the device gives %v (%v), and the CPU %v (%v)", got, err, want, cpuErr)
	}
	return want.Sign() > 0
}

func compareAll(t *testing.T, d *opencl.Device, tuning device.Tuning, b board.Board) {
	t.Helper()
	plan, counter := planOf(b), device.NewCounter(d, tuning, b.Size)
	defer counter.Close()
	for unit := range plan.Units() {
		compare(t, counter, plan.Unit(unit))
	}
}

func TestKnownCounts(t *testing.T) {
	firstDevice(t)
	for n := range 17 {
		used := ""
		total, err := queens.Count(t.Context(), queens.Board{Size: n}, queens.CountOptions{Device: "gpu", Watch: func(s queens.Stage) func(float64) {
			used = s.Kernel
			return nil
		}})
		if err != nil || total.Int64() != testenv.Known[n].All || used != device.Kernel {
			t.Errorf("Q(%d) = %v by %s: %v", n, total, used, err)
		}
	}
}

func TestRandomBoards(t *testing.T) {
	d, random := firstDevice(t), rand.New(rand.NewPCG(24, 0))
	for i := range 150 {
		compareAll(t, d, device.Fit(d), testenv.RandomBoard(random, i%14))
	}
}

// Small tables, stacks and buffers make a small board need passes, drains and many batches.
func TestTablesInPasses(t *testing.T) {
	d := firstDevice(t)
	tuning := device.Fit(d)
	tuning.Columns, tuning.Chunk, tuning.Drain, tuning.Buffer = 4, 16, 64, 4<<10
	compareAll(t, d, tuning, board.Board{Size: 11, Blocked: []board.Square{{Row: 2, Column: 5}}})
	compareAll(t, d, tuning, board.Board{Size: 14})
}

func TestUnitsOf22(t *testing.T) {
	d, plan := firstDevice(t), planOf(board.Board{Size: 22})
	tuning := device.Fit(d)
	tuning.Width, tuning.Groups = 128, 7 // as on a GPU
	counter := device.NewCounter(d, tuning, 22)
	defer counter.Close()
	for _, unit := range []int{200, 500, 921} {
		if !compare(t, counter, plan.Unit(unit)) {
			t.Errorf("unit %d is empty, and so shows little", unit)
		}
	}
}

func TestAnEntryNearAWrapStopsTheCount(t *testing.T) {
	d, plan := firstDevice(t), planOf(board.Board{Size: 16})
	for ceiling, want := range map[uint32]error{2: device.ErrWrap, 1 << 30: nil} {
		tuning := device.Fit(d)
		tuning.Ceiling = ceiling
		counter := device.NewCounter(d, tuning, 16)
		if _, err := counter.Count(t.Context(), plan.Unit(plan.Units()-1), func(float64) {}); !errors.Is(err, want) {
			t.Errorf("with a ceiling of %d: %v", ceiling, err)
		}
		counter.Close()
	}
}

func TestFitKeepsWithinTheDevice(t *testing.T) {
	for _, c := range []struct {
		device         *opencl.Device
		width, columns int
	}{
		{&opencl.Device{IsGPU: true, ComputeUnits: 132, GroupSize: 1024, Memory: 80 << 30, LargestBuffer: 20 << 30, LocalMemory: 48 << 10}, 128, 14},
		{&opencl.Device{IsGPU: true, ComputeUnits: 8, GroupSize: 100, Memory: 2 << 30, LargestBuffer: 512 << 20, LocalMemory: 32 << 10}, 64, 13},
	} {
		got := device.Fit(c.device)
		fits := got.Buffer <= c.device.LargestBuffer && 9*got.Buffer <= c.device.Memory/2
		if device.Unusable(c.device) != nil || got.Width != c.width || got.Columns != c.columns || !fits {
			t.Errorf("got %+v", got)
		}
	}
	if device.Unusable(&opencl.Device{Memory: 2 << 30, LocalMemory: 16 << 10}) == nil {
		t.Error("16 KiB of local memory passes")
	}
}

func onlyIfLong(t *testing.T) *opencl.Device {
	if !*long {
		t.Skip("this takes minutes: run it with -long")
	}
	return firstDevice(t)
}

// These subtotals are those on which the CPU and an H100 agree.
func TestLargeUnits(t *testing.T) {
	d := onlyIfLong(t)
	for _, c := range []struct {
		n, unit int
		want    string
	}{{26, 3882, "674499764352"}, {28, 15383, "2712924458336"}} {
		counter := device.NewCounter(d, device.Fit(d), c.n)
		if got, err := counter.Count(t.Context(), planOf(board.Board{Size: c.n}).Unit(c.unit), func(float64) {}); err != nil || got.String() != c.want {
			t.Errorf("unit %d of n=%d is %v (%v)", c.unit, c.n, got, err)
		}
		counter.Close()
	}
}

// On these sizes a table takes two passes or four, and twice as many on a device with 32 KiB of local memory.
func TestWidestBoards(t *testing.T) {
	d := onlyIfLong(t)
	small := device.Fit(d)
	small.Columns = 13
	for _, c := range []struct{ n, unit, pairs int }{{30, 29282, math.MaxInt}, {31, 505255, 32}, {32, 505388, 16}} {
		counter := device.NewCounter(d, device.Fit(d), c.n)
		if part, _ := planOf(board.Board{Size: c.n}).Unit(c.unit).Thinned(c.pairs, 0); !compare(t, counter, part) {
			t.Errorf("n=%d: the part is empty", c.n)
		}
		counter.Close()

		// Whole units are small once half the queens are given, and the colour of the others.
		solution, err := queens.Complete(t.Context(), queens.Board{Size: c.n}, queens.CompleteOptions{Random: true, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		b := board.Board{Size: c.n}
		for row, column := range solution {
			if row%4 < 2 {
				b.Queens = append(b.Queens, board.Square{Row: row, Column: column})
			}
			for other := 1 - column%2; other < c.n; other += 2 {
				b.Blocked = append(b.Blocked, board.Square{Row: row, Column: other})
			}
		}
		compareAll(t, d, small, b)
	}
}
