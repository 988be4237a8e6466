package queens

import (
	"context"
	"math/big"
	"math/rand/v2"

	"example.com/queens/internal/longcount"
	"example.com/queens/internal/longcount/ledger"
)

// A Shard is one of several parts of a count that take about the same time, and can run
// on separate machines. Shard{0, 1} is the whole count.
type Shard struct {
	Index int // from 0 to Of-1
	Of    int // from 1 to 1,000,000
}

// ErrIncomplete refuses a total while some part of the count is missing.
var ErrIncomplete = ledger.ErrIncomplete

// CountShard counts one shard of b into options.Ledger, or what that lacks of it.
// A shard has no total of its own: [MergeLedgers] gives that of all the shards.
func CountShard(ctx context.Context, b Board, shard Shard, options CountOptions) error {
	if err := ledger.Shard(shard).Validate(); err != nil {
		return err
	}
	count, err := longcount.Plan(ctx, b, options.internal())
	if err != nil {
		return err
	}
	return count.Shard(ctx, ledger.Shard(shard))
}

// MergeLedgers joins ledgers of one count into the file named to, which may be one of them,
// and returns the total. They may overlap. If work is missing or a line is damaged, the file
// is still written and the error is [ErrIncomplete]: [Count] with that ledger does the rest.
// Ledgers that disagree, or whose total cannot be right, are an error, and nothing is written.
func MergeLedgers(ctx context.Context, to string, from ...string) (*big.Int, error) {
	summary, err := longcount.Merge(ctx, noteTo(nil), to, from...)
	if err != nil {
		return nil, err
	}
	return summary.Total, summary.Lack
}

// An Estimate says how long a count would take on this machine.
type Estimate struct {
	// Seconds is the time, give or take Error, which is meant to hold it in 19 runs of 20 on an idle machine.
	Seconds, Error float64
	// Samples is how many parts of the count were timed.
	Samples int
	// Threads is how many would be of use.
	Threads int
	// Units is how many are still to count, and Done how many the ledger has.
	Units, Done int
	// Devices is how many GPUs would count. If there are any, the threads would not.
	Devices int
}

// EstimateCount samples for a few seconds, or 30 for a count of days, to say how long one shard of b would take
// by the method [Colour]. It leaves out what options.Ledger already holds, and writes no file.
func EstimateCount(ctx context.Context, b Board, shard Shard, options CountOptions) (Estimate, error) {
	if err := ledger.Shard(shard).Validate(); err != nil {
		return Estimate{}, err
	}
	count, err := longcount.PlanInUnits(ctx, b, options.internal(), "--estimate")
	if err != nil {
		return Estimate{}, err
	}
	f, err := count.Estimate(ctx, ledger.Shard(shard), rand.Uint64())
	if err != nil {
		return Estimate{}, err
	}
	return Estimate{f.Seconds, f.Error, f.Samples, f.Threads, f.Units, f.Done, f.Devices}, nil
}
