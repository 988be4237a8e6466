package cli

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/queens/internal/longcount"
	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/text/words"
)

type verifyCommand struct {
	longcount.Verification
	json bool
}

func newLedgerVerifyCommand() *cobra.Command {
	var c verifyCommand
	cmd := &cobra.Command{
		Use:   "verify FILE...",
		Short: "Count recorded units again, in another way",
		Long: `Count recorded units again, each with another kernel than the one that recorded it.

Each recheck is recorded in FILE, or in --ledger, so the same command resumes. A disagreement
is settled by a third run, and the other units of the machine that was wrong come next.

The total Q of an empty board is also checked against Q ≡ H (mod 8), where H solutions
survive a half turn. From about n=26 on, H itself takes long to count.

The exit status is 1 if a check fails, and otherwise 3 if the ledger is incomplete.`,
		Example: `  queens ledger verify q24.ledger
  queens ledger verify q18.ledger --all --method plain
  queens ledger verify q27.ledger --sample 1000 --skip-half-turn
  queens ledger verify q27.ledger --shard 7/100 --ledger check-7.ledger
  queens ledger verify q27.ledger --units 17,4711`,
		RunE: needsLedgers(c.run),
	}
	flags := cmd.Flags()
	flags.Var(rangeValue{&c.Sample, 1, math.MaxInt32}, "sample", fmt.Sprintf("recheck `K` units, drawn at random (default %d)", longcount.DefaultSample))
	flags.BoolVar(&c.All, "all", false, "recheck every unit")
	flags.IntSliceVar(&c.Units, "units", nil, "recheck these `UNITS`, such as 17,4711")
	flags.Func("seed", "draw the sample by seed `S` (default: from the hash of the subtotals)", func(text string) error {
		c.Seed = new(uint64)
		return seedInto(c.Seed)(text)
	})
	flags.Func("shard", "recheck only part `I/K` of the units, or of the sample if --sample is given", func(text string) (err error) {
		c.Shard, err = ledger.ParseShard(text)
		return err
	})
	flags.StringVar(&c.Method, "method", "", "recheck by this `METHOD`: plain, which shares no code with the kernels, or a kernel, such as opencl for the GPUs")
	addLedgerFlag(cmd, &c.Ledger)
	flags.BoolVar(&c.SkipHalfTurn, "skip-half-turn", false, "do not count H for the check of the total")
	flags.BoolVar(&c.json, "json", false, "print one JSON object")
	addThreadsFlag(cmd, &c.Threads)
	return cmd
}

func (c *verifyCommand) run(cmd *cobra.Command, paths []string) error {
	bar := newProgressBar(cmd, "")
	c.Note = func(format string, args ...any) { bar.note(format, args...) }
	c.Watch = func(stage string) func(float64) {
		bar.clear()
		bar = newProgressBar(cmd, stage)
		return bar.update
	}
	v, err := c.Run(cmd.Context(), paths...)
	if bar.clear(); err != nil {
		return err
	}
	if c.json {
		err = printJSON(cmd, v)
	} else {
		err = c.describe(v).print(cmd)
	}
	switch unsettled := slices.ContainsFunc(v.Mismatches, func(m longcount.Mismatch) bool { return !m.Settled }); {
	case unsettled:
		return exit{exitNo, "the ledger failed, and this machine cannot settle which subtotals are right: verify it on another, with --method plain"}
	case len(v.Mismatches) > 0 && v.Recorded:
		return exit{exitNo, "the ledger failed: the right subtotals are now recorded too, and 'queens ledger merge' puts them in place of the wrong ones"}
	case len(v.Mismatches) > 0:
		return exit{exitNo, "the ledger failed: with --ledger FILE the right subtotals would be recorded, for 'queens ledger merge' to put in place"}
	case !v.Passed:
		return exit{exitNo, "the ledger failed: --all finds the wrong units, and with --method plain also those that every kernel gets wrong"}
	case err != nil && !isClosedOutput(err):
		return err
	}
	return exitIfIncomplete(v.Summary)
}

func (c *verifyCommand) describe(v longcount.Verdict) *fieldList {
	var f fieldList
	f.add("job", "%s", v.Name)
	how := []string{partOf(v.Rechecked, v.Units)}
	for _, name := range slices.Sorted(maps.Keys(v.Kernels)) {
		way := name + " kernel"
		if name == ledger.Plain {
			way = name + " method"
		}
		how = append(how, fmt.Sprintf("%d with the %s", v.Kernels[name], way))
	}
	if v.Seed != "" {
		how = append(how, "drawn by --seed "+v.Seed)
	}
	if v.Shard != "" {
		how = append(how, "in shard "+v.Shard)
	}
	f.add("rechecked", "%s", strings.Join(how, ", "))
	for _, m := range v.Mismatches {
		f.add("subtotals", "WRONG: unit %d is %s by %s, but %s by %s", m.Unit, m.Recorded, m.By, m.Recomputed, m.RecomputedBy)
	}
	if len(v.Mismatches) == 0 && v.Rechecked > 0 {
		f.add("subtotals", "all that were rechecked agree")
	}
	if v.MostWrong != nil {
		which := "units"
		if !v.Complete {
			which = "the finished units"
		}
		f.add("sample", "no more than %s%% of %s are wrong, with 99%% confidence", roundedUp(100**v.MostWrong), which)
	}
	f.addFaults(v.Summary)
	if v.Wrong != nil {
		f.add("total", "WRONG: %v", v.Wrong)
	} else if v.Total != nil {
		f.add("total", "%s", v.Count)
	}
	switch {
	case v.Mod8 == "passed":
		f.add("mod 8", "Q ≡ H holds, with H = %s", v.HalfTurn)
	case v.Mod8 == "failed":
		f.add("mod 8", "WRONG: Q ≡ H fails, with H = %s", v.HalfTurn)
	case v.Total != nil && !v.EmptyBoard:
		f.add("mod 8", "skipped: it holds only on the empty board")
	case v.Total != nil:
		f.add("mod 8", "skipped, as asked")
	}
	return &f
}

// roundedUp is words.Figures for an upper bound.
func roundedUp(value float64) string {
	shift := 10.0
	for value > 0 && value*shift < 10 {
		shift *= 10
	}
	return words.Figures(math.Ceil(value*shift) / shift)
}
