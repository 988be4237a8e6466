package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/spf13/cobra"

	"example.com/queens/internal/board"
	"example.com/queens/internal/colour"
	"example.com/queens/internal/counting"
	"example.com/queens/internal/estimate"
	"example.com/queens/internal/ledger"
	"example.com/queens/internal/units"
	"example.com/queens/internal/words"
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

// A jobTimer is timeWholeJob, or a test's stand-in with no clock.
type jobTimer func(cmd *cobra.Command, choice counting.Choice, threads int, budget estimate.Budget) (estimate.Estimate, error)

// printEstimate says how long the same command would take without --estimate. It writes no file.
func (c *countCommand) printEstimate(cmd *cobra.Command, b board.Board, choice counting.Choice, timeJob jobTimer) error {
	job := ledgerJob(b, choice)
	record, err := c.workSoFar(cmd, job)
	if err != nil {
		return err
	}
	done, of := record.Progress(c.part())
	threads := c.usefulThreads(of - done)
	var e estimate.Estimate
	if done < of {
		if e, err = timeJob(cmd, choice, threads, estimate.Careful); err != nil {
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
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s ± %s on %s%s\n", spellSeconds(e.Seconds), spellSeconds(e.Error), words.Count(threads, "thread"), what)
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

// usefulThreads leaves out those beyond the cores or the units, which gain nothing.
func (c *countCommand) usefulThreads(unitsLeft int) int {
	return max(min(units.Threads(c.threads), units.Threads(0), unitsLeft), 1)
}

// timeWholeJob samples, with a bar of its own: on the largest boards one sample takes seconds.
func timeWholeJob(cmd *cobra.Command, choice counting.Choice, threads int, budget estimate.Budget) (e estimate.Estimate, err error) {
	plan, ended := choice.Job.(*colour.Plan), make(chan struct{})
	go func() {
		defer close(ended)
		e, err = estimate.Time(cmd.Context(), func() estimate.Sampler { return plan.NewSampler() }, threads, budget)
	}()
	bar := newProgressBar(cmd, "sampling")
	defer bar.clear()
	for {
		select {
		case <-ended:
			return e, err
		case <-time.After(100 * time.Millisecond):
			bar.show(min(time.Since(bar.start).Seconds()/budget.Most.Seconds(), 0.99), "")
		}
	}
}

// primeBar gives the bar of a large count a first forecast. Units differ widely in cost, and at
// these sizes it takes minutes or hours to finish enough of them to tell the pace.
func (c *countCommand) primeBar(cmd *cobra.Command, bar *progressBar, job ledger.Job, choice counting.Choice) {
	const leastSize, worthInUnits = 24, 64
	if !bar.visible() || job.Size < leastSize || !job.EmptyBoard() {
		return
	}
	partUnits := job.Units/c.part().Of + 1
	// Whatever stops the sampling stops the count too, which then reports it.
	if e, err := timeWholeJob(cmd, choice, c.usefulThreads(partUnits), estimate.Quick); err == nil {
		bar.expect(worthInUnits/float64(partUnits), e.Seconds*worthInUnits/float64(job.Units))
	}
}
