package cluster

// The work queues, in JetStream. Each unit that is wanted is one message in one stream, and the
// message is deleted when a result comes, whoever holds its lease.
//
// JetStream cannot keep a message from one client, so units that bar the same machines share a
// stream, and a worker is told only of streams that admit it. If workers declined such units
// instead, a fast machine would keep all its own units on delay, away from those that can confirm them.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/queens/internal/longcount/ledger"
)

// takeOverInterval is how long after one worker has taken a unit over the next may do so.
const takeOverInterval = 10 * time.Second

// A priority orders the queues, from the first to be served.
type priority int

const (
	urgent      priority = iota // given back, disputed, or vouched for only by a machine that was wrong
	unconfirmed                 // before any new unit, so that a faulty machine is found early
	uncounted
)

// A need says how soon a unit is wanted, and who cannot help with it.
type need struct {
	priority priority
	bar      ledger.Bar
}

// needOf reports whether a unit needs another run.
func needOf(record *ledger.Record, unit int, confirm bool) (n need, wanted bool) {
	if !record.Has(unit) {
		return need{priority: uncounted}, true
	}
	trust := record.Trust(unit)
	if trust.Disputed || trust.Doubted {
		return need{urgent, record.Bar(unit)}, true
	}
	return need{unconfirmed, record.Bar(unit)}, confirm && !trust.TwoMachines
}

// A queue is a stream.
type queue struct {
	need
	name     string         // of the stream, and of its subject
	last     uint64         // JetStream numbers the messages as we publish them, from 1
	messages map[int]uint64 // their numbers, by unit
}

type queues struct {
	js      jetstream.JetStream
	record  *ledger.Record
	confirm bool
	lease   time.Duration

	byNeed  map[need]*queue
	byUnit  map[int]*queue // of every unit that is wanted, and nil for one in the backlog
	backlog []int          // units that had no result at the start, and are not published yet
	renewed map[int]bool   // since the last sendRenewals
	removed int
}

func newQueues(ctx context.Context, conn *nats.Conn, record *ledger.Record, confirm bool, lease time.Duration) (*queues, error) {
	giveUp := func(jetstream.JetStream, *nats.Msg, error) { conn.Close() } // or a unit would be missing
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(answerTimeout),
		jetstream.WithPublishAsyncTimeout(answerTimeout), jetstream.WithPublishAsyncErrHandler(giveUp))
	if err != nil {
		return nil, err
	}
	qs := &queues{js, record, confirm, lease, map[need]*queue{}, map[int]*queue{}, record.Todo(ledger.Whole), map[int]bool{}, 0}
	for _, unit := range qs.backlog {
		qs.byUnit[unit] = nil
	}
	return qs, qs.reviewCounted(ctx)
}

func (qs *queues) left() int { return len(qs.byUnit) }

// fill publishes enough of the backlog for so many threads. All of it could take a gigabyte.
func (qs *queues) fill(ctx context.Context, threads int) error {
	const spare = 8192
	q, err := qs.queueFor(ctx, need{priority: uncounted})
	for err == nil && len(qs.backlog) > 0 && len(q.messages) < spare+2*threads {
		err = qs.review(ctx, qs.backlog[0])
		qs.backlog = qs.backlog[1:]
	}
	return err
}

// reviewCounted is for the start, and for when the suspects have changed.
func (qs *queues) reviewCounted(ctx context.Context) error {
	for entry := range qs.record.Entries {
		if err := qs.review(ctx, entry.Unit); err != nil {
			return err
		}
	}
	return nil
}

// review moves a unit to the queue that it now belongs in, if any. One that stays keeps its lease.
func (qs *queues) review(ctx context.Context, unit int) error {
	n, wanted := needOf(qs.record, unit, qs.confirm)
	switch q := qs.byUnit[unit]; {
	case !wanted:
		return qs.remove(unit)
	case q != nil && q.bar == n.bar && q.priority <= n.priority:
		return nil
	}
	return qs.move(ctx, unit, n)
}

// giveBack makes a unit the next to go out.
func (qs *queues) giveBack(ctx context.Context, unit int) error {
	if q := qs.byUnit[unit]; q != nil {
		return qs.move(ctx, unit, need{urgent, q.bar})
	}
	return nil
}

func (qs *queues) move(ctx context.Context, unit int, n need) error {
	q, err := qs.queueFor(ctx, n)
	if err := errors.Join(err, qs.remove(unit)); err != nil {
		return err
	}
	q.last++
	qs.byUnit[unit], q.messages[unit] = q, q.last
	_, err = qs.js.PublishAsync(q.name, []byte(strconv.Itoa(unit)), jetstream.WithStallWait(answerTimeout))
	return err
}

// remove seldom waits for JetStream's answer, which holds up every worker. If it never did, the
// deletions could fall a lease behind, and finished units would go out again.
func (qs *queues) remove(unit int) error {
	const mostUnanswered = 128
	q := qs.byUnit[unit]
	delete(qs.byUnit, unit)
	if q == nil {
		return nil
	}
	sequence := q.messages[unit]
	delete(q.messages, unit)
	if q.last-sequence < uint64(qs.js.PublishAsyncPending()) { // the deletion could overtake its message
		<-qs.js.PublishAsyncComplete()
	}
	subject, request := fmt.Sprintf(server.JSApiMsgDeleteT, q.name), fmt.Appendf(nil, `{"seq":%d,"no_erase":true}`, sequence)
	qs.removed++
	if qs.removed%mostUnanswered != 0 {
		return qs.js.Conn().Publish(subject, request)
	}
	_, err := qs.js.Conn().Request(subject, request, answerTimeout)
	return err
}

func (qs *queues) queueFor(ctx context.Context, n need) (*queue, error) {
	if q := qs.byNeed[n]; q != nil {
		return q, nil
	}
	name := fmt.Sprint("units", len(qs.byNeed))
	stream, err := qs.js.CreateStream(ctx, jetstream.StreamConfig{Name: name, Storage: jetstream.MemoryStorage})
	if err != nil {
		return nil, err
	}
	qs.byNeed[n] = &queue{need: n, name: name, messages: map[int]uint64{}}
	for consumer, wait := range map[string]time.Duration{leaseConsumer: qs.lease, takeOverConsumer: takeOverInterval} {
		// The defaults would idle every thread past the 1,000th, and turn away the 513th worker to fetch at once.
		config := jetstream.ConsumerConfig{Durable: consumer, AckWait: wait, MaxAckPending: -1, MaxWaiting: maxConnections}
		if _, err := stream.CreateConsumer(ctx, config); err != nil {
			return nil, err
		}
	}
	return qs.byNeed[n], nil
}

// sendRenewals passes the renewals on in one batch, and waits until JetStream has dealt with it.
//
// A consumer with over 1,024 units out ends no lease while an acknowledgement waits for it (see
// checkPending in the server's consumer.go). Renewals that came straight from the workers would leave
// it no quiet moment. Between these batches it gets no acknowledgement at all.
func (qs *queues) sendRenewals(ctx context.Context) error {
	// Of the numbers in this subject, a renewal needs only the message's place in its stream.
	const ackSubject, inProgress = "$JS.ACK.%s." + leaseConsumer + ".1.%d.0.0.0", "+WPI"
	last := map[*queue]string{}
	for unit := range qs.renewed {
		if q := qs.byUnit[unit]; q != nil {
			last[q] = fmt.Sprintf(ackSubject, q.name, q.messages[unit])
			if err := qs.js.Conn().Publish(last[q], []byte(inProgress)); err != nil {
				return err
			}
		}
	}
	clear(qs.renewed)
	for _, subject := range last {
		if _, err := qs.js.Conn().RequestWithContext(ctx, subject, []byte(inProgress)); err != nil {
			return err
		}
	}
	return nil
}

// openTo lists the queues that a source should try, in order. A job may have one for each machine,
// so it draws a few of each priority, and most often the long ones.
func (qs *queues) openTo(by ledger.Source) (names []string) {
	const mostOfOnePriority = 4
	var admitted [uncounted + 1][]*queue
	weight := map[*queue]float64{}
	for _, q := range qs.byNeed {
		if len(q.messages) > 0 && q.bar.Admits(by) {
			admitted[q.priority] = append(admitted[q.priority], q)
			weight[q] = float64(len(q.messages)) * rand.Float64()
		}
	}
	for _, those := range admitted {
		slices.SortFunc(those, func(a, b *queue) int { return cmp.Compare(weight[b], weight[a]) })
		for _, q := range those[:min(len(those), mostOfOnePriority)] {
			names = append(names, q.name)
		}
	}
	return names
}
