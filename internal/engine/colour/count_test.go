package colour

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
	"time"

	"example.com/queens/board"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/testenv"
)

var long = flag.Bool("long", false, "also run the counts that take minutes")

func planOf(b board.Board, k *kernel.Kernel) *Plan { return NewPlan(geometry.OpenSquares(b), k) }

func emptyPlan(n int) *Plan { return planOf(board.Board{Size: n}, kernel.Available()[0]) }

func total(t testing.TB, p *Plan) int64 {
	t.Helper()
	count, err := units.Total(t.Context(), p, units.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return count.Int64()
}

func TestKnownCounts(t *testing.T) {
	for _, k := range kernel.Available() {
		largest := 17
		if *long {
			largest = 20
		} else if testing.Short() {
			largest = 15
		}
		for n := range largest + 1 {
			if got := total(t, planOf(board.Board{Size: n}, k)); got != testenv.Known[n].All {
				t.Errorf("kernel %s: Q(%d) = %d, want %d", k.Name, n, got, testenv.Known[n].All)
			}
		}
	}
}

func TestRandomBoardsAgainstTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 3))
	for i := range 200 {
		b := testenv.RandomBoard(random, i%11)
		want := int64(len(testenv.Solutions(b)))
		if got := CountPlainly(geometry.OpenSquares(b)); int64(got) != want {
			t.Fatalf("the plain join gives %+v %d solutions, want %d", b, got, want)
		}
		for _, k := range kernel.Available() {
			if got := total(t, planOf(b, k)); got != want {
				t.Fatalf("kernel %s: %+v has %d solutions, want %d", k.Name, b, got, want)
			}
		}
	}
}

// These are past the definition, and large enough for a prefix and for the frontier.
func TestRandomBoardsAgainstThePlainJoin(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 5))
	for n := 11; n <= 13; n++ {
		for _, b := range []board.Board{testenv.RandomBoard(random, n), testenv.RandomBoard(random, n), {Size: n - 1}} {
			want := CountPlainly(geometry.OpenSquares(b))
			for _, k := range kernel.Available() {
				if got := total(t, planOf(b, k)); uint64(got) != want {
					t.Fatalf("kernel %s: %+v has %d solutions, want %d", k.Name, b, got, want)
				}
			}
		}
	}
}

// A board with a closed square shares no tallies and uses no symmetry, and here its
// blocks are large enough for the frontier.
func TestClosedSquaresAddUp(t *testing.T) {
	for _, n := range []int{14, 15} {
		square := []board.Square{{Row: 5, Column: n - 6}}
		k := kernel.Available()[0]
		with, without := total(t, planOf(board.Board{Size: n, Queens: square}, k)), total(t, planOf(board.Board{Size: n, Blocked: square}, k))
		if with+without != testenv.Known[n].All {
			t.Errorf("n=%d: %d with the queen and %d without, want %d in all", n, with, without, testenv.Known[n].All)
		}
	}
}

// These figures come from a plain colour join, and up to n=22 from backtracking too.
func TestLightRows(t *testing.T) {
	for _, c := range []struct {
		n    int
		rows []int
		want int64
	}{
		{20, []int{2, 4, 6, 7, 9, 12, 13, 16, 17, 19}, 639942},
		{20, []int{0, 1, 2, 8, 9, 11, 15, 18}, 59374},
		{21, []int{2, 5, 6, 7, 8, 10, 11, 14, 15}, 1263174},
		{22, []int{3, 4, 5, 8, 9, 11, 12, 14, 15, 18}, 9757576},
		{23, []int{6, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20}, 6981436},
		{24, []int{0, 2, 3, 4, 5, 8, 12, 15, 17, 19, 20, 21}, 204873530},
		{25, []int{1, 2, 4, 6, 15, 16, 17, 18, 19, 23, 24}, 272114862},
		{26, []int{0, 1, 2, 3, 10, 11, 12, 13, 15, 16, 21, 22, 24, 25}, 5763562507},
		{27, []int{0, 5, 6, 8, 12, 14, 15, 17, 20, 21, 23, 24, 25}, 24172506368},
		{27, []int{1, 2, 3, 8, 12, 17, 19, 20, 24, 25, 26}, 1461190520},
		{28, []int{1, 4, 6, 8, 9, 10, 12, 14, 15, 19, 21, 22, 23, 25}, 205824712608},
		{28, []int{0, 2, 4, 5, 6, 7, 9, 11, 12, 23, 26, 27}, 9124063066},
		{29, []int{3, 6, 10, 11, 13, 20, 21, 22, 24, 26, 27}, 15925538996},
		{30, []int{0, 1, 5, 7, 8, 9, 20, 22, 24, 29}, 193208332},
	} {
		t.Run(fmt.Sprint("n=", c.n), func(t *testing.T) {
			if c.n > 24 && !*long || c.n > 21 && testing.Short() {
				t.Skip("this one takes long: run it with -long and without -short")
			}
			open := make([]geometry.ColumnSet, c.n)
			for row := range open {
				open[row] = geometry.AllColumns(c.n) & geometry.ColumnSet(evenLines<<((row+1)%2))
			}
			for _, row := range c.rows {
				open[row] ^= geometry.AllColumns(c.n)
			}
			k, err := kernel.Chosen()
			if err != nil {
				t.Fatal(err)
			}
			if got := total(t, NewPlan(open, k)); got != c.want {
				t.Errorf("got %d, want %d", got, c.want)
			}
		})
	}
}

func TestAStoppedCounterGivesNoNumberAndIsUnharmed(t *testing.T) {
	c := emptyPlan(32).newJoin()
	for _, unit := range []int{0, c.Units() / 2, c.Units() - 1} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if subtotal, err := c.Count(ctx, unit, nil); subtotal != nil || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("unit %d gave %v, %v", unit, subtotal, err)
		}
		cancel()
	}

	c = emptyPlan(19).newJoin()
	const unit = 400
	want, err := c.Count(t.Context(), unit, nil)
	if err != nil || want.Sign() == 0 {
		t.Fatal(want, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if subtotal, err := c.Count(ctx, unit, func(float64) { cancel() }); err == nil {
		t.Errorf("a stopped unit gave %v", subtotal)
	}
	if got, err := c.Count(t.Context(), unit, nil); err != nil || got.Cmp(want) != 0 {
		t.Errorf("after a stop the unit gave %v, %v; want %v", got, err, want)
	}
}

func TestSubtotalCarriesPast64Bits(t *testing.T) {
	var c sum
	want := new(big.Int)
	for range 5 {
		c.add(7, math.MaxUint64, 96)
		want.Add(want, new(big.Int).Mul(big.NewInt(96), new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(8), 64), big.NewInt(1))))
	}
	if got := c.big(); got.Cmp(want) != 0 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAWrappedEntryIsNoticed(t *testing.T) {
	const total = 2*math.MaxUint32 + 5
	if entries := []uint32{math.MaxUint32, math.MaxUint32, 5}; hasWrapped(entries, total) || !hasWrapped(entries, total+1<<32) {
		t.Error("full entries must pass, and those that have lost 2^32 must not")
	}
}

func TestSamplesProjectSomeTime(t *testing.T) {
	blocked := board.Board{Size: 14, Blocked: []board.Square{{Row: 1, Column: 2}}}
	for _, p := range []*Plan{emptyPlan(0), emptyPlan(13), emptyPlan(26), planOf(blocked, kernel.Available()[0])} {
		seconds, err := p.NewSampler().Sample(t.Context(), 7)
		if err != nil || seconds < 0 || p.size == 26 && seconds < 1 {
			t.Errorf("n=%d: %v seconds, %v", p.size, seconds, err)
		}
	}
}

func BenchmarkCount(b *testing.B) {
	for _, n := range []int{16, 17, 18, 19, 20} {
		for _, k := range kernel.Available() {
			b.Run(fmt.Sprintf("n=%d/kernel=%s", n, k.Name), func(b *testing.B) {
				for b.Loop() {
					if _, err := units.Total(b.Context(), planOf(board.Board{Size: n}, k), units.Options{Threads: 1}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkTenUnits is for boards too large to count whole. The golden ratio spreads the units over the count.
func BenchmarkTenUnits(b *testing.B) {
	for _, n := range []int{22, 24, 25, 26, 27, 28} {
		for _, k := range kernel.Available() {
			b.Run(fmt.Sprintf("n=%d/kernel=%s", n, k.Name), func(b *testing.B) {
				for b.Loop() {
					plan := planOf(board.Board{Size: n}, k)
					counter := plan.NewCounter()
					for i := range 10 {
						_, place := math.Modf(float64(i+1) * math.Phi)
						if _, err := counter.Count(b.Context(), int(place*float64(plan.Units())), nil); err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		}
	}
}
