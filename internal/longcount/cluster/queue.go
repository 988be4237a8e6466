package cluster

import (
	"crypto/rand"
	"fmt"
	"time"

	"example.com/queens/internal/longcount/ledger"
)

// The lines in which units wait, from the first to be served.
const (
	urgent      = iota // given back, disputed, or vouched for only by a machine that was wrong
	unconfirmed        // before any new unit, so that a faulty machine is found early
	uncounted
	lineCount
)

// A queue says which unit goes to whom, and for how long. It knows nothing of the network.
//
// Each unit that is wanted is either out on a lease or in a line. A line may also hold units
// that have since been finished, leased or filed anew, and those are dropped as they come up.
type queue struct {
	record  *ledger.Record
	confirm bool
	term    time.Duration

	wanted []bool
	left   int // how many are wanted
	// Units that bar the same machines wait together, so that finding one for a worker takes no search.
	lines  [lineCount]map[ledger.Bar][]int
	leases map[string]lease // by receipt
	out    map[int]bool
	prefix string // so that no receipt of an earlier run passes for one of this
	serial int
}

type lease struct {
	unit int
	ends time.Time
}

func newQueue(record *ledger.Record, confirm bool, term time.Duration) *queue {
	q := &queue{
		record: record, confirm: confirm, term: term, wanted: make([]bool, record.Job.Units),
		leases: map[string]lease{}, out: map[int]bool{}, prefix: "queens.lease." + rand.Text()[:10],
	}
	for line := range q.lines {
		q.lines[line] = map[ledger.Bar][]int{}
	}
	for _, unit := range ledger.NewRecord(record.Job).Todo(ledger.Whole) {
		q.review(unit, false)
	}
	return q
}

// review files a unit by what it now needs.
func (q *queue) review(unit int, hurry bool) {
	line, wanted := uncounted, !q.record.Has(unit)
	if !wanted {
		t := q.record.Trust(unit)
		hurry = hurry || t.Disputed || t.Doubted
		line, wanted = unconfirmed, t.Disputed || t.Doubted || q.confirm && !t.TwoMachines
	}
	switch {
	case wanted && !q.wanted[unit]:
		q.left++
	case !wanted && q.wanted[unit]:
		q.left--
	}
	if hurry {
		line = urgent
	}
	if q.wanted[unit] = wanted; wanted && !q.out[unit] {
		bar := q.record.Bar(unit)
		q.lines[line][bar] = append(q.lines[line][bar], unit)
	}
}

// reviewAll is for when the suspects have changed.
func (q *queue) reviewAll() {
	for e := range q.record.Entries {
		if q.wanted[e.Unit] || q.record.Trust(e.Unit).Doubted {
			q.review(e.Unit, false)
		}
	}
}

// take leases the most urgent unit that a source may run, if there is one.
func (q *queue) take(by ledger.Source, now time.Time) (task, bool) {
	for _, lines := range q.lines {
		for bar, line := range lines {
			if !bar.Admits(by) {
				continue
			}
			for i, unit := range line {
				if q.wanted[unit] && !q.out[unit] && q.record.Bar(unit) == bar {
					q.serial++
					receipt := fmt.Sprint(q.prefix, ".", q.serial)
					lines[bar], q.out[unit], q.leases[receipt] = line[i+1:], true, lease{unit, now.Add(q.term)}
					return task{unit, receipt}, true
				}
			}
			delete(lines, bar)
		}
	}
	return task{}, false
}

func (q *queue) renew(receipt string, now time.Time) {
	if l, ok := q.leases[receipt]; ok {
		q.leases[receipt] = lease{l.unit, now.Add(q.term)}
	}
}

// finish follows a result into the record. Its lease may have run out meanwhile, or be of an earlier run.
func (q *queue) finish(unit int, receipt string) {
	if l, ok := q.leases[receipt]; ok && l.unit == unit {
		delete(q.leases, receipt)
		delete(q.out, unit)
	}
	q.review(unit, false)
}

func (q *queue) giveBack(receipt string) {
	if l, ok := q.leases[receipt]; ok {
		delete(q.leases, receipt)
		delete(q.out, l.unit)
		q.review(l.unit, true)
	}
}

func (q *queue) expire(now time.Time) {
	for receipt, l := range q.leases {
		if now.After(l.ends) {
			q.giveBack(receipt)
		}
	}
}
