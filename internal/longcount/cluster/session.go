package cluster

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"example.com/queens/internal/longcount/ledger"
)

const (
	// reportInterval gathers the results of short units.
	reportInterval = 100 * time.Millisecond
	// mostResults keeps a report below the server's limit of 1 MiB.
	mostResults = 2000
	// partingTime keeps an interrupted worker prompt. If it is too short, the leases run out instead.
	partingTime = 100 * time.Millisecond
)

// A session is a worker's dealings over one connection.
type session struct {
	*workerState
	conn    *connection
	renewIn time.Duration

	safeAt     []int // for each result in flight that has been sent, the Synced from which it is safe
	renewAt    time.Time
	fetchAt    time.Time
	emptySince time.Time // when the queues first had nothing for us, or zero if they had something
}

// serve works until the job or the connection ends.
func (s *session) serve(ctx context.Context) error {
	ticker := time.NewTicker(min(reportInterval, s.renewIn/3))
	defer ticker.Stop()
	err := s.exchange(ctx)
	for err == nil {
		due := false
		select {
		case outcome := <-s.units.outcomes:
			s.units.finish(outcome)
		case <-ticker.C:
			due = len(s.units.results) > len(s.safeAt) || time.Now().After(s.renewAt)
		case <-ctx.Done():
			err = ctx.Err()
		}
		if due || err == nil && s.wants() > 0 {
			err = s.exchange(ctx)
		}
	}
	if errors.Is(err, context.Canceled) {
		parting, cancel := context.WithTimeout(context.WithoutCancel(ctx), partingTime)
		defer cancel()
		last := s.nextReport()
		last.Counting, last.Leaving = slices.Collect(maps.Keys(s.units.counting)), true
		_, _ = s.conn.ask(parting, last) // see partingTime
	}
	return err
}

// wants is how many units to fetch now.
func (s *session) wants() int {
	if time.Now().Before(s.fetchAt) {
		return 0
	}
	return s.units.wants()
}

// exchange sends a report, and fetches from the queues that the answer names.
func (s *session) exchange(ctx context.Context) error {
	ctx, cancel := s.patiently(ctx)
	defer cancel()
	next := s.nextReport()
	a, err := s.conn.ask(ctx, next)
	if err != nil {
		return err
	}
	ledger.Distrust(s.units.plan, s.By, a.Suspects)
	s.safeAt = append(s.safeAt, slices.Repeat([]int{a.Received}, len(next.Results))...)
	for len(s.safeAt) > 0 && s.safeAt[0] <= a.Synced {
		s.safeAt, s.units.results = s.safeAt[1:], s.units.results[1:]
	}
	s.waitingSince, s.renewIn = time.Time{}, a.RenewIn
	return s.fetch(ctx, a.Queues)
}

func (s *session) nextReport() report {
	for range len(s.units.outcomes) {
		s.units.finish(<-s.units.outcomes)
	}
	next, now := s.identity, time.Now()
	unsent := s.units.results[len(s.safeAt):]
	next.Results = unsent[:min(len(unsent), mostResults)]
	if now.After(s.renewAt) {
		next.Counting = slices.Collect(maps.Keys(s.units.counting))
		s.renewAt = now.Add(s.renewIn)
	}
	return next
}

// fetch takes new units or, failing that, takes some over. The longer it finds none, the less often it looks.
func (s *session) fetch(ctx context.Context, queues []string) error {
	wanted := s.wants()
	if wanted == 0 {
		return nil
	}
	got, err := s.conn.fetch(ctx, queues, leaseConsumer, wanted, s.units.add)
	if got > 0 || err != nil {
		s.emptySince = time.Time{}
		return err
	}
	s.emptySince = cmp.Or(s.emptySince, time.Now())
	idle := time.Since(s.emptySince)
	if most := s.units.takesOver(idle); most > 0 {
		got, err = s.conn.fetch(ctx, queues, takeOverConsumer, most, s.units.add)
	}
	if got == 0 {
		s.fetchAt = time.Now().Add(min(idle/4+shortestRetry, longestRetry))
	}
	return err
}
