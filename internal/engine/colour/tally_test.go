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

// placements counts one colour's placements on exactly these lines, square by square.
func placements(r rows, fixed, free lines, rising, falling uint64) (count uint32) {
	all := r.fixed | r.free
	if all == 0 {
		return 1
	}
	row := all.first()
	columns := free
	if r.fixed>>row&1 != 0 {
		columns = fixed
	}
	rest := rows{r.fixed &^ (1 << row), r.free &^ (1 << row)}
	for safe := columns &^ lines(rising>>row|falling>>(31-row)); safe != 0; safe &= safe - 1 {
		queen := safe & -safe
		count += placements(rest, fixed&^queen, free&^queen, rising|uint64(queen)<<row, falling|uint64(queen)<<(31-row))
	}
	return count
}

// oneStep loads a unit with a few of its column cuts, and fills one colour's tally at one step.
func oneStep(t *testing.T, p *Plan, unit, colour int, seed uint64) *counter {
	random := rand.New(rand.NewPCG(seed, 0))
	c, chosen := p.newCounter(), p.describe(unit)
	first := random.IntN(len(chosen.columns))
	chosen.columns = chosen.columns[first:min(first+4, len(chosen.columns))]
	step := random.IntN(c.load(chosen))
	if err := c.fill(colour, c.rowsAt(step)[colour]); err != nil {
		t.Fatal(err)
	}
	return c
}

// No total above n=22 can be checked in a test, but single tallies can: every kernel
// against the twin in full, and a sample of entries against the definition.
func TestTalliesOfLargeBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 8))
	for n := 17; n <= geometry.MaxNarrow; n++ {
		reference := emptyPlan(n)
		for _, queens := range []int{4, 5, 6, 7} { // in the fixed block: two sliced, two by frontier
			unit, colour := -1, light
			for _, s := range reference.cutting.(*empty).strips {
				if s.p.size == queens {
					unit, colour = s.first+random.IntN(3), light
				} else if (n+1)/2-s.p.size == queens && random.IntN(2) == 0 {
					unit, colour = s.first, dark
				}
			}
			if unit < 0 || queens == 7 && n%5 != 2 || testing.Short() && n%5 != 2 {
				continue
			}
			t.Run(fmt.Sprintf("n=%d/unit=%d", n, unit), func(t *testing.T) {
				seed := random.Uint64()
				c := oneStep(t, reference, unit, colour, seed)
				checkEntries(t, c, colour, random)
				for _, k := range kernel.Available()[1:] {
					twin := oneStep(t, planOf(board.Board{Size: n}, k), unit, colour, seed)
					if !slices.Equal(twin.tallies[colour].entries, c.tallies[colour].entries) {
						t.Errorf("kernels %s and %s differ", k.Name, c.kernel.Name)
					}
				}
			})
		}
	}
}

func checkEntries(t *testing.T, c *counter, colour int, random *rand.Rand) {
	tally := &c.tallies[colour]
	for i, column := range c.choices.columns {
		if c.size == geometry.MaxNarrow && column.main&1 == 0 {
			column = column.mirrored(c.size)
		}
		for group, sets := range c.choices.s {
			for range min(len(sets), 6) {
				at := random.IntN(len(sets))
				used := column.withOther(sets[at])
				if colour == dark {
					used ^= allLines(c.size)
				}
				want := placements(tally.rows, used&column.main, used&^column.main, 0, 0)
				if got := tally.entries[c.layout.places[i][group]+at]; got != want {
					t.Fatalf("rows %b, columns %b: %d placements, want %d", tally.rows, used, got, want)
				}
			}
		}
	}
}

// The largest blocks are neither kept nor sifted whole, and have more rows than any unrolled step.
func TestTalliesOfCrowdedBlocks(t *testing.T) {
	for _, n := range []int{21, 22} {
		p := emptyPlan(n)
		for _, s := range p.cutting.(*empty).strips {
			if s.p.size == 2 && s.p.rank == 4 {
				checkEntries(t, oneStep(t, p, s.first, dark, 1), dark, rand.New(rand.NewPCG(1, 1)))
			}
		}
	}
}

func TestStartsThatAreNotKeptCountTheSame(t *testing.T) {
	c := oneStep(t, emptyPlan(22), 600, dark, 1)
	want := slices.Clone(c.tallies[dark].entries)
	if slices.Max(want) == 0 || len(c.keptPlacements.rising) == 0 {
		t.Fatal("this tally tests nothing")
	}
	for _, room := range []int{0, len(c.keptPlacements.rising) / 2} {
		clear(c.kept.starts)
		clear(c.tallies[dark].entries)
		c.keptPlacements.empty()
		c.keptPlacements.limit = room
		if err := c.fill(dark, c.tallies[dark].rows); err != nil || !slices.Equal(c.tallies[dark].entries, want) {
			t.Errorf("with room for %d the tally differs (%v)", room, err)
		}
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
		made := placer{limit: 1 << 30, stop: new(atomic.Bool)}
		made.place(p.newBlock(inRows, 0), inColumns)
		if want := placements(rows{fixed: inRows}, inColumns.spread(), 0, 0, 0); len(made.rising) != int(want) {
			t.Fatalf("rows %b, columns %b: %d placements, want %d", inRows, inColumns, len(made.rising), want)
		}
		for j, rising := range made.rising {
			if bits.OnesCount32(rising) != queens || bits.OnesCount32(made.falling[j]) != queens {
				t.Fatalf("rows %b, columns %b: two queens share a diagonal", inRows, inColumns)
			}
		}
	}
}
