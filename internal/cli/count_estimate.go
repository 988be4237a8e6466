package cli

import (
	"fmt"

	"example.com/queens"
	"example.com/queens/internal/text/words"
)

type estimateReport struct {
	N       int     `json:"n"`
	Shard   string  `json:"shard,omitempty"`
	Method  string  `json:"method"`
	Kernel  string  `json:"kernel"`
	Threads int     `json:"threads"`
	Devices int     `json:"devices,omitempty"`
	Units   int     `json:"units"` // that are still to count
	Samples int     `json:"samples"`
	Seconds float64 `json:"estimated_seconds"`
	Error   float64 `json:"error_seconds"`
}

// printEstimate says how long the same command would take without --estimate.
func (c *countCommand) printEstimate(view *countView, options queens.CountOptions) error {
	cmd := view.cmd
	e, err := queens.EstimateCount(cmd.Context(), view.board, c.part(), options)
	if view.clear(); err != nil {
		return err
	}
	if c.unique {
		note(cmd, "the estimate leaves out the symmetric solutions, which --unique counts afterwards")
	}
	report := estimateReport{view.board.Size, "", string(view.stage.Method), view.stage.Kernel, e.Threads, e.Devices, e.Units, e.Samples, e.Seconds, e.Error}
	what := ""
	if c.sharded() {
		report.Shard = c.shard.String()
		what = " for shard " + report.Shard
	}
	if c.json {
		return printJSON(cmd, report)
	}
	if e.Done > 0 {
		what += fmt.Sprintf(", with %d of %d units to go", e.Units, e.Units+e.Done)
	}
	workers := words.Count(e.Threads, "thread")
	if e.Devices > 0 {
		workers = words.Count(e.Devices, "device")
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s ± %s on %s%s\n", words.Seconds(e.Seconds), words.Seconds(e.Error), workers, what)
	return err
}
