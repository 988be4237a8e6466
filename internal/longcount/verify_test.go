package longcount

import (
	"context"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/longcount/ledger"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// forged is a finished ledger of n=13, in which the machine "odd" has the odd units. It has been through change.
func forged(t *testing.T, change func(e *ledger.Entry) (extra []ledger.Entry)) string {
	path := filepath.Join(t.TempDir(), "q.ledger")
	c, err := Plan(t.Context(), board.Board{Size: 13}, Options{Ledger: path + ".right", Note: t.Logf, Watch: func(Stage) func(float64) { return nil }})
	must(t, err)
	must(t, c.Shard(t.Context(), ledger.Whole))
	right, err := Read(t.Context(), t.Logf, c.Ledger)
	must(t, err)
	record := ledger.NewRecord(right.Job)
	for e := range right.Entries {
		e.By = []ledger.Source{"other/v1/even", "other/v1/odd"}[e.Unit%2]
		extra := change(&e)
		for _, run := range append([]ledger.Entry{e}, extra...) {
			record.Add(run)
		}
	}
	must(t, record.Save(t.Context(), path))
	return path
}

func spoil(unit int) func(*ledger.Entry) []ledger.Entry {
	return func(e *ledger.Entry) []ledger.Entry {
		if e.Unit == unit {
			e.Subtotal.Add(e.Subtotal, big.NewInt(24))
		}
		return nil
	}
}

func verify(t *testing.T, v Verification, paths ...string) Verdict {
	t.Helper()
	v.Note, v.Watch = t.Logf, func(string) func(float64) { return func(float64) {} }
	verdict, err := v.Run(t.Context(), paths...)
	must(t, err)
	return verdict
}

func unitLines(t *testing.T, path string) []string {
	text, err := os.ReadFile(path)
	must(t, err)
	return regexp.MustCompile(`(?m)^\d+ .*\n`).FindAllString(string(text), -1)
}

// A kill leaves a prefix of the shard's ledger.
func TestShardedRecheckResumesFromAnyPoint(t *testing.T) {
	const wrong = 41
	path, own := forged(t, spoil(wrong)), t.TempDir()
	shards := []Verification{{Shard: ledger.Shard{Index: 0, Of: 2}}, {Shard: ledger.Shard{Index: 1, Of: 2}}}
	if !shards[0].Shard.Has(wrong) {
		slices.Reverse(shards)
	}
	shards[0].Ledger, shards[1].Ledger = filepath.Join(own, "0"), filepath.Join(own, "1")
	verify(t, shards[0], path)
	whole, err := os.ReadFile(shards[0].Ledger)
	must(t, err)
	runs := len(unitLines(t, shards[0].Ledger))
	for length := 0; length < len(whole); length += 97 {
		must(t, os.WriteFile(shards[0].Ledger, whole[:length], 0o600))
		v := verify(t, shards[0], path)
		if v.Passed || v.Count != "" || len(v.Mismatches) != 1 || v.Mismatches[0].Unit != wrong || !v.Mismatches[0].Settled || v.WrongMachines["odd"] != 1 {
			t.Fatalf("after %d bytes: %+v", length, v)
		}
		if again := len(unitLines(t, shards[0].Ledger)); again != runs {
			t.Fatalf("after %d bytes the shard has %d runs, and not %d", length, again, runs)
		}
	}
	out := filepath.Join(own, "out")
	if s, err := Merge(t.Context(), t.Logf, out, path, shards[0].Ledger); err != nil || s.Total != nil || !errors.Is(s.Lack, ledger.ErrIncomplete) {
		t.Errorf("with the machine's other units unconfirmed: %+v, %v", s, err)
	}
	if v := verify(t, shards[1], path); !v.Passed || v.Count != "" {
		t.Errorf("the other shard: %+v", v)
	}
	if s, err := Merge(t.Context(), t.Logf, out, path, shards[0].Ledger, shards[1].Ledger); err != nil || s.Count != "73712" || s.WrongMachines["odd"] != 1 {
		t.Errorf("in the end: %+v, %v", s, err)
	}
}

func TestSampleThatFindsAFaultGoesOnToItsMachine(t *testing.T) {
	path, seed := forged(t, spoil(-1)), uint64(3)
	record, err := Read(t.Context(), t.Logf, path)
	must(t, err)
	wrong := record.Sample(1, seed)[0]
	path = forged(t, spoil(wrong))
	if v := verify(t, Verification{Sample: 1, Seed: &seed}, path); v.Passed || v.MostWrong != nil {
		t.Errorf("got %+v", v)
	}
	record, err = Read(t.Context(), t.Logf, path)
	must(t, err)
	for unit := range record.Job.Units {
		if record.Trust(unit).Confirmed != (unit%2 == wrong%2) {
			t.Errorf("unit %d has the runs %v", unit, record.Runs(unit))
		}
	}
}

func TestRoundsTakeTheUrgentFirst(t *testing.T) {
	record, err := Read(t.Context(), t.Logf, forged(t, spoil(41)))
	must(t, err)
	r := &recheck{Verification: Verification{All: true, Shard: ledger.Whole, Note: t.Logf}, record: record, picked: map[int]bool{2: true, 3: true}}
	r.methods, err = cpuMethods()
	must(t, err)
	right, _ := record.Entry(41)
	right.Subtotal.Sub(right.Subtotal, big.NewInt(24))
	for _, want := range []int{1, record.Job.Units/2 - 1} {
		right.By += "+"
		record.Add(right)
		if _, todo, _ := r.nextRound(); len(todo) != want || slices.Contains(todo, 2) {
			t.Errorf("the next round is %v, want %d units", todo, want)
		}
	}
}

func TestForgedConfirmationsFoolNoStranger(t *testing.T) {
	confirmedWrong := func(e *ledger.Entry) []ledger.Entry {
		e.Subtotal.Add(e.Subtotal, big.NewInt(24))
		return []ledger.Entry{{Unit: e.Unit, Subtotal: e.Subtotal, By: "plain/v1/accomplice"}}
	}
	for _, v := range []Verification{{}, {Units: []int{5}}, {All: true, Ledger: filepath.Join(t.TempDir(), "own")}} {
		if verdict := verify(t, v, forged(t, confirmedWrong)); len(verdict.Mismatches) == 0 || verdict.Passed {
			t.Errorf("%+v: got %+v", v, verdict)
		}
	}
}

func TestDefaultSampleFollowsTheSubtotals(t *testing.T) {
	path := forged(t, spoil(-1))
	first := verify(t, Verification{}, path)
	if again := verify(t, Verification{}, path); first.Seed == "" || again.Seed != first.Seed || first.Rechecked != DefaultSample || first.MostWrong == nil {
		t.Errorf("got %+v, and then %+v", first, again)
	}
	if other := verify(t, Verification{}, forged(t, spoil(0))); other.Seed == first.Seed || other.Passed {
		t.Errorf("with another subtotal: %+v", other)
	}
}

func TestLedgerInUseIsCheckedButNotChanged(t *testing.T) {
	path := forged(t, spoil(-1))
	record, err := ledger.Read(t.Context(), t.Logf, path)
	must(t, err)
	job := record.Job
	_, err = WithLedger(context.Background(), t.Logf, path, job, ledger.Whole, func(*ledger.Writer) error {
		if v := verify(t, Verification{All: true}, path); !v.Passed || v.Recorded || v.Rechecked != job.Units {
			t.Errorf("got %+v", v)
		}
		return nil
	})
	must(t, err)
}

func TestWrongHalfTurnsGiveNoClasses(t *testing.T) {
	path := forged(t, func(*ledger.Entry) []ledger.Entry {
		return []ledger.Entry{{Kind: ledger.HalfTurn, Subtotal: big.NewInt(8), By: "faulty"}}
	})
	c, err := Plan(t.Context(), board.Board{Size: 13}, Options{Ledger: path, Note: t.Logf, Watch: func(Stage) func(float64) { return nil }})
	must(t, err)
	if _, _, err := c.Classes(t.Context()); err == nil || !strings.Contains(err.Error(), "144, cannot be right") {
		t.Errorf("got %v", err)
	}
}
