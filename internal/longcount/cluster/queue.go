package cluster

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// maxQueued bounds the stream, and so the threads that one coordinator can keep busy.
	maxQueued = 1 << 20
	// spareUnits wait in the queue beyond those that the known threads could take.
	spareUnits = 2048
	feedBatch  = 256
)

// What the coordinator can say of a delivery.
const (
	acknowledge = "+ACK"
	renewLease  = "+WPI"
	giveBack    = "-NAK"
)

// A queue is the JetStream work queue. It holds only a window on the missing units,
// so that the server's memory does not grow with the job.
type queue struct {
	conn   *nats.Conn
	stream jetstream.JetStream
	todo   []int          // not yet published
	queued map[uint64]int // published and not acknowledged, by stream sequence
}

func newQueue(ctx context.Context, conn *nats.Conn, lease time.Duration, todo []int) (*queue, error) {
	js, err := jetstream.New(conn, jetstream.WithPublishAsyncTimeout(time.Minute))
	if err != nil {
		return nil, err
	}
	stream, err := js.CreateStream(ctx, jetstream.StreamConfig{
		Name:      streamName,
		Subjects:  []string{unitSubject},
		Retention: jetstream.WorkQueuePolicy,
		Storage:   jetstream.MemoryStorage,
		MaxMsgs:   maxQueued,
		Discard:   jetstream.DiscardNew, // a full stream must fail aloud, not drop its oldest unit
		// A receipt from an earlier run must not pass for one of this run.
		FirstSeq: 1 + rand.Uint64N(1<<52),
	})
	if err != nil {
		return nil, err
	}
	_, err = stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
		Durable:       consumerName,
		AckPolicy:     jetstream.AckExplicitPolicy,
		AckWait:       lease,
		MaxDeliver:    -1,
		MaxAckPending: maxQueued, // the default would idle every thread past the 1,000th
		MaxWaiting:    maxQueued, // and this one every worker past the 512th
	})
	return &queue{conn: conn, stream: js, todo: todo, queued: map[uint64]int{}}, err
}

// feed tops the queue up for so many threads, passing over units that have been finished meanwhile.
// Units carry no message ID, so the stream's duplicate window cannot drop one.
func (q *queue) feed(ctx context.Context, threads int, finished func(unit int) bool) error {
	for len(q.todo) > 0 && len(q.queued)+feedBatch <= min(spareUnits+2*threads, maxQueued) {
		batch := q.todo[:min(feedBatch, len(q.todo))]
		q.todo = q.todo[len(batch):]
		published := make(map[int]jetstream.PubAckFuture, len(batch))
		for _, unit := range batch {
			if finished(unit) {
				continue
			}
			var err error
			if published[unit], err = q.stream.PublishAsync(unitSubject, []byte(strconv.Itoa(unit))); err != nil {
				return fmt.Errorf("cannot queue unit %d: %w", unit, err)
			}
		}
		for unit, future := range published {
			select {
			case stored := <-future.Ok():
				q.queued[stored.Sequence] = unit
			case err := <-future.Err():
				return fmt.Errorf("cannot queue unit %d: %w", unit, err)
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
	return nil
}

// lookUp finds the delivery that a receipt stands for, if it is of this run and still open.
func (q *queue) lookUp(receipt string) (sequence uint64, unit int, ok bool) {
	const longestReceipt = 256
	if len(receipt) > longestReceipt || strings.ContainsAny(receipt, " \t\r\n*>") {
		return 0, 0, false
	}
	delivery, err := (&nats.Msg{Reply: receipt, Sub: new(nats.Subscription)}).Metadata()
	if err != nil || delivery.Stream != streamName || delivery.Consumer != consumerName {
		return 0, 0, false
	}
	unit, ok = q.queued[delivery.Sequence.Stream]
	return delivery.Sequence.Stream, unit, ok
}

// tell renews a lease or ends it.
func (q *queue) tell(receipt, word string) error {
	if _, _, ok := q.lookUp(receipt); !ok {
		return nil
	}
	return q.conn.Publish(receipt, []byte(word))
}

// retire acknowledges a delivery if its unit is finished. It is called just after a sync.
func (q *queue) retire(receipt string, finished func(unit int) bool) error {
	sequence, unit, ok := q.lookUp(receipt)
	if !ok || !finished(unit) {
		return nil
	}
	delete(q.queued, sequence)
	return q.conn.Publish(receipt, []byte(acknowledge))
}
