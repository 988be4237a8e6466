package cluster

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/longcount/ledger"
)

// serve deals with all the requests that came during the last sync, at the price of one more.
func (r *run) serve(batch []*nats.Msg) error {
	answers := make([]answer, len(batch))
	var receipts []string
	for i, message := range batch {
		from, entries, err := r.admit(message)
		if err != nil {
			r.Note("refused a worker on %.64q: %v", from.Host, err)
			answers[i].Refusal = err.Error()
			continue
		}
		if message.Subject == helloSubject {
			answers[i] = answer{Header: r.ledger.Job.Header(), Lease: r.Lease}
			continue
		}
		if err := r.record(from, entries); err != nil {
			return err
		}
		for _, result := range from.Results {
			receipts = append(receipts, result.Receipt)
		}
	}
	if err := r.sync(); err != nil {
		return err
	}
	for _, receipt := range receipts {
		if err := r.queue.retire(receipt, r.ledger.Has); err != nil {
			return err
		}
	}
	for i, message := range batch {
		// We may publish anywhere, so we do not let a worker choose where.
		if strings.HasPrefix(message.Reply, workerInbox+".") {
			answers[i].Finished = r.ledger.Complete()
			data, _ := json.Marshal(answers[i]) // plain fields cannot fail
			_ = message.Respond(data)           // an unanswered worker asks again
		}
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
	case from.Scheme != job.Scheme:
		return from, nil, fmt.Errorf("the worker has the unit scheme %.64q and the job has %q: use one release throughout", from.Scheme, job.Scheme)
	case message.Subject != helloSubject && from.Job != job.ID():
		return from, nil, fmt.Errorf("the worker reports on job %.64q, but this is job %s", from.Job, job.ID())
	}
	for _, result := range from.Results {
		entry, err := job.ParseEntry(result.Entry)
		if err != nil {
			return from, nil, err
		}
		entries = append(entries, entry)
	}
	return from, entries, nil
}

func (r *run) record(from request, entries []ledger.Entry) error {
	if !r.ledger.Complete() {
		r.roster.hear(from, time.Now())
	}
	before := r.ledger.Done()
	for _, entry := range entries {
		if err := r.ledger.Append(entry); err != nil {
			return err
		}
	}
	r.roster.units += float64(r.ledger.Done() - before)
	word := renewLease
	if from.Leaving {
		word = giveBack
	}
	for _, receipt := range from.Holding {
		if err := r.queue.tell(receipt, word); err != nil {
			return err
		}
	}
	return nil
}
