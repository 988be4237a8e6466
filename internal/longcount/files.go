package longcount

import (
	"context"
	"errors"
	"fmt"
	"syscall"

	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/text/words"
)

// WithLedger holds a ledger while work adds to it, and tells the user where the count resumes or stops.
func WithLedger(ctx context.Context, note ledger.Note, path string, job ledger.Job, shard ledger.Shard, work func(*ledger.Writer) error) (*ledger.Record, error) {
	w, err := ledger.Open(ctx, note, path, job)
	if err != nil {
		return nil, err
	}
	progress := func() string {
		done, of := w.Progress(shard)
		if shard != ledger.Whole {
			return fmt.Sprintf("%d of the %s of shard %v", done, words.Count(of, "unit"), shard)
		}
		return fmt.Sprintf("%d of %s", done, words.Count(of, "unit"))
	}
	switch done, of := w.Progress(shard); {
	case done > 0 && done == of:
		note("nothing is left to count: %s has %s", path, progress())
	case done > 0:
		note("resuming from %s, which has %s", path, progress())
	}
	err = work(w)
	if err := closeLedger(ctx, note, w); err != nil {
		return nil, err
	}
	if ctx.Err() != nil {
		note("%s has %s: the same command resumes the count", path, progress())
	}
	return w.Record, err
}

func closeLedger(ctx context.Context, note ledger.Note, w *ledger.Writer) error {
	switch err := w.Close(); {
	case errors.Is(err, ledger.ErrDisturbed), errors.Is(err, syscall.ESTALE): // as NFS says of a file that another machine removed
		return rescue(ctx, note, w, err)
	case errors.Is(err, ledger.ErrUnwritable):
		return fmt.Errorf("%w: once that is mended, the same command resumes the count", err)
	default:
		return err
	}
}

// rescue saves the record of a writer that has lost its file, since it may be the only copy.
func rescue(ctx context.Context, note ledger.Note, w *ledger.Writer, cause error) error {
	path := w.Path() + ".rescued"
	if err := w.Save(context.WithoutCancel(ctx), path); err != nil {
		note("the finished units could not be saved elsewhere: %v", err)
	} else {
		note("every finished unit is saved in %s: rename it to %s, and the same command resumes the count", path, w.Path())
	}
	return cause
}

// Read joins ledgers of one job, if this release can vouch for their units.
func Read(ctx context.Context, note ledger.Note, paths ...string) (*ledger.Record, error) {
	record, err := ledger.Read(ctx, note, paths...)
	if err != nil {
		return nil, err
	}
	if _, err := record.Job.Plan(kernel.Available()[0]); err != nil {
		return nil, fmt.Errorf("%s has %w", paths[0], err)
	}
	return record, nil
}

// Merge saves ledgers as one, unless they disagree or their total cannot be right.
func Merge(ctx context.Context, note ledger.Note, to string, from ...string) (Summary, error) {
	record, err := Read(ctx, note, from...)
	if err != nil {
		return Summary{}, err
	}
	summary, err := Summarise(record, note)
	if err != nil {
		return Summary{}, err
	}
	return summary, record.Save(ctx, to)
}
