package exact

import (
	"context"
	"math/big"

	"example.com/queens/internal/engine/units"
)

// countParts is enough for an even load on a large machine, and for smooth progress.
const countParts = 1 << 13

// Job plans the count of the solutions. Each unit is a subtree. The search visits
// every solution, so it suits boards that have few: see Seconds.
func (t *Tree) Job(ctx context.Context) (units.Job, error) {
	j := &job{root: t.root}
	if t.root != nil {
		j.nodes = (&search{root: t.root}).split(ctx, t.estimate(ctx), countParts)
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
