package cluster

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"example.com/queens/internal/longcount/ledger"
)

func (p *puppet) takeMany(count int) (tasks []task, receipts []string) {
	must(p.tb, p.pull(count, ""))
	for len(receipts) < count {
		if t, ok := taskOf(<-p.heard); ok {
			tasks, receipts = append(tasks, t), append(receipts, t.receipt)
		} else {
			must(p.tb, p.pull(count-len(receipts), ""))
		}
	}
	return tasks, receipts
}

// The others renew their leases without a pause. TestLeasesEndOnTime has the exact bound, by a clock of its own.
func TestDeadWorkerAmongBusyOnes(t *testing.T) {
	const workers, each = 10, 500
	s := newSite(t, workers*each)
	s.lease = time.Second
	s.coordinate()
	for range workers - 1 {
		p := s.puppet(each)
		renewal := p.identity
		_, renewal.Holding = p.takeMany(each)
		for range 8 { // so that the coordinator always has one to deal with
			s.start(func(ctx context.Context) (err error) {
				for err == nil {
					_, err = p.ask(ctx, reportSubject, renewal)
				}
				return err
			})
		}
	}
	dead, heir := s.puppet(each), s.puppet(each)
	dead.takeMany(each)
	dead.conn.Close()
	died := time.Now()
	must(t, s.start(func(context.Context) error { heir.takeMany(each); return nil }).wait())
	t.Logf("its units came back after %.2f leases", time.Since(died).Seconds()/s.lease.Seconds())
}

func TestLeasesEndOnTime(t *testing.T) {
	const out, dead, term = 5000, 50, time.Minute
	q, start := newQueue(ledger.NewRecord(ledger.Job{Units: 2 * out}), false, term), time.Now()
	var tasks []task
	for range out {
		next, _ := q.take("", start)
		tasks = append(tasks, next)
	}
	for now := start; now.Sub(start) <= term+term/sweepsPerLease; now = now.Add(term / sweepsPerLease) {
		if len(q.leases) != out {
			t.Fatalf("a lease ended after %v", now.Sub(start))
		}
		for _, alive := range tasks[dead:] {
			q.renew(alive.receipt, now)
		}
		q.expire(now)
	}
	for _, alive := range tasks[dead:] {
		if _, held := q.leases[alive.receipt]; !held {
			t.Fatal("a renewed lease ended")
		}
	}
	for range dead {
		if next, _ := q.take("", start); !slices.ContainsFunc(tasks[:dead], func(lost task) bool { return lost.unit == next.unit }) {
			t.Fatalf("unit %d came before those of the dead worker", next.unit)
		}
	}
}

// The coordinator hangs with its connections open, as one behind a broken network seems to.
func TestPatienceCoversAnUnansweredReport(t *testing.T) {
	t.Parallel()
	s := newSite(t, 1)
	hook, came, _ := gate()
	hung := make(chan struct{})
	defer close(hung)
	s.sync = func(*ledger.Writer) error {
		if came.Load() > 0 {
			<-hung
		}
		return nil
	}
	s.lease = 3 * time.Second
	s.coordinate()
	w := s.worker(1, hook)
	w.Patience = 2 * time.Second
	start := time.Now()
	_, err := w.run(t.Context())
	if took := time.Since(start); !errors.Is(err, ErrGaveUp) || took < w.Patience || took >= answerTimeout {
		t.Errorf("the worker ended after %v with %v", took, err)
	}
}
