package main

import (
	"bytes"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

//go:embed baselines/*.c
var baselines embed.FS

// A lab is a scratch folder with the programs under test.
type lab struct {
	folder string
	queens string // the path of the built command
	rounds int
}

func newLab(rounds int) (*lab, error) {
	folder, err := os.MkdirTemp("", "queens-bench-")
	if err != nil {
		return nil, err
	}
	l := &lab{folder: folder, rounds: rounds}
	if l.queens, err = l.buildQueens(""); err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

func (l *lab) close() {
	if err := os.RemoveAll(l.folder); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
	}
}

func (l *lab) programPath(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(l.folder, name)
}

func (l *lab) buildQueens(tags string) (string, error) {
	path := l.programPath("queens" + tags)
	return path, build("go", "build", "-tags", tags, "-o", path, "example.com/queens/cmd/queens")
}

// writeBaseline copies baselines/NAME.c to the scratch folder, with some changes.
func (l *lab) writeBaseline(name string, changes *strings.Replacer) (path string, err error) {
	source, err := baselines.ReadFile("baselines/" + name + ".c")
	if err != nil {
		return "", err
	}
	path = filepath.Join(l.folder, name+".c")
	return path, os.WriteFile(path, []byte(changes.Replace(string(source))), 0o600)
}

// buildBaseline compiles baselines/NAME.c, unchanged, as its own first lines say to.
func (l *lab) buildBaseline(name string) (string, error) {
	source, err := l.writeBaseline(name, strings.NewReplacer())
	if err != nil {
		return "", err
	}
	path := l.programPath(name)
	return path, build("cc", "-O3", "-march=native", "-o", path, source, "-lm")
}

func build(command ...string) error {
	if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, output)
	}
	return nil
}

// An entrant does the timed work once, and returns its answer.
type entrant func() (answer string, err error)

// program is an entrant whose answer is its standard output.
func program(command ...string) entrant {
	return func() (string, error) {
		var stdout bytes.Buffer
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Stdout = &stdout
		err := runCommand(cmd)
		return strings.TrimSpace(stdout.String()), err
	}
}

// discarding is an entrant whose standard output is the null device.
func discarding(command ...string) entrant {
	return func() (string, error) { return "", runCommand(exec.Command(command[0], command[1:]...)) }
}

func runCommand(cmd *exec.Cmd) error {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return nil
}

// race runs the entrants in turn for each round, and returns the median seconds of
// each. All that give an answer must give the same one.
func (l *lab) race(entrants ...entrant) ([]float64, error) {
	times := make([][]float64, len(entrants))
	agreed := ""
	for range l.rounds {
		for i, run := range entrants {
			start := time.Now()
			answer, err := run()
			times[i] = append(times[i], time.Since(start).Seconds())
			switch {
			case err != nil:
				return nil, err
			case agreed == "":
				agreed = answer
			case answer != "" && answer != agreed:
				return nil, fmt.Errorf("the answers differ: %q and %q", agreed, answer)
			}
		}
	}
	medians := make([]float64, len(entrants))
	for i, seconds := range times {
		slices.Sort(seconds)
		medians[i] = (seconds[(len(seconds)-1)/2] + seconds[len(seconds)/2]) / 2
	}
	return medians, nil
}

// printRow prints one comparison: how many times as fast as the other we are.
func printRow(work string, ours float64, other string, theirs float64) {
	fmt.Printf("  %-34s queens %8.3f s   %-12s %8.3f s   %6.2f times as fast\n", work, ours, other, theirs, theirs/ours)
}
