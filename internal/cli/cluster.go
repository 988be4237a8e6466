package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"example.com/queens/internal/longcount"
	"example.com/queens/internal/longcount/cluster"
	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/text/words"
)

func newClusterCommand() *cobra.Command {
	return newCommandGroup(&cobra.Command{
		Use:   "cluster",
		Short: "Spread a count over machines",
		Example: `  queens cluster coordinate 26 --listen 0.0.0.0:7440 --ledger q26.ledger --join-file q26.join
  queens cluster work --join-file q26.join`,
	}, newCoordinateCommand(), newWorkCommand())
}

type coordinateCommand struct {
	input             countInput
	listen, advertise string
	ledger, joinFile  string
	lease             time.Duration
	json              bool
}

func newCoordinateCommand() *cobra.Command {
	c := coordinateCommand{lease: cluster.DefaultLease}
	cmd := &cobra.Command{
		Use:   "coordinate BOARD --ledger FILE --join-file FILE",
		Short: "Hand out a count to workers, and print the total",
		Long: `Hand out a count to workers, record their results in a ledger, and print the total.

The join file lets a worker in, so keep it private. If the coordinator stops, run the same
command again: it resumes, and the workers find it by the same join file.`,
		Example: `  queens cluster coordinate 22 --ledger q22.ledger --join-file q22.join
  queens cluster coordinate 26 --listen 0.0.0.0:7440 --ledger q26.ledger --join-file q26.join`,
		RunE: c.run,
	}
	c.input.addTo(cmd)
	flags := cmd.Flags()
	addLedgerFlag(cmd, &c.ledger)
	flags.StringVar(&c.joinFile, "join-file", "", "write what workers need to this `FILE`")
	flags.StringVar(&c.listen, "listen", cluster.DefaultListen, "listen on `HOST:PORT`; port 0 picks a free one")
	flags.StringVar(&c.advertise, "advertise", "", "tell workers to dial `HOST[:PORT]` (default: as --listen, or this machine's name)")
	flags.Var(timeValue{&c.lease}, "lease", "give a silent worker's units to others after this `TIME`")
	flags.BoolVar(&c.json, "json", false, "print one JSON object")
	return cmd
}

func (c *coordinateCommand) configure() (coordinator cluster.Coordinator, err error) {
	coordinator = cluster.Coordinator{JoinFile: c.joinFile, Lease: c.lease}
	switch {
	case c.ledger == "" || c.joinFile == "":
		return coordinator, errors.New("a coordinator needs --ledger FILE and --join-file FILE")
	case filepath.Clean(c.ledger) == filepath.Clean(c.joinFile):
		return coordinator, errors.New("--ledger and --join-file must be two files")
	case c.lease < cluster.ShortestLease || c.lease > cluster.LongestLease:
		return coordinator, fmt.Errorf("--lease is %v, but it must be from %v to %gh", c.lease, cluster.ShortestLease, cluster.LongestLease.Hours())
	}
	if coordinator.Listen, err = cluster.ParseAddress(c.listen); err != nil {
		return coordinator, fmt.Errorf("--listen: %w", err)
	}
	if c.advertise != "" {
		if coordinator.Advertise, err = cluster.ParseAddress(c.advertise); err != nil {
			return coordinator, fmt.Errorf("--advertise: %w", err)
		}
	}
	return coordinator, nil
}

func (c *coordinateCommand) run(cmd *cobra.Command, args []string) error {
	coordinator, err := c.configure()
	if err != nil {
		return err
	}
	b, err := c.input.read(cmd, args)
	if err != nil {
		return err
	}
	count, err := longcount.Plan(cmd.Context(), b, longcount.Options{Ledger: c.ledger})
	if err != nil {
		return err
	}
	bar := newProgressBar(cmd, "counting")
	coordinator.Note, coordinator.Status = bar.note, showClusterStatus(bar, time.Now())
	record, err := longcount.WithLedger(cmd.Context(), bar.note, c.ledger, count.Job(), ledger.Whole, func(w *ledger.Writer) error {
		return coordinator.Run(cmd.Context(), w)
	})
	bar.clear()
	if err != nil {
		return err
	}
	report, err := newLedgerReport(record)
	if err != nil {
		return err
	}
	return report.print(cmd, c.json)
}

// showClusterStatus draws the bar or, where there is no terminal, writes a line for the log now and then.
func showClusterStatus(bar *progressBar, start time.Time) func(cluster.Status) {
	const firstLine, betweenLines = 2 * time.Second, time.Minute
	pause, last := firstLine, start
	return func(s cluster.Status) {
		text := "waiting for workers"
		if s.Workers > 0 {
			text = fmt.Sprintf("%s, %s, %s units/s, %s", words.Count(s.Workers, "worker"), words.Count(s.Threads, "thread"),
				words.Figures(s.Rate), timeLeft(float64(s.Units-s.Done), s.Rate))
		}
		if bar.visible() {
			bar.show(float64(s.Done)/float64(s.Units), text)
		} else if time.Since(last) >= pause {
			bar.note("%s, %s", partOf(s.Done, s.Units), text)
			pause, last = min(2*pause, betweenLines), time.Now()
		}
	}
}
