package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

var flagName = regexp.MustCompile(`--([a-z][a-z-]*)`)

func TestManualNamesEveryFlag(t *testing.T) {
	named, exists := map[string]bool{}, map[string]bool{"help": true}
	pages := manualPages(t)
	for _, text := range pages {
		for _, match := range flagName.FindAllStringSubmatch(text, -1) {
			named[match[1]] = true
		}
	}
	for _, cmd := range allCommands(newRootCommand()) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if exists[flag.Name] = true; !named[flag.Name] && !strings.HasPrefix(cmd.CommandPath(), "queens completion") {
				t.Errorf("no page names '%s --%s'", cmd.CommandPath(), flag.Name)
			}
		})
	}
	for _, match := range flagName.FindAllStringSubmatch(pages["docs/commands.md"], -1) {
		if !exists[match[1]] {
			t.Errorf("docs/commands.md names %s, which no command has", match[0])
		}
	}
}
