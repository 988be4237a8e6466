package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go"

	"example.com/queens/internal/longcount/ledger"
)

const (
	// reportInterval gathers the results of short units, since each report costs a sync.
	reportInterval = 100 * time.Millisecond
	// renewalsPerLease lets a lease survive one late renewal.
	renewalsPerLease = 3
	// probesPerPatience bounds how late a worker notices a coordinator that has gone without a word.
	probesPerPatience = 10
	// partingTime keeps an interrupted worker prompt. If it is too short, the leases run out instead.
	partingTime = 100 * time.Millisecond
)

// An exchange is a worker's dealings over one link: at most one pull and one report at a time.
type exchange struct {
	*shift
	link *link

	asked    int       // units that the open pull may still bring
	askAgain time.Time // when to pull even if they have not come

	reporting bool
	renewedAt time.Time
	confirmed chan confirmation
}

type confirmation struct {
	results int // how many the report held
	answer  answer
	err     error
}

// serve works over a link, and returns nil if that breaks.
func (s *shift) serve(ctx context.Context, l *link) error {
	x := &exchange{shift: s, link: l, confirmed: make(chan confirmation, 1)}
	ticker := time.NewTicker(min(reportInterval, s.lease/(2*renewalsPerLease)))
	defer ticker.Stop()
	x.report(ctx)
	for x.pull() == nil {
		var err error
		select {
		case message := <-l.heard:
			err = x.hear(message)
		case o := <-s.hand.outcomes:
			s.hand.finish(o)
		case failure := <-s.hand.failure:
			_ = x.leave(ctx) // the failure says more
			return failure
		case <-ticker.C:
			x.report(ctx)
		case c := <-x.confirmed:
			switch {
			case ctx.Err() != nil:
				return x.leave(ctx)
			case errors.Is(c.err, ErrRefused):
				return c.err
			case c.err != nil:
				return x.drain()
			case c.answer.Finished:
				return errFinished
			}
			ledger.Distrust(s.hand.plan, s.By, c.answer.Suspects)
			s.hand.results, x.reporting, s.waitingSince = s.hand.results[c.results:], false, time.Time{}
		case <-l.broken.Done():
			return x.drain()
		case <-ctx.Done():
			return x.leave(ctx)
		}
		if err != nil {
			return err
		}
	}
	return x.drain()
}

func (x *exchange) pull() error {
	wanted := x.hand.wants()
	if wanted == 0 || x.asked > 0 && time.Now().Before(x.askAgain) {
		return nil
	}
	x.asked, x.askAgain = wanted, time.Now().Add(2*pullExpiry)
	return x.link.pull(wanted, x.By)
}

func (x *exchange) hear(message *nats.Msg) error {
	if message.Subject == finishedSubject {
		return errFinished
	}
	if t, ok := taskOf(message); ok && t.unit < x.job.Units {
		x.asked--
		x.hand.take(t)
	} else {
		// The pull has expired or failed. A moment's rest keeps a failing one from spinning.
		x.askAgain = time.Now().Add(reportInterval)
	}
	return nil
}

// report sends the results so far, and renews the leases if that is due.
// Results stay in hand until they are confirmed, so that a later link can send them again.
func (x *exchange) report(ctx context.Context) {
	interval := x.lease / renewalsPerLease
	if x.Patience > 0 {
		interval = min(interval, x.Patience/probesPerPatience)
	}
	renew := time.Since(x.renewedAt) >= interval
	if x.reporting || !renew && len(x.hand.results) == 0 {
		return
	}
	report := x.identity
	report.Results = slices.Clone(x.hand.results)
	if renew {
		report.Holding, x.renewedAt = x.hand.receipts(), time.Now()
	}
	x.reporting = true
	ctx, cancel := x.patiently(ctx)
	go func() {
		defer cancel()
		a, err := x.link.ask(ctx, reportSubject, report)
		x.confirmed <- confirmation{len(report.Results), a, err}
	}()
}

// drain looks for the end of the job among the last words on a broken link.
func (x *exchange) drain() error {
	for range len(x.link.heard) {
		if message := <-x.link.heard; message.Subject == finishedSubject {
			return errFinished
		}
	}
	return nil
}

// leave hands in what is finished and gives the rest back.
func (x *exchange) leave(ctx context.Context) error {
	for range len(x.hand.outcomes) {
		x.hand.finish(<-x.hand.outcomes)
	}
	report := x.identity
	report.Results, report.Holding, report.Leaving = x.hand.results, x.hand.receipts(), true
	parting, cancel := context.WithTimeout(context.WithoutCancel(ctx), partingTime)
	defer cancel()
	x.link.stopPulling()                              // or the units would come straight back to us
	_, _ = x.link.ask(parting, reportSubject, report) // see partingTime
	return ctx.Err()
}
