package cluster

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"sync/atomic"
	"testing"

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
	t.Parallel()
	s := newSite(t, 100)
	s.coordinate()
	a, b, c := s.puppet(1), s.puppet(1), s.puppet(1)
	a.identity.By, b.identity.By, c.identity.By = "a", "b", "c"
	first, second := a.take(1), a.take(1)
	wrong := a.identity
	wrong.Results = []result{{Entry: fmt.Sprint(first[0], " 777 a")}}
	_, err := a.ask(t.Context(), wrong)
	must(t, err)
	_, err = a.tell(second, nil)
	must(t, err)
	_, err = b.tell(first, nil)
	must(t, err)
	if slices.Equal(a.take(1), first) || slices.Equal(b.take(1), first) {
		t.Fatal("a party to the disagreement was to settle it")
	}
	third := c.take(1)
	verdict, err := c.tell(third, nil)
	must(t, err)
	if again := b.take(1); !slices.Equal(third, first) || !slices.Equal(again, second) || !slices.Equal(verdict.Suspects, []string{"a"}) {
		t.Errorf("units %d and %d came next, want %d and %d; the suspects are %v", third, again, first, second, verdict.Suspects)
	}
}

// Each machine makes a queue, and a worker is told of only a few at a time.
func TestUnitsOfManyMachinesAreConfirmed(t *testing.T) {
	t.Parallel()
	s := newSite(t, 100)
	s.confirm = true
	coordinator, p := s.coordinate(), s.puppet(1)
	for unit := range s.job.Units {
		p.identity.By = ledger.Source(fmt.Sprint("toy/dev/node", unit))
		_, err := p.tell([]int{unit}, nil)
		must(t, err)
	}
	p.Close()
	s.expectFinish(coordinator, s.work(s.workOn("last", nil)))
}
