package cluster

import (
	"context"
	"time"

	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/longcount/ledger"
)

const (
	// lookAhead is how much work a thread may have waiting. Where units last longer
	// than this, a worker takes one only when a thread is free.
	lookAhead  = 200 * time.Millisecond
	maxReserve = 512
)

// An inFlight is the units that a worker has taken, until their results are on the coordinator's disk.
// It is the units.Source of the threads, which touch only its channels.
type inFlight struct {
	Worker
	tasks    chan int
	outcomes chan units.Result

	plan     units.Job
	counting map[int]bool // or waiting for a thread
	results  []result     // that are not known to be synced, the oldest first
	counted  int
	spent    time.Duration // on those
	unitTime time.Duration // a running mean
}

func newInFlight(plan units.Job, w Worker) *inFlight {
	return &inFlight{
		Worker:   w,
		tasks:    make(chan int, w.Threads+maxReserve),
		outcomes: make(chan units.Result, 2*(w.Threads+maxReserve)), // with the news of devices, so Deliver never waits
		plan:     plan,
		counting: map[int]bool{},
		unitTime: 2 * lookAhead,
	}
}

func (f *inFlight) Take(ctx context.Context, wait bool) (unit int, ok bool) {
	select {
	case unit = <-f.tasks:
		return unit, true
	default:
		if !wait {
			return 0, false
		}
	}
	select {
	case unit = <-f.tasks:
		return unit, true
	case <-ctx.Done():
		return 0, false
	}
}

func (f *inFlight) Deliver(r units.Result) { f.outcomes <- r }

func (f *inFlight) Reporter() func(float64) { return func(float64) {} }

// width is how many units are counted at once.
func (f *inFlight) width() int {
	if team, ok := f.plan.(units.Team); ok {
		return team.Width(f.Threads)
	}
	return f.Threads
}

// wants is how many units to fetch now. It lets the reserve run half down, so that short units come in batches.
func (f *inFlight) wants() int {
	width := f.width()
	reserve := int(min(int64(width)*int64(lookAhead/max(f.unitTime, 1)), maxReserve))
	if len(f.counting) > width+reserve/2 {
		return 0
	}
	return min(width+reserve, cap(f.tasks)) - len(f.counting)
}

// takesOver is how many units of other workers to count as well, once the queues have been empty for so long.
//
// All that is left was begun before they ran empty. So if we could have counted several units
// since, whoever holds it is slower than we are. A worker that does not know its speed tries one.
func (f *inFlight) takesOver(idle time.Duration) int {
	const unitsOfWaiting = 3 // units differ in length, and equal workers should leave each other alone
	switch {
	case idle < max(f.soonestTakeOver, unitsOfWaiting*f.spent/time.Duration(max(f.counted, 1))):
		return 0
	case f.counted == 0:
		return max(1-len(f.counting), 0)
	}
	return f.wants()
}

// add passes a unit to the threads, unless they have it: its lease may have run out, or its queue have changed.
func (f *inFlight) add(unit int) {
	inJob := unit >= 0 && unit < f.plan.Units()
	if inJob && !f.counting[unit] && len(f.counting) < cap(f.tasks) {
		f.counting[unit] = true
		f.tasks <- unit
	}
}

func (f *inFlight) finish(r units.Result) {
	if r.Notice != "" {
		f.Note("%s", r.Notice)
		return
	}
	if r.Counts() {
		delete(f.counting, r.Unit)
		f.counted++
		f.spent += r.Took
		f.unitTime += (r.Took - f.unitTime) / 8
	}
	f.results = append(f.results, result{ledger.EntryOf(r, ledger.Counted, f.By).String(), r.Overruled, r.Took})
}
