package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/queens/internal/kernel"
	"example.com/queens/internal/ledger"
	"example.com/queens/internal/words"
)

func newLedgerCommand() *cobra.Command {
	return newCommandGroup(&cobra.Command{
		Use:   "ledger",
		Short: "Work with the record of a long count",
		Example: `  queens ledger status q24.ledger
  queens ledger merge q26-*.ledger -o q26.ledger
  queens ledger verify q26.ledger`,
	}, newLedgerStatusCommand(), newLedgerMergeCommand(), newLedgerVerifyCommand())
}

// newCommandGroup makes a missing or misspelt subcommand an error. Left alone, it would show help and exit 0.
func newCommandGroup(group *cobra.Command, members ...*cobra.Command) *cobra.Command {
	var names []string
	for _, member := range members {
		group.AddCommand(member)
		names = append(names, member.Name())
	}
	group.Args = cobra.ArbitraryArgs
	group.RunE = func(cmd *cobra.Command, args []string) error {
		problem := "a command is missing"
		if len(args) > 0 {
			problem = fmt.Sprintf("unknown command %q", args[0])
		}
		return fmt.Errorf("%s: '%s' takes %s", problem, cmd.CommandPath(), words.Or(names...))
	}
	return group
}

// A ledgerName is a flag that names a ledger to write.
type ledgerName struct{ path *string }

func (l ledgerName) Type() string   { return "string" }
func (l ledgerName) String() string { return *l.path }

func (l ledgerName) Set(text string) error {
	if text == "" || text == "-" {
		return errors.New("it must be the name of a file, since a ledger is locked and read again")
	}
	*l.path = text
	return nil
}

func addLedgerFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().Var(ledgerName{path}, "ledger", "record each finished unit in this `FILE`, and resume from it")
}

func notesOf(cmd *cobra.Command) ledger.Note {
	return func(format string, args ...any) { note(cmd, format, args...) }
}

// withLedger holds a ledger while work adds to it, and tells the user where the count resumes or stops.
func withLedger(ctx context.Context, note ledger.Note, path string, job ledger.Job, shard ledger.Shard, work func(*ledger.Writer) error) (*ledger.Record, error) {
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
	closeErr := w.Close()
	switch {
	case errors.Is(closeErr, ledger.ErrDisturbed):
		return nil, rescue(ctx, note, w, closeErr)
	case errors.Is(closeErr, ledger.ErrUnwritable):
		return nil, fmt.Errorf("%w: once that is mended, the same command resumes the count", closeErr)
	case ctx.Err() != nil:
		note("%s has %s: the same command resumes the count", path, progress())
	}
	return w.Record, cmp.Or(err, closeErr)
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

var errNoJobYet = exit{exitGaveUp, ledger.ErrEmpty.Error()}

// readLedgers joins the ledgers that a command names, if this release can vouch for their units.
func readLedgers(cmd *cobra.Command, paths []string) (*ledger.Record, error) {
	if len(paths) == 0 {
		return nil, fmt.Errorf("name at least one ledger (see '%s --help')", cmd.CommandPath())
	}
	record, err := ledger.Read(cmd.Context(), notesOf(cmd), paths...)
	if errors.Is(err, ledger.ErrEmpty) {
		return nil, errNoJobYet
	}
	if err != nil {
		return nil, err
	}
	if _, err := record.Job.Plan(kernel.Available()[0]); err != nil {
		return nil, fmt.Errorf("%s has %w", paths[0], err)
	}
	return record, nil
}
