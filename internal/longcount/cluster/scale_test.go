package cluster

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"
)

// renewWithoutPause keeps several reports open, so that the coordinator always has one to deal with.
// It sets lagged if an answer takes so long that a lease may end for that reason alone.
func (s *site) renewWithoutPause(p *puppet, held []int, lagged *atomic.Bool) {
	for range 8 {
		s.start(func(ctx context.Context) (err error) {
			for err == nil && ctx.Err() == nil {
				asked := time.Now()
				_, err = p.tell(nil, held)
				if time.Since(asked) > s.lease/5 {
					lagged.Store(true)
				}
			}
			return err
		})
	}
}

// With over 1,024 units out, JetStream ends no lease while it has a renewal to deal with.
func TestDeadWorkerAmongBusyOnes(t *testing.T) {
	const workers, each = 10, 500
	s := newSite(t, workers*each)
	s.lease = 3 * time.Second
	s.coordinate()
	var lagged atomic.Bool
	for range workers - 1 {
		p := s.puppet(each)
		s.renewWithoutPause(p, p.take(each), &lagged)
	}
	dead, heir := s.puppet(each), s.puppet(each)
	began := time.Now()
	lost := dead.take(each)
	dead.Close()
	died := time.Now()
	inherited := heir.take(each)
	t.Logf("its units came back after %.2f leases", time.Since(died).Seconds()/s.lease.Seconds())
	switch {
	case lagged.Load():
		t.Log("the machine is too busy to say which leases ended, and when")
	case !slices.Equal(inherited, lost):
		t.Error("a lease ended though it was renewed")
	case time.Since(began) < s.lease || time.Since(died) > 3*s.lease:
		t.Error("the leases ended early, or far too late")
	}
}

func TestLostUnitsComeBeforeNewOnes(t *testing.T) {
	t.Parallel()
	s := newSite(t, 1_000)
	s.lease = 300 * time.Millisecond
	s.coordinate()
	dead, heir := s.puppet(1), s.puppet(1)
	lost := dead.take(1)
	for fresh := 0; ; fresh++ {
		time.Sleep(s.lease / 2)
		next := heir.take(1)
		if slices.Equal(next, lost) {
			break
		}
		if fresh > 50 {
			t.Fatal("new units keep coming before the lost one")
		}
		_, err := heir.tell(next, nil)
		must(t, err)
	}
}

// The coordinator hangs with its connections open, as one behind a broken network seems to.
func TestPatienceCoversAnUnansweredReport(t *testing.T) {
	t.Parallel()
	s := newSite(t, 1)
	hook, came, _ := gate()
	hung := make(chan struct{})
	defer close(hung)
	var hangs atomic.Bool
	s.status = func(Status) {
		if came.Load() > 0 {
			hangs.Store(true)
			<-hung
		}
	}
	s.lease = 3 * time.Second
	s.coordinate()
	w := s.worker(1, hook)
	w.Patience = 2 * time.Second
	start := time.Now()
	_, err := w.run(t.Context())
	if took := time.Since(start); !errors.Is(err, ErrGaveUp) || !hangs.Load() || took < w.Patience || took >= answerTimeout {
		t.Errorf("the worker ended after %v with %v", took, err)
	}
}
