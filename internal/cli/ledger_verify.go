package cli

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/queens/internal/engine"
	"example.com/queens/internal/engine/backtrack"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/longcount"
	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/text/words"
)

type verifyCommand struct {
	sample       int
	all          bool
	units        []int
	seed         uint64
	skipHalfTurn bool
	threads      int
	json         bool
}

type verifyReport struct {
	ledgerReport
	Passed     bool             `json:"passed"` // every check that was made
	Rechecked  int              `json:"rechecked"`
	Fraction   float64          `json:"fraction"` // of the job's units
	Seed       string           `json:"seed,omitempty"`
	Kernels    map[string]int   `json:"kernels"`
	SameKernel int              `json:"same_kernel"`
	Mismatches []mismatchReport `json:"mismatches"`
	HalfTurn   string           `json:"half_turn,omitempty"`
	Mod8       string           `json:"mod_8"` // passed, failed or skipped
}

type mismatchReport struct {
	Unit       int    `json:"unit"`
	Recorded   string `json:"recorded"`
	By         string `json:"by"`
	Recomputed string `json:"recomputed"`
}

func newLedgerVerifyCommand() *cobra.Command {
	c := verifyCommand{sample: 32}
	cmd := &cobra.Command{
		Use:   "verify FILE...",
		Short: "Count recorded units again, with another kernel",
		Long: `Count recorded units again, each with another kernel than the one that recorded it.

The total Q of an empty board is also checked against Q ≡ H (mod 8), where H solutions
survive a half turn. From about n=26 on, H itself takes long to count.

The exit status is 1 if a check fails, and otherwise 3 if the ledger is incomplete.`,
		Example: `  queens ledger verify q24.ledger
  queens ledger verify q18.ledger --all
  queens ledger verify q27.ledger --sample 1000 --skip-half-turn
  queens ledger verify q27.ledger --units 17,4711`,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.Var(rangeValue{&c.sample, 1, math.MaxInt32}, "sample", "recheck `K` units, drawn at random")
	flags.BoolVar(&c.all, "all", false, "recheck every unit")
	flags.IntSliceVar(&c.units, "units", nil, "recheck these `UNITS`, such as 17,4711")
	flags.Func("seed", "draw the sample by seed `S` (default: a new one each time)", seedInto(&c.seed))
	flags.BoolVar(&c.skipHalfTurn, "skip-half-turn", false, "do not count H for the check of the total")
	flags.BoolVar(&c.json, "json", false, "print one JSON object")
	addThreadsFlag(cmd, &c.threads)
	return cmd
}

func (c *verifyCommand) run(cmd *cobra.Command, paths []string) error {
	if sampled := cmd.Flags().Changed("sample"); c.all && sampled || len(c.units) > 0 && (c.all || sampled) {
		return errors.New("give only one of --sample, --all and --units")
	}
	record, err := readLedgers(cmd, paths)
	if err != nil {
		return err
	}
	report := verifyReport{Kernels: map[string]int{}, Mismatches: []mismatchReport{}, Mod8: "skipped"}
	var f fieldList
	f.add("job", "%v", record.Job)
	var badSum error
	report.ledgerReport, badSum = newLedgerReport(record)
	if err := c.recheck(cmd, record, &report, &f); err != nil {
		return err
	}
	if badSum != nil {
		f.add("total", "WRONG: %v", badSum)
	} else if err := c.checkTotal(cmd, record, &report, &f); err != nil {
		return err
	}
	report.Passed = badSum == nil && len(report.Mismatches) == 0 && report.Mod8 != "failed"
	if c.json {
		err = printJSON(cmd, report)
	} else {
		err = f.print(cmd)
	}
	switch {
	case len(report.Mismatches) > 0:
		return exit{exitNo, "the ledger failed: delete the lines of the wrong units, and count again with it to redo them"}
	case !report.Passed:
		return exit{exitNo, "the ledger failed: --all finds the wrong units"}
	case err != nil && !isClosedOutput(err):
		return err
	}
	return report.exitIfIncomplete()
}

func (c *verifyCommand) pick(cmd *cobra.Command, record *ledger.Record) (picked []int, seed string, err error) {
	if len(c.units) > 0 {
		for _, unit := range c.units {
			if unit < 0 || unit >= record.Job.Units {
				return nil, "", fmt.Errorf("--units: there is no unit %d: they run from 0 to %d", unit, record.Job.Units-1)
			}
			if !record.Has(unit) {
				return nil, "", fmt.Errorf("--units: unit %d is not in the ledger yet", unit)
			}
		}
		return slices.Compact(slices.Sorted(slices.Values(c.units))), "", nil
	}
	if c.all || c.sample >= record.Done() {
		return record.Sample(record.Done(), 0), "", nil
	}
	if !cmd.Flags().Changed("seed") {
		c.seed = uint64(rand.Uint32())
	}
	return record.Sample(c.sample, c.seed), fmt.Sprint(c.seed), nil
}

func (c *verifyCommand) recheck(cmd *cobra.Command, record *ledger.Record, report *verifyReport, f *fieldList) error {
	picked, seed, err := c.pick(cmd, record)
	if err != nil {
		return err
	}
	chosen, err := kernel.Chosen()
	if err != nil {
		return err
	}
	bar := newProgressBar(cmd, "rechecking")
	defer bar.clear()
	kernels := append([]*kernel.Kernel{chosen}, kernel.Available()...)
	outcome, err := record.Recheck(cmd.Context(), picked, kernels, units.Options{Threads: c.threads, Progress: bar.update})
	if err != nil {
		return err
	}
	report.Rechecked, report.Seed, report.SameKernel = len(picked), seed, outcome.SameKernel
	report.Fraction = float64(len(picked)) / float64(max(report.Units, 1))
	how := []string{partOf(len(picked), report.Units)}
	for _, k := range outcome.Kernels {
		report.Kernels[k.By] = k.Units
		how = append(how, fmt.Sprintf("%d with the %s kernel", k.Units, k.By))
	}
	if seed != "" {
		how = append(how, "drawn by --seed "+seed)
	}
	f.add("rechecked", "%s", strings.Join(how, ", "))
	if outcome.SameKernel > 0 {
		bar.note("warning: this build has no other kernel on this processor, so it rechecked %s with the one that recorded them", words.Count(outcome.SameKernel, "unit"))
	}
	for _, m := range outcome.Mismatches {
		report.Mismatches = append(report.Mismatches, mismatchReport{m.First.Unit, m.First.Subtotal.String(), m.First.By, m.Second.Subtotal.String()})
		f.add("subtotals", "WRONG: unit %d is %v by %s, but %v by %s", m.First.Unit, m.First.Subtotal, m.First.By, m.Second.Subtotal, m.Second.By)
	}
	if len(outcome.Mismatches) > 0 {
		report.Count = "" // it is known to be wrong
	} else if len(picked) > 0 {
		f.add("subtotals", "all that were rechecked agree")
	}
	return nil
}

// checkTotal tests Q ≡ H (mod 8), if there is a total that it applies to.
func (c *verifyCommand) checkTotal(cmd *cobra.Command, record *ledger.Record, report *verifyReport, f *fieldList) error {
	const slowHalfTurn = 26
	if report.Count == "" {
		return nil
	}
	f.add("total", "%s", report.Count)
	switch {
	case !report.EmptyBoard:
		f.add("mod 8", "skipped: it holds only on the empty board")
		return nil
	case c.skipHalfTurn:
		f.add("mod 8", "skipped, as asked")
		return nil
	case report.N >= slowHalfTurn:
		note(cmd, "the %s agree; now counting H for the check of the total, which is slow at this size (--skip-half-turn skips it)", words.Count(report.Rechecked, "rechecked unit"))
	}
	total, err := record.Total()
	if err != nil {
		return err
	}
	bar := newProgressBar(cmd, longcount.HalfTurns)
	defer bar.clear()
	half, err := engine.Survivors(cmd.Context(), report.N, backtrack.HalfTurn, units.Options{Threads: c.threads, Progress: bar.update})
	if err != nil {
		return err
	}
	report.HalfTurn = half.String()
	if engine.AgreesWithHalfTurns(total, half) {
		report.Mod8 = "passed"
		f.add("mod 8", "Q ≡ H holds, with H = %v", half)
	} else {
		report.Mod8, report.Count = "failed", ""
		f.add("mod 8", "WRONG: Q ≡ H fails, with H = %v", half)
	}
	return nil
}
