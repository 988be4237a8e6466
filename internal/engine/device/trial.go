package device

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/queens/board"
	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/geometry"
)

// errWrong marks a device that has given a wrong number, as against one that has reported an error.
var errWrong = errors.New("it counts wrongly")

// A trial is a part of a unit, with the subtotal that the CPU finds.
type trial struct {
	part colour.Part
	want *big.Int
}

// newTrials uses between them every build for boards of some size. They are parts of the empty
// board, which has the same builds as any other, and on which fewest subtotals are 0. The first has the largest.
func newTrials(ctx context.Context, size int, t Tuning, k *kernel.Kernel) (trials []trial, err error) {
	plan := colour.NewPlan(geometry.OpenSquares(board.Board{Size: size}), k)
	firsts := plan.Strips()
	// Balanced colours have the most solutions, and the cheapest searches.
	imbalance := func(strip int) int {
		blocks := plan.Unit(firsts[strip]).Blocks()
		return max(blocks[0].Fixed+blocks[0].Free, blocks[1].Fixed+blocks[1].Free)
	}
	strips := make([]int, len(firsts)-1)
	for i := range strips {
		strips[i] = i
	}
	slices.SortStableFunc(strips, func(a, b int) int { return cmp.Compare(imbalance(a), imbalance(b)) })

	covered := map[build]bool{}
	for _, strip := range strips {
		before := len(covered)
		for _, blocks := range plan.Unit(firsts[strip]).Blocks() {
			covered[t.build(size, blocks)] = true
		}
		if len(covered) > before {
			found, err := findTrial(ctx, plan, firsts[strip], firsts[strip+1])
			if err != nil {
				return nil, err
			}
			trials = append(trials, found)
		}
	}
	slices.SortStableFunc(trials, func(a, b trial) int { return b.want.Cmp(a.want) })
	return trials, nil
}

// findTrial looks among some units for a part whose subtotal is not 0, which a dead device would also give.
func findTrial(ctx context.Context, plan *colour.Plan, from, to int) (t trial, err error) {
	// Searches are about five times as dear for every two added to n. Up to n=18 or so these are whole units.
	pairs, attempts := 4<<(max(28-len(plan.Open), 0)*7/6), 4
	if len(plan.Open) < 20 {
		attempts = 32
	}
	for i := range min(attempts, to-from) {
		t.part, _ = plan.Unit(to-1-i*(to-from)/min(attempts, to-from)).Thinned(min(pairs, 1<<14), 0)
		if t.want, err = t.part.Count(ctx); err != nil || t.want.Sign() > 0 {
			break
		}
	}
	return t, err
}

func (g *guard) pass(ctx context.Context, t trial) error {
	got, err := g.count(ctx, t.part, func(float64) {})
	if err == nil && got.Cmp(t.want) != 0 {
		return fmt.Errorf("%w: it gave %v in a trial for which the CPU finds %v", errWrong, got, t.want)
	}
	return err
}

// examine puts all the trials to a card at once, so that its builds are compiled side by side.
func (c *card) examine(ctx context.Context, k *kernel.Kernel) (err error) {
	if c.trials, err = newTrials(ctx, c.size, c.tuning, k); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, t := range c.trials {
		group.Go(func() error {
			g := &guard{card: c}
			defer g.close()
			return g.pass(ctx, t)
		})
	}
	return group.Wait()
}
