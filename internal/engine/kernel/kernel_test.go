package kernel

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// forEachKernel runs a test with the guard page on either side of its buffers.
func forEachKernel(t *testing.T, test func(t *testing.T, k *Kernel, random *rand.Rand, atEnd bool)) {
	for _, k := range Available() {
		for _, atEnd := range []bool{true, false} {
			t.Run(fmt.Sprintf("kernel=%s/atEnd=%v", k.Name, atEnd), func(t *testing.T) {
				test(t, k, rand.New(rand.NewPCG(1, uint64(oneIf(atEnd)))), atEnd)
			})
		}
	}
}

// Without this, a kernel that was never chosen would pass every test.
func TestExpectedKernelRuns(t *testing.T) {
	want := os.Getenv("QUEENS_TEST_KERNEL")
	if want == "" {
		t.Skipf("set QUEENS_TEST_KERNEL to require a kernel; the fastest here is %s", Available()[0].Name)
	}
	if got := Available()[0].Name; got != want {
		t.Errorf("the fastest kernel is %s, want %s", got, want)
	}
}

func TestChosen(t *testing.T) {
	for _, k := range Available() {
		t.Setenv("QUEENS_KERNEL", k.Name)
		if got, err := Chosen(); got != k {
			t.Errorf("QUEENS_KERNEL=%s gave %v, %v", k.Name, got, err)
		}
	}
	t.Setenv("QUEENS_KERNEL", "")
	if got, _ := Chosen(); got != Available()[0] {
		t.Errorf("the default is %v, not the fastest", got)
	}
	t.Setenv("QUEENS_KERNEL", "avx512")
	if _, err := Chosen(); err == nil || !strings.Contains(err.Error(), "go") {
		t.Errorf("a missing kernel gave %v, want an error that lists the others", err)
	}
}

func TestDotIsExactForAnyEntries(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand, atEnd bool) {
		// These products add up to exactly 2^64, though their high halves fall short of it.
		if high, low := k.Dot([]uint32{math.MaxUint32, 14329, 7: 0}, []uint32{math.MaxUint32, 599479, 7: 0}); high != 1 || low != 0 {
			t.Errorf("2^64 came out as %d, %d", high, low)
		}
		for _, entry := range []func() uint32{random.Uint32, func() uint32 { return math.MaxUint32 }} {
			for _, length := range []int{DotAlign, 5 * DotAlign, 1 << 13} {
				a, b, want := guarded[uint32](t, length, atEnd), guarded[uint32](t, length, atEnd), new(big.Int)
				for i := range a {
					a[i], b[i] = entry(), entry()
					want.Add(want, new(big.Int).SetUint64(uint64(a[i])*uint64(b[i])))
				}
				high, low := k.Dot(a, b)
				got := new(big.Int).Lsh(new(big.Int).SetUint64(high), 64)
				if got.Or(got, new(big.Int).SetUint64(low)); got.Cmp(want) != 0 {
					t.Errorf("length %d: got %v, want %v", length, got, want)
				}
			}
		}
	})
}

func randomLanes(random *rand.Rand) Lanes {
	return Lanes{random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()}
}

func (l Lanes) has(lane int) bool { return l[lane/64]>>(lane%64)&1 != 0 }

func TestIntersect(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand, atEnd bool) {
		from, to, pairs := guarded[Lanes](t, 9, atEnd), guarded[Lanes](t, 81, atEnd), guarded[[2]Slot](t, 81, atEnd)
		for i := range from {
			from[i] = randomLanes(random)
		}
		for i := range pairs {
			pairs[i] = [2]Slot{SlotAt(i / 9), SlotAt(i % 9)}
		}
		k.Intersect(to, from, pairs)
		for i, got := range to {
			for lane := range 8 * LaneBytes {
				if got.has(lane) != (from[i/9].has(lane) && from[i%9].has(lane)) {
					t.Fatalf("pair %d is wrong in lane %d", i, lane)
				}
			}
		}
	})
}

func TestCountLanes(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand, atEnd bool) {
		const searches, apart = 7, 3
		slots, quartets := &guarded[Slots](t, 1, atEnd)[0], guarded[Quartet](t, 5*searches, atEnd)
		for i := range slots {
			slots[i] = randomLanes(random)
		}
		got := guarded[Sums](t, (searches-1)*apart+1, atEnd)
		want := make([]Sums, len(got))
		for i := range quartets {
			quartets[i].Sums = uint32(i / 5)
			for j := range quartets[i].Slots {
				a, b, c := random.IntN(len(slots)), random.IntN(len(slots)), (len(slots)-1)*(j%2)
				quartets[i].Slots[j] = [3]Slot{SlotAt(a), SlotAt(b), SlotAt(c)}
				for lane := range 8 * LaneBytes {
					want[i/5*apart][SumAt(lane/8)] += uint16(oneIf(slots[a].has(lane) && slots[b].has(lane) && slots[c].has(lane)))
				}
			}
		}
		if k.CountLanes(got, apart, slots, quartets); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestCountLanesAtItsBound(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, _ *rand.Rand, _ bool) {
		slots, sums := new(Slots), make([]Sums, 1)
		slots[0] = Lanes{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}
		const most = math.MaxUint16 / 32
		k.CountLanes(sums, 1, slots, make([]Quartet, most))
		for i, sum := range sums[0] {
			if sum != most*32 {
				t.Fatalf("sum %d is %d, want %d", i, sum, most*32)
			}
		}
	})
}

func TestGather(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, _ *rand.Rand, atEnd bool) {
		f, sums := k.NewFrontier(), guarded[Sums](t, SumsSlack, atEnd)
		for i := range f.Table {
			f.Table[i] = uint32(i) * 65537
			sums[i/LaneBytes][i%LaneBytes] = ^uint16(i)
		}
		cleared := []uint16{0, 32767, 3, 1, 4, 1, 5, 9, 2, 6, 535, 8979, 32384, 6264, 38, 32, 79, 50, 28}
		for length := 1; length <= len(cleared); length++ {
			wide, narrow, left := guarded[uint32](t, length, atEnd), guarded[uint32](t, length, atEnd), guarded[uint16](t, length, atEnd)
			for i := range left {
				left[i] = ^cleared[i]
			}
			index := uint16(math.MaxUint16 >> (length % 2))
			f.Gather(wide, index, left)
			k.GatherSums(narrow, sums, left)
			for i, bits := range cleared[:length] {
				if wide[i] != f.Table[index&^bits] || narrow[i] != uint32(bits) {
					t.Fatalf("length %d: entry %d is %d and %d", length, i, wide[i], narrow[i])
				}
			}
		}
	})
}
