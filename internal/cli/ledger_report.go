package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/queens/internal/longcount"
	"example.com/queens/internal/text/words"
)

// printTotal writes the summary if JSON is wanted, and otherwise the total if there is one.
func printTotal(cmd *cobra.Command, s longcount.Summary, asJSON bool) (err error) {
	if asJSON {
		return printJSON(cmd, s)
	}
	if s.Total != nil {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), s.Total)
	}
	return err
}

func exitIfIncomplete(s longcount.Summary) error {
	switch {
	case s.Lack == nil:
		return nil
	case s.Complete:
		return exit{exitGaveUp, "there is no total yet: " + s.Lack.Error()}
	}
	return exit{exitGaveUp, "there is no total yet: missing " + s.Missing()}
}

// A fieldList is a report for a person: a label and a value on each line.
type fieldList struct{ strings.Builder }

func (f *fieldList) add(label, format string, args ...any) {
	fmt.Fprintf(f, "%-10s %s\n", label, fmt.Sprintf(format, args...))
}

func (f *fieldList) addFaults(s longcount.Summary) {
	for _, machine := range slices.Sorted(maps.Keys(s.WrongMachines)) {
		f.add("faulty", "machine %s was outvoted in %s", machine, words.Count(s.WrongMachines[machine], "unit"))
	}
}

func (f *fieldList) print(cmd *cobra.Command) error {
	_, err := fmt.Fprint(cmd.OutOrStdout(), f.String())
	return err
}
