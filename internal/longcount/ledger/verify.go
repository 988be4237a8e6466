package ledger

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"

	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/engine/units"
)

// A Recheck is the outcome of counting recorded units again.
type Recheck struct {
	Kernels    []Share // how many units each kernel counted
	SameKernel int     // how many had to be counted by the kernel that recorded them
	Mismatches []ConflictError
}

// Sample picks at most so many finished units, each as likely as any other.
func (r *Record) Sample(size int, seed uint64) []int {
	random := rand.New(rand.NewPCG(seed, 0))
	var picked []int
	for unit, left := 0, r.done; left > 0; unit++ {
		if r.Has(unit) {
			if random.IntN(left) < size-len(picked) {
				picked = append(picked, unit)
			}
			left--
		}
	}
	return picked
}

// Recheck counts some finished units again, each by the first of the kernels that did not
// compute it. It falls back on the same kernel only if it is given no other.
func (r *Record) Recheck(ctx context.Context, picked []int, kernels []*kernel.Kernel, options units.Options) (Recheck, error) {
	var outcome Recheck
	todo := make([][]int, len(kernels))
	for _, place := range units.Shuffled(len(picked)) {
		entry, _ := r.Entry(picked[place])
		other := slices.IndexFunc(kernels, func(k *kernel.Kernel) bool { return k.Name != entry.Kernel() })
		if other < 0 {
			other = 0
			outcome.SameKernel++
		}
		todo[other] = append(todo[other], entry.Unit)
	}
	before := 0
	for i, k := range kernels {
		if len(todo[i]) == 0 {
			continue
		}
		plan, err := r.Job.Plan(k)
		if err != nil {
			return Recheck{}, err
		}
		part := options
		if options.Progress != nil {
			part.Progress = func(done float64) {
				options.Progress((float64(before) + done*float64(len(todo[i]))) / float64(len(picked)))
			}
		}
		by := Source(k.Name)
		err = units.Run(ctx, plan, todo[i], part, func(unit int, subtotal *big.Int) error {
			if recorded, _ := r.Entry(unit); recorded.Subtotal.Cmp(subtotal) != 0 {
				outcome.Mismatches = append(outcome.Mismatches, ConflictError{recorded, Entry{unit, subtotal, by}})
			}
			return nil
		})
		if err != nil {
			return Recheck{}, err
		}
		before += len(todo[i])
		outcome.Kernels = append(outcome.Kernels, Share{k.Name, len(todo[i])})
	}
	slices.SortFunc(outcome.Mismatches, func(a, b ConflictError) int { return a.First.Unit - b.First.Unit })
	return outcome, nil
}
