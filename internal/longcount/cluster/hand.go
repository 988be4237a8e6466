package cluster

import (
	"context"
	"maps"
	"slices"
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

// A hand is the units that a worker has taken and the coordinator has not yet acknowledged.
// It is the units.Source of the threads, which touch only its channels.
type hand struct {
	tasks    chan int
	outcomes chan units.Result
	failure  chan error
	stopped  <-chan struct{}

	plan     units.Job
	threads  int
	by       ledger.Source
	note     ledger.Note
	holding  map[string]bool  // the receipts of the units that are waiting or being counted
	receipt  map[int][]string // the same, by unit: one whose lease has run out may come again
	results  []result
	counted  int
	unitTime time.Duration // a running mean
}

func roomFor(threads int) int { return threads + maxReserve }

func newHand(ctx context.Context, plan units.Job, w Worker) *hand {
	threads := units.Threads(w.Threads)
	return &hand{
		tasks:    make(chan int, roomFor(threads)),
		outcomes: make(chan units.Result, roomFor(threads)),
		failure:  make(chan error, 1),
		stopped:  ctx.Done(),
		plan:     plan,
		threads:  threads,
		by:       w.By,
		note:     w.Note,
		holding:  map[string]bool{},
		receipt:  map[int][]string{},
		unitTime: 2 * lookAhead,
	}
}

// count is the life of the threads or the devices.
func (h *hand) count(ctx context.Context) {
	if err := units.Work(ctx, h.plan, h.threads, h); ctx.Err() == nil {
		h.failure <- err
	}
}

func (h *hand) Take(ctx context.Context, wait bool) (unit int, ok bool) {
	select {
	case unit = <-h.tasks:
		return unit, true
	default:
		if !wait {
			return 0, false
		}
	}
	select {
	case unit = <-h.tasks:
		return unit, true
	case <-ctx.Done():
		return 0, false
	}
}

func (h *hand) Deliver(r units.Result) {
	select {
	case h.outcomes <- r:
	case <-h.stopped:
	}
}

func (h *hand) Reporter() func(float64) { return func(float64) {} }

// width is how many units are counted at once.
func (h *hand) width() int {
	if team, ok := h.plan.(units.Team); ok {
		return team.Width(h.threads)
	}
	return h.threads
}

// wants is how many units to ask for now. It lets the reserve run half down, so that
// short units come in batches, and stops while results pile up unacknowledged.
func (h *hand) wants() int {
	width := h.width()
	reserve := int(min(int64(width)*int64(lookAhead/max(h.unitTime, 1)), maxReserve))
	if len(h.holding) > width+reserve/2 || len(h.results) > 2*roomFor(h.threads) {
		return 0
	}
	return min(width+reserve, cap(h.tasks)) - len(h.holding)
}

// take hands a unit to the threads. One too many is left for its lease to run out.
func (h *hand) take(t task) {
	if len(h.holding) < cap(h.tasks) && !h.holding[t.receipt] {
		h.holding[t.receipt], h.receipt[t.unit] = true, append(h.receipt[t.unit], t.receipt)
		h.tasks <- t.unit
	}
}

func (h *hand) finish(r units.Result) {
	if r.Notice != "" {
		h.note("%s", r.Notice)
		return
	}
	report := result{Entry: ledger.EntryOf(r, ledger.Counted, h.by).String(), Took: r.Took, Overruled: r.Overruled}
	if r.Counts() {
		receipts := h.receipt[r.Unit]
		report.Receipt, h.receipt[r.Unit] = receipts[0], receipts[1:]
		if len(receipts) == 1 {
			delete(h.receipt, r.Unit)
		}
		delete(h.holding, report.Receipt)
		h.counted++
		h.unitTime += (r.Took - h.unitTime) / 8
	}
	h.results = append(h.results, report)
}

func (h *hand) receipts() []string { return slices.Collect(maps.Keys(h.holding)) }
