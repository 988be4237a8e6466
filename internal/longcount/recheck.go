package longcount

import (
	"context"
	"errors"
	"maps"
	"slices"

	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/text/words"
)

// A recheck runs units again, in rounds. Each round takes the most urgent kind that is left:
// disagreements, then the unconfirmed work of machines that were wrong, then what was asked for.
// A round ends early when it finds news. No method tries a unit twice, so the rounds end.
type recheck struct {
	Verification
	methods []Method
	record  *ledger.Record // all the ledgers, and every new run
	writer  *ledger.Writer // nil if nothing is recorded
	picked  map[int]bool
	tried   map[attempt]bool
	accused map[string]bool // the machines whose work has ended a round
}

type attempt struct{ unit, method int }

func (r *recheck) run(ctx context.Context, picked []int) error {
	r.picked, r.tried, r.accused = map[int]bool{}, map[attempt]bool{}, map[string]bool{}
	before := 0
	for _, unit := range picked {
		if r.Shard.Has(unit) {
			r.picked[unit] = true
		}
	}
	for unit := range r.picked {
		if _, done := r.witness(unit); done {
			before++
		}
	}
	switch {
	case before > 0 && r.Ledger == "":
		r.Note("resuming: the ledger has rechecks of %d of the %s (with a new --ledger FILE, none is taken on trust)", before, words.Count(len(r.picked), "unit"))
	case before > 0:
		r.Note("resuming from %s, which has %d of the %s", r.Ledger, before, words.Count(len(r.picked), "unit"))
	}
	progress := r.Watch(Rechecking)
	for {
		method, todo, later := r.nextRound()
		if len(todo) == 0 {
			return nil
		}
		plan, err := r.methods[method].Plan(r.record.Job)
		if err != nil {
			return err
		}
		ledger.Distrust(plan, r.methods[method].By, r.record.Suspects())
		all := max(len(r.picked), len(todo)+later)
		run := ledger.Run{Plan: plan, By: r.methods[method].By, Threads: r.Threads, Note: r.Note, Progress: func(done float64) {
			progress(done - float64(later)/float64(all))
		}}
		err = run.Do(ctx, todo, all, func(e ledger.Entry) error { return r.hear(e, method) }, r.tick)
		if err != nil && !errors.Is(err, units.ErrEnough) {
			return err
		}
	}
}

// nextRound returns the units for one method, and how many others are left for later.
func (r *recheck) nextRound() (method int, todo []int, later int) {
	const disputed, doubted, asked = 0, 1, 2
	rounds := map[int][]int{} // by urgency, and then by method
	for unit := range r.record.Job.Units {
		if !r.Shard.Has(unit) {
			continue
		}
		urgency := asked
		switch t := r.record.Trust(unit); {
		case t.Disputed:
			urgency = disputed
		case t.Doubted && (len(r.Units) == 0 || r.picked[unit]):
			urgency, r.picked[unit] = doubted, true
		case !r.picked[unit]:
			continue
		}
		if _, done := r.witness(unit); done && urgency == asked {
			continue
		}
		if method := r.methodFor(unit, urgency == disputed); method >= 0 {
			round := urgency*len(r.methods) + method
			rounds[round] = append(rounds[round], unit)
			later++
		}
	}
	if later == 0 {
		return 0, nil, 0
	}
	first := slices.Min(slices.Collect(maps.Keys(rounds)))
	for _, place := range units.Shuffled(len(rounds[first])) {
		todo = append(todo, rounds[first][place])
	}
	return first % len(r.methods), todo, later - len(todo)
}

// methodFor picks the first method that can add to what is known of a unit, or returns -1.
// In a dispute any can, even the one that first counted it: that may now say otherwise.
func (r *recheck) methodFor(unit int, disputed bool) int {
	standing, _ := r.record.Entry(unit)
	for i, m := range r.methods {
		adds := m.By.Kernel() != standing.By.Kernel() || m.By.Kernel() == r.Method && !standing.By.IsOn(m.By.Machine())
		if !r.tried[attempt{unit, i}] && (adds || disputed) {
			return i
		}
	}
	return -1
}

// witness finds a recheck of the unit that spares us another. Anyone can write a line, so a
// sample believes only this machine's, and with a ledger of our own we believe only that.
func (r *recheck) witness(unit int) (ledger.Entry, bool) {
	runs := r.record.Runs(unit)
	for i, e := range slices.Backward(runs) {
		believed := i > 0 && (r.All || e.By.IsOn(r.methods[0].By.Machine()))
		if r.Ledger != "" {
			believed = r.writer.Holds(e)
		}
		// A unit that the plain method counted first needs no more of it.
		suits := r.Method != ledger.Plain || e.By.Kernel() == ledger.Plain || runs[0].By.Kernel() == ledger.Plain
		if believed && suits && slices.ContainsFunc(runs, func(other ledger.Entry) bool { return e.By.Differs(other.By) }) {
			return e, true
		}
	}
	return ledger.Entry{}, false
}

func (r *recheck) hear(e ledger.Entry, method int) error {
	if e.Kind == ledger.Overruled {
		return r.keep(e)
	}
	standing, _ := r.record.Entry(e.Unit)
	r.tried[attempt{e.Unit, method}] = true
	if err := r.keep(e); err != nil || standing.Subtotal.Cmp(e.Subtotal) == 0 || r.accused[standing.By.Hardware()] {
		return err
	}
	r.accused[standing.By.Hardware()] = true
	r.Note("%v: a third run comes next, and then the other units of the machine that was wrong", &ledger.ConflictError{First: standing, Second: e})
	return units.ErrEnough
}

func (r *recheck) keep(e ledger.Entry) error {
	if r.record.Add(e); r.writer == nil {
		return nil
	}
	return r.writer.Append(e)
}

func (r *recheck) tick(float64) error {
	if r.writer == nil {
		return nil
	}
	return r.writer.SyncIfDue()
}
