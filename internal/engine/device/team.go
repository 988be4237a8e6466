package device

// The devices of a count at work. Each has a few queues, which take units as they come.
// A queue holds its subtotals until it has passed a trial again, and a core counts some of
// them again whole. When a device fails, all the queues stop, and the rest go on without it.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/opencl"
	"example.com/queens/internal/engine/units"
)

// trialInterval is how long subtotals are held, where units are shorter than that.
const trialInterval = 100 * time.Millisecond

// A card is a device in one count.
type card struct {
	*opencl.Device
	label  string // for ledgers
	size   int
	tuning Tuning
	trials []trial
	latest atomic.Pointer[units.Result] // given out, and not yet counted again

	// The team's mutex guards these.
	failure  error
	evidence *units.Result // a run of a card that has been wrong
}

func newCard(d *opencl.Device, size int) *card {
	name := regexp.MustCompile(`[^0-9A-Za-z]+`).ReplaceAllString(d.Name, "-")
	return &card{Device: d, label: fmt.Sprint(d.Number, "-", strings.Trim(name, "-")), size: size, tuning: Fit(d)}
}

// A Team is a plan with the devices that count it. It is a units.Team.
type Team struct {
	*colour.Plan
	insists bool

	mutex    sync.Mutex
	cards    []*card            // less those whose failure has been told
	returned []int              // units that a failed card had taken
	regroup  context.CancelFunc // ends the round under way
	refusal  error              // why a team that insists cannot go on
}

// Devices is how many it has left.
func (t *Team) Devices() int {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return len(t.cards)
}

// Width implements units.Team.
func (t *Team) Width(threads int) int { return cmp.Or(queuesEach*t.Devices(), threads) }

// Distrust implements units.Team.
func (t *Team) Distrust(isSuspect func(device string) bool) {
	t.mutex.Lock()
	cards := slices.Clone(t.cards)
	t.mutex.Unlock()
	for _, c := range cards {
		if isSuspect(c.label) {
			t.fail(c, errors.New("the ledger shows that it has been wrong"), nil)
		}
	}
}

// fail keeps a card's first failure, and the first evidence that it was wrong.
func (t *Team) fail(c *card, err error, evidence *units.Result) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if c.failure == nil || c.evidence == nil && evidence != nil {
		c.failure, c.evidence = err, evidence
	}
	if t.regroup != nil {
		t.regroup()
	}
}

// Work implements units.Team. Without devices it goes on with threads, unless it insists.
func (t *Team) Work(ctx context.Context, threads int, source units.Source) error {
	line := returnsFirst{t, source}
	for finished := false; ; {
		round, cards, news := t.beginRound(ctx)
		for _, result := range news {
			source.Deliver(result)
		}
		switch {
		case t.refusal != nil:
			return t.refusal
		case ctx.Err() != nil || finished && len(news) == 0:
			return ctx.Err()
		case len(cards) == 0:
			return units.Work(ctx, t.Plan, threads, line)
		}
		finished = t.workRound(round, cards, line)
	}
}

// beginRound drops the cards that have failed, and gives the news of them.
func (t *Team) beginRound(ctx context.Context) (round context.Context, cards []*card, news []units.Result) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, c := range t.cards {
		if c.failure == nil {
			cards = append(cards, c)
			continue
		}
		if c.evidence != nil {
			overruled := *c.evidence
			overruled.Overruled, overruled.Took = true, 0
			news = append(news, overruled)
		}
		if t.insists {
			t.refusal = fmt.Errorf("%v has failed: %w", c, c.failure)
		} else {
			news = append(news, units.Result{Notice: fmt.Sprintf("warning: %v has failed, so its units are counted again without it: %v", c, c.failure)})
		}
	}
	if t.regroup != nil {
		t.regroup()
	}
	t.cards = cards
	round, t.regroup = context.WithCancel(ctx)
	return round, cards, news
}

// workRound reports whether the units ran out before anything failed.
func (t *Team) workRound(ctx context.Context, cards []*card, line units.Source) bool {
	var queues, auditor sync.WaitGroup
	for _, c := range cards {
		for range queuesEach {
			queues.Go(func() { t.workQueue(ctx, c, line) })
		}
	}
	auditing, stop := context.WithCancel(ctx)
	auditor.Go(func() { t.audit(auditing, cards) })
	queues.Wait()
	stop()
	auditor.Wait()
	return ctx.Err() == nil
}

func (t *Team) workQueue(ctx context.Context, c *card, line units.Source) {
	g := &guard{card: c}
	defer g.close()
	held, err := t.countAndVouch(ctx, g, line)
	t.mutex.Lock()
	for _, result := range held {
		t.returned = append(t.returned, result.Unit)
	}
	t.mutex.Unlock()
	switch {
	case errors.Is(err, errWrong):
		t.fail(c, err, &held[len(held)-1])
	case err != nil && ctx.Err() == nil:
		t.fail(c, err, nil)
	}
}

// countAndVouch returns the units that it has taken and could not give out.
func (t *Team) countAndVouch(ctx context.Context, g *guard, line units.Source) (held []units.Result, err error) {
	report, vouched := line.Reporter(), time.Now()
	defer report(0)
	for {
		unit, more := line.Take(ctx, len(held) == 0)
		if !more && len(held) == 0 {
			return nil, nil
		}
		if more {
			start := time.Now()
			subtotal, err := g.count(ctx, t.Unit(unit), func(done float64) { report(float64(len(held)) + done) })
			// The queues share the device's time.
			held = append(held, units.Result{Unit: unit, Subtotal: subtotal, Took: time.Since(start) / queuesEach, Device: g.card.label})
			if err != nil {
				return held, err
			}
		}
		if more && time.Since(vouched) < trialInterval {
			continue
		}
		if err := g.pass(ctx, g.card.trials[0]); err != nil {
			return held, err
		}
		report(0)
		for _, result := range held {
			line.Deliver(result)
		}
		g.card.latest.Store(&held[len(held)-1])
		held, vouched = nil, time.Now()
	}
}

// audit counts the latest unit of each card again, in turn, until the context ends.
func (t *Team) audit(ctx context.Context, cards []*card) {
	counter := t.NewCounter()
	for turn := 0; ctx.Err() == nil; turn++ {
		c := cards[turn%len(cards)]
		result := c.latest.Swap(nil)
		if result == nil {
			select {
			case <-ctx.Done():
			case <-time.After(trialInterval / time.Duration(2*len(cards))):
			}
			continue
		}
		if want, err := counter.Count(ctx, result.Unit, nil); err == nil && want.Cmp(result.Subtotal) != 0 {
			t.fail(c, fmt.Errorf("%w: it gave %v for unit %d, for which the CPU finds %v", errWrong, result.Subtotal, result.Unit, want), result)
		}
	}
}

// returnsFirst is a source that gives the team's returned units before new ones.
type returnsFirst struct {
	team *Team
	units.Source
}

func (r returnsFirst) Take(ctx context.Context, wait bool) (int, bool) {
	if unit, ok := r.team.takeReturned(); ok {
		return unit, true
	}
	return r.Source.Take(ctx, wait)
}

func (t *Team) takeReturned() (unit int, ok bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if len(t.returned) == 0 {
		return 0, false
	}
	unit, t.returned = t.returned[0], t.returned[1:]
	return unit, true
}
