package ledger

import (
	"context"
	"slices"
	"strings"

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
	// Note hears of devices that fail. It is needed only if the Plan is a units.Team.
	Note Note
	// Backups, if set, gives other ways to count, for the units that such a device leaves in doubt.
	Backups func() ([]Run, error)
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
	Distrust(run.Plan, run.By, record.Suspects())
	if err := run.Do(ctx, record.Todo(shard), all, keep, tick); err != nil {
		return err
	}
	isOurDevice := func(suspect string) bool { return strings.HasPrefix(suspect, run.By.Machine()+":") }
	if run.Backups == nil || !slices.ContainsFunc(record.Suspects(), isOurDevice) {
		return nil
	}
	return run.settle(ctx, record, shard, keep, tick)
}

// Distrust takes the suspects among this machine's devices out of a plan, if it has any.
func Distrust(plan units.Job, here Source, suspects []string) {
	if team, ok := plan.(units.Team); ok {
		team.Distrust(func(device string) bool { return slices.Contains(suspects, here.On(device).Hardware()) })
	}
}

// settle counts again the units that are in doubt, and then in other ways those that come out differently.
func (run Run) settle(ctx context.Context, record *Record, shard Shard, keep func(Entry) error, tick func(done float64) error) error {
	backups, err := run.Backups()
	if err != nil {
		return err
	}
	for _, again := range append([]Run{run}, backups...) {
		var todo []int
		for unit := range record.Job.Units {
			trust := record.Trust(unit)
			hasSpoken := slices.ContainsFunc(record.Runs(unit), func(e Entry) bool { return e.By == again.By })
			if shard.Has(unit) && (trust.Doubted || trust.Disputed) && !hasSpoken {
				todo = append(todo, unit)
			}
		}
		if err := again.Do(ctx, todo, len(todo), keep, tick); err != nil {
			return err
		}
	}
	return nil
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
		if r.Notice != "" {
			run.Note("%s", r.Notice)
			return nil
		}
		return keep(EntryOf(r, run.Kind, run.By))
	})
	if err == nil {
		err = context.Cause(ctx)
	}
	return err
}

// EntryOf is what a ledger says of a result that is no notice, from a process whose threads sign so.
func EntryOf(r units.Result, kind Kind, threads Source) Entry {
	if r.Overruled {
		kind = Overruled
	}
	return Entry{kind, r.Unit, r.Subtotal, threads.On(r.Device), r.Took}
}
