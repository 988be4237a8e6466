package cli

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// ReleaseFiles returns the man page and the completion scripts, by their paths in a release archive.
func ReleaseFiles() (map[string][]byte, error) {
	root := newRootCommand()
	var bash, zsh, fish, powershell bytes.Buffer
	err := errors.Join(root.GenBashCompletionV2(&bash, true), root.GenZshCompletion(&zsh),
		root.GenFishCompletion(&fish, true), root.GenPowerShellCompletionWithDesc(&powershell))
	return map[string][]byte{
		"completions/queens.bash": bash.Bytes(),
		"completions/_queens":     zsh.Bytes(),
		"completions/queens.fish": fish.Bytes(),
		"completions/queens.ps1":  powershell.Bytes(),
		"man/queens.1":            manPage(root),
	}, err
}

// manPage gathers the help of every command into one page.
func manPage(root *cobra.Command) []byte {
	var page bytes.Buffer
	fmt.Fprintf(&page, ".TH QUEENS 1\n.nh\n.ad l\n.SH NAME\nqueens \\- %s\n", roff(root.Short))
	page.WriteString(".SH SYNOPSIS\n.B queens\n.I COMMAND\n[flags]\n.SH DESCRIPTION\n")
	describeInRoff(&page, root)
	page.WriteString(".SH COMMANDS\n")
	for _, cmd := range allCommands(root) {
		if cmd.GroupID != "" && !cmd.HasSubCommands() || cmd.HasParent() && cmd.Parent().GroupID != "" {
			fmt.Fprintf(&page, ".SS %s\n", roff(cmd.UseLine()))
			describeInRoff(&page, cmd)
		}
	}
	page.WriteString(".SH SEE ALSO\nThe manual in the docs folder of the release, from commands.md on.\n")
	return page.Bytes()
}

func describeInRoff(page *bytes.Buffer, cmd *cobra.Command) {
	fmt.Fprintf(page, "%s\n.PP\n.nf\n%s\n.fi\n", strings.ReplaceAll(roff(description(cmd)), "\n\n", "\n.PP\n"), roff(cmd.Example))
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		placeholder, usage := pflag.UnquoteUsage(flag)
		name := "--" + flag.Name
		if flag.Shorthand != "" {
			name = "-" + flag.Shorthand + ", " + name
		}
		// The flag library alone knows which defaults are worth showing.
		var alone pflag.FlagSet
		alone.AddFlag(flag)
		_, shownDefault, _ := strings.Cut(alone.FlagUsages(), usage)
		fmt.Fprintf(page, ".TP\n\\fB%s\\fP \\fI%s\\fP\n%s", roff(name), roff(placeholder), roff(usage+shownDefault))
	})
}

var (
	roffEscapes = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "≡", `\(==`)
	leadingDot  = regexp.MustCompile(`(?m)^\.`)
)

// roff keeps text from being taken as markup, or prettified into something that cannot be pasted.
func roff(text string) string {
	return leadingDot.ReplaceAllLiteralString(roffEscapes.Replace(text), `\&.`)
}
