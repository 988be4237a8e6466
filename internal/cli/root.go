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

// commands makes each subcommand.
var commands []func() *cobra.Command

// Main runs the command line and returns the exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// Once a first signal has asked us to stop, a second one ends the process outright.
	context.AfterFunc(ctx, stop)
	return report(ctx, os.Stderr, newRootCommand().ExecuteContext(ctx))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "queens",
		Short:         "List, count, check and complete N-Queens boards",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(explainFlagError)
	for _, newCommand := range commands {
		root.AddCommand(newCommand())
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
