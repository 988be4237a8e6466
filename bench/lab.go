package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// A lab is a scratch folder with the programs under test.
type lab struct {
	folder string
	queens string // the path of the built command
	rounds int
}

func (l *lab) programPath(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(l.folder, name)
}

// buildBaseline compiles baselines/NAME.c as its own first lines say to.
func (l *lab) buildBaseline(name string) (string, error) {
	path, source := l.programPath(name), filepath.Join("bench", "baselines", name+".c")
	return path, runCommand(exec.Command("cc", "-O3", "-march=native", "-o", path, source))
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
