package cluster

import (
	"context"
	"maps"
	"math/big"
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
// The threads touch only its channels, in which there is always room.
type hand struct {
	tasks    chan task
	outcomes chan outcome

	threads  int
	by       ledger.Source
	holding  map[string]bool // the receipts of the units that are waiting or being counted
	results  []result
	counted  int
	unitTime time.Duration // a running mean
}

type outcome struct {
	task
	subtotal *big.Int
	took     time.Duration
	err      error
}

func roomFor(threads int) int { return threads + maxReserve }

func newHand(threads int, by ledger.Source) *hand {
	return &hand{
		tasks:    make(chan task, roomFor(threads)),
		outcomes: make(chan outcome, roomFor(threads)),
		threads:  threads,
		by:       by,
		holding:  map[string]bool{},
		unitTime: 2 * lookAhead,
	}
}

// count is the life of one thread.
func (h *hand) count(ctx context.Context, plan units.Job) {
	counter := plan.NewCounter()
	for {
		select {
		case t := <-h.tasks:
			start := time.Now()
			subtotal, err := counter.Count(ctx, t.unit, func(float64) {})
			if ctx.Err() != nil {
				return
			}
			h.outcomes <- outcome{t, subtotal, time.Since(start), err}
		case <-ctx.Done():
			return
		}
	}
}

// wants is how many units to ask for now. It lets the reserve run half down, so that
// short units come in batches, and stops while results pile up unacknowledged.
func (h *hand) wants() int {
	reserve := int(min(int64(h.threads)*int64(lookAhead/max(h.unitTime, 1)), maxReserve))
	if len(h.holding) > h.threads+reserve/2 || len(h.results) > 2*roomFor(h.threads) {
		return 0
	}
	return h.threads + reserve - len(h.holding)
}

// take hands a unit to the threads. One too many is left for its lease to run out.
func (h *hand) take(t task) {
	if len(h.holding) < cap(h.tasks) && !h.holding[t.receipt] {
		h.holding[t.receipt] = true
		h.tasks <- t
	}
}

func (h *hand) finish(o outcome) error {
	if o.err != nil {
		return o.err
	}
	delete(h.holding, o.receipt)
	h.results = append(h.results, result{ledger.Entry{Unit: o.unit, Subtotal: o.subtotal, By: h.by}.String(), o.receipt, o.took})
	h.counted++
	h.unitTime += (o.took - h.unitTime) / 8
	return nil
}

func (h *hand) receipts() []string { return slices.Collect(maps.Keys(h.holding)) }
