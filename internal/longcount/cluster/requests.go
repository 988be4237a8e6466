package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/text/words"
)

// serve answers a report.
func (r *run) serve(ctx context.Context, request *nats.Msg) error {
	// We may publish anywhere, so we do not let a worker choose where.
	if !strings.HasPrefix(request.Reply, workerInbox+".") {
		return nil
	}
	var a answer
	switch from, entries, err := r.admit(request.Data); {
	case err != nil:
		r.Note("refused a worker on %.64q: %v", from.Host, err)
		a.Refusal = err.Error()
	case from.Job == "":
		a.Header = r.record.Job.Header()
	default:
		if err := errors.Join(r.enter(ctx, entries), r.hear(ctx, from), r.queues.fill(ctx, r.roster.threads)); err != nil {
			return err
		}
		a.Queues = r.offer(from.By)
	}
	a.Finished, a.Suspects = r.join.Finished && a.Refusal == "", r.record.Suspects()
	a.RenewIn, a.Received, a.Synced = r.roster.renewalInterval(), r.store.received, r.store.synced
	data, _ := json.Marshal(a) // plain fields cannot fail
	_ = request.Respond(data)  // an unanswered worker asks again
	return nil
}

// admit reads a report, and returns an error that says why if it must be refused.
func (r *run) admit(data []byte) (from report, entries []ledger.Entry, err error) {
	job := r.record.Job
	switch err := json.Unmarshal(data, &from); {
	case from.Protocol != protocolVersion:
		return from, nil, fmt.Errorf("the worker speaks protocol %d and the coordinator %d: use one release throughout", from.Protocol, protocolVersion)
	case err != nil || from.Threads < 1 || from.Threads > units.MaxThreads:
		return from, nil, errors.New("its report is malformed")
	case from.Job != "" && from.Job != job.ID():
		return from, nil, fmt.Errorf("the worker reports on job %.64q, but this is job %s", from.Job, job.ID())
	}
	for _, result := range from.Results {
		entry, err := job.ParseEntry(result.Entry)
		if err != nil {
			return from, nil, err
		}
		entry.Took = result.Took
		if result.Overruled {
			entry.Kind = ledger.Overruled
		}
		entries = append(entries, entry)
	}
	return from, entries, nil
}

// enter follows results into the record, the ledger and the queues.
func (r *run) enter(ctx context.Context, entries []ledger.Entry) error {
	left, suspects := r.queues.left(), r.record.Suspects()
	for _, entry := range entries {
		r.record.Add(entry)
		r.store.add(entry)
		if entry.Kind == ledger.Overruled {
			continue
		}
		if standing, _ := r.record.Entry(entry.Unit); standing.Subtotal.Cmp(entry.Subtotal) != 0 {
			r.Note("%v", &ledger.ConflictError{First: standing, Second: entry})
		}
		if err := r.queues.review(ctx, entry.Unit); err != nil {
			return err
		}
	}
	r.roster.units += float64(max(left-r.queues.left(), 0))
	if slices.Equal(suspects, r.record.Suspects()) {
		return nil
	}
	for _, machine := range r.record.Suspects() {
		if !slices.Contains(suspects, machine) {
			r.Note("warning: other runs show that machine %s%s was wrong, so all its units are counted again elsewhere", machine, r.roster.hostOf(machine))
		}
	}
	return r.queues.reviewCounted(ctx)
}

// hear notes that a worker is alive, or is leaving.
func (r *run) hear(ctx context.Context, from report) error {
	if r.join.Finished {
		return nil
	}
	r.roster.hear(from, time.Now())
	for _, unit := range from.Counting {
		if !from.Leaving {
			r.queues.renewed[unit] = true
		} else if err := r.queues.giveBack(ctx, unit); err != nil {
			return err
		}
	}
	return nil
}

// offer says where a worker finds more to do.
func (r *run) offer(to ledger.Source) []string {
	open := r.queues.openTo(to)
	if open != nil {
		r.stuck = false
	} else if !r.stuck && r.queues.left() > 0 && r.nobodyCanHelp() {
		r.stuck = true
		r.Note("waiting for a worker on another machine: none of those here can add to what is known of the last %s", words.Count(r.queues.left(), "unit"))
	}
	return open
}

func (r *run) nobodyCanHelp() bool {
	for _, m := range r.roster.members {
		if r.queues.openTo(m.By) != nil {
			return false
		}
	}
	return len(r.roster.members) > 0
}
