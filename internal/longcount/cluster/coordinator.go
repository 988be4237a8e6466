package cluster

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/nats-io/nats.go"

	"example.com/queens/board"
	"example.com/queens/internal/longcount"
	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/text/words"
)

const (
	statusInterval = 100 * time.Millisecond
	// maxRequests is enough, since a worker has one pull and one report open at a time.
	maxRequests = 2 * maxConnections
	// sweepsPerLease bounds how late a lease ends.
	sweepsPerLease = 5
	// farewell is how long workers get to hear that the job is over.
	farewell = 2 * longestRetry
)

// A Coordinator hands out the units that a ledger lacks, and records the results. It counts nothing.
type Coordinator struct {
	Listen    Address
	Advertise Address // what is left open is taken from Listen
	JoinFile  string
	Lease     time.Duration
	Confirm   bool // every unit is to be counted on two machines
	Note      ledger.Note
	Status    func(Status) // called about ten times a second
}

// A Status is how the job stands.
type Status struct {
	Done, Units      int // a unit is done once it needs no further run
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
	pulls    map[string]*pull // by inbox
	roster   roster
	requests chan *nats.Msg
	join     joinFile
	// awaited is the time by which any worker that waited for this run has found it.
	awaited time.Time
	swept   time.Time // when the leases were last looked through
	warned  time.Time // when we last said that workers are turned away
	stuck   bool      // we have said that no worker here can help
}

// Count has the board counted into the ledger at path, and returns what that then says.
func (c Coordinator) Count(ctx context.Context, b board.Board, path string) (longcount.Summary, error) {
	count, err := longcount.Plan(ctx, b, longcount.Options{Ledger: path})
	if err != nil {
		return longcount.Summary{}, err
	}
	record, err := longcount.WithLedger(ctx, c.Note, path, count.Job(), ledger.Whole, func(w *ledger.Writer) error {
		return c.run(ctx, w, w.Sync)
	})
	if err == nil && len(record.Mismatches()) > 0 {
		err = record.Save(ctx, path) // which leaves each unit one subtotal
	}
	if err != nil {
		return longcount.Summary{}, err
	}
	return longcount.Summarise(record, c.Note)
}

// Check refuses settings that cannot work with the ledger at path. It touches no file.
func (c Coordinator) Check(path string) error {
	switch {
	case path == "" || c.JoinFile == "":
		return errors.New("a coordinator needs --ledger FILE and --join-file FILE")
	case filepath.Clean(path) == filepath.Clean(c.JoinFile):
		return errors.New("--ledger and --join-file must be two files")
	case filepath.Clean(keyPath(path)) == filepath.Clean(c.JoinFile):
		return fmt.Errorf("%s is where the coordinator keeps its key: give the join file another name", c.JoinFile)
	case c.Lease < ShortestLease || c.Lease > LongestLease:
		return fmt.Errorf("--lease is %v, but it must be from %v to %gh", c.Lease, ShortestLease, LongestLease.Hours())
	}
	return nil
}

// run returns nil once the ledger wants nothing more, and is synced.
func (c Coordinator) run(ctx context.Context, w *ledger.Writer, sync func() error) error {
	r := &run{Coordinator: c, ledger: w, sync: sync, requests: make(chan *nats.Msg, maxRequests), pulls: map[string]*pull{}}
	r.queue = newQueue(w.Record, c.Confirm, c.Lease)
	r.roster = roster{note: c.Note, silence: c.Lease, members: map[string]*member{}, ticked: time.Now()}
	key, err := r.listen()
	if err != nil {
		return err
	}
	defer r.broker.stop()
	if err := r.open(key); err != nil {
		return err
	}
	if err := r.serveUntil(ctx, r.finished); err != nil {
		return err
	}
	return r.dismiss(ctx)
}

func (r *run) finished() bool { return r.queue.left == 0 }

func keyPath(ledger string) string { return ledger + ".key" }

// listen starts the server, if it can on the port of the last run.
func (r *run) listen() (keyFile, error) {
	var old joinFile
	if err := readJSON(r.JoinFile, "a join file", &old, &old.Format); err != nil && !isUnwritten(err) {
		return keyFile{}, fmt.Errorf("%w, so it will not be replaced", err)
	}
	key, err := loadKey(keyPath(r.ledger.Path()), r.ledger.Job)
	if err != nil {
		return key, err
	}
	if r.Listen.Port == 0 && key.Port != 0 {
		if r.broker, err = startBroker(Address{r.Listen.Host, key.Port}, key); err == nil {
			return key, nil
		}
		r.Note("warning: port %d is no longer free, so workers need the new join file", key.Port)
	}
	r.broker, err = startBroker(r.Listen, key)
	return key, err
}

// open begins to hear workers, and only then lets them know where we are.
func (r *run) open(key keyFile) error {
	address, err := advertised(r.Advertise, Address{r.Listen.Host, r.broker.address().Port})
	if err != nil {
		return err
	}
	_, err = r.broker.conn.ChanSubscribe(askSubjects, r.requests)
	if err := errors.Join(err, r.broker.conn.FlushTimeout(connectTimeout)); err != nil {
		return err
	}
	if key.Port != 0 {
		r.awaited = time.Now().Add(farewell)
	}
	key.Port = r.broker.address().Port
	if err := writePrivately(keyPath(r.ledger.Path()), key); err != nil {
		return err
	}
	r.join = joinFile{fileFormat, address.String(), key.Token, key.Certificate, r.finished()}
	if err := writePrivately(r.JoinFile, r.join); err != nil {
		return err
	}
	if r.ledger.Complete() && !r.finished() {
		r.Note("left to confirm: %s", words.Count(r.queue.left, "unit"))
	}
	if !r.finished() {
		reach := ""
		if r.broker.address().IP.IsLoopback() && r.Advertise.Host == "" {
			reach = ", to this machine only (see --listen)"
		}
		r.Note("serving %v at %v%s; start each worker with: queens cluster work --join-file %s", r.ledger.Job, address, reach, r.JoinFile)
	}
	return nil
}

func (r *run) serveUntil(ctx context.Context, over func() bool) error {
	ticker := time.NewTicker(min(statusInterval, r.Lease/sweepsPerLease))
	defer ticker.Stop()
	for !over() {
		var err error
		select {
		case first := <-r.requests:
			batch := []*nats.Msg{first}
			for range len(r.requests) {
				batch = append(batch, <-r.requests)
			}
			err = r.serve(batch)
		case <-ticker.C:
			err = r.tick(time.Now())
		case <-ctx.Done():
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) tick(now time.Time) error {
	if r.broker.conn.IsClosed() {
		return errors.New("the embedded server has stopped: the same command resumes the count")
	}
	if r.finished() {
		return nil
	}
	if now.Sub(r.swept) >= r.Lease/sweepsPerLease {
		r.swept = now
		r.queue.expire(now)
	}
	if why := r.broker.log.crowded.Swap(nil); why != nil && now.Sub(r.warned) > time.Minute {
		r.warned = now
		r.Note("warning: workers are being turned away: %s", *why)
	}
	r.roster.tick(now)
	r.Status(Status{r.ledger.Job.Units - r.queue.left, r.ledger.Job.Units, len(r.roster.members), r.roster.threads, r.roster.rate()})
	return r.deliver(now)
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
