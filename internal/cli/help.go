package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func addHelp(root *cobra.Command) {
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) { _ = printHelp(cmd) }) // cobra takes no error here
	help := &cobra.Command{
		Use:     "help [COMMAND]",
		Short:   "Show the help of a command",
		Example: "  queens help count\n  queens help ledger verify",
		RunE: func(_ *cobra.Command, args []string) error {
			topic, rest, _ := root.Find(args) // an unknown word stays in rest
			switch {
			case len(rest) == 0:
				return printHelp(topic)
			case topic == root:
				return refuseUnknownCommand(root, rest)
			}
			return fmt.Errorf("unknown command %q: see '%s --help'", rest[0], topic.CommandPath())
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
			if topic, rest, _ := root.Find(args); len(rest) == 0 {
				for _, cmd := range topic.Commands() {
					if cmd.IsAvailableCommand() {
						names = append(names, cobra.CompletionWithDesc(cmd.Name(), cmd.Short))
					}
				}
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
	}
	root.SetHelpCommand(help)
	root.AddCommand(help)
}

// printHelp puts the examples first, under one sentence: most readers need no more.
func printHelp(cmd *cobra.Command) error {
	summary, details, _ := strings.Cut(description(cmd), "\n\n")
	usage := cmd.UseLine()
	if cmd.HasSubCommands() {
		usage = cmd.CommandPath() + " COMMAND"
	}
	parts := []string{summary, "Examples:\n" + cmd.Example, "Usage:\n  " + usage}
	if details != "" {
		parts = append(parts, details)
	}
	parts = append(parts, commandLists(cmd)...)
	parts = append(parts, flagLists(cmd)...)
	if cmd.HasSubCommands() {
		parts = append(parts, fmt.Sprintf("For more, see '%s --help'.", usage))
	}
	_, err := io.WriteString(cmd.OutOrStdout(), strings.Join(parts, "\n\n")+"\n")
	return err
}

func description(cmd *cobra.Command) string { return cmp.Or(cmd.Long, cmd.Short+".") }

// commandLists relies on the commands of a group being neighbours.
func commandLists(parent *cobra.Command) (lists []string) {
	ungrouped, last := "Commands:", ""
	if len(parent.Groups()) > 0 {
		ungrouped = "Other commands:"
	}
	for _, cmd := range parent.Commands() {
		if cmd.Hidden {
			continue
		}
		if title := cmp.Or(cmd.GroupID, ungrouped); title != last {
			lists, last = append(lists, title), title
		}
		lists[len(lists)-1] += fmt.Sprintf("\n  %-*s %s", cmd.NamePadding(), cmd.Name(), cmd.Short)
	}
	return lists
}

// flagLists sets apart the flags for reading a file, which many commands share and few users need.
func flagLists(cmd *cobra.Command) (lists []string) {
	var shared cobra.Command
	new(readingFlags).addTo(&shared)
	var own, reading pflag.FlagSet
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if twin := shared.Flags().Lookup(flag.Name); twin != nil && twin.Usage == flag.Usage {
			reading.AddFlag(flag)
		} else if flag.Name != "help" {
			own.AddFlag(flag)
		}
	})
	add := func(title string, flags *pflag.FlagSet) {
		if flags.HasAvailableFlags() {
			lists = append(lists, title+"\n"+strings.TrimRight(flags.FlagUsagesWrapped(terminalWidth(cmd.OutOrStdout())), "\n"))
		}
	}
	add("Flags:", &own)
	add("Flags for an input that can be read in several ways:", &reading)
	return lists
}
