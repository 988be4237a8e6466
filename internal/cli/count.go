package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"example.com/queens"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/longcount/ledger"
)

type countCommand struct {
	input    countInput
	threads  int
	method   string
	device   string
	unique   bool
	json     bool
	ledger   string
	noLedger bool
	shard    ledger.Shard // the zero value if there is no --shard
	estimate bool
	timeout  timeLimit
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
		Long: `Count the solutions. A file of several problems gets a line for each.

A count that will last over a minute keeps a ledger of its finished work in your state
folder, so that the same command resumes it. Name one with --ledger to keep it afterwards.
A long count uses the machine's GPUs, if it has any: see 'queens devices'.`,
		Example: `  queens count 8
  queens count 16 --unique --json
  queens count 12 --method scan
  queens count 24 --estimate
  queens count 24 --ledger q24.ledger
  queens count 26 --shard 7/100 --ledger q26-7.ledger`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return c.timeout.run(cmd.Context(), "the count is unfinished", func(ctx context.Context) error {
				cmd.SetContext(ctx)
				return c.run(cmd, args)
			})
		},
	}
	c.input.addTo(cmd)
	c.timeout.addTo(cmd)
	addThreadsFlag(cmd, &c.threads)
	addDeviceFlag(cmd, &c.device)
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
func (c *countCommand) part() queens.Shard {
	if c.sharded() {
		return queens.Shard(c.shard)
	}
	return queens.Shard(ledger.Whole)
}

func (c *countCommand) checkFlags() error {
	switch {
	case c.ledger != "" && c.noLedger:
		return errors.New("give --ledger or --no-ledger, not both")
	case c.sharded() && c.unique:
		return errors.New("--unique needs the total, which a shard lacks: merge the shards, then give --unique with the merged --ledger")
	}
	return nil
}

func (c *countCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	boards, err := c.input.readAll(cmd, args)
	if err != nil {
		return err
	}
	if len(boards) > 1 && (c.ledger != "" || c.sharded()) {
		return fmt.Errorf("--ledger and --shard are for one problem, but the input holds %d", len(boards))
	}
	for i, b := range boards {
		if b.Size >= largeTables && b.Size <= geometry.MaxNarrow {
			collectOften()
		}
		if b, err = c.input.narrow(cmd, b); err == nil {
			err = c.countBoard(cmd, b)
		}
		if err != nil {
			return fmt.Errorf("%s%w", whichProblem(i, boards), err)
		}
	}
	return nil
}

func (c *countCommand) countBoard(cmd *cobra.Command, b queens.Board) error {
	view := &countView{cmd: cmd, board: b, part: c.part(), threads: c.threads, bar: newProgressBar(cmd, "")}
	defer view.clear()
	options := queens.CountOptions{
		Method: queens.Method(c.method), Threads: c.threads, Device: c.device, Ledger: c.ledger, AutoLedger: !c.noLedger, Note: view.note, Watch: view.watch,
	}
	if c.method == "" && cmd.Flags().Changed("light-rows") {
		options.Method = queens.Colour
	}
	if c.unique && !geometry.IsEmpty(b) {
		return fmt.Errorf("--unique: %w", queens.ErrNotEmpty)
	}
	if c.estimate {
		return c.printEstimate(view, options)
	}

	start := time.Now()
	report, err := c.count(cmd.Context(), b, options)
	if view.clear(); err != nil {
		return err
	}
	if c.sharded() {
		note(cmd, "shard %v is done: for the total, join all the shards with 'queens ledger merge'", c.shard)
	}
	if c.json {
		report.N, report.Method, report.Kernel = b.Size, string(view.stage.Method), view.stage.Kernel
		report.Threads, report.Seconds = units.Threads(c.threads), time.Since(start).Seconds()
		return printJSON(cmd, report)
	}
	if answer := cmp.Or(report.Unique, report.Count); answer != "" {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), answer)
	}
	return err
}

func (c *countCommand) count(ctx context.Context, b queens.Board, options queens.CountOptions) (countReport, error) {
	switch {
	case c.sharded():
		return countReport{Shard: c.shard.String()}, queens.CountShard(ctx, b, c.part(), options)
	case c.unique:
		found, err := queens.CountUnique(ctx, b, options)
		classes := map[string]string{"2": found.OfTwo.String(), "4": found.OfFour.String(), "8": found.OfEight.String()}
		return countReport{Count: found.All.String(), Unique: found.Unique.String(), Classes: classes}, err
	}
	total, err := queens.Count(ctx, b, options)
	return countReport{Count: total.String()}, err
}

// largeTables is the size from which a thread's tables take tens of megabytes.
const largeTables = 25

// collectOften keeps outgrown tables from doubling a count's memory. They hold no pointers, so collecting costs little.
func collectOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(10)
	}
}
