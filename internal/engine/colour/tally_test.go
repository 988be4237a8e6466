package colour

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/geometry"
)

// byDefinition counts one colour's placements on exactly these lines, square by square.
func byDefinition(r shape, fixed, free lines, rising, falling uint64) (count uint32) {
	all := r.fixed | r.free
	if all == 0 {
		return 1
	}
	row := all.first()
	columns := free
	if r.fixed>>row&1 != 0 {
		columns = fixed
	}
	rest := shape{r.fixed &^ (1 << row), r.free &^ (1 << row)}
	for safe := columns &^ lines(rising>>row|falling>>(31-row)); safe != 0; safe &= safe - 1 {
		queen := safe & -safe
		count += byDefinition(rest, fixed&^queen, free&^queen, rising|uint64(queen)<<row, falling|uint64(queen)<<(31-row))
	}
	return count
}

// A trial is one tally of a unit, with only some of its column cuts.
type trial struct {
	*tally
	unit    unit
	targets []target
	shape   shape
}

func newTrial(p *Plan, number, colour, cuts int, seed uint64) trial {
	random := rand.New(rand.NewPCG(seed, 0))
	j, u := p.newJoin(), p.describe(number)
	first := random.IntN(max(len(u.columnCuts)-cuts, 0) + 1)
	u.columnCuts = u.columnCuts[first:min(first+cuts, len(u.columnCuts))]
	step := random.IntN(j.load(u))
	_, targets := layOut(u)
	return trial{j.tallies[colour], u, targets, j.shapesAt(step)[colour]}
}

// by fills the tally in one way, whether or not that suits it.
func (tr trial) by(t *testing.T, way int) []uint32 {
	isZero, err := tr.ways[way].fill(tr.shape)
	if err != nil {
		t.Fatal(err)
	}
	if isZero {
		clear(tr.entries)
	}
	return slices.Clone(tr.entries)
}

const bySlices, byFrontier = 0, 1

// check compares some entries with the definition, the largest among them, and returns that.
func (tr trial) check(t *testing.T, entries []uint32, random *rand.Rand) (largest uint32) {
	largest = slices.Max(entries)
	seenLargest := false
	for i, c := range tr.unit.columnCuts {
		if tr.size == geometry.MaxNarrow && c.main&1 == 0 {
			c = c.mirrored(tr.size)
		}
		for ties, sets := range tr.unit.s {
			for at, s := range sets {
				pull := tr.targets[i][ties]
				got := entries[int(pull.To)+at/kernel.GatherWidth*int(pull.Stride)+at%kernel.GatherWidth]
				if random.IntN(len(sets)*len(tr.unit.columnCuts)) >= 16 && (got != largest || seenLargest) {
					continue
				}
				seenLargest = seenLargest || got == largest
				used := c.withOther(s) ^ allLines(tr.size*tr.colour)
				if want := byDefinition(tr.shape, used&c.main, used&^c.main, 0, 0); got != want {
					t.Fatalf("rows %b, columns %b: %d placements, want %d", tr.shape, used, got, want)
				}
			}
		}
	}
	return largest
}

// unitWith finds a unit and a colour with so many queens in the fixed block.
func unitWith(p *Plan, queens int, random *rand.Rand) (number, colour int, found bool) {
	strips := p.partition.(*empty).strips
	for _, i := range random.Perm(len(strips)) {
		for colour, size := range [colours]int{strips[i].p.size, (p.size+1)/2 - strips[i].p.size} {
			if size == queens {
				return strips[i].first, colour, true
			}
		}
	}
	return 0, 0, false
}

// No total above n=22 can be checked in a test, but single tallies can: each way on each
// kernel against the others in full, and a sample of entries against the definition.
func TestTalliesOfLargeBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 8))
	for n := 17; n <= geometry.MaxNarrow; n++ {
		for queens := 2; queens <= 7; queens++ {
			number, colour, found := unitWith(emptyPlan(n), queens, random)
			if !found || queens == 7 && n%5 != 2 || testing.Short() && n%5 != 2 {
				continue
			}
			t.Run(fmt.Sprintf("n=%d/unit=%d", n, number), func(t *testing.T) {
				var want []uint32
				seed, cuts := random.Uint64(), []int{6: 8, 7: 3}[max(queens, 6)]
				if queens <= 5 {
					cuts = 80
				}
				for _, k := range kernel.Available() {
					tr := newTrial(planOf(board.Board{Size: n}, k), number, colour, cuts, seed)
					if want == nil {
						want = tr.by(t, bySlices)
						tr.check(t, want, random)
					}
					// For the first kernel this time the programs are the kept ones.
					if !slices.Equal(tr.by(t, bySlices), want) || tr.shape.free.size() >= 2 && !slices.Equal(tr.by(t, byFrontier), want) {
						t.Errorf("kernel %s differs", k.Name)
					}
				}
			})
		}
	}
}

// The largest blocks have more rows than any tail, any unrolled step, or the longest prefix.
func TestTalliesOfCrowdedBlocks(t *testing.T) {
	for n, queens := range map[int]int{23: 8, 26: 9} {
		random, p := rand.New(rand.NewPCG(1, uint64(n))), emptyPlan(n)
		largest := uint32(0)
		for try := 0; largest == 0; try++ {
			number, colour, found := unitWith(p, queens, random)
			if !found || try == 100 {
				t.Fatalf("n=%d: no tally with %d queens has a placement, so nothing was compared", n, queens)
			}
			tr := newTrial(p, number, colour, 2, random.Uint64())
			entries := tr.by(t, byFrontier)
			if slices.Max(entries) == 0 {
				continue
			}
			largest = tr.check(t, entries, random)
			if queens <= mostSliced && !slices.Equal(tr.by(t, bySlices), entries) {
				t.Errorf("n=%d: the two ways differ", n)
			}
		}
	}
}

func TestWhatIsNotKeptCountsTheSame(t *testing.T) {
	tr := newTrial(emptyPlan(22), 600, dark, 20, 1)
	want := tr.by(t, byFrontier)
	if slices.Max(want) == 0 || tr.shape.free.size() <= suffixRows {
		t.Fatal("this tally tests nothing")
	}
	tr.by(t, bySlices)
	programs := &tr.ways[bySlices].(*sliced).programs
	programs.forget()
	programs.terms = make([]kernel.Term, mostKeptTerms)
	programs.keptUpTo.terms = mostKeptTerms
	if !slices.Equal(tr.by(t, bySlices), want) || len(programs.kept) > 0 {
		t.Errorf("with no room for programs the tally differs, or %d were kept", len(programs.kept))
	}
	tr.cache.byRows[tr.shape.fixed.slid()] = nil
	if !slices.Equal(tr.by(t, byFrontier), want) {
		t.Error("with no room for placements the tally differs")
	}
}

func TestPlacerAgainstTheDefinition(t *testing.T) {
	random, p := rand.New(rand.NewPCG(3, 3)), emptyPlan(geometry.MaxNarrow)
	pick := func(queens int) (x set) {
		for _, i := range random.Perm(kernel.MaxColumns)[:queens] {
			x |= 1 << i
		}
		return x
	}
	for i := range 90 {
		queens := i % 10
		inRows, inColumns := pick(queens).spread(), pick(queens)
		made := placer{limit: 1 << 30, stopped: new(atomic.Bool)}
		made.block.set(p, inRows)
		made.place(inColumns)
		if want := byDefinition(shape{fixed: inRows}, inColumns.spread(), 0, 0, 0); len(made.Rising) != int(want) {
			t.Fatalf("rows %b, columns %b: %d placements, want %d", inRows, inColumns, len(made.Rising), want)
		}
		for j, rising := range made.Rising {
			if bits.OnesCount32(rising) != queens || bits.OnesCount32(made.Falling[j]) != queens {
				t.Fatalf("rows %b, columns %b: two queens share a diagonal", inRows, inColumns)
			}
		}
	}
}
