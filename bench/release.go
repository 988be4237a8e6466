package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/geometry"
	"example.com/queens/release/past"
)

var releaseUnits = flag.String("units", "19,20,21:100,22:20,24:10,25:10,26:10,27:2,28:2,29:2",
	"the work of the release suite, as `SIZE[:UNITS],...`; a size alone is the whole count")

func init() {
	suites["release"] = suite{"the same units of the empty board on one thread, beside release " + past.Commit, benchRelease}
}

// aims are the ratios that we want of each kernel, for the sizes up to those of aimSizes.
var (
	aimSizes = []int{22, 25, 27, geometry.MaxNarrow}
	aims     = map[string][]string{"avx2": {"1.25", "1.4", "1.6", "2"}, "avx512": {"2.5", "2.8", "3.2", "4"}}
)

// benchRelease times every vector kernel of this processor. The release uses its own fastest.
func benchRelease(l *lab) error {
	release, err := past.Build(l.folder)
	if err != nil {
		return err
	}
	var kernels []string
	for _, k := range kernel.Available()[:max(len(kernel.Available())-1, 1)] {
		kernels = append(kernels, k.Name)
	}
	table := "\n| n | units | release |"
	for _, name := range kernels {
		table += " `" + name + "` | times as fast | aim |"
	}
	table += "\n" + strings.Repeat("| --- ", 3+3*len(kernels)) + "|\n"
	for work := range strings.SplitSeq(*releaseUnits, ",") {
		row, err := l.raceSize(release, kernels, work)
		if err != nil {
			return err
		}
		table += row
	}
	fmt.Print(table)
	return nil
}

// raceSize times one item of -units, and returns its row of the table.
func (l *lab) raceSize(release string, kernels []string, work string) (string, error) {
	size, some, isPart := strings.Cut(work, ":")
	n, err := strconv.Atoi(size)
	if err != nil || n < 0 || n > geometry.MaxNarrow {
		return "", fmt.Errorf("%q is not a size from 0 to %d", size, geometry.MaxNarrow)
	}
	race := func(enter func(queens string) entrant) ([]float64, error) {
		entrants := []entrant{withKernel("", enter(release))}
		for _, name := range kernels {
			entrants = append(entrants, withKernel(name, enter(l.queens)))
		}
		return l.race(entrants...)
	}
	units := colour.NewPlan(geometry.OpenSquares(board.Board{Size: n}), kernel.Available()[0]).Units()
	sample, seconds := units, make([]float64, 1+len(kernels))
	if !isPart {
		seconds, err = race(func(queens string) entrant { return program(queens, "count", size, "--threads", "1", "--no-ledger") })
	} else if sample, err = strconv.Atoi(some); err != nil || sample < 1 {
		return "", fmt.Errorf("%q is not a number of units", some)
	}
	// They take turns unit by unit. The golden ratio spreads those over the count, the same on every run.
	for i := 0; isPart && i < sample; i++ {
		_, place := math.Modf(float64(i+1) * math.Phi)
		unit := int(place * float64(units))
		taken, err := race(func(queens string) entrant { return l.countUnit(queens, n, unit, units) })
		if err != nil {
			return "", fmt.Errorf("unit %d of n=%d: %w", unit, n, err)
		}
		for j := range taken {
			seconds[j] += taken[j]
		}
	}
	if err != nil {
		return "", err
	}
	row := fmt.Sprintf("| %d | %d of %d | %.3g |", n, sample, units, seconds[0])
	band, _ := slices.BinarySearch(aimSizes, n)
	for i, name := range kernels {
		printRow(fmt.Sprintf("count %d, %d units, %s", n, sample, name), seconds[1+i], "release", seconds[0])
		aim := "none"
		if aims[name] != nil {
			aim = aims[name][band]
		}
		row += fmt.Sprintf(" %.3g | %.2f | %s |", seconds[1+i], seconds[0]/seconds[1+i], aim)
	}
	return row + "\n", nil
}

// withKernel names the kernel of the programs that an entrant starts. Entrants run one at a time.
func withKernel(name string, run entrant) entrant {
	return func() (answer string, err error) {
		const variable = "QUEENS_KERNEL"
		defer func(before string) { err = errors.Join(err, os.Setenv(variable, before)) }(os.Getenv(variable))
		if err := os.Setenv(variable, name); err != nil {
			return "", err
		}
		return run()
	}
}

// countUnit is an entrant whose answer is a unit's subtotal. With as many shards as units, each is one unit.
func (l *lab) countUnit(queens string, n, unit, units int) entrant {
	path := filepath.Join(l.folder, "unit.ledger")
	run := program(queens, "count", strconv.Itoa(n), "--threads", "1", "--ledger", path, "--shard", fmt.Sprintf("%d/%d", unit, units))
	return func() (string, error) {
		if _, err := run(); err != nil {
			return "", err
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		for lines := bufio.NewScanner(strings.NewReader(string(text))); lines.Scan(); {
			if fields := strings.Fields(lines.Text()); len(fields) > 1 && fields[0] == strconv.Itoa(unit) {
				fmt.Fprintf(os.Stderr, "    n=%d unit %d: %s, by %s\n", n, unit, fields[1], fields[min(2, len(fields)-1)])
				return fields[1], os.Remove(path)
			}
		}
		return "", fmt.Errorf("%s left no subtotal", queens)
	}
}
