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
	// renewalBatchesPerLease bounds how late a renewal reaches JetStream, and so how late a lease ends.
	renewalBatchesPerLease = 5
	// farewell is how long connected workers get to hear that the job is over, once their next report is due.
	farewell = 4 * time.Second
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

// A run is one run of the coordinator. One goroutine does all its work but the store's writing.
type run struct {
	Coordinator
	record   *ledger.Record // what the ledger will say once the store has caught up
	store    store
	broker   *broker
	queues   *queues
	roster   roster
	requests chan *nats.Msg
	join     joinFile
	// awaited is the time by which any worker that waited for this run has found it.
	awaited time.Time
	renewed time.Time // when the last batch of renewals was through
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
	record, err := ledger.Read(ctx, func(string, ...any) {}, w.Path()) // opening it has made the notes
	if err != nil {
		return err
	}
	r := &run{Coordinator: c, record: record, requests: make(chan *nats.Msg, maxConnections)}
	r.store = store{ledger: w, sync: sync, written: make(chan error, 1)}
	defer r.store.drain()
	r.roster = roster{note: c.Note, silence: c.Lease, members: map[string]*member{}, ticked: time.Now()}
	key, err := r.listen(w.Path())
	if err != nil {
		return err
	}
	defer r.broker.stop()
	if r.queues, err = newQueues(ctx, r.broker.conn, record, c.Confirm, c.Lease); err != nil {
		return err
	}
	if err := r.open(key, keyPath(w.Path())); err != nil {
		return err
	}
	if err := r.serveUntil(ctx, r.finished); err != nil {
		return err
	}
	return r.dismiss(ctx)
}

func (r *run) finished() bool { return r.queues.left() == 0 && r.store.synced == r.store.received }

func keyPath(ledger string) string { return ledger + ".key" }

// listen starts the server, if it can on the port of the last run.
func (r *run) listen(ledgerPath string) (keyFile, error) {
	var old joinFile
	if err := readJSON(r.JoinFile, "a join file", &old, &old.Format); err != nil && !isUnwritten(err) {
		return keyFile{}, fmt.Errorf("%w, so it will not be replaced", err)
	}
	key, err := loadKey(keyPath(ledgerPath), r.record.Job)
	if err != nil {
		return key, err
	}
	if r.Listen.Port == 0 && key.Port != 0 {
		if r.broker, err = startBroker(Address{r.Listen.Host, key.Port}, key, filepath.Dir(ledgerPath)); err == nil {
			return key, nil
		}
		r.Note("warning: port %d is no longer free, so workers need the new join file", key.Port)
	}
	r.broker, err = startBroker(r.Listen, key, filepath.Dir(ledgerPath))
	return key, err
}

// open begins to hear workers, and only then lets them know where we are.
func (r *run) open(key keyFile, keyPath string) error {
	address, err := advertised(r.Advertise, Address{r.Listen.Host, r.broker.address().Port})
	if err != nil {
		return err
	}
	_, err = r.broker.conn.ChanSubscribe(reportSubject, r.requests)
	if err := errors.Join(err, r.broker.conn.FlushTimeout(connectTimeout)); err != nil {
		return err
	}
	if key.Port != 0 {
		r.awaited = time.Now().Add(2 * longestRetry)
	}
	key.Port = r.broker.address().Port
	if err := writePrivately(keyPath, key); err != nil {
		return err
	}
	r.join = joinFile{fileFormat, address.String(), key.Token, key.Certificate, r.finished()}
	if err := writePrivately(r.JoinFile, r.join); err != nil {
		return err
	}
	if r.record.Complete() && !r.finished() {
		r.Note("left to confirm: %s", words.Count(r.queues.left(), "unit"))
	}
	if !r.finished() {
		reach := ""
		if r.broker.address().IP.IsLoopback() && r.Advertise.Host == "" {
			reach = ", to this machine only (see --listen)"
		}
		r.Note("serving %v at %v%s; start each worker with: queens cluster work --join-file %s", r.record.Job, address, reach, r.JoinFile)
	}
	return nil
}

func (r *run) serveUntil(ctx context.Context, over func() bool) error {
	ticker := time.NewTicker(min(statusInterval, r.Lease/(4*renewalBatchesPerLease)))
	defer ticker.Stop()
	for !over() {
		r.store.start()
		var err error
		select {
		case request := <-r.requests:
			err = r.serve(ctx, request)
		case outcome := <-r.store.written:
			err = r.store.finish(outcome)
		case <-ticker.C:
			err = r.tick(ctx, time.Now())
		case <-ctx.Done():
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) tick(ctx context.Context, now time.Time) error {
	if r.broker.conn.IsClosed() {
		return errors.New("the embedded server has stopped: the same command resumes the count")
	}
	if r.join.Finished {
		return nil
	}
	if why := r.broker.log.crowded.Swap(nil); why != nil && now.Sub(r.warned) > time.Minute {
		r.warned = now
		r.Note("warning: workers are being turned away: %s", *why)
	}
	r.roster.tick(now)
	r.Status(Status{r.record.Job.Units - r.queues.left(), r.record.Job.Units, len(r.roster.members), r.roster.threads, r.roster.rate()})
	if now.Sub(r.renewed) < r.Lease/renewalBatchesPerLease {
		return nil
	}
	err := r.queues.sendRenewals(ctx)
	r.renewed = time.Now()
	return err
}

// dismiss answers each worker that the job is over, and waits a little for them to go.
func (r *run) dismiss(ctx context.Context) error {
	r.join.Finished = true
	if err := writePrivately(r.JoinFile, r.join); err != nil {
		r.Note("warning: %v", err)
	}
	deadline := time.Now().Add(r.roster.renewalInterval() + farewell)
	return r.serveUntil(ctx, func() bool {
		now := time.Now()
		return now.After(deadline) || now.After(r.awaited) && !r.broker.hasWorkers()
	})
}
