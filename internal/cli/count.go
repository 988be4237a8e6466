package cli

import (
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/spf13/cobra"

	"example.com/queens/internal/backtrack"
	"example.com/queens/internal/board"
	"example.com/queens/internal/counting"
	"example.com/queens/internal/ledger"
	"example.com/queens/internal/units"
)

type countCommand struct {
	input    countInput
	threads  int
	method   string
	unique   bool
	json     bool
	ledger   string
	noLedger bool
	shard    ledger.Shard // the zero value if there is no --shard
	estimate bool
}

// countReport is what --json prints. Counts are strings, since they pass 2^53.
type countReport struct {
	N       int               `json:"n"`
	Count   string            `json:"count,omitempty"` // only ever a whole total
	Unique  string            `json:"unique,omitempty"`
	Classes map[string]string `json:"classes,omitempty"`
	Shard   string            `json:"shard,omitempty"`
	Method  string            `json:"method"`
	Kernel  string            `json:"kernel"`
	Threads int               `json:"threads"`
	Seconds float64           `json:"seconds"`
}

func newCountCommand() *cobra.Command {
	var c countCommand
	cmd := &cobra.Command{
		Use:   "count BOARD",
		Short: "Count the solutions",
		Long: `Count the solutions.

A count that will last over a minute keeps a ledger of its finished work in your state
folder, so that the same command resumes it. Name one with --ledger to keep it afterwards.`,
		Example: `  queens count 8
  queens count 16 --unique --json
  queens count 12 --method scan
  queens count 24 --estimate
  queens count 24 --ledger q24.ledger
  queens count 26 --shard 7/100 --ledger q26-7.ledger`,
		RunE: c.run,
	}
	c.input.addTo(cmd)
	addThreadsFlag(cmd, &c.threads)
	flags := cmd.Flags()
	flags.StringVar(&c.method, "method", "", "count by this `METHOD`: scan, columns, bitmask or colour (default: the fastest)")
	flags.BoolVar(&c.unique, "unique", false, "count solutions up to rotation and reflection")
	flags.BoolVar(&c.json, "json", false, "print one JSON object")
	addLedgerFlag(cmd, &c.ledger)
	flags.BoolVar(&c.noLedger, "no-ledger", false, "keep no ledger, however long the count")
	flags.Func("shard", "count only part `I/K` of the units into the ledger, with I from 0 to K-1", func(text string) (err error) {
		c.shard, err = ledger.ParseShard(text)
		return err
	})
	flags.BoolVar(&c.estimate, "estimate", false, "sample for a few seconds and print how long the count would take")
	return cmd
}

func (c *countCommand) sharded() bool { return c.shard != ledger.Shard{} }

// part is the units that this run is to count.
func (c *countCommand) part() ledger.Shard {
	if c.sharded() {
		return c.shard
	}
	return ledger.Whole
}

func (c *countCommand) checkFlags() error {
	switch {
	case c.ledger != "" && c.noLedger:
		return errors.New("give --ledger or --no-ledger, not both")
	case c.sharded() && c.ledger == "" && !c.estimate:
		return errors.New("--shard needs --ledger FILE, since a shard's work is kept nowhere else")
	case c.sharded() && c.unique:
		return errors.New("--unique needs the total, which a shard lacks: merge the shards, then give --unique with the merged --ledger")
	}
	return nil
}

// choose plans the count. Ledgers and estimates know only the units of the colour join.
func (c *countCommand) choose(cmd *cobra.Command, b board.Board) (counting.Choice, error) {
	method, needsColour := c.method, ""
	if c.ledger != "" {
		needsColour = "--ledger"
	} else if c.estimate {
		needsColour = "--estimate"
	}
	if needsColour != "" && b.Size > board.MaxNarrow && !board.IsEmpty(b) {
		return counting.Choice{}, fmt.Errorf("%s works on sizes from 0 to %d, and this board has size %d", needsColour, board.MaxNarrow, b.Size)
	}
	if method == "" && (needsColour != "" || cmd.Flags().Changed("light-rows")) {
		method = counting.Colour
	}
	choice, err := counting.Choose(cmd.Context(), b, method)
	if err == nil && needsColour != "" && choice.Method != counting.Colour {
		err = fmt.Errorf("%s works only with --method colour, not %s", needsColour, choice.Method)
	}
	return choice, err
}

func (c *countCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	b, err := c.input.read(cmd, args)
	if err != nil {
		return err
	}
	if c.unique && !board.IsEmpty(b) {
		return fmt.Errorf("--unique: %w", counting.ErrNotEmpty)
	}
	start := time.Now()
	choice, err := c.choose(cmd, b)
	if err != nil {
		return err
	}
	if c.estimate {
		return c.printEstimate(cmd, b, choice, timeWholeJob)
	}
	total, err := c.count(cmd, b, choice)
	if err != nil {
		return err
	}
	report := countReport{N: b.Size, Method: choice.Method, Kernel: choice.Kernel, Threads: units.Threads(c.threads)}
	if c.sharded() {
		report.Shard = c.shard.String()
	} else {
		report.Count = total.String()
	}
	answer := report.Count
	if c.unique {
		if err := c.classify(cmd, total, &report); err != nil {
			return err
		}
		answer = report.Unique
	}
	if c.json {
		report.Seconds = time.Since(start).Seconds()
		return printJSON(cmd, report)
	}
	if answer != "" {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), answer)
	}
	return err
}

// count returns the total, or nil for a shard.
func (c *countCommand) count(cmd *cobra.Command, b board.Board, choice counting.Choice) (*big.Int, error) {
	bar := newProgressBar(cmd, "counting")
	defer bar.clear()
	options := units.Options{Threads: c.threads, Progress: bar.update}
	if choice.Method != counting.Colour {
		options.Progress = c.warnIfLong(cmd.Context(), bar, b, choice)
		return units.Total(cmd.Context(), choice.Job, options)
	}
	job := ledgerJob(b, choice)
	run := ledger.Run{Plan: choice.Job, By: ledger.Source(choice.Kernel), Threads: c.threads, Progress: bar.update}
	if c.ledger == "" {
		c.primeBar(cmd, bar, job, choice)
		if c.noLedger {
			return units.Total(cmd.Context(), choice.Job, options)
		}
		return ledger.NewAutomatic(bar.note).Count(cmd.Context(), job, run)
	}
	record, err := withLedger(cmd.Context(), bar.note, c.ledger, job, c.part(), func(w *ledger.Writer) error {
		if done, of := w.Progress(c.part()); done < of {
			c.primeBar(cmd, bar, job, choice)
		}
		return w.Count(cmd.Context(), run, c.part())
	})
	if err != nil {
		return nil, err
	}
	if c.sharded() {
		bar.note("shard %v is done: for the total, join all the shards with 'queens ledger merge'", c.shard)
		return nil, nil
	}
	return record.Total()
}

// classify adds the counts up to symmetry to the report.
func (c *countCommand) classify(cmd *cobra.Command, total *big.Int, report *countReport) error {
	classes, err := counting.Classify(report.N, total, func(turn backtrack.Turn) (*big.Int, error) {
		survivors, err := countSurvivors(cmd, report.N, turn, c.threads)
		if err != nil {
			note(cmd, "the classes are unfinished, but the count of all solutions is %v", total)
		}
		return survivors, err
	})
	if err != nil {
		return err
	}
	report.Unique = classes.Unique.String()
	report.Classes = map[string]string{"2": classes.OfTwo.String(), "4": classes.OfFour.String(), "8": classes.OfEight.String()}
	return nil
}

// countSurvivors is counting.Survivors with a progress bar.
func countSurvivors(cmd *cobra.Command, size int, turn backtrack.Turn, threads int) (*big.Int, error) {
	bar := newProgressBar(cmd, map[backtrack.Turn]string{backtrack.HalfTurn: "half turns", backtrack.QuarterTurn: "quarter turns"}[turn])
	defer bar.clear()
	return counting.Survivors(cmd.Context(), size, turn, units.Options{Threads: threads, Progress: bar.update})
}
