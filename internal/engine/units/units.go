// Package units runs a count that has been cut into independent units.
//
// Counting is a pure function from a unit's number to its subtotal. Threads,
// ledgers, shards and workers are only callers of that function, and no engine
// knows which of them called.
package units

import (
	"context"
	"fmt"
	"math/big"
)

// A Job is a count cut into units, numbered from 0.
type Job interface {
	// Units is how many there are.
	Units() int
	// Scale is what the sum of all subtotals must be divided by to give the count.
	Scale() int
	// NewCounter allocates the working memory of one thread.
	NewCounter() Counter
}

// A Counter computes subtotals, one at a time.
type Counter interface {
	// Count returns the unit's subtotal, or the context's error soon after it ends.
	// As it goes it may report the fraction of the unit that is done.
	Count(ctx context.Context, unit int, report func(done float64)) (*big.Int, error)
}

// Unscale turns the sum of all of a job's subtotals into the count.
func Unscale(sum *big.Int, scale int) (*big.Int, error) {
	total, remainder := new(big.Int).QuoRem(sum, big.NewInt(int64(scale)), new(big.Int))
	if remainder.Sign() != 0 {
		return nil, fmt.Errorf("the subtotals add up to %v, which is not a multiple of %d, so one of them is wrong", sum, scale)
	}
	return total, nil
}

// Shuffled lists the numbers below count so that any stretch of the list samples
// the whole range evenly. Neighbouring units cost about the same and distant ones
// do not, so in this order the share of units done is also the share of time spent.
func Shuffled(count int) []int {
	const inverseGoldenRatio = 0.6180339887
	stride := int(float64(count) * inverseGoldenRatio)
	for count > 1 && gcd(stride, count) != 1 {
		stride++
	}
	order := make([]int, count)
	for i := 1; i < count; i++ {
		order[i] = (order[i-1] + stride) % count
	}
	return order
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
