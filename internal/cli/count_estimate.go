package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"example.com/queens/internal/board"
	"example.com/queens/internal/colour"
	"example.com/queens/internal/counting"
	"example.com/queens/internal/estimate"
	"example.com/queens/internal/ledger"
	"example.com/queens/internal/units"
)

type estimateReport struct {
	N       int     `json:"n"`
	Shard   string  `json:"shard,omitempty"`
	Method  string  `json:"method"`
	Kernel  string  `json:"kernel"`
	Threads int     `json:"threads"`
	Units   int     `json:"units"` // that are still to count
	Samples int     `json:"samples"`
	Seconds float64 `json:"estimated_seconds"`
	Error   float64 `json:"error_seconds"`
}

// printEstimate says how long the same command would take without --estimate. It writes no file.
func (c *countCommand) printEstimate(cmd *cobra.Command, b board.Board, choice counting.Choice) error {
	job := ledgerJob(b, choice)
	record, err := c.workSoFar(cmd, job)
	if err != nil {
		return err
	}
	done, of := record.Progress(c.part())
	// More threads than cores, or than units, gain nothing.
	threads := max(min(units.Threads(c.threads), units.Threads(0), of-done), 1)
	var e estimate.Estimate
	if done < of {
		plan := choice.Job.(*colour.Plan)
		if e, err = estimate.Time(cmd.Context(), func() estimate.Sampler { return plan.NewSampler() }, threads); err != nil {
			return err
		}
		e = e.Times(float64(of-done) / float64(job.Units))
	}
	if c.unique {
		note(cmd, "the estimate leaves out the symmetric solutions, which --unique counts afterwards")
	}
	report := estimateReport{b.Size, "", choice.Method, choice.Kernel, threads, of - done, e.Samples, e.Seconds, e.Error}
	what := ""
	if c.sharded() {
		report.Shard = c.shard.String()
		what = " for shard " + report.Shard
	}
	if c.json {
		return printJSON(cmd, report)
	}
	if done > 0 {
		what += fmt.Sprintf(", with %d of %d units to go", of-done, of)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s ± %s on %s%s\n", spellSeconds(e.Seconds), spellSeconds(e.Error), counted(threads, "thread"), what)
	return err
}

func (c *countCommand) workSoFar(cmd *cobra.Command, job ledger.Job) (*ledger.Record, error) {
	record := ledger.NewRecord(job)
	if c.ledger == "" {
		return record, nil
	}
	if err := record.Read(cmd.Context(), notesOf(cmd), c.ledger); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return record, nil
}
