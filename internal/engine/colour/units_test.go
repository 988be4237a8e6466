package colour

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/testenv"
)

func subtotals(t *testing.T, p *Plan) []int64 {
	c, all := p.newCounter(), make([]int64, p.Units())
	for unit := range all {
		subtotal, err := c.Count(t.Context(), unit, nil)
		if err != nil {
			t.Fatal(err)
		}
		all[unit] = subtotal.Int64()
	}
	return all
}

// A subtotal is the weighted number of solutions whose sets lie in the unit's classes,
// as docs/method.md says. This finds it from the solutions, with no cut or tally.
func TestSubtotalsAreWhatTheDefinitionSays(t *testing.T) {
	for n := 1; n <= 12; n++ {
		p := emptyPlan(n)
		e, want := p.cutting.(*empty), make([]int64, p.Units())
		for _, solution := range testenv.Solutions(board.Board{Size: n}) {
			var lightRows, lightColumns lines
			for row, column := range solution {
				if (row+column)%2 == 0 {
					lightRows, lightColumns = lightRows|1<<row, lightColumns|1<<column
				}
			}
			rank := func(classes [][]*class, l lines) int {
				return slices.IndexFunc(classes[l.evens().size()], func(c *class) bool { return slices.Contains(c.members, l.evens()) })
			}
			size := lightRows.evens().size()
			P, Q, R, S := rank(e.main, lightRows), rank(e.main, lightColumns), rank(e.odds, lightRows>>1), rank(e.odds, lightColumns>>1)
			at := slices.IndexFunc(e.strips, func(s strip[rankedClass]) bool { return s.p == rankedClass{size, P} })
			if at < 0 || Q > P || n%2 == 0 && max(R, S) > P {
				continue
			}
			weight, classesR := 2-oneIf(Q == P), len(e.odds[size-n%2])
			if n%2 == 0 {
				top, ties := e.main[size][P], 0
				for _, x := range []int{P, Q, R, S} {
					ties += oneIf(x == P || e.main[size][x] == top.partner)
				}
				weight, classesR = 24/ties/(1+oneIf(4*size == n && top.partner == top)), P+1
			}
			want[e.strips[at].first+Q*classesR+R] += int64(weight)
		}
		if got := subtotals(t, p); !slices.Equal(got, want) {
			t.Errorf("n=%d: got %v, want %v", n, got, want)
		}
	}
}

// Ledgers hold these numbers. If this test fails, the change needs a new Scheme beside the old one.
func TestSchemeIsPinned(t *testing.T) {
	blocked := board.Board{Size: 15, Queens: []board.Square{{Row: 3, Column: 8}}, Blocked: []board.Square{{Row: 0, Column: 0}}}
	digest := sha256.New()
	for _, p := range []*Plan{emptyPlan(15), emptyPlan(16), emptyPlan(17), emptyPlan(18), planOf(blocked, kernel.Available()[0])} {
		fmt.Fprintln(digest, p.Scale(), subtotals(t, p))
	}
	// Runs and slices are cut short only on boards too large to count here.
	random := rand.New(rand.NewPCG(1, 1))
	for n := range geometry.MaxNarrow + 1 {
		corner := board.Board{Size: max(n, 1), Blocked: []board.Square{{}}}
		for _, p := range []*Plan{emptyPlan(n), planOf(corner, kernel.Available()[0])} {
			for range 3 {
				fmt.Fprintln(digest, p.Units(), summary(p, p.describe(random.IntN(p.Units()))))
			}
		}
	}
	if got, want := fmt.Sprintf("%s %.8x", Scheme, digest.Sum(nil)), "colour-1 a64a8bcf747ef1a4"; got != want {
		t.Errorf("the digest is %q, want %q", got, want)
	}
}

// summary lists the sets of a unit in a way that does not depend on how they are walked.
func summary(p *Plan, c choices) string {
	members := func(cuts []cut) (sets []set) {
		for _, at := range cuts {
			if at.main&1 != 0 {
				sets = append(sets, at.light.evens())
			}
			if at.main&1 == 0 || at.weight == 2 {
				sets = append(sets, at.light.mirrored(p.size).evens())
			}
		}
		return slices.Sorted(slices.Values(sets))
	}
	sorted := func(groups [2][]set) string {
		return fmt.Sprint(slices.Sorted(slices.Values(groups[0])), slices.Sorted(slices.Values(groups[1])))
	}
	return fmt.Sprint(members(c.rows), members(c.columns), sorted(c.r), sorted(c.s), c.weights)
}

func TestWalksCoverTheirClass(t *testing.T) {
	for n := 2; n <= geometry.MaxNarrow; n++ {
		for _, c := range slices.Concat(classesBySize((n + 1) / 2)...) {
			got := summary(&Plan{size: n}, choices{rows: walk(n, c)})
			if want := fmt.Sprint(c.members); got[:len(want)] != want {
				t.Fatalf("n=%d: the walk covers %v, want %v", n, got, want)
			}
		}
	}
}

func TestNumberOfUnits(t *testing.T) {
	// Enough for a small count to be resumed, and few enough for a ledger under 100 MB.
	if small, large := emptyPlan(16).Units(), emptyPlan(29).Units(); small < 200 || large > 1_000_000 {
		t.Errorf("n=16 has %d units and n=29 has %d", small, large)
	}
}
