package colour

import (
	"crypto/sha256"
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/testenv"
)

func subtotals(t *testing.T, p *Plan) []int64 {
	c, all := p.newJoin(), make([]int64, p.Units())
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
		e, want := p.partition.(*empty), make([]int64, p.Units())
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
			P, Q, R, S := rank(e.main, lightRows), rank(e.main, lightColumns), rank(e.other, lightRows>>1), rank(e.other, lightColumns>>1)
			at := slices.IndexFunc(e.strips, func(s strip[rankedClass]) bool { return s.p == rankedClass{size, P} })
			if at < 0 || Q > P || n%2 == 0 && max(R, S) > P {
				continue
			}
			weight, classesR := 2-kernel.OneIf(Q == P), len(e.other[size-n%2])
			if n%2 == 0 {
				top, ties := e.main[size][P], 0
				for _, x := range []int{P, Q, R, S} {
					ties += kernel.OneIf(x == P || e.main[size][x] == top.partner)
				}
				weight, classesR = 24/ties/(1+kernel.OneIf(4*size == n && top.partner == top)), P+1
			}
			want[e.strips[at].first+Q*classesR+R] += int64(weight)
		}
		if got := subtotals(t, p); !slices.Equal(got, want) {
			t.Errorf("n=%d: got %v, want %v", n, got, want)
		}
	}
}

// Ledgers hold these numbers. If this test fails, the change would spoil those that users have begun.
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
func summary(p *Plan, c unit) string {
	sorted := func(groups [2][]set) string {
		return fmt.Sprint(slices.Sorted(slices.Values(groups[0])), slices.Sorted(slices.Values(groups[1])))
	}
	return fmt.Sprint(setsOf(p.size, c.rowCuts), setsOf(p.size, c.columnCuts), sorted(c.r), sorted(c.s), c.weights)
}

func TestWalksCoverTheirClass(t *testing.T) {
	for n := 2; n <= geometry.MaxNarrow; n++ {
		for _, c := range slices.Concat(classesBySize((n + 1) / 2)...) {
			if got := setsOf(n, walk(n, c)); !slices.Equal(got, c.members) {
				t.Fatalf("n=%d: the walk covers %v, want %v", n, got, c.members)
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

// Nothing is counted here, so this reaches the boards whose units are cut short into runs and slices.
//
// A solution's four sets lie in some classes P, Q, R and S. Those choices of classes that
// symmetry carries into each other have equally many solutions, so over all the units their
// weights must add up to their number, times the scale. Units with one P have all the same sets
// s, so it is enough that each pair (q, r) comes once, and that the weights are right by ties.
func TestUnitsCoverEveryChoiceOnce(t *testing.T) {
	for n := 1; n <= geometry.MaxNarrow; n++ {
		if n > 26 && !*long {
			break
		}
		e := emptyPlan(n).partition.(*empty)
		covered := new(big.Int)
		for i, s := range e.strips {
			end := e.units
			if i+1 < len(e.strips) {
				end = e.strips[i+1].first
			}
			covered.Add(covered, coverOfStrip(t, e, s, end))
		}
		// Every choice of p, q, r and s whose sizes fit.
		want := new(big.Int)
		for a := int64(n % 2); a <= int64(n+1)/2; a++ {
			ways := new(big.Int).Binomial(int64(n+1)/2, a)
			ways.Mul(ways, new(big.Int).Binomial(int64(n/2), a-int64(n%2)))
			want.Add(want, ways.Mul(ways, ways))
		}
		if want.Mul(want, big.NewInt(int64(e.Scale()))); covered.Cmp(want) != 0 {
			t.Errorf("n=%d: the weights add up to %v, want %v", n, covered, want)
		}
	}
}

// coverOfStrip checks that the units of one P take each allowed q, r and s once, and returns their weight in all.
func coverOfStrip(t *testing.T, e *empty, s strip[rankedClass], end int) *big.Int {
	ranks := func(classes []*class) (rankOf map[set]int, members int) {
		rankOf = map[set]int{}
		for rank, c := range classes {
			for _, x := range c.members {
				rankOf[x] = rank
			}
		}
		return rankOf, len(rankOf)
	}
	n, p := e.size, e.main[s.p.size][s.p.rank]
	allowedOthers := e.other[s.p.size-n%2]
	if n%2 == 0 {
		allowedOthers = allowedOthers[:s.p.rank+1]
	}
	rankOfQ, qs := ranks(e.main[s.p.size][:s.p.rank+1])
	rankOfOther, others := ranks(allowedOthers)
	// wholeClasses requires that the sets are those of some allowed classes, once each, and returns their ranks.
	wholeClasses := func(sets []set, rankOf map[set]int, classes []*class) (found []int) {
		seen, members := map[set]bool{}, 0
		for _, x := range sets {
			rank, allowed := rankOf[x]
			if !allowed || seen[x] {
				t.Fatalf("n=%d, P=%v: the set %b is not allowed, or comes twice", n, s.p, x)
			}
			if seen[x] = true; x == classes[rank].smallest() {
				found, members = append(found, rank), members+len(classes[rank].members)
			}
		}
		if members != len(sets) {
			t.Fatalf("n=%d, P=%v: a unit has only part of a class", n, s.p)
		}
		return found
	}

	first, pairs, seen, weight := e.describe(s.first), 0, make([]bool, (s.p.rank+1)*len(allowedOthers)), new(big.Int)
	if wholeClasses(slices.Concat(first.s[:]...), rankOfOther, allowedOthers); len(first.s[0])+len(first.s[1]) != others {
		t.Fatalf("n=%d, P=%v: some set s is missing", n, s.p)
	}
	if !slices.Equal(setsOf(n, first.rowCuts), p.members) {
		t.Fatalf("n=%d, P=%v: the row cuts are not its members", n, s.p)
	}
	same := func(a, b []set) bool {
		return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) || slices.Equal(a, b)
	}
	// Many units have the same column cuts or the same sets r, which are then looked into once.
	var columnCuts []cut
	var classesQ []int
	var qByTies [2]int
	type knownR struct {
		sets    []set
		classes []int
	}
	knownRs := map[set]knownR{}
	for number := s.first; number < end; number++ {
		u := e.describe(number)
		if !slices.Equal(u.rowCuts, first.rowCuts) || !same(u.s[0], first.s[0]) || !same(u.s[1], first.s[1]) {
			t.Fatalf("n=%d: unit %d has other sets p or s than its neighbours", n, number)
		}
		if !slices.Equal(u.columnCuts, columnCuts) {
			columnCuts, classesQ, qByTies = u.columnCuts, wholeClasses(setsOf(n, u.columnCuts), rankOfQ, e.main[s.p.size]), [2]int{}
			for _, c := range columnCuts {
				qByTies[c.ties] += int(c.weight)
			}
		}
		r := slices.Concat(u.r[:]...)
		if !slices.Equal(knownRs[r[0]].sets, r) {
			knownRs[r[0]] = knownR{r, wholeClasses(r, rankOfOther, allowedOthers)}
		}
		classesR := knownRs[r[0]].classes
		for _, classQ := range classesQ {
			for _, classR := range classesR {
				at := classQ*len(allowedOthers) + classR
				if seen[at] {
					t.Fatalf("n=%d: unit %d repeats Q=%d with R=%d", n, number, classQ, classR)
				}
				seen[at] = true
			}
		}
		pairs += (qByTies[0] + qByTies[1]) * len(r)
		total := int64(0)
		for ties := range 8 {
			total += int64(qByTies[ties&1]*len(u.r[ties>>1&1])*len(u.s[ties>>2])) * int64(u.weights[bits.OnesCount(uint(ties))])
		}
		weight.Add(weight, big.NewInt(total*int64(len(p.members))))
	}
	if pairs != qs*others {
		t.Fatalf("n=%d, P=%v: the units have %d pairs (q, r), want %d", n, s.p, pairs, qs*others)
	}
	return weight
}

// setsOf lists the sets for which some cuts stand.
func setsOf(size int, cuts []cut) (sets []set) {
	for _, at := range cuts {
		if at.main&1 != 0 {
			sets = append(sets, at.lightMain.evens())
		}
		if at.main&1 == 0 || at.weight == 2 {
			sets = append(sets, at.lightMain.mirrored(size).evens())
		}
	}
	return slices.Sorted(slices.Values(sets))
}
