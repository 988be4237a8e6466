package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/queens/internal/engine"
)

// addCompletion adds cobra's command for completion scripts, and tells it the values of the flags.
func addCompletion(root *cobra.Command) {
	for _, cmd := range allCommands(root) {
		completeFlags(cmd)
	}
	root.InitDefaultCompletionCmd()
	cmd, _, _ := root.Find([]string{"completion"}) // it was just added
	cmd.Short = "Print a script that makes Tab complete commands and flags"
	cmd.Long = cmd.Short + ".\n\nPut the line for your shell in its start-up file. Bash needs the bash-completion package,\nand zsh needs compinit."
	var examples []string
	shells := slices.Clone(cmd.Commands())
	for _, shell := range shells {
		shell.Short, shell.Long = "Print the script for "+shell.Name(), ""
		shell.Example = "  " + loadCompletion[shell.Name()]
		examples = append(examples, shell.Example)
	}
	cmd.Example = strings.Join(examples, "\n")
	cmd.ResetCommands()
	root.RemoveCommand(cmd)
	root.AddCommand(newCommandGroup(cmd, shells...))
}

var loadCompletion = map[string]string{
	"bash":       `eval "$(queens completion bash)"`,
	"zsh":        "source <(queens completion zsh)",
	"fish":       "queens completion fish | source",
	"powershell": "queens completion powershell | Out-String | Invoke-Expression",
}

// completeFlags has each flag offer its words, or files if it takes one, or else nothing.
func completeFlags(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		placeholder, _ := pflag.UnquoteUsage(flag)
		if _, has := cmd.GetFlagCompletionFunc(flag.Name); has || slices.Contains([]string{"", "FILE", "OUT"}, placeholder) {
			return
		}
		offer := cobra.FixedCompletions(wordsOf(flag), cobra.ShellCompDirectiveNoFileComp)
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, offer) // the flag exists, and has none yet
	})
}

func wordsOf(flag *pflag.Flag) []string {
	if choice, ok := flag.Value.(interface{ words() []string }); ok {
		return choice.words()
	}
	switch flag.Name {
	case "base":
		return []string{"0", "1"}
	case "method":
		return []string{engine.Scan, engine.Columns, engine.Bitmask, engine.Colour}
	}
	return nil
}

func (c choiceValue[T]) words() []string {
	names := make([]string, len(c.choices))
	for i, choice := range c.choices {
		names[i] = string(choice)
	}
	return names
}
