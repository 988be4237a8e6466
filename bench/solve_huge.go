package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

func init() {
	suites["huge"] = suite{"one solution of a huge board, written to a file and checked", benchHuge}
}

func benchHuge(l *lab) error {
	file := filepath.Join(l.folder, "huge.txt")
	for _, work := range []string{
		"solve 1000000 --queen 0,0 --queen 500000,17 --queen 999999,123456",
		"solve 10000000",
		"solve 10000000 --random",
	} {
		if err := l.timeAlone(work, append(strings.Fields(work), "--format", "columns", "-o", file)...); err != nil {
			return err
		}
		if err := l.timeAlone("  check of that", "check", file); err != nil {
			return err
		}
	}
	return nil
}

// timeAlone prints the time and the peak memory of a command of ours.
func (l *lab) timeAlone(work string, args ...string) error {
	var peak int64
	seconds, err := l.race(func() (string, error) {
		cmd := exec.Command(l.queens, args...)
		if err := runCommand(cmd); err != nil {
			return "", err
		}
		peak = max(peak, peakMemory(cmd.ProcessState))
		return "", nil
	})
	if err != nil {
		return err
	}
	memory := "memory unknown"
	if peak > 0 {
		memory = fmt.Sprintf("%4d MB", peak/1e6)
	}
	fmt.Printf("  %-68s %8.3f s   %s\n", work, seconds[0], memory)
	return nil
}
