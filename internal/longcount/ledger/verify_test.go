package ledger

import (
	"errors"
	"math/big"
	"slices"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/engine/units"
)

func TestRecheckUsesAnotherKernelAndFindsAWrongUnit(t *testing.T) {
	first := kernel.Available()[0]
	second := *first
	second.Name = "second"
	job, run := planOf(board.Board{Size: 9}, first)
	record, counter := NewRecord(job), run.Plan.NewCounter()
	for unit := range job.Units {
		subtotal, err := counter.Count(t.Context(), unit, func(float64) {})
		must(t, err)
		entry := Entry{unit, subtotal, run.By}
		if unit == 0 {
			entry = Entry{unit, subtotal.Add(subtotal, big.NewInt(24)), "second/dev/0000"}
		}
		_, err = record.add(entry)
		must(t, err)
	}
	all := record.Sample(job.Units, 0)

	outcome, err := record.Recheck(t.Context(), all, []*kernel.Kernel{first, &second}, units.Options{})
	must(t, err)
	if want := []Share{{first.Name, 1}, {"second", job.Units - 1}}; !slices.Equal(outcome.Kernels, want) || outcome.SameKernel != 0 {
		t.Errorf("the kernels were %v, %d times the same; want %v", outcome.Kernels, outcome.SameKernel, want)
	}
	if len(outcome.Mismatches) != 1 || outcome.Mismatches[0].First.Unit != 0 {
		t.Errorf("the mismatches are %v", outcome.Mismatches)
	}
	outcome, err = record.Recheck(t.Context(), all, []*kernel.Kernel{first}, units.Options{})
	if err != nil || outcome.SameKernel != job.Units-1 {
		t.Errorf("with one kernel, %d units are said to have had the same (%v)", outcome.SameKernel, err)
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
