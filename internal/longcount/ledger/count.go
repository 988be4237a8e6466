package ledger

import (
	"context"

	"example.com/queens/internal/engine/units"
)

// A Run says how this process counts the units of a job.
type Run struct {
	Kind    Kind
	Plan    units.Job
	By      Source
	Threads int
	// Progress, if set, hears what fraction of the work is done, earlier runs included.
	Progress func(done float64)
}

// Count counts and appends the units of the shard that the ledger lacks.
func (w *Writer) Count(ctx context.Context, run Run, shard Shard) error {
	if err := w.begin(shard); err != nil {
		return err
	}
	if err := run.Finish(ctx, w.Record, shard, w.Append, func(float64) error { return w.SyncIfDue() }); err != nil {
		return err
	}
	return w.Sync()
}

// Finish is Do for the units of a shard that the record lacks.
func (run Run) Finish(ctx context.Context, record *Record, shard Shard, keep func(Entry) error, tick func(done float64) error) error {
	record = record.Part(run.Kind)
	_, all := record.Progress(shard)
	return run.Do(ctx, record.Todo(shard), all, keep, tick)
}

// Do counts the last units of so many in all, and passes each to keep. Several times a second
// it calls tick with the fraction of todo that is done. An error from either stops it.
func (run Run) Do(ctx context.Context, todo []int, all int, keep func(Entry) error, tick func(done float64) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	options := units.Options{Threads: run.Threads, Progress: func(done float64) {
		if err := tick(done); err != nil {
			stop(err)
		}
		if run.Progress != nil {
			run.Progress(1 - (1-done)*float64(len(todo))/float64(all))
		}
	}}
	err := units.Run(ctx, run.Plan, todo, options, func(r units.Result) error {
		return keep(Entry{run.Kind, r.Unit, r.Subtotal, run.By, r.Took})
	})
	if err == nil {
		err = context.Cause(ctx)
	}
	return err
}
