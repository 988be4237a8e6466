// Package cli is the queens command: flags in, a library call, output.
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/geometry"
)

func init() { cobra.EnableCommandSorting = false }

// groups holds every command, in the order of the help.
var groups = []struct {
	title    string
	commands []func() *cobra.Command
}{
	{"Boards:", []func() *cobra.Command{newListCommand, newCountCommand, newSolveCommand, newPuzzleCommand, newCheckCommand, newShowCommand}},
	{"Learning:", []func() *cobra.Command{newServeCommand, newTraceCommand, newJudgeCommand}},
	{"Long counts:", []func() *cobra.Command{newLedgerCommand, newClusterCommand, newDevicesCommand}},
}

// Main runs the command line and returns the exit status.
func Main() int {
	ctx, stop := catchSignals()
	defer stop()
	defer enableEscapes()()
	return report(ctx, os.Stderr, execute(ctx, os.Args[1:]))
}

// execute takes a bare size, as in 'queens 8', as a wish to see a solution.
func execute(ctx context.Context, args []string) error {
	root := newRootCommand()
	if len(args) == 0 || !bareSize.MatchString(args[0]) {
		root.SetArgs(args)
		return root.ExecuteContext(ctx)
	}
	root.SetArgs(append([]string{"solve"}, args...))
	err := root.ExecuteContext(ctx)
	if n, _ := strconv.Atoi(args[0]); err == nil && len(args) == 1 && n <= geometry.MaxNarrow {
		note(root, "that is one solution: 'queens list %d' shows them all, and 'queens count %[1]d' counts them", n)
	}
	return err
}

var bareSize = regexp.MustCompile(`^-?[0-9][0-9.]*$`)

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
	root := &cobra.Command{
		Use:   "queens",
		Short: "List, count, check and complete N-Queens boards",
		Long: `Place n queens on an n by n board so that none attacks another.

Results go to standard output, and all else to standard error. The exit status is 0 if the
job is done, 1 if the answer is no, 2 for bad usage or input, 3 if the command gave up, and
130 if it was interrupted.`,
		Example: `  queens 8                       # show one solution
  queens list 6                  # show them all
  queens count 16
  queens solve 8 --queen b4      # complete a board
  echo 1 3 2 0 | queens check    # what is wrong with this one?
  queens serve                   # watch the search in a browser`,
		Args:                       refuseUnknownCommand,
		RunE:                       runRoot,
		SuggestionsMinimumDistance: 2,
		SilenceUsage:               true,
		SilenceErrors:              true,
	}
	root.Flags().Bool("version", false, "print the version and the kernel in use")
	root.SetFlagErrorFunc(explainFlagError)
	for _, group := range groups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, newCommand := range group.commands {
			cmd := newCommand()
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	addHelp(root)
	addCompletion(root)
	for _, cmd := range allCommands(root) {
		// The flags after a misspelt command must not hide the misspelling.
		cmd.Flags().SetInterspersed(!cmd.HasSubCommands())
	}
	return root
}

// allCommands lists a command and those under it.
func allCommands(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, member := range cmd.Commands() {
		all = append(all, allCommands(member)...)
	}
	return all
}

func runRoot(cmd *cobra.Command, _ []string) error {
	if !cmd.Flags().Changed("version") {
		return printHelp(cmd)
	}
	k, err := kernel.Chosen()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "queens %s (kernel %s, %s, %s/%s)\n", version(), k.Name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

// version is what Go recorded from the tag or the commit, if it saw the repository.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return unstampedVersion
}

// unstampedVersion names the release that the source is heading for.
const unstampedVersion = "v0.1.0-dev"

func refuseUnknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	word, advice := args[0], "see 'queens --help'"
	if info, err := os.Stat(word); err == nil && info.Mode().IsRegular() {
		advice = "put a command before the file, such as check, solve or judge"
	} else if word == "version" {
		advice = "did you mean 'queens --version'?"
	} else if near := root.SuggestionsFor(word); len(near) > 0 && word != "" {
		advice = "did you mean " + strings.Join(near, " or ") + "?"
	}
	return fmt.Errorf("unknown command %q: %s", word, advice)
}

// The flag parser takes a negative size for a run of one-letter flags.
var negativeNumber = regexp.MustCompile(`^unknown shorthand flag: .* in (-[0-9.]+)$`)

func explainFlagError(cmd *cobra.Command, err error) error {
	if match := negativeNumber.FindStringSubmatch(err.Error()); match != nil {
		return badSize(cmd, match[1])
	}
	return fmt.Errorf("%w (see '%s --help')", err, cmd.CommandPath())
}
