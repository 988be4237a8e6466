package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"os"
	"sync"
	"time"

	"example.com/queens/internal/engine/device"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/longcount"
	"example.com/queens/internal/longcount/ledger"
)

// firstReminder is when a waiting worker says that it cannot tell a stopped coordinator from a finished one.
const firstReminder = time.Minute

// ErrGaveUp ends a worker whose patience has run out.
var ErrGaveUp = errors.New("gave up")

// errFinished is how the end of the job travels up to keepConnecting.
var errFinished = errors.New("the job is finished")

// A Worker counts the units that a coordinator hands out.
type Worker struct {
	JoinFile string
	Threads  int
	Device   string // as device.ParseWish takes it
	// Patience is how long to wait for an absent coordinator. 0 is for ever.
	Patience time.Duration
	Note     ledger.Note
	// Count sets these.
	longcount.Method
	soonestTakeOver time.Duration // how long it is idle, at least, before it counts what others hold
}

// A workerState outlasts connections: the threads go on with the units that they have
// while the coordinator is away, and their results wait for its return.
type workerState struct {
	Worker
	join     joinFile
	identity report
	job      ledger.Job
	units    *inFlight // nil until the job is known
	threads  sync.WaitGroup
	stop     context.CancelCauseFunc
	// waitingSince is when we first tried the coordinator after its last answer, or zero if we have not.
	waitingSince time.Time
	nextNote     time.Duration // how long into a wait we speak of it
}

// Count works until the job is finished, by the named method if any, and returns how many units it counted.
func (w Worker) Count(ctx context.Context, method string) (counted int, err error) {
	wish, err := device.ParseWish(w.Device)
	switch {
	case err != nil:
		return 0, err
	case method == device.Kernel:
		method, wish.Insists = "", true
	case method != "" && wish.Insists:
		return 0, fmt.Errorf("--method %s is for the CPU, so leave out --device", method)
	}
	methods, err := longcount.Methods(ctx, method, w.Note)
	if err != nil {
		return 0, err
	}
	w.Method, w.soonestTakeOver = methods[0], time.Second
	if method == "" {
		w.Method = w.WithDevices(ctx, wish, w.Threads, w.Note)
	}
	return w.run(ctx)
}

func (w Worker) run(ctx context.Context) (counted int, err error) {
	w.Threads = units.Threads(w.Threads)
	s := &workerState{Worker: w}
	if s.join, err = readJoinFile(w.JoinFile); isUnwritten(err) {
		return 0, fmt.Errorf("%w: start the coordinator first, which writes the join file once it is ready", err)
	} else if err != nil {
		return 0, err
	}
	host, _ := os.Hostname() // it is only for the coordinator's log
	s.identity = report{Protocol: protocolVersion, Worker: rand.Text(), Host: host, By: w.By, Threads: w.Threads}

	ctx, s.stop = context.WithCancelCause(ctx)
	defer s.threads.Wait()
	defer s.stop(nil)
	err = s.keepConnecting(ctx)
	if s.units != nil {
		counted = s.units.counted
	}
	return counted, err
}

// keepConnecting holds one session after another, until the job is finished or there is a reason to stop.
func (w *workerState) keepConnecting(ctx context.Context) error {
	for !w.join.Finished {
		err := w.connect(ctx)
		waited := w.waited()
		switch {
		case errors.Is(err, errFinished):
			return nil
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.Is(err, ErrRefused):
			return err
		case w.Patience > 0 && waited >= w.Patience:
			return fmt.Errorf("%w: no coordinator has answered at %s for %v", ErrGaveUp, w.join.Address, w.Patience)
		case w.nextNote == 0:
			w.nextNote = firstReminder
			w.Note("waiting for the coordinator at %s: %v", w.join.Address, err)
		case waited >= w.nextNote:
			w.nextNote *= 4
			w.Note("still no coordinator after %v: if the job has ended meanwhile, stop this worker (--patience sets a limit)", waited.Round(time.Second))
		}
		select {
		case <-time.After(min(shortestRetry+waited, longestRetry)):
		case <-ctx.Done():
		}
		// On a shared disk the file tells of a new address, or of an end that we missed.
		if join, err := readJoinFile(w.JoinFile); err == nil {
			w.join = join
		}
	}
	return nil
}

// waited is how long we have been without an answer. It begins a wait if none is under way.
func (w *workerState) waited() time.Duration {
	w.waitingSince = cmp.Or(w.waitingSince, time.Now())
	return time.Since(w.waitingSince)
}

// patiently gives a context that ends with our patience, or at answerTimeout.
func (w *workerState) patiently(ctx context.Context) (context.Context, context.CancelFunc) {
	left := cmp.Or(w.Patience, math.MaxInt64) - w.waited()
	return context.WithTimeout(ctx, min(left, answerTimeout))
}

// connect holds one session.
func (w *workerState) connect(ctx context.Context) error {
	greeting, cancel := w.patiently(ctx)
	defer cancel()
	conn, err := dial(greeting, w.join)
	if err != nil {
		return err
	}
	defer conn.Close()
	welcome, err := conn.ask(greeting, w.identity)
	if err != nil {
		return err
	}
	if w.units == nil {
		if err := w.start(ctx, welcome); err != nil {
			w.stop(err)
			return err
		}
	}
	w.waitingSince, w.nextNote = time.Time{}, 0
	w.Note("working on %v for %s (threads: %d)", w.job, w.join.Address, w.identity.Threads)
	s := &session{workerState: w, conn: conn, renewIn: max(welcome.RenewIn, time.Millisecond)}
	return s.serve(ctx)
}

// start sets the threads to work on the job of the first welcome.
func (w *workerState) start(ctx context.Context, welcome answer) (err error) {
	if w.job, err = ledger.ParseHeader(welcome.Header); err != nil {
		return fmt.Errorf("%w: the coordinator's ledger is %w", ErrRefused, err)
	}
	plan, err := w.Plan(w.job)
	if errors.Is(err, ledger.ErrOtherScheme) {
		return fmt.Errorf("%w: the coordinator has %w", ErrRefused, err)
	} else if err != nil {
		return err
	}
	ledger.Distrust(plan, w.By, welcome.Suspects)
	w.units = newInFlight(plan, w.Worker)
	w.identity.Job, w.identity.Threads = w.job.ID(), w.units.width()
	w.threads.Go(func() { w.stop(units.Work(ctx, plan, w.Threads, w.units)) })
	return nil
}
