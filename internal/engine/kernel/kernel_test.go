package kernel

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

// forEachKernel runs a test with the guard page on either side of its buffers.
func forEachKernel(t *testing.T, test func(t *testing.T, k *Kernel, random *rand.Rand, atEnd bool)) {
	for _, k := range Available() {
		for _, atEnd := range []bool{true, false} {
			t.Run(fmt.Sprintf("kernel=%s/atEnd=%v", k.Name, atEnd), func(t *testing.T) {
				test(t, k, rand.New(rand.NewPCG(1, uint64(OneIf(atEnd)))), atEnd)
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
	t.Setenv("QUEENS_KERNEL", "abacus")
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

func TestGather(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand, atEnd bool) {
		const groups, reach = 3, 50
		table, from, pulls := guarded[uint32](t, 3*reach, atEnd), guarded[int32](t, groups*GatherWidth, atEnd), guarded[Pull](t, 5, atEnd)
		got := guarded[uint32](t, len(pulls)*len(from), atEnd)
		for i := range table {
			table[i] = random.Uint32()
		}
		for i := range from {
			from[i] = int32(random.IntN(2*reach+1) - reach)
		}
		for i := range pulls {
			pulls[i] = Pull{Origin: uint32(reach + random.IntN(reach)), To: uint32(i * GatherWidth), Stride: uint32(len(pulls) * GatherWidth)}
		}
		k.Gather(got, table, from, pulls)
		for _, p := range pulls {
			for i, offset := range from {
				if at := int(p.To) + i/GatherWidth*int(p.Stride) + i%GatherWidth; got[at] != table[int(p.Origin)+int(offset)] {
					t.Fatalf("entry %d of %+v is wrong", i, p)
				}
			}
		}
	})
}
