package main

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	countSizes = flag.String("sizes", "17,18,19,20", "the `SIZES` of the count suite")
	countPeer  = flag.String("peer", "", "also time this `COMMAND` in the count suite; {n} stands for the size")
)

// benchCount counts the empty board beside yardstick.c and the peer.
func benchCount(l *lab) error {
	yardstick, err := l.buildBaseline("yardstick")
	if err != nil {
		return err
	}
	for n := range strings.SplitSeq(*countSizes, ",") {
		var total string
		ours := program(l.queens, "count", n, "--threads", "1", "--no-ledger")
		entrants := []entrant{func() (answer string, err error) {
			total, err = ours()
			return total, err
		}, program(yardstick, n)}
		if *countPeer != "" {
			entrants = append(entrants, peer(strings.ReplaceAll(*countPeer, "{n}", n), &total))
		}
		seconds, err := l.race(entrants...)
		if err != nil {
			return err
		}
		printRow("count "+n, seconds[0], "yardstick.c", seconds[1])
		if *countPeer != "" {
			printRow("count "+n, seconds[0], "peer", seconds[2])
		}
	}
	return nil
}

// peer runs a program that prints more than the total, which must be somewhere in its output.
func peer(command string, total *string) entrant {
	run := program(strings.Fields(command)...)
	return func() (string, error) {
		output, err := run()
		numbers := regexp.MustCompile(`\d+`).FindAllString(strings.NewReplacer(",", "", "'", "").Replace(output), -1)
		if slices.Contains(numbers, *total) {
			output = *total
		}
		return output, err
	}
}

func benchBlocked(l *lab) error {
	const n = 16
	ours, theirs := []string{l.queens, "count", strconv.Itoa(n), "--threads", "1"}, []string{strconv.Itoa(n)}
	// One square in every second row, scattered over both colours and with no symmetry.
	for i, column := range []int{3, 12, 7, 0, 10, 5, 14, 9} {
		square := fmt.Sprintf("%d,%d", 2*i+i%2, column)
		ours, theirs = append(ours, "--block", square), append(theirs, square)
	}
	return l.raceBitmask("count 16, eight blocked squares", program(ours...), theirs...)
}

// benchList writes every board, where bitmask.c only counts them.
func benchList(l *lab) error {
	return l.raceBitmask("list 15 --format json", discarding(l.queens, "list", "15", "--format", "json", "--threads", "1"), "15")
}

func (l *lab) raceBitmask(work string, ours entrant, args ...string) error {
	baseline, err := l.buildBaseline("bitmask")
	if err != nil {
		return err
	}
	seconds, err := l.race(ours, program(append([]string{baseline}, args...)...))
	if err == nil {
		printRow(work, seconds[0], "bitmask.c", seconds[1])
	}
	return err
}
