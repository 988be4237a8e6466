package cluster

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/longcount/ledger"
)

// serve deals with all the requests that came during the last sync, at the price of one more.
func (r *run) serve(batch []*nats.Msg) error {
	answers, now := map[*nats.Msg]answer{}, time.Now()
	for _, message := range batch {
		// We may publish anywhere, so we do not let a worker choose where.
		if !strings.HasPrefix(message.Reply, workerInbox+".") {
			continue
		}
		if message.Subject == pullSubject {
			r.openPull(message, now)
			continue
		}
		switch from, entries, err := r.admit(message); {
		case err != nil:
			r.Note("refused a worker on %.64q: %v", from.Host, err)
			answers[message] = answer{Refusal: err.Error()}
		case message.Subject == helloSubject:
			answers[message] = answer{Header: r.ledger.Job.Header(), Lease: r.Lease}
		default:
			answers[message] = answer{}
			if err := r.record(from, entries, now); err != nil {
				return err
			}
		}
	}
	if err := r.deliver(now); err != nil || len(answers) == 0 {
		return err
	}
	if err := r.sync(); err != nil {
		return err
	}
	for message, a := range answers {
		a.Finished, a.Suspects = r.finished(), r.ledger.Suspects()
		data, _ := json.Marshal(a) // plain fields cannot fail
		_ = message.Respond(data)  // an unanswered worker asks again
	}
	return nil
}

// admit reads a request, and returns an error that says why if it must be refused.
func (r *run) admit(message *nats.Msg) (from request, entries []ledger.Entry, err error) {
	job := r.ledger.Job
	switch err := json.Unmarshal(message.Data, &from); {
	case from.Protocol != protocolVersion:
		return from, nil, fmt.Errorf("the worker speaks protocol %d and the coordinator %d: use one release throughout", from.Protocol, protocolVersion)
	case err != nil || from.Threads < 1 || from.Threads > units.MaxThreads:
		return from, nil, errors.New("its request is malformed")
	case message.Subject != helloSubject && from.Job != job.ID():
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

func (r *run) record(from request, entries []ledger.Entry, now time.Time) error {
	if !r.finished() {
		r.roster.hear(from, now)
	}
	left, suspects := r.queue.left, r.ledger.Suspects()
	for i, entry := range entries {
		if err := r.ledger.Append(entry); err != nil {
			return err
		}
		if entry.Kind == ledger.Overruled {
			continue
		}
		if standing, _ := r.ledger.Entry(entry.Unit); standing.Subtotal.Cmp(entry.Subtotal) != 0 {
			r.Note("%v", &ledger.ConflictError{First: standing, Second: entry})
		}
		r.queue.finish(entry.Unit, from.Results[i].Receipt)
	}
	r.roster.units += float64(max(left-r.queue.left, 0))
	if !slices.Equal(suspects, r.ledger.Suspects()) {
		r.queue.reviewAll()
	}
	for _, machine := range r.ledger.Suspects() {
		if !slices.Contains(suspects, machine) {
			r.Note("warning: other runs show that machine %s%s was wrong, so all its units are counted again elsewhere", machine, r.roster.hostOf(machine))
		}
	}
	for _, receipt := range from.Holding {
		if from.Leaving {
			r.queue.giveBack(receipt)
		} else {
			r.queue.renew(receipt, now)
		}
	}
	return nil
}
