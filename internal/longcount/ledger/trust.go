package ledger

// What follows from running a unit more than once. It depends on the runs alone, so that
// every reader of the same ledgers judges alike:
//
//   - Runs from sources that differ confirm a subtotal if they agree.
//   - If they disagree, the subtotal with the most such sources stands, once it has two and no tie.
//   - The kernels share their plan, so no number of them outvotes a plain run without another.
//   - A machine or a device that was outvoted is a suspect, and its word alone no longer counts.

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/queens/internal/text/words"
)

// A ConflictError reports two different subtotals for one unit.
type ConflictError struct{ First, Second Entry }

func (e *ConflictError) Error() string {
	return fmt.Sprintf("unit %d has two subtotals, %v by %s and %v by %s", e.First.Unit, e.First.Subtotal, e.First.By, e.Second.Subtotal, e.Second.By)
}

// A DoubtError is ErrIncomplete for a ledger that lacks only confirmations.
type DoubtError struct {
	Machines []string
	Units    int
}

func (e *DoubtError) Unwrap() error { return ErrIncomplete }

func (e *DoubtError) Error() string {
	return fmt.Sprintf("machine %s has been wrong, and nothing confirms %s of its work yet: 'queens ledger verify' rechecks that",
		strings.Join(e.Machines, ", "), words.Count(e.Units, "unit"))
}

func isPlain(e Entry) bool { return e.By.Kernel() == Plain }

// backers lists the runs that agree with one, leaving out those that do not differ from an earlier.
func backers(runs []Entry, of Entry) (found []Entry) {
	for _, e := range runs {
		if e.agrees(of) && !slices.ContainsFunc(found, func(earlier Entry) bool { return !earlier.By.Differs(e.By) }) {
			found = append(found, e)
		}
	}
	return found
}

// vote returns the first run of the subtotal that stands or, if none does yet, the first of all.
func vote(runs []Entry) (standing Entry, settled bool) {
	hasPlain, most := slices.ContainsFunc(runs, isPlain), 1
	for _, e := range runs {
		switch those := backers(runs, e); {
		case hasPlain && !slices.ContainsFunc(those, isPlain):
		case len(those) > most:
			standing, settled, most = e, true, len(those)
		case settled && len(those) == most && !e.agrees(standing):
			settled = false
		}
	}
	if !settled {
		return runs[0], false
	}
	return standing, true
}

// A Trust says how far a finished unit can be believed.
type Trust struct {
	Disputed bool // its runs disagree, and no subtotal stands
	Doubted  bool // only a suspect vouches for it
	// Its subtotal is confirmed at all, on two machines, by two kernels, and by a kernel and the plain method.
	Confirmed, TwoMachines, TwoKernels, Plain bool
}

// Trust judges a unit. A missing one has the zero value.
func (r *Record) Trust(unit int) (t Trust) {
	runs := r.Runs(unit)
	if runs == nil {
		return t
	}
	standing, settled := vote(runs)
	if r.contested[unit] && !settled {
		return Trust{Disputed: true}
	}
	those := backers(runs, standing)
	for _, e := range those {
		t.TwoMachines = t.TwoMachines || !e.By.IsOn(standing.By.Machine())
		t.TwoKernels = t.TwoKernels || e.By.Kernel() != standing.By.Kernel()
	}
	t.Confirmed, t.Plain = len(those) > 1, t.TwoKernels && slices.ContainsFunc(those, isPlain)
	t.Doubted = !t.Confirmed && slices.ContainsFunc(r.Suspects(), standing.By.IsOn)
	return t
}

func (r *Record) isOutvoted(e Entry) bool {
	if !r.contested[e.Unit] {
		return false
	}
	standing, settled := vote(r.Runs(e.Unit))
	return settled && !e.agrees(standing)
}

// A Mismatch is a run that disagrees with the Entry of its unit.
type Mismatch struct {
	Run, Against Entry
	Settled      bool // then the run is wrong
}

// Mismatches lists them by unit, but for those that a Save has made remarks of.
func (r *Record) Mismatches() (found []Mismatch) {
	for _, unit := range slices.Sorted(maps.Keys(r.contested)) {
		runs := r.Runs(unit)
		standing, settled := vote(runs)
		for _, e := range runs {
			if !e.agrees(standing) {
				found = append(found, Mismatch{e, standing, settled})
			}
		}
	}
	return found
}

// Faults says, for each machine or device that has been outvoted, in how many units.
func (r *Record) Faults() map[string]int {
	wrong := slices.Collect(maps.Values(r.struck))
	for _, m := range r.Mismatches() {
		if m.Settled {
			wrong = append(wrong, m.Run)
		}
	}
	faults, seen := map[string]int{}, map[string]bool{}
	for _, e := range wrong {
		if key := fmt.Sprint(e.Unit, " ", e.By.Hardware()); !seen[key] {
			seen[key] = true
			faults[e.By.Hardware()]++
		}
	}
	return faults
}

// Suspects lists the machines of Faults, in order.
func (r *Record) Suspects() []string {
	if r.suspects == nil {
		r.suspects = append([]string{}, slices.Sorted(maps.Keys(r.Faults()))...)
	}
	return r.suspects
}

func (r *Record) conflict() error {
	for _, m := range r.Mismatches() {
		if !m.Settled {
			return &ConflictError{m.Against, m.Run}
		}
	}
	return nil
}

func (r *Record) doubt() error {
	doubt := &DoubtError{Machines: r.Suspects()}
	for unit := 0; unit < r.Job.Units && len(doubt.Machines) > 0; unit++ {
		if r.Trust(unit).Doubted {
			doubt.Units++
		}
	}
	if doubt.Units > 0 {
		return doubt
	}
	return nil
}

// A Bar says who cannot help with a unit. The zero value bars nobody.
type Bar struct {
	machines string // that have run it, with spaces between
	kernels  bool   // they have had their say against a plain run
}

// Bar keeps a unit from the machines that have run it. One whose device was wrong has dropped that, and may try again.
func (r *Record) Bar(unit int) (b Bar) {
	runs, machines := r.Runs(unit), []string(nil)
	for _, e := range runs {
		if slices.Contains(r.Suspects(), e.By.Hardware()) {
			machines = append(machines, e.By.Hardware())
		} else {
			machines = append(machines, e.By.Machine())
		}
	}
	if len(runs) > 2 && slices.ContainsFunc(runs, isPlain) {
		_, settled := vote(runs)
		b.kernels = r.contested[unit] && !settled
	}
	slices.Sort(machines)
	b.machines = strings.Join(slices.Compact(machines), " ")
	return b
}

// Admits reports whether a source may run the unit.
func (b Bar) Admits(s Source) bool {
	return !slices.ContainsFunc(strings.Fields(b.machines), s.IsOn) && (!b.kernels || s.Kernel() == Plain)
}
