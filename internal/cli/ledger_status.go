package cli

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/text/words"
)

type statusReport struct {
	ledgerReport
	Sources map[string]int `json:"sources"`
	Written time.Time      `json:"written"`
}

func newLedgerStatusCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "status FILE...",
		Short: "Show how far a count has come",
		Long:  "Show how far a count has come. Several ledgers of one job are taken together, and they may be in use.",
		Example: `  queens ledger status q24.ledger
  queens ledger status q26-*.ledger --json`,
		RunE: func(cmd *cobra.Command, paths []string) error { return printStatus(cmd, paths, asJSON) },
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func printStatus(cmd *cobra.Command, paths []string, asJSON bool) error {
	record, err := readLedgers(cmd, paths)
	if errors.Is(err, errNoJobYet) {
		if asJSON {
			return printJSON(cmd, map[string]any{"done": 0, "complete": false})
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), ledger.ErrEmpty)
		return err
	}
	if err != nil {
		return err
	}
	report := statusReport{Sources: map[string]int{}, Written: lastWritten(paths)}
	if report.ledgerReport, err = newLedgerReport(record); err != nil {
		return err
	}
	for _, source := range record.Sources() {
		report.Sources[source.By] = source.Units
	}
	if asJSON {
		return printJSON(cmd, report)
	}
	return describeStatus(record, report).print(cmd)
}

func describeStatus(record *ledger.Record, report statusReport) *fieldList {
	const listedSources = 8
	var f fieldList
	f.add("job", "%v", record.Job)
	f.add("done", "%s", partOf(report.Done, report.Units))
	if begun := record.Shards(); len(begun) == 1 {
		f.add("shard", "%v: %s", begun[0], partOf(record.Progress(begun[0])))
	}
	if report.Complete {
		f.add("total", "%s", report.Count)
	} else {
		f.add("missing", "%s", report.missing())
	}
	if report.DamagedLines > 0 {
		f.add("damaged", "%s, which 'queens ledger merge' leaves out", words.Count(report.DamagedLines, "line"))
	}
	for i, source := range record.Sources() {
		if i == listedSources {
			f.add("by", "%d more, which --json lists", len(report.Sources)-i)
			break
		}
		f.add("by", "%s: %s", source.By, words.Count(source.Units, "unit"))
	}
	f.add("written", "%s", report.Written.Format(time.DateTime+" MST"))
	return &f
}

func lastWritten(paths []string) (latest time.Time) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.ModTime().After(latest) {
			latest = info.ModTime()
		}
	}
	return latest.Truncate(time.Second)
}
