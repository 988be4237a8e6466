package cluster

import (
	"encoding/json"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"

	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/text/words"
)

// A pull is a worker's open wish for units.
type pull struct {
	by   ledger.Source
	left int
	ends time.Time
}

// openPull replaces any earlier pull to the same inbox. It is short beside a lease, so that
// the units of a worker that has vanished do not go straight back to it.
func (r *run) openPull(message *nats.Msg, now time.Time) {
	var wish pullRequest
	if json.Unmarshal(message.Data, &wish) == nil && wish.Units > 0 {
		r.pulls[message.Reply] = &pull{wish.By, min(wish.Units, roomFor(units.MaxThreads)), now.Add(min(pullExpiry, r.Lease/2))}
	}
}

// deliver serves the open pulls, and ends with an empty message those that have waited long enough.
func (r *run) deliver(now time.Time) error {
	for inbox, p := range r.pulls {
		if now.After(p.ends) || !r.broker.isHeard(inbox) {
			delete(r.pulls, inbox)
			if now.After(p.ends) && len(r.queue.leases) == 0 && !r.stuck && !r.finished() {
				r.stuck = true
				r.Note("waiting for a worker on another machine: none of those here can add to what is known of the last %s", words.Count(r.queue.left, "unit"))
			}
			if err := r.broker.conn.Publish(inbox, nil); err != nil {
				return err
			}
			continue
		}
		for ; p.left > 0; p.left-- {
			t, ok := r.queue.take(p.by, now)
			if !ok {
				break
			}
			r.stuck = false
			if err := r.broker.conn.PublishRequest(inbox, t.receipt, []byte(strconv.Itoa(t.unit))); err != nil {
				return err
			}
		}
		if p.left == 0 {
			delete(r.pulls, inbox)
		}
	}
	return nil
}
