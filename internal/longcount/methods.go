package longcount

import (
	"context"
	"fmt"
	"slices"

	"example.com/queens/internal/engine/device"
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

// cpuMethods lists all that need no device: the chosen kernel first, and the plain method last.
func cpuMethods() (methods []Method, err error) {
	chosen, err := kernel.Chosen()
	if err != nil {
		return nil, err
	}
	others := slices.DeleteFunc(slices.Clone(kernel.Available()), func(k *kernel.Kernel) bool { return k == chosen })
	for _, k := range append([]*kernel.Kernel{chosen}, others...) {
		methods = append(methods, Method{ledger.Here(k.Name), func(job ledger.Job) (units.Job, error) { return job.Plan(k) }})
	}
	return append(methods, Method{ledger.Here(ledger.Plain), planPlain}), nil
}

// Methods lists those of the CPU, after the one that is named first if any is. That may be the GPUs' kernel.
func Methods(ctx context.Context, first string, note ledger.Note) ([]Method, error) {
	methods, err := cpuMethods()
	if err != nil || first == "" {
		return methods, err
	}
	if first == device.Kernel {
		onGPUs := methods[0].WithDevices(ctx, device.Wish{Insists: true}, 0, note)
		onGPUs.By = ledger.Here(device.Kernel)
		return append([]Method{onGPUs}, methods...), nil
	}
	names := []string{device.Kernel}
	for i, m := range methods {
		if m.By.Kernel() == first {
			return slices.Concat(methods[i:i+1], methods[:i], methods[i+1:]), nil
		}
		names = append(names, m.By.Kernel())
	}
	return nil, fmt.Errorf("unknown method %q: on this machine, choose %s", first, words.Or(names...))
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
