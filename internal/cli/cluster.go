package cli

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"example.com/queens/internal/longcount/cluster"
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
	coordinator       cluster.Coordinator
	input             countInput
	listen, advertise string
	ledger            string
	json              bool
}

func newCoordinateCommand() *cobra.Command {
	c := coordinateCommand{coordinator: cluster.Coordinator{Lease: cluster.DefaultLease}}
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
	flags.StringVar(&c.coordinator.JoinFile, "join-file", "", "write what workers need to this `FILE`")
	flags.StringVar(&c.listen, "listen", cluster.DefaultListen, "listen on `HOST:PORT`; port 0 picks a free one")
	flags.StringVar(&c.advertise, "advertise", "", "tell workers to dial `HOST[:PORT]` (default: as --listen, or this machine's name)")
	flags.Var(timeValue{&c.coordinator.Lease}, "lease", "give a silent worker's units to others after this `TIME`")
	flags.BoolVar(&c.coordinator.Confirm, "confirm", false, "go on until two machines agree on every unit, also of a finished ledger")
	flags.BoolVar(&c.json, "json", false, "print one JSON object")
	return cmd
}

func (c *coordinateCommand) run(cmd *cobra.Command, args []string) (err error) {
	if err := c.coordinator.Check(c.ledger); err != nil {
		return err
	}
	if c.coordinator.Listen, err = cluster.ParseAddress(c.listen); err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	if c.advertise != "" {
		if c.coordinator.Advertise, err = cluster.ParseAddress(c.advertise); err != nil {
			return fmt.Errorf("--advertise: %w", err)
		}
	}
	b, err := c.input.read(cmd, args)
	if err != nil {
		return err
	}
	bar := newProgressBar(cmd, "counting")
	c.coordinator.Note, c.coordinator.Status = bar.note, showClusterStatus(bar, time.Now())
	summary, err := c.coordinator.Count(cmd.Context(), b, c.ledger)
	if bar.clear(); err == nil {
		err = printTotal(cmd, summary, c.json)
	}
	return cmp.Or(err, exitIfIncomplete(summary))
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
