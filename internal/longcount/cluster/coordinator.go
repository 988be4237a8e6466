package cluster

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/nats-io/nats.go"

	"example.com/queens/internal/longcount/ledger"
)

const (
	statusInterval = 100 * time.Millisecond
	// maxRequests is as many as the server has connections: a worker has one request open at a time.
	maxRequests = 64 << 10
	// farewell is how long workers get to hear that the job is over.
	farewell = 2 * longestRetry
)

// A Coordinator hands out the units that a ledger lacks, and records the results. It counts nothing.
type Coordinator struct {
	Listen    Address
	Advertise Address // what is left open is taken from Listen
	JoinFile  string
	Lease     time.Duration
	Note      ledger.Note
	Status    func(Status) // called about ten times a second
}

// A Status is how the job stands.
type Status struct {
	Done, Units      int
	Workers, Threads int
	Rate             float64 // units a second, or 0 if that is not known
}

// A run is one run of the coordinator. One goroutine does all its work.
type run struct {
	Coordinator
	ledger   *ledger.Writer
	sync     func() error // the ledger's, unless a test is watching
	broker   *broker
	queue    *queue
	roster   roster
	requests chan *nats.Msg
	join     joinFile
	// awaited is the time by which any worker that waited for this run has found it.
	awaited time.Time
}

// Run returns nil once the ledger is complete and synced.
func (c Coordinator) Run(ctx context.Context, w *ledger.Writer) error { return c.run(ctx, w, w.Sync) }

func (c Coordinator) run(ctx context.Context, w *ledger.Writer, sync func() error) error {
	r := &run{Coordinator: c, ledger: w, sync: sync, requests: make(chan *nats.Msg, maxRequests)}
	r.roster = roster{note: c.Note, silence: c.Lease, members: map[string]*member{}, ticked: time.Now()}
	key, err := r.listen()
	if err != nil {
		return err
	}
	defer r.broker.stop()
	if err := r.open(ctx, key); err != nil {
		return err
	}
	if err := r.serveUntil(ctx, w.Complete); err != nil {
		return err
	}
	return r.dismiss(ctx)
}

func (r *run) keyPath() string { return r.ledger.Path() + ".key" }

// listen starts the server, if it can on the port of the last run.
func (r *run) listen() (keyFile, error) {
	var old joinFile
	if filepath.Clean(r.JoinFile) == filepath.Clean(r.keyPath()) {
		return keyFile{}, fmt.Errorf("%s is where the coordinator keeps its key: give the join file another name", r.JoinFile)
	}
	if err := readJSON(r.JoinFile, "a join file", &old, &old.Protocol); err != nil && !isUnwritten(err) {
		return keyFile{}, fmt.Errorf("%w, so it will not be replaced", err)
	}
	key, err := loadKey(r.keyPath(), r.ledger.Job)
	if err != nil {
		return key, err
	}
	folder := r.ledger.Path() + ".queue"
	if r.Listen.Port == 0 && key.Port != 0 {
		if r.broker, err = startBroker(Address{r.Listen.Host, key.Port}, key, folder); err == nil {
			return key, nil
		}
		r.Note("warning: port %d is no longer free, so workers need the new join file", key.Port)
	}
	r.broker, err = startBroker(r.Listen, key, folder)
	return key, err
}

// open makes the queue, and only then lets workers know where it is.
func (r *run) open(ctx context.Context, key keyFile) error {
	address, err := advertised(r.Advertise, Address{r.Listen.Host, r.broker.address().Port})
	if err != nil {
		return err
	}
	if r.queue, err = newQueue(ctx, r.broker.conn, r.Lease, r.ledger.Todo(ledger.Whole)); err != nil {
		return fmt.Errorf("cannot make the queue: %w", err)
	}
	if _, err = r.broker.conn.ChanSubscribe(askSubjects, r.requests); err == nil {
		err = r.broker.conn.FlushTimeout(connectTimeout)
	}
	if err != nil {
		return err
	}
	if key.Port != 0 {
		r.awaited = time.Now().Add(farewell)
	}
	key.Port = r.broker.address().Port
	if err := writePrivately(r.keyPath(), key); err != nil {
		return err
	}
	r.join = joinFile{protocolVersion, address.String(), key.Token, key.Certificate, r.ledger.Complete()}
	if err := writePrivately(r.JoinFile, r.join); err != nil {
		return err
	}
	if !r.ledger.Complete() {
		reach := ""
		if r.broker.address().IP.IsLoopback() && r.Advertise.Host == "" {
			reach = ", to this machine only (see --listen)"
		}
		r.Note("serving %v at %v%s; start each worker with: queens cluster work --join-file %s", r.ledger.Job, address, reach, r.JoinFile)
	}
	return nil
}

func (r *run) serveUntil(ctx context.Context, over func() bool) error {
	ticker := time.NewTicker(statusInterval)
	defer ticker.Stop()
	for !over() {
		if err := r.queue.feed(ctx, r.roster.threads, r.ledger.Has); err != nil {
			return err
		}
		select {
		case first := <-r.requests:
			batch := []*nats.Msg{first}
			for range len(r.requests) {
				batch = append(batch, <-r.requests)
			}
			if err := r.serve(batch); err != nil {
				return err
			}
		case now := <-ticker.C:
			if r.broker.conn.IsClosed() {
				return errors.New("the embedded server has stopped: the same command resumes the count")
			}
			if !r.ledger.Complete() {
				r.roster.tick(now)
				r.Status(Status{r.ledger.Done(), r.ledger.Job.Units, len(r.roster.members), r.roster.threads, r.roster.rate()})
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// dismiss tells the workers that the job is over, and waits a little for them to go.
func (r *run) dismiss(ctx context.Context) error {
	r.join.Finished = true
	if err := writePrivately(r.JoinFile, r.join); err != nil {
		r.Note("warning: %v", err)
	}
	if err := r.broker.conn.Publish(finishedSubject, nil); err != nil {
		return err
	}
	deadline := time.Now().Add(farewell)
	return r.serveUntil(ctx, func() bool {
		now := time.Now()
		return now.After(deadline) || now.After(r.awaited) && !r.broker.hasWorkers()
	})
}
