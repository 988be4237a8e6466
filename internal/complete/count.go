package complete

import (
	"context"
	"math/big"

	"example.com/queens/internal/board"
	"example.com/queens/internal/units"
)

// countParts is enough for an even load on a large machine, and for smooth progress.
const countParts = 1 << 13

// NewJob plans the count of b's solutions. Each unit is a subtree. The search visits
// every solution, so it suits boards that have few: see Estimate.
func NewJob(ctx context.Context, b board.Board) (units.Job, error) {
	root, err := prepare(ctx, b)
	if err != nil {
		return nil, err
	}
	return newJob(ctx, root)
}

func newJob(ctx context.Context, root *wide) (units.Job, error) {
	j := &job{root: root}
	if root != nil {
		j.nodes = (&search{root: root}).split(ctx, root.estimate(ctx, usualProbing), countParts)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return j, nil
}

type job struct {
	root  *wide
	nodes []path
}

func (j *job) Units() int { return len(j.nodes) }
func (j *job) Scale() int { return 1 }

func (j *job) NewCounter() units.Counter { return &counter{job: j} }

type counter struct {
	*job
	search search
}

func (c *counter) Count(ctx context.Context, unit int, _ func(float64)) (*big.Int, error) {
	if c.search.root == nil {
		c.search.root = c.root.clone()
	}
	var count uint64
	err := c.search.walk(ctx, c.nodes[unit], unlimited, func(engine) error {
		count++
		return nil
	})
	if err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(count), nil
}
