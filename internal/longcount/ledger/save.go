package ledger

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"example.com/queens/internal/atomicfile"
)

// Save writes the record as one ledger, in the order of its units, with no damage or repeats,
// and with the runs that were outvoted as remarks, so that any reader finds one subtotal for each unit.
// It replaces a file only if nothing is lost by that: the file must be an idle ledger of the
// same job, all of whose subtotals the record has. The record takes in that file's other runs.
func (r *Record) Save(ctx context.Context, path string) error {
	old, err := openLocked(path, 0)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if old != nil {
		defer old.Close() //nolint:errcheck // it is only read
		if err := r.absorb(ctx, old); err != nil {
			return err
		}
	}
	draft, err := atomicfile.Create(path, atomicfile.Ordinary)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := r.writeTo(ctx, draft); err != nil {
		return err
	}
	if old != nil {
		return unlink(old, draft.Commit)
	}
	return draft.Commit()
}

func (r *Record) absorb(ctx context.Context, file *os.File) error {
	old, err := newReader(file, file.Name(), func(string, ...any) {}).readInto(ctx, NewRecord(r.Job))
	if err != nil {
		return err
	}
	for entry := range old.All {
		if entry.Kind != Counted {
			continue
		}
		ours, ok := r.Entry(entry.Unit)
		if !ok {
			return fmt.Errorf("%s has units that would be lost, such as %d: merge it too, or write to another file", file.Name(), entry.Unit)
		}
		if _, struck := r.struck[entry.String()]; !struck && !slices.ContainsFunc(r.Runs(entry.Unit), entry.agrees) {
			return fmt.Errorf("%s: %w", file.Name(), &ConflictError{ours, entry})
		}
	}
	for entry := range old.All {
		r.Add(entry)
	}
	return nil
}

func (r *Record) writeTo(ctx context.Context, file io.Writer) error {
	// A bufio.Writer keeps its first error for Flush.
	out, seed := bufio.NewWriter(file), r.Job.seed()
	_, _ = out.WriteString(r.Job.Header() + "\n")
	for _, shard := range r.Shards() {
		_, _ = out.Write(seal(seed, shardRemark+shard.String()))
	}
	for entry := range r.All {
		if err := ctx.Err(); err != nil {
			return err
		}
		if entry.Kind == Counted && r.isOutvoted(entry) {
			entry.Kind = Overruled
		}
		_, _ = out.Write(entry.lines(seed))
	}
	return out.Flush()
}
