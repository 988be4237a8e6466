package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

var (
	ledgerSize    = flag.String("ledger-size", "20", "the `SIZE` of the ledger suite")
	clusterSize   = flag.String("cluster-size", "21", "the `SIZE` of the cluster suite")
	estimateSizes = flag.String("estimate-sizes", "20,21", "the `SIZES` of the estimate suite")
)

func init() {
	suites["ledger"] = suite{"a count with a ledger, beside one without", benchLedger}
	suites["cluster"] = suite{"a coordinator with two one-thread workers, beside two threads", benchCluster}
	suites["estimate"] = suite{"what --estimate says, beside the time that the count takes", benchEstimate}
}

func benchLedger(l *lab) error {
	withLedger := func() (string, error) {
		folder, err := os.MkdirTemp(l.folder, "ledger")
		if err != nil {
			return "", err
		}
		return program(l.queens, "count", *ledgerSize, "--ledger", filepath.Join(folder, "ledger"))()
	}
	seconds, err := l.race(withLedger, program(l.queens, "count", *ledgerSize, "--no-ledger"))
	if err == nil {
		printExcess("count "+*ledgerSize+" --ledger", seconds[0], "--no-ledger", seconds[1])
	}
	return err
}

func benchCluster(l *lab) error {
	seconds, err := l.race(l.runCluster, program(l.queens, "count", *clusterSize, "--threads", "2", "--no-ledger"))
	if err == nil {
		printExcess("cluster coordinate "+*clusterSize, seconds[0], "--threads 2", seconds[1])
	}
	return err
}

// runCluster takes all the time from the coordinator's start to the last process's end.
func (l *lab) runCluster() (answer string, err error) {
	folder, err := os.MkdirTemp(l.folder, "cluster")
	if err != nil {
		return "", err
	}
	join := filepath.Join(folder, "join")
	group, ctx := errgroup.WithContext(context.Background())
	var total strings.Builder
	coordinator := exec.CommandContext(ctx, l.queens, "cluster", "coordinate", *clusterSize, "--ledger", filepath.Join(folder, "ledger"), "--join-file", join)
	coordinator.Stdout = &total
	group.Go(func() error { return runCommand(coordinator) })
	for range 2 {
		group.Go(func() error {
			if err := awaitFile(ctx, join); err != nil {
				return err
			}
			return runCommand(exec.CommandContext(ctx, l.queens, "cluster", "work", "--join-file", join, "--threads", "1", "--patience", "1m"))
		})
	}
	err = group.Wait()
	return strings.TrimSpace(total.String()), err
}

func awaitFile(ctx context.Context, path string) error {
	for start := time.Now(); ctx.Err() == nil && time.Since(start) < time.Minute; time.Sleep(5 * time.Millisecond) {
		if _, err := os.Stat(path); err == nil {
			return nil
		}
	}
	return errors.New("the coordinator wrote no join file")
}

// benchEstimate prints every round's estimate, since a user gets only one.
func benchEstimate(l *lab) error {
	for n := range strings.SplitSeq(*estimateSizes, ",") {
		type estimate struct {
			Seconds float64 `json:"estimated_seconds"`
			Error   float64 `json:"error_seconds"`
		}
		var estimates []estimate
		seconds, err := l.race(func() (string, error) {
			var e estimate
			output, err := program(l.queens, "count", n, "--estimate", "--json")()
			if err == nil {
				err = json.Unmarshal([]byte(output), &e)
			}
			estimates = append(estimates, e)
			return "", err
		}, program(l.queens, "count", n, "--no-ledger"))
		if err != nil {
			return err
		}
		for _, e := range estimates {
			printExcess(fmt.Sprintf("count %s --estimate (± %.2f s)", n, e.Error), e.Seconds, "the count", seconds[1])
		}
	}
	return nil
}

// printExcess prints by how much one time exceeds another.
func printExcess(work string, ours float64, other string, theirs float64) {
	fmt.Printf("  %-41s %8.3f s   %-12s %8.3f s   %+6.1f%%\n", work, ours, other, theirs, 100*(ours/theirs-1))
}
