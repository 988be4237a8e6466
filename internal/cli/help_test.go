package cli

import (
	"strings"
	"testing"
)

func TestHelpOpensWithExamples(t *testing.T) {
	for _, cmd := range allCommands(newRootCommand()) {
		var help strings.Builder
		cmd.SetOut(&help)
		if err := printHelp(cmd); err != nil {
			t.Fatal(err)
		}
		if parts := strings.Split(help.String(), "\n\n"); !strings.HasPrefix(parts[1], "Examples:\n  ") || !strings.Contains(parts[1], cmd.CommandPath()) {
			t.Errorf("the help of '%s' does not open with an example of it:\n%s", cmd.CommandPath(), &help)
		}
	}
}

func TestExamplesUseRealFlags(t *testing.T) {
	for _, cmd := range allCommands(newRootCommand()) {
		for line := range strings.Lines(cmd.Example) {
			_, rest, _ := strings.Cut(line, "queens ")
			if end := strings.IndexAny(rest, "|>#)"); end >= 0 {
				rest = rest[:end]
			}
			args := strings.Fields(rest)
			used, args, err := newRootCommand().Find(args)
			if err == nil {
				err = used.ParseFlags(args)
			}
			if err != nil {
				t.Errorf("%s: %v", strings.TrimSpace(line), err)
			}
		}
	}
}

func TestManPage(t *testing.T) {
	page := string(manPage(newRootCommand()))
	for _, want := range []string{".SS queens list BOARD", ".SS queens ledger verify", `\fB\-o, \-\-output\fP`, "(default 10s)\n"} {
		if !strings.Contains(page, want) {
			t.Errorf("the man page lacks %q", want)
		}
	}
	if got, want := roff(".Q..\n'a' \\n -o"), `\&.Q..`+"\n"+`\(aqa\(aq \en \-o`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
