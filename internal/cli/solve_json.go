package cli

import (
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"example.com/queens"
	"example.com/queens/board"
)

// solveReport is what --json prints.
type solveReport struct {
	N        int             `json:"n"`
	Result   string          `json:"result"`
	Solution queens.Solution `json:"solution,omitzero"`
	Reason   string          `json:"reason,omitempty"`
	Proof    *proofReport    `json:"proof,omitempty"`
	Seed     string          `json:"seed,omitempty"` // a string, since it may pass 2^53
	Seconds  float64         `json:"seconds"`
}

type proofReport struct {
	Need []lineReport `json:"need"`
	Hold []lineReport `json:"hold"`
}

type lineReport struct {
	Line   board.Line `json:"line"`
	Index  int        `json:"index"`
	Weight int        `json:"weight"`
}

func (c *solveCommand) printJSON(cmd *cobra.Command, b queens.Board) error {
	start := time.Now()
	found, outcome := c.solve(cmd.Context(), cmd, b)
	var ending exit
	if outcome != nil && !errors.As(outcome, &ending) {
		return outcome
	}
	results := map[int]string{exitDone: "solved", exitNo: "no-solution", exitGaveUp: "gave-up"}
	report := solveReport{N: b.Size, Result: results[ending.status], Solution: found.solution, Seconds: time.Since(start).Seconds()}
	if c.options.Random {
		report.Seed = strconv.FormatUint(c.options.Seed, 10)
	}
	if found.fault != nil {
		report.Reason = found.fault.Error()
	} else if found.proof != nil {
		report.Reason, report.Proof = found.proof.String(), &proofReport{reportLines(found.proof.Need), reportLines(found.proof.Hold)}
	}
	if err := untilInterrupted(cmd.Context(), func() error { return printJSON(cmd, report) }); err != nil && !isClosedOutput(err) {
		return err
	}
	return outcome
}

func reportLines(lines []board.WeightedLine) []lineReport {
	reports := make([]lineReport, len(lines))
	for i, line := range lines {
		reports[i] = lineReport(line)
	}
	return reports
}
