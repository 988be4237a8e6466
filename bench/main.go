// Bench times queens beside its baselines and peers, and prints the ratios.
//
//	go run ./bench [flags] [SUITE...]
//
// Run it from the top of the repository, on an otherwise idle machine. The programs
// of a comparison take turns, so that a drifting clock or a noisy neighbour touches
// all alike; each figure is the median of the rounds. Answers are compared too.
package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"

	"example.com/queens/internal/engine/kernel"
)

// A suite is a group of comparisons.
type suite struct {
	about string
	run   func(*lab) error
}

var suites = map[string]suite{}

var defaultSuites = []string{"count", "threads", "purego", "blocked", "list"}

func main() {
	rounds := flag.Int("rounds", 3, "how many times to run each program")
	flag.Usage = usage
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = defaultSuites
	}
	if err := run(names, *rounds); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func usage() {
	fmt.Fprintf(os.Stderr, "usage: go run ./bench [flags] [SUITE...]\n\nSuites (default: %s):\n", strings.Join(defaultSuites, " "))
	for _, name := range slices.Sorted(maps.Keys(suites)) {
		fmt.Fprintf(os.Stderr, "  %-9s %s\n", name, suites[name].about)
	}
	fmt.Fprintln(os.Stderr, "\nFlags:")
	flag.PrintDefaults()
}

func run(names []string, rounds int) error {
	for _, name := range names {
		if _, known := suites[name]; !known {
			return fmt.Errorf("there is no suite %q: see go run ./bench -h", name)
		}
	}
	if rounds < 1 {
		return fmt.Errorf("-rounds is %d, but it must be at least 1", rounds)
	}
	k, err := kernel.Chosen()
	if err != nil {
		return err
	}
	l, err := newLab(rounds)
	if err != nil {
		return err
	}
	defer l.close()
	fmt.Printf("%s, %d cores, kernel %s, %s, median of %d\n", processorName(), runtime.NumCPU(), k.Name, runtime.Version(), rounds)
	for _, name := range names {
		fmt.Printf("\n%s: %s\n", name, suites[name].about)
		if err := suites[name].run(l); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}
