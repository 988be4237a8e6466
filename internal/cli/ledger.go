package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/text/words"
)

func newLedgerCommand() *cobra.Command {
	return newCommandGroup(&cobra.Command{
		Use:   "ledger",
		Short: "Work with the record of a long count",
		Example: `  queens ledger status q24.ledger
  queens ledger merge q26-*.ledger -o q26.ledger
  queens ledger verify q26.ledger`,
	}, newLedgerStatusCommand(), newLedgerMergeCommand(), newLedgerVerifyCommand())
}

// newCommandGroup makes a missing or misspelt subcommand an error. Left alone, it would show help and exit 0.
func newCommandGroup(group *cobra.Command, members ...*cobra.Command) *cobra.Command {
	var names []string
	for _, member := range members {
		group.AddCommand(member)
		names = append(names, member.Name())
	}
	group.Args = cobra.ArbitraryArgs
	group.RunE = func(cmd *cobra.Command, args []string) error {
		problem := "a command is missing"
		if len(args) > 0 {
			problem = fmt.Sprintf("unknown command %q", args[0])
		}
		return fmt.Errorf("%s: '%s' takes %s", problem, cmd.CommandPath(), words.Or(names...))
	}
	return group
}

// A ledgerName is a flag that names a ledger to write.
type ledgerName struct{ path *string }

func (l ledgerName) Type() string   { return "string" }
func (l ledgerName) String() string { return *l.path }

func (l ledgerName) Set(text string) error {
	if text == "" || text == "-" {
		return errors.New("it must be the name of a file, since a ledger is locked and read again")
	}
	*l.path = text
	return nil
}

func addLedgerFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().Var(ledgerName{path}, "ledger", "record each finished unit in this `FILE`, and resume from it")
}

func notesOf(cmd *cobra.Command) ledger.Note {
	return func(format string, args ...any) { note(cmd, format, args...) }
}

// needsLedgers is the RunE of a command whose arguments are ledgers.
func needsLedgers(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			return fmt.Errorf("name at least one ledger (see '%s --help')", cmd.CommandPath())
		}
		err := run(cmd, expandPatterns(paths))
		if errors.Is(err, ledger.ErrEmpty) {
			return exit{exitGaveUp, err.Error()}
		}
		return err
	}
}

// expandPatterns does for * and ? what the shells of Windows leave to the program. A name that
// a file has stays as it is, and so does a pattern that matches nothing, for the error to name it.
func expandPatterns(args []string) (paths []string) {
	for _, arg := range args {
		var matches []string
		if _, err := os.Lstat(arg); err != nil {
			matches, _ = filepath.Glob(strings.ReplaceAll(arg, "[", "[[]")) // a bad pattern matches nothing
		}
		if len(matches) == 0 {
			matches = []string{arg}
		}
		paths = append(paths, matches...)
	}
	return paths
}
