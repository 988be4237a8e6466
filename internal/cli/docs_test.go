package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"example.com/queens/internal/testenv"
)

// manualPages returns the text of README.md and docs/*.md, by path from the top folder.
func manualPages(t *testing.T) map[string]string {
	t.Helper()
	root, pages := testenv.Root(t), map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(root, pattern)) // the pattern is valid
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			pages[filepath.ToSlash(path[len(root)+1:])] = strings.ReplaceAll(string(text), "\r\n", "\n")
		}
	}
	if len(pages) == 0 {
		t.Fatal("there is no manual")
	}
	return pages
}

// TestManualExamples runs the console blocks of each page, in order, by sh in an empty folder. After each
// "$ command" stands what it prints on both streams: a line "..." is any lines, and "…" any text in a line.
func TestManualExamples(t *testing.T) {
	sh := testenv.Program(t, "sh")
	for name, text := range manualPages(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder, state := t.TempDir(), t.TempDir()
			for _, block := range consoleBlocks(text) {
				t.Run("line "+strconv.Itoa(block.line), func(t *testing.T) { block.run(t, sh, folder, state) })
			}
		})
	}
}

type consoleBlock struct {
	line     int
	examples []shownCommand
}

type shownCommand struct{ command, output string }

var (
	consoleFence = regexp.MustCompile("(?ms)^( *)```console\n(.*?)^ *```$")
	hereDocument = regexp.MustCompile(`<<-? *['"]?(\w+)`)
	judgesFile   = regexp.MustCompile(`queens judge \w`)
	// toolchains are what an example needs besides queens, if its command matches.
	toolchains = map[string]*regexp.Regexp{
		"python3": regexp.MustCompile(`python3|judge .*\.py\b`),
		"node":    regexp.MustCompile(`\bnode |judge .*\.js\b`),
		"javac":   regexp.MustCompile(`judge .*\.java\b`),
		"g++":     regexp.MustCompile(`judge .*\.cpp\b`),
	}
)

func consoleBlocks(page string) (blocks []consoleBlock) {
	for _, at := range consoleFence.FindAllStringSubmatchIndex(page, -1) {
		block := consoleBlock{line: 1 + strings.Count(page[:at[0]], "\n")}
		documentEnd := ""
		for line := range strings.Lines(page[at[4]:at[5]]) {
			line = strings.TrimPrefix(line, page[at[2]:at[3]])
			command, prompted := strings.CutPrefix(line, "$ ")
			if documentEnd == "" && prompted || block.examples == nil {
				block.examples = append(block.examples, shownCommand{})
			}
			last := &block.examples[len(block.examples)-1]
			switch {
			case documentEnd != "":
				if last.command += line; line == documentEnd {
					documentEnd = ""
				}
			case prompted || strings.HasSuffix(last.command, "\\\n") || strings.HasSuffix(last.command, "|\n"):
				last.command += command
				if match := hereDocument.FindStringSubmatch(command); match != nil {
					documentEnd = match[1] + "\n"
				}
			default:
				last.output += line
			}
		}
		blocks = append(blocks, block)
	}
	return blocks
}

func (b consoleBlock) run(t *testing.T, sh, folder, state string) {
	const separator = "\x1e"
	script := "separate() { status=$?; printf '" + separator + "'; return $status; }\n"
	for _, e := range b.examples {
		for program, use := range toolchains {
			if use.MatchString(e.command) {
				testenv.Program(t, program)
			}
		}
		if judgesFile.MatchString(e.command) {
			needSandbox(t) // or else it says so
		}
		script += e.command + "separate\n"
	}
	cmd := exec.CommandContext(t.Context(), sh, "-c", script+"exit 0")
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "XDG_STATE_HOME="+state, testenv.KernelSetting())
	printed, err := cmd.CombinedOutput()
	outputs := strings.Split(string(printed), separator)
	if err != nil || len(outputs) != len(b.examples)+1 {
		t.Fatalf("the block did not run to its end (%v):\n%s", err, printed)
	}
	for i, e := range b.examples {
		if !outputMatches(e.output, outputs[i]) {
			t.Errorf("$ %sprints:\n%sbut the page says:\n%s", e.command, outputs[i], e.output)
		}
	}
}

func outputMatches(want, got string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*")
	pattern = regexp.MustCompile(`(?m)^\\\.\\\.\\\.\n`).ReplaceAllLiteralString(pattern, `(?:.*\n)*`)
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString(got)
}

func TestExampleWildcards(t *testing.T) {
	for _, c := range []struct {
		want, got string
		matches   bool
	}{
		{"92\n", "92\n", true},
		{"92\n", "921\n", false},
		{"92\n", "92\nmore\n", false},
		{"", "surprise\n", false},
		{".Q..\n", "xQxx\n", false},
		{"....\n", "Q...\n", false},
		{"a\n...\nz\n", "a\nb\nc\nz\n", true},
		{"a\n...\nz\n", "a\nz\n", true},
		{"a\n...\nz\n", "a\nbz\n", false},
		{"took … ms\n", "took 12 ms\n", true},
		{"took … ms\n", "took 1\n2 ms\n", false},
	} {
		if outputMatches(c.want, c.got) != c.matches {
			t.Errorf("%q against %q: want %v", c.want, c.got, c.matches)
		}
	}
}
