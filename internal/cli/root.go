// Package cli is the queens command: flags in, a library call, output.
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"syscall"

	"github.com/spf13/cobra"
)

// groups holds every command, in the order of the help.
var groups = []struct {
	title    string
	commands []func() *cobra.Command
}{
	{"Boards:", []func() *cobra.Command{newListCommand, newCountCommand, newSolveCommand, newCheckCommand, newShowCommand}},
	{"Learning:", []func() *cobra.Command{newServeCommand, newTraceCommand, newJudgeCommand}},
	{"Long counts:", []func() *cobra.Command{newLedgerCommand, newClusterCommand}},
}

// Main runs the command line and returns the exit status.
func Main() int {
	ctx, stop := catchSignals()
	defer stop()
	defer enableEscapes()()
	return report(ctx, os.Stderr, newRootCommand().ExecuteContext(ctx))
}

// catchSignals returns a context that ends when the process is asked to stop.
func catchSignals() (context.Context, context.CancelFunc) {
	// Caught, SIGPIPE becomes an error of the write. Ignored, it would stay so in the judge's programs.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// Once a first signal has asked us to stop, a second one ends the process outright.
	context.AfterFunc(ctx, stop)
	if signal.Ignored(syscall.SIGHUP) { // as under nohup
		return ctx, stop
	}
	// A closing terminal may hang up twice, by the kernel and by the shell, so this signal stays caught.
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}

func newRootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:           "queens",
		Short:         "List, count, check and complete N-Queens boards",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(explainFlagError)
	for _, group := range groups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, newCommand := range group.commands {
			cmd := newCommand()
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	return root
}

// The flag parser takes a negative size for a run of one-letter flags.
var negativeNumber = regexp.MustCompile(`^unknown shorthand flag: .* in (-[0-9.]+)$`)

func explainFlagError(cmd *cobra.Command, err error) error {
	if match := negativeNumber.FindStringSubmatch(err.Error()); match != nil {
		return badSize(cmd, match[1])
	}
	return fmt.Errorf("%w (see '%s --help')", err, cmd.CommandPath())
}
