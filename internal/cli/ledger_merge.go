package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"example.com/queens/internal/longcount"
)

type mergeCommand struct {
	output string
	json   bool
}

func newLedgerMergeCommand() *cobra.Command {
	var c mergeCommand
	cmd := &cobra.Command{
		Use:   "merge FILE... -o OUT",
		Short: "Join ledgers of one job, and print the total",
		Long: `Join ledgers of one job, and print the total. They may overlap, and OUT may be one of them.
A unit that they have from two machines or kernels is thereby confirmed.

If units are missing, OUT is still written, and the command says which and exits with
status 3. 'queens count BOARD --ledger OUT' then counts just those.`,
		Example: `  queens ledger merge q26-*.ledger -o q26.ledger`,
		RunE:    needsLedgers(c.run),
	}
	cmd.Flags().VarP(ledgerName{&c.output}, "output", "o", "write the joined ledger to `OUT`")
	cmd.Flags().BoolVar(&c.json, "json", false, "print one JSON object")
	return cmd
}

func (c *mergeCommand) run(cmd *cobra.Command, paths []string) error {
	if c.output == "" {
		return errors.New("name the joined ledger with -o OUT, or use 'queens ledger status' to write nothing")
	}
	summary, err := longcount.Merge(cmd.Context(), notesOf(cmd), c.output, paths...)
	if err != nil {
		return err
	}
	if err := printTotal(cmd, summary, c.json); err != nil && !isClosedOutput(err) {
		return err
	}
	return exitIfIncomplete(summary)
}
