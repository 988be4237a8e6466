package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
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

// errFinished is how the end of the job travels up to run.
var errFinished = errors.New("the job is finished")

// A Worker counts the units that a coordinator hands out.
type Worker struct {
	JoinFile string
	Threads  int
	Device   string // as device.ParseWish takes it
	// Patience is how long to wait for an absent coordinator. 0 is for ever.
	Patience time.Duration
	Note     ledger.Note
	// Count sets this.
	longcount.Method
}

// A shift is one run of a worker. It outlasts links: its threads go on with the units in
// hand while the coordinator is away, and their results wait for its return.
type shift struct {
	Worker
	join     joinFile
	identity request
	job      ledger.Job
	lease    time.Duration
	hand     *hand // nil until the job is known
	threads  sync.WaitGroup
	// waitingSince is when we first tried the coordinator after its last answer, or zero if we have not.
	waitingSince time.Time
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
	w.Method = methods[0]
	if method == "" {
		w.Method = w.WithDevices(ctx, wish, w.Threads, w.Note)
	}
	return w.run(ctx)
}

func (w Worker) run(ctx context.Context) (counted int, err error) {
	s := &shift{Worker: w}
	if s.join, err = readJoinFile(w.JoinFile); isUnwritten(err) {
		return 0, fmt.Errorf("%w: start the coordinator first, which writes the join file once it is ready", err)
	} else if err != nil {
		return 0, err
	}
	host, _ := os.Hostname() // it is only for the coordinator's log
	s.identity = request{Protocol: protocolVersion, Worker: rand.Text(), Host: host, By: w.By, Threads: units.Threads(w.Threads)}

	ctx, stop := context.WithCancel(ctx)
	defer s.threads.Wait()
	defer stop()
	for err == nil {
		var l *link
		if l, err = s.connect(ctx); err == nil {
			err = s.serve(ctx, l)
			l.conn.Close()
		}
		if err == nil {
			err = rest(ctx, shortestRetry)
		}
	}
	if s.hand != nil {
		counted = s.hand.counted
	}
	if errors.Is(err, errFinished) {
		err = nil
	}
	return counted, err
}

// connect tries until it has a link to a coordinator of our job, or a reason to stop.
func (s *shift) connect(ctx context.Context) (*link, error) {
	nextNote := time.Duration(0)
	for pause := shortestRetry; ; pause = min(2*pause, longestRetry) {
		// On a shared disk the file tells of a new address, or of an end that we missed.
		if join, err := readJoinFile(s.JoinFile); err == nil {
			s.join = join
		}
		if s.join.Finished {
			return nil, errFinished
		}
		l, welcome, err := s.greet(ctx)
		since := s.waitingSince
		switch {
		case err == nil:
			s.waitingSince = time.Time{}
			if err := s.accept(ctx, welcome); err != nil {
				l.conn.Close()
				return nil, err
			}
			s.Note("working on %v for %s (threads: %d)", s.job, s.join.Address, s.identity.Threads)
			return l, nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, ErrRefused):
			return nil, err
		case s.Patience > 0 && time.Since(since) >= s.Patience:
			return nil, fmt.Errorf("%w: no coordinator has answered at %s for %v", ErrGaveUp, s.join.Address, s.Patience)
		case nextNote == 0:
			nextNote = firstReminder
			s.Note("waiting for the coordinator at %s: %v", s.join.Address, err)
		case time.Since(since) >= nextNote:
			nextNote *= 4
			s.Note("still no coordinator after %v: if the job has ended meanwhile, stop this worker (--patience sets a limit)", time.Since(since).Round(time.Second))
		}
		if err := rest(ctx, pause); err != nil {
			return nil, err
		}
	}
}

func rest(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// patiently begins a wait for the coordinator, or goes on with one. The context ends with our patience.
func (s *shift) patiently(ctx context.Context) (context.Context, context.CancelFunc) {
	if s.waitingSince.IsZero() {
		s.waitingSince = time.Now()
	}
	if s.Patience == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, s.waitingSince.Add(s.Patience))
}

func (s *shift) greet(ctx context.Context) (*link, answer, error) {
	ctx, cancel := s.patiently(ctx)
	defer cancel()
	l, err := dial(ctx, s.join, 2*roomFor(units.Threads(s.Threads)))
	if err != nil {
		return nil, answer{}, err
	}
	welcome, err := l.ask(ctx, helloSubject, s.identity)
	if err != nil {
		l.conn.Close()
	}
	return l, welcome, err
}

// accept takes the job from the coordinator's welcome, and the first time starts the threads.
func (s *shift) accept(ctx context.Context, welcome answer) error {
	job, err := ledger.ParseHeader(welcome.Header)
	switch {
	case err != nil:
		return fmt.Errorf("%w: the coordinator's ledger is %w", ErrRefused, err)
	case s.hand != nil && job != s.job:
		return fmt.Errorf("%w: the coordinator has gone over from %v to %v: start a new worker for that", ErrRefused, s.job, job)
	case welcome.Finished:
		return errFinished
	}
	s.lease = max(welcome.Lease, ShortestLease)
	if s.hand != nil {
		return nil
	}
	plan, err := s.Plan(job)
	if errors.Is(err, ledger.ErrOtherScheme) {
		return fmt.Errorf("%w: the coordinator has %w", ErrRefused, err)
	} else if err != nil {
		return err
	}
	ledger.Distrust(plan, s.By, welcome.Suspects)
	s.job, s.identity.Job, s.hand = job, job.ID(), newHand(ctx, plan, s.Worker)
	s.identity.Threads = s.hand.width()
	s.threads.Go(func() { s.hand.count(ctx) })
	return nil
}
