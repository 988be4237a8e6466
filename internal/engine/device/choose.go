package device

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/engine/opencl"
)

// startSeconds is about what it takes to load a driver and compile the kernels, with a margin.
const startSeconds = 5

// The wishes that name no device.
const (
	CPU = "cpu"
	GPU = "gpu"
)

// A Wish is the user's choice of devices. The zero value takes the GPUs if the count is long.
type Wish struct {
	cpu     bool
	Insists bool  // on devices, so that it is an error if one fails
	numbers []int // if it names them
}

// ParseWish reads "", "cpu", "gpu" or numbers with commas between.
func ParseWish(text string) (Wish, error) {
	switch strings.ToLower(text) {
	case "":
		return Wish{}, nil
	case CPU:
		return Wish{cpu: true}, nil
	case GPU:
		return Wish{Insists: true}, nil
	}
	w := Wish{Insists: true}
	for word := range strings.SplitSeq(text, ",") {
		number, err := strconv.Atoi(strings.TrimSpace(word))
		if err != nil || number < 0 {
			return Wish{}, fmt.Errorf("unknown device %q: choose cpu, gpu, or numbers such as 0,2 from 'queens devices'", text)
		}
		w.numbers = append(w.numbers, number)
	}
	w.numbers = slices.Compact(slices.Sorted(slices.Values(w.numbers)))
	return w, nil
}

// IsForced reports whether the environment asks for this kernel, in a program that has it.
func IsForced() bool { return kernel.Named() == Kernel && opencl.Load != nil }

// Unfit is Unusable, and also keeps a CPU's OpenCL to those who ask for it: our own kernels are far faster there.
func Unfit(d *opencl.Device) error {
	if !d.IsGPU && !IsForced() {
		return errors.New("it is no GPU, and so is used only under QUEENS_KERNEL=" + Kernel)
	}
	return Unusable(d)
}

// pick loads OpenCL only if it may be wanted, for work that would take the CPU so long.
func (w Wish) pick(cpuSeconds float64) ([]*opencl.Device, error) {
	needed := w.Insists || IsForced()
	if w.cpu || !needed && (kernel.Named() != "" || cpuSeconds < startSeconds) {
		return nil, nil
	}
	all, err := opencl.Devices()
	if err == nil && w.numbers != nil {
		return numbered(all, w.numbers)
	}
	usable := slices.DeleteFunc(slices.Clone(all), func(d *opencl.Device) bool { return Unfit(d) != nil })
	if gpus := slices.DeleteFunc(slices.Clone(usable), func(d *opencl.Device) bool { return !d.IsGPU }); len(gpus) > 0 {
		return gpus, nil
	}
	if len(usable) == 0 && needed {
		return nil, fmt.Errorf("there is no GPU to count on: %w", cmp.Or(err, errors.New("see 'queens devices'")))
	}
	return usable, nil
}

func numbered(all []*opencl.Device, numbers []int) (picked []*opencl.Device, err error) {
	for _, number := range numbers {
		if number >= len(all) {
			return nil, fmt.Errorf("there is no device %d: see 'queens devices'", number)
		}
		if err := Unfit(all[number]); err != nil {
			return nil, fmt.Errorf("%v cannot be used: %w", all[number], err)
		}
		picked = append(picked, all[number])
	}
	return picked, nil
}

// Start examines the devices that are wished for, to count a plan's units that would take
// the CPU about so long. It says which it will use, and returns nil if the CPU is to count.
func (w Wish) Start(ctx context.Context, plan *colour.Plan, cpuSeconds float64, note func(string, ...any)) (*Team, error) {
	devices, err := w.pick(cpuSeconds)
	if err != nil || len(devices) == 0 {
		return nil, err
	}
	k, err := kernel.Chosen()
	if err != nil {
		return nil, err
	}
	cards := make([]*card, len(devices))
	var examining sync.WaitGroup
	for i, d := range devices {
		cards[i] = newCard(d, len(plan.Open))
		examining.Go(func() { cards[i].failure = cards[i].examine(ctx, k) })
	}
	if examining.Wait(); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	team := &Team{Plan: plan, insists: w.Insists}
	var names []string
	for _, c := range cards {
		switch {
		case c.failure == nil:
			team.cards, names = append(team.cards, c), append(names, c.String())
		case w.Insists:
			return nil, fmt.Errorf("%v has failed: %w", c, c.failure)
		default:
			note("warning: %v has failed, and is not used: %v", c, c.failure)
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	note("using %s", strings.Join(names, ", "))
	return team, nil
}

// Examine says why a device cannot count, or is nil if it is fit and passes its trials on a small board.
func Examine(ctx context.Context, d *opencl.Device) error {
	const size = 12
	if err := Unfit(d); err != nil {
		return err
	}
	return newCard(d, size).examine(ctx, kernel.Available()[0])
}
