package longcount

import (
	"fmt"
	"slices"

	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/longcount/plain"
	"example.com/queens/internal/text/words"
)

// A Method is a way to compute the units of a ledger: a kernel, or the plain one.
type Method struct {
	By   ledger.Source
	Plan func(ledger.Job) (units.Job, error)
}

// Methods lists all that this machine has: the named one first, or else the chosen kernel.
func Methods(first string) ([]Method, error) {
	chosen, err := kernel.Chosen()
	if err != nil {
		return nil, err
	}
	var methods []Method
	var names []string
	for _, k := range append([]*kernel.Kernel{chosen}, kernel.Available()...) {
		if !slices.Contains(names, k.Name) {
			plan := func(job ledger.Job) (units.Job, error) { return job.Plan(k) }
			methods, names = append(methods, Method{ledger.Here(k.Name), plan}), append(names, k.Name)
		}
	}
	methods, names = append(methods, Method{ledger.Here(ledger.Plain), planPlain}), append(names, ledger.Plain)
	if first == "" {
		return methods, nil
	}
	at := slices.Index(names, first)
	if at < 0 {
		return nil, fmt.Errorf("unknown method %q: on this machine, choose %s", first, words.Or(names...))
	}
	return slices.Concat(methods[at:at+1], methods[:at], methods[at+1:]), nil
}

func planPlain(job ledger.Job) (units.Job, error) {
	open, err := job.OpenSquares()
	if err != nil {
		return nil, err
	}
	ours := plain.New(open)
	if job.Scheme != plain.Scheme || job.Units != ours.Units() || job.Scale != ours.Scale() {
		return nil, fmt.Errorf("%w: the job has %d units in scale %d by %q, but the plain method finds %d in scale %d by %q",
			ledger.ErrOtherScheme, job.Units, job.Scale, job.Scheme, ours.Units(), ours.Scale(), plain.Scheme)
	}
	return ours, nil
}
