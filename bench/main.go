// Bench times the queens command beside other programs, and prints the ratios.
//
//	go run ./bench [flags] [count] [blocked] [list] [solve]
//
// Run it from the top of the repository, on an otherwise idle machine. The programs
// of a comparison take turns, so that a drifting clock or a noisy neighbour touches
// all alike; each figure is the median of the rounds. Answers are compared too.
//
// What needs no other program is a Go benchmark: see docs/performance.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
)

var suites = map[string]func(*lab) error{"count": benchCount, "blocked": benchBlocked, "list": benchList, "solve": benchSolve}

func main() {
	rounds := flag.Int("rounds", 3, "how many times to run each program")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./bench [flags] [count] [blocked] [list] [solve]")
		flag.PrintDefaults()
	}
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"count", "blocked", "list"}
	}
	if err := run(names, *rounds); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func run(names []string, rounds int) (err error) {
	for _, name := range names {
		if suites[name] == nil {
			return fmt.Errorf("there is no suite %q: see go run ./bench -h", name)
		}
	}
	if rounds < 1 {
		return fmt.Errorf("-rounds is %d, but it must be at least 1", rounds)
	}
	folder, err := os.MkdirTemp("", "queens-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	l := &lab{folder: folder, rounds: rounds}
	l.queens = l.programPath("queens")
	if err := runCommand(exec.Command("go", "build", "-o", l.queens, "./cmd/queens")); err != nil {
		return err
	}
	version, err := program(l.queens, "--version")()
	if err != nil {
		return err
	}
	fmt.Printf("%s, one thread, median of %d\n", version, rounds)
	for _, name := range names {
		if err := suites[name](l); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}
