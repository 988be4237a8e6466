package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/text/words"
)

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
		noun := "shard"
		if strings.ContainsAny(r.MissingShards, ",-") {
			noun = "shards"
		}
		return fmt.Sprintf("%s, in %s %s of %d", words.Count(r.Units-r.Done, "unit"), noun, r.MissingShards, r.Shards)
	}
	return fmt.Sprintf("%s: %s", words.Count(r.Units-r.Done, "unit"), r.MissingUnits)
}

// print writes the report if JSON is wanted, and otherwise the total if there is one.
func (r ledgerReport) print(cmd *cobra.Command, asJSON bool) (err error) {
	if asJSON {
		return printJSON(cmd, r)
	}
	if r.Complete {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), r.Count)
	}
	return err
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
