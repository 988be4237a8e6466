package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/queens/internal/kernel"
	"example.com/queens/internal/ledger"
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
		return fmt.Errorf("%s: '%s' takes one of: %s", problem, cmd.CommandPath(), strings.Join(names, ", "))
	}
	return group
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
	switch done, of := w.Progress(shard); {
	case done > 0 && done == of:
		note("nothing is left to count: %s has all %s", path, counted(of, "unit"))
	case done > 0:
		note("resuming from %s: %d of %d units are done", path, done, of)
	}
	err = work(w)
	if closeErr := w.Close(); err == nil {
		err = closeErr
	}
	if ctx.Err() != nil {
		done, of := w.Progress(shard)
		note("%s has %d of %d units: the same command resumes the count", path, done, of)
	}
	return w.Record, err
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

// ledgerReport is what every ledger command prints with --json.
type ledgerReport struct {
	N             int    `json:"n"`
	Job           string `json:"job"`
	EmptyBoard    bool   `json:"empty_board"`
	Scheme        string `json:"scheme"`
	Units         int    `json:"units"`
	Done          int    `json:"done"`
	Complete      bool   `json:"complete"`
	Count         string `json:"count,omitempty"`
	DamagedLines  int    `json:"damaged_lines"`
	MissingUnits  string `json:"missing_units,omitempty"`
	Shards        int    `json:"shards,omitempty"`
	MissingShards string `json:"missing_shards,omitempty"`
}

// newLedgerReport fails if the ledger is complete and its subtotals make no whole number.
func newLedgerReport(record *ledger.Record) (ledgerReport, error) {
	const listedRanges = 10
	job := record.Job
	report := ledgerReport{
		N: job.Size, Job: job.ID(), EmptyBoard: job.EmptyBoard(), Scheme: job.Scheme, Units: job.Units,
		Done: record.Done(), Complete: record.Complete(), DamagedLines: record.Damaged, MissingUnits: record.MissingUnits(listedRanges),
	}
	report.MissingShards, report.Shards = record.MissingShards()
	if !report.Complete {
		return report, nil
	}
	total, err := record.Total()
	if err == nil {
		report.Count = total.String()
	}
	return report, err
}

// missing says what an incomplete ledger lacks.
func (r ledgerReport) missing() string {
	if r.Shards > 0 {
		return fmt.Sprintf("%s, in shard(s) %s of %d", counted(r.Units-r.Done, "unit"), r.MissingShards, r.Shards)
	}
	return fmt.Sprintf("%s: %s", counted(r.Units-r.Done, "unit"), r.MissingUnits)
}

func (r ledgerReport) exitIfIncomplete() error {
	if r.Complete {
		return nil
	}
	return exit{exitGaveUp, "there is no total yet: missing " + r.missing()}
}

// A fieldList is a report for a person: a label and a value on each line.
type fieldList struct{ strings.Builder }

func (f *fieldList) add(label, format string, args ...any) {
	fmt.Fprintf(f, "%-10s %s\n", label, fmt.Sprintf(format, args...))
}

func (f *fieldList) print(cmd *cobra.Command) error {
	_, err := fmt.Fprint(cmd.OutOrStdout(), f.String())
	return err
}

// partOf spells a share of some units, such as "3 of 12 units (25%)".
func partOf(part, whole int) string {
	if whole == 0 {
		return "0 of 0 units"
	}
	return fmt.Sprintf("%d of %s (%s)", part, counted(whole, "unit"), percent(float64(part)/float64(whole)))
}
