package past

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/queens/internal/testenv"
)

var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "queens-past-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // it is temporary
	m.Run()
}

type builds struct{ release, ours string }

var buildBoth = sync.OnceValues(func() (b builds, err error) {
	// With these flags the release shares its compiled dependencies with ours.
	if b.release, err = Build(scratch, "-buildvcs=false"); err != nil {
		return b, err
	}
	b.ours = filepath.Join(scratch, "ours"+filepath.Ext(b.release))
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", b.ours, "example.com/queens/cmd/queens").CombinedOutput(); err != nil {
		return b, fmt.Errorf("%w\n%s", err, output)
	}
	return b, nil
})

func both(t *testing.T) builds {
	t.Helper()
	b, err := buildBoth()
	if errors.Is(err, ErrNoHistory) {
		testenv.Lacks(t, "%v", err)
	} else if err != nil {
		t.Fatal(err)
	}
	return b
}

func newFolder(t *testing.T) string {
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

type result struct {
	stdout string
	status int
}

func command(t *testing.T, program, folder string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "XDG_STATE_HOME="+folder)
	return cmd
}

func run(t *testing.T, program, folder, line string) result {
	t.Helper()
	read := func(name string) []byte {
		text, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	args, input := strings.Fields(line), ""
	if at := slices.Index(args, "<"); at >= 0 {
		input = args[at+1]
		args = slices.Delete(args, at, at+2)
	}
	if args[0] == "cat" {
		return result{stdout: string(read(args[1]))}
	}
	cmd := command(t, program, folder, args...)
	if input != "" {
		cmd.Stdin = bytes.NewReader(read(input))
	}
	stdout, err := cmd.Output()
	if err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return result{string(stdout), cmd.ProcessState.ExitCode()}
}

// These differ from run to run, or name the build and the machine.
var (
	passingKeys  = []string{"seconds", "written", "sources", "timings", "ladder", "factor"}
	passingLines = regexp.MustCompile(`(?m)^(written|by) .*\n`)
)

// keeps reports whether ours has all that the release's JSON has. An object may gain keys.
func keeps(release, ours any) bool {
	switch release := release.(type) {
	case map[string]any:
		ours, _ := ours.(map[string]any)
		for key, value := range release {
			if now, present := ours[key]; !present || !slices.Contains(passingKeys, key) && !keeps(value, now) {
				return false
			}
		}
		return ours != nil
	case []any:
		ours, isList := ours.([]any)
		return isList && slices.EqualFunc(release, ours, keeps)
	}
	return reflect.DeepEqual(release, ours)
}

// agree allows more keys in a report that --json prints, and more lines in a ledger's report for people.
func agree(line string, release, ours result) bool {
	var before, now any
	switch {
	case release.status != ours.status:
		return false
	case strings.Contains(line, "--json") && json.Unmarshal([]byte(release.stdout), &before) == nil:
		return json.Unmarshal([]byte(ours.stdout), &now) == nil && keeps(before, now)
	case strings.Contains(line, "ledger status") || strings.Contains(line, "ledger verify"):
		rest := "\n" + ours.stdout
		for text := range strings.Lines(passingLines.ReplaceAllString(release.stdout, "")) {
			_, after, found := strings.Cut(rest, "\n"+text)
			if !found {
				return false
			}
			rest = "\n" + after
		}
		return true
	}
	return release == ours
}

func compare(t *testing.T, all []string) {
	b := both(t)
	shared := newFolder(t)
	for _, lines := range all {
		t.Run(lines, func(t *testing.T) {
			t.Parallel()
			theirs, ours := shared, shared
			if strings.Contains(lines, ";") || strings.Contains(lines, "--ledger") {
				theirs, ours = newFolder(t), newFolder(t)
			}
			for line := range strings.SplitSeq(lines, ";") {
				before, now := run(t, b.release, theirs, line), run(t, b.ours, ours, line)
				if _, meant := corrected[lines]; agree(line, before, now) == meant {
					t.Errorf("%s (listed as corrected: %v)\nrelease: status %d\n%.2000s\nnow: status %d\n%.2000s", line, meant, before.status, before.stdout, now.status, now.stdout)
				}
			}
		})
	}
}

func TestResultsAreThoseOfTheRelease(t *testing.T) { compare(t, commands()) }

func TestVerdictsAreThoseOfTheRelease(t *testing.T) {
	testenv.Program(t, "python3")
	compare(t, pythonCommands())
}

func TestEveryFlagOfTheReleaseIsCompared(t *testing.T) {
	release, all := both(t).release, append(commands(), pythonCommands()...)
	flag := regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[a-z-]+)`)
	for _, name := range of("list|count|solve|check|show|trace|judge|serve|ledger status|ledger merge|ledger verify|cluster coordinate|cluster work") {
		flags := flag.FindAllStringSubmatch(run(t, release, scratch, name+" --help").stdout, -1)
		if len(flags) == 0 {
			t.Errorf("%s has no flags", name)
		}
		for _, match := range flags {
			used := regexp.MustCompile(`(^|; )` + name + ` [^;]*` + match[1] + `( |$)`)
			if !slices.ContainsFunc(all, used.MatchString) {
				t.Errorf("no comparison has '%s %s'", name, match[1])
			}
		}
	}
}

func TestEachBuildFinishesTheOthersLedgers(t *testing.T) {
	b := both(t)
	for board, want := range map[string]string{"13": "73712\n", "17": "95815104\n", "8 --block 0,0": "88\n"} {
		for _, turns := range [][2]string{{b.release, b.ours}, {b.ours, b.release}} {
			folder := t.TempDir()
			for _, step := range []struct {
				turn int
				line string
				want result
			}{
				{0, "count " + board + " --ledger a --shard 1/3", result{}},
				{1, "ledger merge a -o b", result{status: 3}},
				{1, "count " + board + " --ledger a", result{stdout: want}},
				{0, "ledger merge a b -o b", result{stdout: want}},
			} {
				if got := run(t, turns[step.turn], folder, step.line); got != step.want {
					t.Errorf("%s: %s gave %+v, want %+v", filepath.Base(turns[step.turn]), step.line, got, step.want)
				}
			}
		}
	}
}

func TestBuildsShareACluster(t *testing.T) {
	b := both(t)
	for _, roles := range [][2]string{{b.release, b.ours}, {b.ours, b.release}} {
		folder := t.TempDir()
		var total bytes.Buffer
		coordinator := command(t, roles[0], folder, strings.Fields("cluster coordinate 13 --ledger a --join-file join --listen 127.0.0.1:0")...)
		coordinator.Stdout = &total
		if err := coordinator.Start(); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			if _, err := os.Stat(filepath.Join(folder, "join")); err == nil {
				break
			}
		}
		if got := run(t, roles[1], folder, "cluster work --join-file join --patience 1m"); got != (result{}) {
			t.Fatalf("the worker %s gave %+v", filepath.Base(roles[1]), got)
		}
		if err := coordinator.Wait(); err != nil || total.String() != "73712\n" {
			t.Errorf("the coordinator %s gave %q, %v", filepath.Base(roles[0]), &total, err)
		}
	}
}
