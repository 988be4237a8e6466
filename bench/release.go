package main

import (
	"bufio"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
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

// aims are the ratios that we want of the avx2 kernel, for the sizes up to each.
var aims = []struct {
	upTo  int
	ratio float64
}{{22, 1.25}, {25, 1.4}, {27, 1.6}, {geometry.MaxNarrow, 2}}

func benchRelease(l *lab) error {
	release, err := past.Build(l.folder)
	if err != nil {
		return err
	}
	table := "\n| n | units | queens | release | times as fast | aim |\n| --- | --- | --- | --- | --- | --- |\n"
	for work := range strings.SplitSeq(*releaseUnits, ",") {
		row, err := l.raceSize(release, work)
		if err != nil {
			return err
		}
		table += row
	}
	fmt.Print(table)
	return nil
}

// raceSize times one item of -units, and returns its row of the table.
func (l *lab) raceSize(release, work string) (string, error) {
	size, some, isPart := strings.Cut(work, ":")
	n, err := strconv.Atoi(size)
	if err != nil || n < 0 || n > geometry.MaxNarrow {
		return "", fmt.Errorf("%q is not a size from 0 to %d", size, geometry.MaxNarrow)
	}
	units := colour.NewPlan(geometry.OpenSquares(board.Board{Size: n}), kernel.Available()[0]).Units()
	sample, seconds := units, []float64(nil)
	if !isPart {
		seconds, err = l.race(program(l.queens, "count", size, "--threads", "1", "--no-ledger"), program(release, "count", size, "--threads", "1", "--no-ledger"))
	} else if sample, err = strconv.Atoi(some); err != nil || sample < 1 {
		return "", fmt.Errorf("%q is not a number of units", some)
	} else {
		seconds, err = l.raceUnits(release, n, sample, units)
	}
	if err != nil {
		return "", err
	}
	printRow(fmt.Sprintf("count %d, %d of %d units", n, sample, units), seconds[0], "release", seconds[1])
	aim := 0
	for aims[aim].upTo < n {
		aim++
	}
	return fmt.Sprintf("| %d | %d of %d | %.3g | %.3g | %.2f | %g |\n", n, sample, units, seconds[0], seconds[1], seconds[1]/seconds[0], aims[aim].ratio), nil
}

// raceUnits takes turns unit by unit. The golden ratio spreads them over the count, the same on every run.
func (l *lab) raceUnits(release string, n, sample, units int) ([]float64, error) {
	sums := make([]float64, 2)
	for i := range sample {
		_, place := math.Modf(float64(i+1) * math.Phi)
		unit := int(place * float64(units))
		seconds, err := l.race(l.countUnit(l.queens, n, unit, units), l.countUnit(release, n, unit, units))
		if err != nil {
			return nil, fmt.Errorf("unit %d of n=%d: %w", unit, n, err)
		}
		sums[0], sums[1] = sums[0]+seconds[0], sums[1]+seconds[1]
	}
	return sums, nil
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
				fmt.Fprintf(os.Stderr, "    n=%d unit %d: %s, by %s\n", n, unit, fields[1], filepath.Base(queens))
				return fields[1], os.Remove(path)
			}
		}
		return "", fmt.Errorf("%s left no subtotal", queens)
	}
}
