package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"example.com/queens/internal/longcount"
	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/text/words"
)

func newLedgerStatusCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "status FILE...",
		Short: "Show how far a count has come",
		Long:  "Show how far a count has come, how much of it is confirmed, and what it has cost.\nSeveral ledgers of one job are taken together, and they may be in use.",
		Example: `  queens ledger status q24.ledger
  queens ledger status q26-*.ledger --json`,
		RunE: needsLedgers(func(cmd *cobra.Command, paths []string) error { return printStatus(cmd, paths, asJSON) }),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func printStatus(cmd *cobra.Command, paths []string, asJSON bool) error {
	status, err := longcount.ReadStatus(cmd.Context(), notesOf(cmd), paths...)
	if errors.Is(err, ledger.ErrEmpty) {
		if asJSON {
			return printJSON(cmd, map[string]any{"done": 0, "complete": false})
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), ledger.ErrEmpty)
		return err
	}
	if err != nil {
		return err
	}
	if asJSON {
		err = printJSON(cmd, status)
	} else {
		err = describeStatus(status).print(cmd)
	}
	return cmp.Or(status.Wrong, err)
}

func describeStatus(s longcount.Status) *fieldList {
	var f fieldList
	f.add("job", "%s", s.Name)
	f.add("done", "%s", partOf(s.Done, s.Units))
	if s.Shard != (ledger.Shard{}) {
		f.add("shard", "%v: %s", s.Shard, partOf(s.ShardDone, s.ShardUnits))
	}
	switch {
	case s.Total != nil:
		f.add("total", "%s", s.Count)
	case !s.Complete:
		f.add("missing", "%s", s.Missing())
	case s.Lack != nil:
		f.add("missing", "confirmations: %v", s.Lack)
	}
	if s.DamagedLines > 0 {
		f.add("damaged", "%s, which 'queens ledger merge' leaves out", words.Count(s.DamagedLines, "line"))
	}
	confirmed := partOf(s.Confirmed.Units, s.Units)
	if c := s.Confirmed; c.Units > 0 {
		confirmed += fmt.Sprintf(": %d on another machine, %d by another kernel, %d by the plain method", c.Machines, c.Kernels, c.Plain)
	}
	f.add("confirmed", "%s", confirmed)
	f.addFaults(s.Summary)
	addLargest(&f, "by", s.Sources, cmp.Compare, func(by ledger.Source, units int) string {
		return fmt.Sprintf("%s: %s", by, words.Count(units, "unit"))
	})
	f.add("cost", "%s", describeCost(s.Cost))
	byHours := func(a, b longcount.Cost) int { return cmp.Compare(a.CoreHours, b.CoreHours) }
	addLargest(&f, "kernel", s.Kernels, byHours, func(name string, c longcount.Cost) string { return name + ": " + describeCost(c) })
	addLargest(&f, "machine", s.Machines, byHours, func(name string, c longcount.Cost) string {
		if name == s.ThisMachine {
			name += " (this one)"
		}
		return name + ": " + describeCost(c)
	})
	f.add("written", "%s", s.Written.Format(time.DateTime+" MST"))
	return &f
}

func describeCost(c longcount.Cost) string {
	text := fmt.Sprintf("%s core-hours in %s", words.Figures(c.CoreHours), words.Count(c.Runs-c.Untimed, "run"))
	if c.Untimed > 0 {
		text += fmt.Sprintf(", and %s not timed", words.Count(c.Untimed, "run"))
	}
	return text
}

// addLargest adds a line for each of the largest few.
func addLargest[K cmp.Ordered, V any](f *fieldList, label string, all map[K]V, compare func(a, b V) int, describe func(K, V) string) {
	const listed = 8
	names := slices.SortedFunc(maps.Keys(all), func(a, b K) int { return cmp.Or(compare(all[b], all[a]), cmp.Compare(a, b)) })
	for _, name := range names[:min(len(names), listed)] {
		f.add(label, "%s", describe(name, all[name]))
	}
	if len(names) > listed {
		f.add(label, "%d more, which --json lists", len(names)-listed)
	}
}
