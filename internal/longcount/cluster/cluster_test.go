package cluster

import (
	"context"
	"errors"
	"math"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/longcount/ledger"
)

// gate returns a hook that holds every unit until open is called, and counts those that came.
func gate() (hook func(context.Context, int), came *atomic.Int64, open func()) {
	opened, open := context.WithCancel(context.Background())
	came = new(atomic.Int64)
	return func(ctx context.Context, _ int) {
		came.Add(1)
		select {
		case <-opened.Done():
		case <-ctx.Done():
		}
	}, came, open
}

// No lease can run out to hide a lost unit.
func TestWorkersFinishAJob(t *testing.T) {
	t.Parallel()
	s := newSite(t, 10_000) // more than are published at first
	hook, came, open := gate()
	coordinator := s.coordinate()
	remote := s.worker(2, hook)
	remote.JoinFile = s.copyJoinFile(func(*joinFile) {})
	first, second := s.work(s.worker(1, hook)), s.work(remote)
	eventually(t, "every thread has a unit", func() bool { return came.Load() == 3 })
	open()
	s.expectFinish(coordinator, first, second)
	if came.Load() != int64(s.job.Units) {
		t.Errorf("%d units were counted, of %d", came.Load(), s.job.Units)
	}
	must(t, s.work(s.worker(1, nil)).wait()) // a latecomer

	left, err := filepath.Glob(filepath.Join(filepath.Dir(s.ledger), "*"))
	if err != nil || len(left) != 3 {
		t.Errorf("the folder holds %v (%v), want the ledger, its key and the join file", left, err)
	}
	for _, path := range []string{s.join, s.ledger + ".key"} {
		if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s is not private: %v %v", path, info, err)
		}
	}
}

// A worker that took ahead of need would leave a thread idle.
func TestEveryThreadGetsAUnit(t *testing.T) {
	t.Parallel()
	const many = 3000
	s := newSite(t, many+1)
	hook, came, open := gate()
	coordinator, small := s.coordinate(), s.work(s.worker(1, hook))
	eventually(t, "the first worker has a unit", func() bool { return came.Load() == 1 })
	large := s.work(s.worker(many, hook))
	eventually(t, "all units are out", func() bool { return came.Load() == many+1 })
	open()
	s.expectFinish(coordinator, small, large)
}

func TestSilentWorkerLosesItsUnit(t *testing.T) {
	t.Parallel()
	s := newSite(t, 5)
	s.lease = 300 * time.Millisecond
	coordinator, silent := s.coordinate(), s.puppet(1)
	silent.take(1)
	silent.Close()
	s.expectFinish(coordinator, s.work(s.worker(1, nil)))
}

func TestLongUnitKeepsItsLease(t *testing.T) {
	t.Parallel()
	s := newSite(t, 1)
	s.lease = 2 * time.Second
	hook, came, open := gate()
	coordinator, worker := s.coordinate(), s.work(s.worker(2, hook))
	eventually(t, "the unit is out", func() bool { return came.Load() > 0 })
	idle := s.work(s.worker(8, hook))
	time.Sleep(s.lease * 2)
	open()
	s.expectFinish(coordinator, worker, idle)
	if came.Load() != 1 {
		t.Errorf("the unit was handed out %d times", came.Load())
	}
}

func TestInterruptedWorkerGivesItsUnitsBack(t *testing.T) {
	t.Parallel()
	s := newSite(t, 2)
	hook, came, _ := gate()
	coordinator, first := s.coordinate(), s.work(s.worker(3, hook))
	eventually(t, "both units are out", func() bool { return came.Load() == 2 && s.times("joined") == 1 })
	if first.stop(); !errors.Is(first.err, context.Canceled) {
		t.Errorf("the worker ended with %v", first.err)
	}
	s.expectFinish(coordinator, s.work(s.worker(1, nil)))
}

// A failingToy gives a part of each subtotal, with an error.
type failingToy struct{ toy }

func (j failingToy) NewCounter() units.Counter { return j }

func (failingToy) Count(context.Context, int, func(float64)) (*big.Int, error) {
	return new(big.Int), os.ErrInvalid
}

func TestFailedUnitIsNeverReported(t *testing.T) {
	t.Parallel()
	s := newSite(t, 2)
	s.lease = 300 * time.Millisecond
	coordinator, failing := s.coordinate(), s.worker(1, nil)
	failing.Plan = func(job ledger.Job) (units.Job, error) { return failingToy{toy{size: job.Units}}, nil }
	if err := s.work(failing).wait(); !errors.Is(err, os.ErrInvalid) {
		t.Fatalf("the worker ended with %v", err)
	}
	s.expectFinish(coordinator, s.work(s.worker(1, nil)))
}

func TestWorkerWaitsOutARestart(t *testing.T) {
	t.Parallel()
	s := newSite(t, 1)
	hook, came, open := gate()
	coordinator := s.coordinate()
	before, remote := s.joinFile(), s.worker(1, hook)
	remote.JoinFile = s.copyJoinFile(func(*joinFile) {})
	worker := s.work(remote)
	eventually(t, "the unit is out", func() bool { return came.Load() == 1 })
	coordinator.stop()
	eventually(t, "the worker waits", func() bool { return s.times("waiting for the coordinator") == 1 })
	open()
	coordinator = s.coordinate()
	s.expectFinish(coordinator, worker)
	if before.Finished = true; s.joinFile() != before {
		t.Errorf("the join file changed from %v to %v", before, s.joinFile())
	}
}

func TestWaitingWorkerHearsOfAFinishedJob(t *testing.T) {
	t.Parallel()
	s := newSite(t, 1)
	coordinator, remote := s.coordinate(), s.worker(1, nil)
	remote.JoinFile = s.copyJoinFile(func(*joinFile) {})
	s.expectFinish(coordinator, s.work(s.worker(1, nil)))

	hasty := remote
	hasty.Patience = time.Millisecond
	if err := s.work(hasty).wait(); !errors.Is(err, ErrGaveUp) {
		t.Errorf("a worker without patience ended with %v", err)
	}
	waiting := s.work(remote)
	eventually(t, "the worker hears", func() bool {
		start := time.Now()
		if must(t, s.launch(loopback).wait()); time.Since(start) < longestRetry {
			t.Fatal("the coordinator left before a waiting worker could try again")
		}
		select {
		case <-waiting.ended:
			return true
		default:
			return false
		}
	})
	s.expectFinish(waiting)
}

func TestTakenPortIsReplacedUnlessNamed(t *testing.T) {
	t.Parallel()
	s := newSite(t, 1)
	s.coordinate().stop()
	squatter, err := net.Listen("tcp", s.joinFile().Address)
	must(t, err)
	defer func() { must(t, squatter.Close()) }()
	taken, err := ParseAddress(s.joinFile().Address)
	must(t, err)
	if err := s.launch(taken).wait(); err == nil || !strings.Contains(err.Error(), "cannot serve on "+taken.String()) {
		t.Errorf("got %v", err)
	}
	s.coordinate()
	if s.joinFile().Address == taken.String() || s.times("workers need the new join file") != 1 {
		t.Errorf("the coordinator is at %s", s.joinFile().Address)
	}
}

func TestRateFollowsTheThreads(t *testing.T) {
	now := time.Now()
	r := roster{note: t.Logf, silence: time.Minute, members: map[string]*member{}, ticked: now}
	expect := func(workers int, rate float64) {
		t.Helper()
		if len(r.members) != workers || math.Abs(r.rate()-rate) > 1e-9 {
			t.Errorf("%d workers do %v units a second, want %d and %v", len(r.members), r.rate(), workers, rate)
		}
	}
	r.tick(now.Add(time.Hour)) // nobody is there, which says nothing of the speed
	now = now.Add(time.Hour)
	r.hear(report{Worker: "a", Threads: 2}, now)
	expect(1, 0)
	r.tick(now.Add(10 * time.Second))
	r.units += 60
	expect(1, 6)
	r.hear(report{Worker: "b", Threads: 4}, now.Add(time.Hour))
	expect(2, 18)
	r.hear(report{Worker: "b", Leaving: true}, now)
	expect(1, 6)
	r.tick(now.Add(2 * time.Minute))
	expect(0, 0)
}

func TestShortUnitsComeInBatches(t *testing.T) {
	f := newInFlight(toy{}, Worker{Threads: 4})
	for unitTime, want := range map[time.Duration]int{time.Minute: 4, lookAhead / 10: 44, 0: 4 + maxReserve} {
		f.unitTime = unitTime
		if f.wants() != want {
			t.Errorf("with units of %v the worker wants %d, not %d", unitTime, f.wants(), want)
		}
	}
}
