package ledger

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/engine/kernel"
)

// recordOf takes runs such as "0 7 avx2/v/a", of a job with two units.
func recordOf(t *testing.T, runs ...string) *Record {
	r := NewRecord(Job{8, allOpen, "toy", 2, 1})
	for _, text := range runs {
		e, err := r.Job.ParseEntry(text)
		must(t, err)
		r.Add(e)
	}
	return r
}

func TestVotes(t *testing.T) {
	for _, c := range []struct {
		runs     string // of unit 0: the subtotal, the kernel and the machine
		stands   int64
		trust    Trust
		suspects string
	}{
		{"7:avx2/1/a", 7, Trust{}, ""},
		{"7:avx2/1/a 7:avx2/2/a", 7, Trust{}, ""},
		{"7:avx2/1/a 7:avx2/1/b", 7, Trust{Confirmed: true, TwoMachines: true}, ""},
		{"7:avx2/1/a 7:go/1/a", 7, Trust{Confirmed: true, TwoKernels: true}, ""},
		{"7:plain/1/a 7:plain/1/b", 7, Trust{Confirmed: true, TwoMachines: true}, ""},
		{"7:avx2/1/a 7:plain/1/b", 7, Trust{Confirmed: true, TwoMachines: true, TwoKernels: true, Plain: true}, ""},
		{"7:avx2/1/a 8:avx2/1/b", 0, Trust{Disputed: true}, ""},
		{"7:avx2/1/a 7:avx2/2/a 8:avx2/1/b", 0, Trust{Disputed: true}, ""},
		{"7:avx2/1/a 8:avx2/1/b 9:avx2/1/c", 0, Trust{Disputed: true}, ""},
		{"7:avx2/1/a 7:avx2/1/b 8:avx2/1/c 8:avx2/1/d", 0, Trust{Disputed: true}, ""},
		{"7:avx2/1/a 8:avx2/1/b 8:avx2/1/c", 8, Trust{Confirmed: true, TwoMachines: true}, "a"},
		{"7:avx2/1/a 8:go/1/a 8:avx2/1/a", 8, Trust{Confirmed: true, TwoKernels: true}, "a"},
		{"7:avx2/1/a 7:go/1/b 7:neon/1/c 8:plain/1/d", 0, Trust{Disputed: true}, ""},
		{"7:avx2/1/a 7:go/1/b 7:neon/1/c 8:plain/1/d 8:plain/1/e", 8, Trust{Confirmed: true, TwoMachines: true}, "a b c"},
		{"7:avx2/1/a 8:plain/1/b 7:plain/1/c", 7, Trust{Confirmed: true, TwoMachines: true, TwoKernels: true, Plain: true}, "b"},
	} {
		runs, random := strings.Fields(c.runs), rand.New(rand.NewPCG(1, 0))
		for range 20 { // the order of the lines must not matter
			random.Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
			lines := []string{"1 0 avx2/1/z"}
			for _, run := range runs {
				lines = append(lines, "0 "+strings.Replace(run, ":", " ", 1))
			}
			r := recordOf(t, lines...)
			total, err := r.Total()
			if r.Trust(0) != c.trust || strings.Join(r.Suspects(), " ") != c.suspects || (err != nil) != c.trust.Disputed || err == nil && total.Int64() != c.stands {
				t.Fatalf("%v: %+v, the suspects %v and the total %v (%v)", runs, r.Trust(0), r.Suspects(), total, err)
			}
		}
	}
}

func TestNoTotalOnTheWordOfASuspect(t *testing.T) {
	r, path := recordOf(t, "0 7 k/1/a", "1 5 k/1/a", "0 8 k/1/b", "0 8 k/1/c"), fileWith(t, "")
	must(t, r.Save(t.Context(), path))
	saved, err := Read(t.Context(), t.Errorf, path)
	must(t, err)
	for _, r := range []*Record{r, saved} {
		if _, err := r.Total(); !errors.Is(err, ErrIncomplete) || !strings.Contains(err.Error(), "machine a has been wrong") {
			t.Errorf("got %v", err)
		}
		r.Add(Entry{Unit: 1, Subtotal: big.NewInt(5), By: "k/1/b"})
		expectTotal(t, r, 13)
	}
	if len(saved.Mismatches()) > 0 {
		t.Errorf("a reader that passes over remarks finds two subtotals in\n%s", contents(t, path))
	}
}

func TestBars(t *testing.T) {
	r := recordOf(t, "0 7 k/1/a", "0 8 plain/1/b")
	expect := func(unit int, admitted map[Source]bool) {
		t.Helper()
		for source, want := range admitted {
			if r.Bar(unit).Admits(source) != want {
				t.Errorf("unit %d admits %q: want %v", unit, source, want)
			}
		}
	}
	expect(1, map[Source]bool{"k/1/a": true})
	expect(0, map[Source]bool{"go/2/a": false, "k/1/b": false, "k/1/c": true})
	r.Add(Entry{Subtotal: big.NewInt(7), By: "k/1/c"})
	expect(0, map[Source]bool{"k/1/d": false, "plain/1/d": true})
}

func TestSeedFollowsTheSubtotalsAlone(t *testing.T) {
	seed := recordOf(t, "0 7 a", "1 5 a").Seed()
	if seed != recordOf(t, "1 5 b", "0 7 c", "0 7 d").Seed() || seed == recordOf(t, "0 5 a", "1 7 a").Seed() {
		t.Error("the seed follows something else")
	}
}

// The chance of missing w wrong units of n is C(n-w, k) / C(n, k).
func TestMostWrongIsTheExactBound(t *testing.T) {
	for _, c := range [][2]int64{{286, 32}, {16446, 32}, {436972, 459}, {100, 99}, {1000, 999}, {30, 1}, {33, 32}} {
		n, k := c[0], c[1]
		missedOften := func(wrong int64) bool {
			missing := new(big.Int).Binomial(n-wrong, k)
			return missing.Mul(missing, big.NewInt(100)).Cmp(new(big.Int).Binomial(n, k)) > 0
		}
		if most := int64((&Record{done: int(n)}).MostWrong(int(k))); !missedOften(most) || missedOften(most+1) {
			t.Errorf("%d of %d: at most %d", k, n, most)
		}
	}
}

func TestSampleIsFairAndRepeatable(t *testing.T) {
	record, err := Read(t.Context(), quiet, fileWith(t, ledgerText((&toy{units: 9}).job(), toyEntries(0, 3, 4, 7, 8)...)))
	must(t, err)
	times := map[int]int{}
	for seed := range uint64(1000) {
		picked := record.Sample(2, seed)
		if len(picked) != 2 || picked[0] == picked[1] || !slices.Equal(picked, record.Sample(2, seed)) {
			t.Fatalf("seed %d picked %v", seed, picked)
		}
		times[picked[0]]++
		times[picked[1]]++
	}
	for unit, picked := range times {
		if !record.Has(unit) || picked < 340 || picked > 460 {
			t.Errorf("unit %d was picked %d times, want about 400", unit, picked)
		}
	}
}

func TestPlanRefusesOtherUnits(t *testing.T) {
	k := kernel.Available()[0]
	job, _ := planOf(board.Board{Size: 9, Blocked: []board.Square{{Row: 2, Column: 7}}}, k)
	_, err := job.Plan(k)
	must(t, err)
	for _, change := range []func(*Job){func(j *Job) { j.Scheme += "x" }, func(j *Job) { j.Units++ }, func(j *Job) { j.Scale++ }} {
		other := job
		change(&other)
		if _, err := other.Plan(k); !errors.Is(err, ErrOtherScheme) {
			t.Errorf("%s: got %v", other.Header(), err)
		}
	}
}
