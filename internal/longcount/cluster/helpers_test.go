package cluster

import (
	"context"
	"fmt"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/longcount"
	"example.com/queens/internal/longcount/ledger"
)

// patience bounds every wait. It is reached only when a test fails.
const patience = time.Minute

var loopback = Address{"127.0.0.1", 0}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for start := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > patience {
			tb.Fatalf("waited in vain until %s", what)
		}
	}
}

// A journal collects notes from any goroutine.
type journal struct {
	mu   sync.Mutex
	text strings.Builder
}

func (j *journal) Write(data []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(data)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}

func (j *journal) note(format string, args ...any) { fmt.Fprintf(j, format+"\n", args...) }
func (j *journal) times(part string) int           { return strings.Count(j.String(), part) }

// A toy is a job in which unit u has the subtotal u+1. Its hook runs before each unit.
type toy struct {
	size int
	hook func(ctx context.Context, unit int)
}

func (j toy) Units() int                { return j.size }
func (j toy) Scale() int                { return 1 }
func (j toy) NewCounter() units.Counter { return j }

func (j toy) Count(ctx context.Context, unit int, _ func(float64)) (*big.Int, error) {
	if j.hook != nil {
		j.hook(ctx, unit)
	}
	return big.NewInt(int64(unit + 1)), ctx.Err()
}

// A site is a folder with the files of a toy's cluster.
type site struct {
	tb testing.TB
	journal
	job          ledger.Job
	ledger, join string
	lease        time.Duration
	confirm      bool
	sync         func(*ledger.Writer) error
	status       func(Status)
}

func newSite(tb testing.TB, size int) *site {
	folder := tb.TempDir()
	s := &site{
		tb: tb, job: ledger.Job{Size: 8, Open: "all", Scheme: "toy", Units: size, Scale: 1},
		ledger: filepath.Join(folder, "ledger"), join: filepath.Join(folder, "join"),
		lease: time.Hour, sync: (*ledger.Writer).Sync, status: func(Status) {},
	}
	tb.Cleanup(func() {
		if tb.Failed() {
			tb.Log(s.String())
		}
	})
	return s
}

// A routine is a coordinator or a worker that runs in the background.
type routine struct {
	tb     testing.TB
	cancel context.CancelFunc
	ended  chan struct{}
	err    error
}

func (s *site) start(work func(context.Context) error) *routine {
	ctx, cancel := context.WithCancel(s.tb.Context())
	r := &routine{tb: s.tb, cancel: cancel, ended: make(chan struct{})}
	go func() {
		defer close(r.ended)
		r.err = work(ctx)
	}()
	s.tb.Cleanup(r.stop)
	return r
}

func (r *routine) stop() {
	r.cancel()
	<-r.ended
}

func (r *routine) wait() error {
	r.tb.Helper()
	select {
	case <-r.ended:
	case <-time.After(patience):
		r.tb.Fatal("waited in vain for an end")
	}
	return r.err
}

func (s *site) launch(listen Address) *routine {
	job := s.job
	return s.start(func(ctx context.Context) error {
		w, err := ledger.Open(ctx, s.note, s.ledger, job)
		if err != nil {
			return err
		}
		defer w.Close() //nolint:errcheck // the tests read the ledger afresh
		c := Coordinator{Listen: listen, JoinFile: s.join, Lease: s.lease, Confirm: s.confirm, Note: s.note, Status: s.status}
		return c.run(ctx, w, func() error { return s.sync(w) })
	})
}

// coordinate starts a coordinator, and waits until it is ready.
func (s *site) coordinate() *routine {
	before := s.times("serving")
	r := s.launch(loopback)
	eventually(s.tb, "the coordinator serves", func() bool { return s.times("serving") > before })
	return r
}

// worker takes nothing over, since that would hide a lease that never ends.
func (s *site) worker(threads int, hook func(context.Context, int)) Worker {
	plan := func(job ledger.Job) (units.Job, error) { return toy{job.Units, hook}, nil }
	return Worker{JoinFile: s.join, Threads: threads, Method: longcount.Method{By: "toy/dev/0000", Plan: plan}, Note: s.note, soonestTakeOver: time.Hour}
}

func (s *site) work(w Worker) *routine {
	return s.start(func(ctx context.Context) error {
		_, err := w.run(ctx)
		return err
	})
}

func (s *site) joinFile() joinFile {
	join, err := readJoinFile(s.join)
	must(s.tb, err)
	return join
}

// copyJoinFile is the join file on a machine that shares no disk with the coordinator.
func (s *site) copyJoinFile(change func(*joinFile)) string {
	join, path := s.joinFile(), filepath.Join(s.tb.TempDir(), "join")
	change(&join)
	must(s.tb, writePrivately(path, join))
	return path
}

func (s *site) record() *ledger.Record {
	record, err := ledger.Read(s.tb.Context(), s.note, s.ledger)
	must(s.tb, err)
	return record
}

// expectFinish requires that all end well, and that the ledger has the exact total.
func (s *site) expectFinish(all ...*routine) {
	s.tb.Helper()
	for _, r := range all {
		must(s.tb, r.wait())
	}
	total, err := s.record().Total()
	if n := int64(s.job.Units); err != nil || total.Int64() != n*(n+1)/2 {
		s.tb.Fatalf("the total is %v (%v), want %d", total, err, n*(n+1)/2)
	}
}

// A puppet is a worker that does just what a test tells it.
type puppet struct {
	*connection
	tb       testing.TB
	identity report
}

func (s *site) puppet(threads int) *puppet {
	conn, err := dial(s.tb.Context(), s.joinFile())
	must(s.tb, err)
	s.tb.Cleanup(conn.Close)
	return &puppet{conn, s.tb, report{Protocol: protocolVersion, Worker: conn.inbox.Subject, By: "puppet", Threads: threads, Job: s.job.ID()}}
}

// tell sends a report, with the right subtotals of the finished units.
func (p *puppet) tell(finished, counting []int) (answer, error) {
	next := p.identity
	next.Counting = counting
	for _, unit := range finished {
		next.Results = append(next.Results, result{Entry: fmt.Sprintf("%d %d %s", unit, unit+1, p.identity.By)})
	}
	return p.ask(p.tb.Context(), next)
}

// takeReady fetches from the queues of an answer.
func (p *puppet) takeReady(a answer, consumer string, most int) (taken []int) {
	_, err := p.fetch(p.tb.Context(), a.Queues, consumer, most, func(unit int) { taken = append(taken, unit) })
	must(p.tb, err)
	return taken
}

// take waits for so many different units, and keeps their leases meanwhile.
func (p *puppet) take(count int) (taken []int) {
	p.tb.Helper()
	eventually(p.tb, "the units come", func() bool {
		a, err := p.tell(nil, taken)
		must(p.tb, err)
		taken = append(taken, p.takeReady(a, leaseConsumer, count-len(taken))...)
		slices.Sort(taken)
		taken = slices.Compact(taken)
		return len(taken) == count
	})
	return taken
}
