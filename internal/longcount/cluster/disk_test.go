package cluster

import (
	"context"
	"errors"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"example.com/queens/internal/longcount/ledger"
)

// One sync outlasts the lease and all the short units. The test runs alone, since no lease may end in it.
func TestSlowDiskCostsNoWork(t *testing.T) {
	s := newSite(t, 1200)
	s.lease = 5 * time.Second
	stall, syncs, endStall := gate()
	s.sync = func(w *ledger.Writer) error {
		stall(t.Context(), 0)
		return w.Sync()
	}
	long, came, open := gate()
	all := []*routine{s.coordinate(), s.work(s.worker(1, long))}
	eventually(t, "the long unit is out", func() bool { return came.Load() == 1 })
	var short atomic.Int64
	all = append(all, s.work(s.worker(2, func(context.Context, int) { short.Add(1) })))
	eventually(t, "the others are counted", func() bool { return short.Load() >= int64(s.job.Units-1) && syncs.Load() == 1 })
	time.Sleep(s.lease * 3 / 2)
	open()
	time.Sleep(time.Second)
	if s.joinFile().Finished {
		t.Error("the job ended before its results were synced")
	}
	endStall()
	s.expectFinish(all...)
	if runs := short.Load() + came.Load(); runs != int64(s.job.Units) || s.times("fell silent") > 0 {
		t.Errorf("%d units took %d runs, and %d workers fell silent", s.job.Units, runs, s.times("fell silent"))
	}
}

func TestNothingIsSafeBeforeTheSync(t *testing.T) {
	t.Parallel()
	s := newSite(t, 1)
	syncing, failure := make(chan struct{}), make(chan error, 1)
	defer close(failure)
	s.sync = func(*ledger.Writer) error {
		close(syncing)
		return <-failure
	}
	coordinator, p := s.coordinate(), s.puppet(1)
	first, err := p.tell(p.take(1), nil)
	must(t, err)
	<-syncing
	later, err := p.tell(nil, nil)
	must(t, err)
	failure <- os.ErrInvalid
	if err := coordinator.wait(); !errors.Is(err, os.ErrInvalid) {
		t.Errorf("the coordinator ended with %v", err)
	}
	if later.Synced >= first.Received || s.joinFile().Finished {
		t.Error("a result was confirmed though the sync failed")
	}
}

// The first coordinator loses all that it has not synced, as in a power cut.
func TestWorkerKeepsWhatIsNotSynced(t *testing.T) {
	t.Parallel()
	s := newSite(t, 50)
	stall, _, endStall := gate()
	var done atomic.Int64
	s.status = func(status Status) { done.Store(int64(status.Done)) }
	s.sync = func(*ledger.Writer) error {
		stall(t.Context(), 0)
		return os.ErrInvalid
	}
	var runs atomic.Int64
	coordinator, worker := s.coordinate(), s.work(s.worker(1, func(context.Context, int) { runs.Add(1) }))
	eventually(t, "all units are reported", func() bool { return done.Load() == 50 })
	endStall()
	if err := coordinator.wait(); !errors.Is(err, os.ErrInvalid) {
		t.Fatalf("the coordinator ended with %v", err)
	}
	must(t, os.Remove(s.ledger))
	s.sync = (*ledger.Writer).Sync
	s.expectFinish(s.coordinate(), worker)
	if runs.Load() != 50 {
		t.Errorf("50 units took %d runs", runs.Load())
	}
}
