package ledger

import (
	"context"
	"math/big"

	"example.com/queens/internal/engine/units"
)

// A Run says how this process counts the units of a job.
type Run struct {
	Plan    units.Job
	By      string // see Source
	Threads int
	// Progress, if set, hears what fraction of the work is done, earlier runs included.
	Progress func(done float64)
}

// Count counts and appends the units of the shard that the ledger lacks.
func (w *Writer) Count(ctx context.Context, run Run, shard Shard) error {
	if err := w.begin(shard); err != nil {
		return err
	}
	if err := run.finish(ctx, w.Record, shard, w.Append, func(float64) error { return w.syncIfDue() }); err != nil {
		return err
	}
	return w.Sync()
}

// finish passes each missing unit to keep. Several times a second it calls tick with the
// fraction of them that is done. An error from either stops it.
func (run Run) finish(ctx context.Context, record *Record, shard Shard, keep func(Entry) error, tick func(done float64) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	before, all := record.Progress(shard)
	options := units.Options{Threads: run.Threads, Progress: func(done float64) {
		if err := tick(done); err != nil {
			stop(err)
		}
		if run.Progress != nil {
			run.Progress((float64(before) + done*float64(all-before)) / float64(all))
		}
	}}
	err := units.Run(ctx, run.Plan, record.Todo(shard), options, func(unit int, subtotal *big.Int) error {
		return keep(Entry{unit, subtotal, run.By})
	})
	if err == nil {
		err = context.Cause(ctx)
	}
	return err
}
