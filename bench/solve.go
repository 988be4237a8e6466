package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

var (
	solveInstances = flag.String("instances", "instances", "the `FOLDER` with answers.tsv, for the solve suite")
	solvePeer      = flag.String("cadical", "cadical", "the `PROGRAM` to run as CaDiCaL")
)

// peerCap ends a run of CaDiCaL, which then counts as that long.
const peerCap = time.Minute

const solvable, unsolvable = "solvable", "unsolvable"

// An instance is a line of answers.tsv.
type instance struct {
	name   string // SET/FILE
	args   []string
	answer string
}

func readInstances(folder string) (map[string][]instance, error) {
	table, err := os.ReadFile(filepath.Join(folder, "answers.tsv"))
	if err != nil {
		return nil, err
	}
	sets := map[string][]instance{}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if len(fields) < 3 {
			return nil, fmt.Errorf("answers.tsv: %q is not a file, its diagonals and its answer", line)
		}
		in := instance{fields[0], []string{filepath.Join(folder, fields[0])}, fields[2]}
		if fields[1] != "" {
			in.args = append(in.args, "--diagonals", fields[1])
		}
		set, _, _ := strings.Cut(in.name, "/")
		sets[set] = append(sets[set], in)
	}
	return sets, nil
}

// benchSolve decides published hard boards beside CaDiCaL.
func benchSolve(l *lab) error {
	sets, err := readInstances(*solveInstances)
	if err != nil {
		return fmt.Errorf("-instances: %w", err)
	}
	version, err := program(*solvePeer, "--version")()
	if err != nil {
		return fmt.Errorf("-cadical: %w", err)
	}
	fmt.Printf("  CaDiCaL %s reads the output of queens show --format dimacs, which is not timed.\n", version)
	fmt.Printf("  A run of it is stopped after %.0f s, counts as that long, and is not repeated.\n", peerCap.Seconds())
	for _, set := range []string{"blocked", "diagonals", "completion"} {
		var ours, theirs float64
		capped := 0
		for _, in := range sets[set] {
			seconds, wasCapped, err := l.raceInstance(in)
			if err != nil {
				return fmt.Errorf("%s: %w", in.name, err)
			}
			peerName := "CaDiCaL"
			if wasCapped {
				capped, peerName = capped+1, "(capped)"
			}
			printRow(filepath.Base(in.name), seconds[0], peerName, seconds[1])
			ours, theirs = ours+seconds[0], theirs+seconds[1]
		}
		if len(sets[set]) > 0 {
			printRow(fmt.Sprintf("TOTAL %s: %d, %d capped", set, len(sets[set]), capped), ours, "CaDiCaL", theirs)
		}
	}
	return nil
}

// raceInstance returns our seconds and CaDiCaL's. Both must give the published answer.
func (l *lab) raceInstance(in instance) (seconds []float64, capped bool, err error) {
	formula := filepath.Join(l.folder, "instance.cnf")
	if _, err := program(slices.Concat([]string{l.queens, "show", "--format", "dimacs", "-o", formula}, in.args)...)(); err != nil {
		return nil, false, err
	}
	ours := func() (string, error) {
		cmd := exec.Command(l.queens, slices.Concat([]string{"solve", "--threads", "1"}, in.args)...)
		return "", in.requireAnswer(cmd, map[int]string{0: solvable, 1: unsolvable})
	}
	theirs := func() (string, error) {
		if capped {
			return "", nil
		}
		ctx, cancel := context.WithTimeout(context.Background(), peerCap)
		defer cancel()
		err := in.requireAnswer(exec.CommandContext(ctx, *solvePeer, "-q", formula), map[int]string{10: solvable, 20: unsolvable})
		if capped = ctx.Err() != nil; capped {
			return "", nil
		}
		return "", err
	}
	if seconds, err = l.race(ours, theirs); err == nil && capped {
		seconds[1] = peerCap.Seconds()
	}
	return seconds, capped, err
}

// requireAnswer runs a program that answers by its exit status.
func (in instance) requireAnswer(cmd *exec.Cmd, answers map[int]string) error {
	err := runCommand(cmd)
	answer, answered := answers[cmd.ProcessState.ExitCode()]
	switch {
	case !answered && err != nil:
		return err
	case answer != in.answer:
		return fmt.Errorf("%s says %q, but the answer is %q", cmd, answer, in.answer)
	}
	return nil
}
