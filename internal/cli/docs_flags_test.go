package cli

import (
	"regexp"
	"testing"

	"github.com/spf13/pflag"
)

var flagName = regexp.MustCompile(`--([a-z][a-z-]*)`)

// Only these pages, since the others also name the flags of compilers and schedulers.
func TestManualNamesNoUnknownFlag(t *testing.T) {
	exists := map[string]bool{"help": true}
	for _, cmd := range allCommands(newRootCommand()) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { exists[flag.Name] = true })
	}
	pages := manualPages(t)
	for _, page := range []string{"README.md", "docs/commands.md", "docs/limits.md"} {
		names := flagName.FindAllStringSubmatch(pages[page], -1)
		if len(names) == 0 {
			t.Errorf("%s names no flag", page)
		}
		for _, match := range names {
			if !exists[match[1]] {
				t.Errorf("%s names %s, which no command has", page, match[0])
			}
		}
	}
}
