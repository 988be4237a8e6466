package cluster

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/longcount/ledger"
)

// A flakyToy adds 24 to every fifth subtotal that it returns, from the first on.
type flakyToy struct {
	toy
	counted *atomic.Int64
}

func (j flakyToy) NewCounter() units.Counter { return j }

func (j flakyToy) Count(ctx context.Context, unit int, report func(float64)) (*big.Int, error) {
	subtotal, err := j.toy.Count(ctx, unit, report)
	if j.counted.Add(1)%5 == 1 {
		subtotal.Add(subtotal, big.NewInt(24))
	}
	return subtotal, err
}

func (s *site) workOn(machine string, hook func(context.Context, int)) Worker {
	w := s.worker(1, hook)
	w.By = ledger.Source("toy/dev/" + machine)
	return w
}

func TestOneOfFourWorkersIsWrongNowAndThen(t *testing.T) {
	t.Parallel()
	s := newSite(t, 400)
	s.confirm = true
	hook, came, open := gate()
	flaky := s.workOn("flaky", nil)
	flaky.Plan = func(job ledger.Job) (units.Job, error) { return flakyToy{toy{job.Units, hook}, new(atomic.Int64)}, nil }
	all := []*routine{s.coordinate(), s.work(flaky)}
	for i := range 3 {
		all = append(all, s.work(s.workOn(fmt.Sprint("sound", i), hook)))
	}
	eventually(t, "each has a unit", func() bool { return came.Load() == 4 })
	open()
	s.expectFinish(all...)
	record := s.record()
	if !slices.Equal(record.Suspects(), []string{"flaky"}) || s.times("show that machine") != 1 || s.times("show that machine flaky (the worker on") != 1 {
		t.Errorf("the suspects are %v", record.Suspects())
	}
	for unit := range s.job.Units {
		if !record.Trust(unit).TwoMachines {
			t.Fatalf("unit %d has the runs %v", unit, record.Runs(unit))
		}
	}
}

func TestNoMachineConfirmsItself(t *testing.T) {
	t.Parallel()
	s := newSite(t, 5)
	s.confirm = true
	var counted atomic.Int64
	hook := func(context.Context, int) { counted.Add(1) }
	all := []*routine{s.coordinate(), s.work(s.workOn("one", hook)), s.work(s.workOn("one", hook))}
	eventually(t, "the coordinator asks for another machine", func() bool { return s.times("on another machine") == 1 })
	if counted.Load() != 5 {
		t.Errorf("one machine counted %d units", counted.Load())
	}
	s.expectFinish(append(all, s.work(s.workOn("two", nil)))...)
}

// Nobody asked for confirmations here: a late result is what disagrees.
func TestDisagreementAndSuspectComeFirst(t *testing.T) {
	record, now := ledger.NewRecord(ledger.Job{Units: 100}), time.Now()
	q := newQueue(record, false, time.Minute)
	report := func(done task, subtotal int64, by ledger.Source) {
		record.Add(ledger.Entry{Unit: done.unit, Subtotal: big.NewInt(subtotal), By: by})
		q.finish(done.unit, done.receipt)
	}
	next := func(by ledger.Source) task {
		taken, _ := q.take(by, now)
		return taken
	}
	first, second := next("a"), next("a")
	report(first, 7, "a")
	report(second, 1, "a")
	report(task{first.unit, "late"}, 8, "b")
	if next("a").unit == first.unit || next("b").unit == first.unit {
		t.Fatal("a party to the disagreement was to settle it")
	}
	third := next("c")
	report(third, 8, "c")
	q.reviewAll()
	if again := next("b"); third.unit != first.unit || again.unit != second.unit || strings.Join(record.Suspects(), "") != "a" {
		t.Errorf("units %d and %d came next, want %d and %d", third.unit, again.unit, first.unit, second.unit)
	}
}
