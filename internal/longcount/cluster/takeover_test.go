package cluster

import (
	"slices"
	"testing"
	"time"
)

// The slow worker never finishes a unit, and its leases never end.
func TestFastWorkerTakesOverFromASlowOne(t *testing.T) {
	t.Parallel()
	for name, size := range map[string]int{"it has counted": 100, "it comes when all units are out": 5} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, size)
			never, came, _ := gate()
			coordinator, slow := s.coordinate(), s.work(s.worker(5, never))
			eventually(t, "the slow worker has its units", func() bool { return came.Load() == 5 })
			fast := s.worker(2, nil)
			fast.soonestTakeOver = 100 * time.Millisecond
			s.expectFinish(coordinator, slow, s.work(fast))
		})
	}
}

func TestOnlyUnfinishedUnitsAreTakenOver(t *testing.T) {
	t.Parallel()
	s := newSite(t, 5)
	s.coordinate()
	slow, fast := s.puppet(5), s.puppet(5)
	held := slow.take(5)
	a, err := slow.tell(held[:3], nil)
	must(t, err)
	time.Sleep(time.Second) // for the deletions, which nobody waits for
	taken := fast.takeReady(a, takeOverConsumer, 5)
	slices.Sort(taken)
	if again := fast.takeReady(a, takeOverConsumer, 5); !slices.Equal(taken, held[3:]) || again != nil {
		t.Errorf("%v and then %v were taken over, want %v once", taken, again, held[3:])
	}
}

func TestOnlyAFasterWorkerAsksToTakeOver(t *testing.T) {
	for _, c := range []struct {
		unitTime, idle time.Duration
		busy, want     int
	}{
		{20 * time.Minute, 30 * time.Minute, 0, 0},
		{10 * time.Second, 20 * time.Second, 0, 0},
		{10 * time.Second, 30 * time.Second, 1, 3},
		{time.Millisecond, time.Second / 2, 0, 0},
		{0, time.Second, 0, 1}, // it has counted nothing
		{0, time.Hour, 1, 0},
	} {
		f := newInFlight(toy{size: 9}, Worker{Threads: 4, soonestTakeOver: time.Second})
		if c.unitTime > 0 {
			f.counted, f.spent = 2, 2*c.unitTime
		}
		for unit := range c.busy {
			f.add(unit)
		}
		if got := f.takesOver(c.idle); got != c.want {
			t.Errorf("%+v: it asks for %d", c, got)
		}
	}
}
