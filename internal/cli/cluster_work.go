package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/queens/internal/longcount/cluster"
	"example.com/queens/internal/text/words"
)

func newWorkCommand() *cobra.Command {
	var worker cluster.Worker
	var method string
	cmd := &cobra.Command{
		Use:   "work --join-file FILE",
		Short: "Count for a coordinator until its job ends",
		Long: `Count for a coordinator until its job ends.

A worker may be started or stopped at any time, and waits for a coordinator that is away.`,
		Example: `  queens cluster work --join-file q26.join
  queens cluster work --join-file q26.join --threads 8 --patience 30m`,
		RunE: func(cmd *cobra.Command, args []string) error { return runWorker(cmd, args, worker, method) },
	}
	cmd.Flags().StringVar(&worker.JoinFile, "join-file", "", "the `FILE` that the coordinator wrote")
	cmd.Flags().Var(timeValue{&worker.Patience}, "patience", "give up when the coordinator has been away for this `TIME` (default: never)")
	cmd.Flags().StringVar(&method, "method", "", "count by this `METHOD`: plain, or a kernel such as go (default: the fastest kernel)")
	addThreadsFlag(cmd, &worker.Threads)
	addDeviceFlag(cmd, &worker.Device)
	return cmd
}

func runWorker(cmd *cobra.Command, args []string, worker cluster.Worker, method string) error {
	collectOften()
	switch {
	case len(args) > 0:
		return fmt.Errorf("a worker gets its job from the coordinator, so it has no use for %q: give only --join-file FILE", args[0])
	case worker.JoinFile == "":
		return errors.New("a worker needs --join-file FILE, which 'queens cluster coordinate' writes")
	}
	worker.Note = notesOf(cmd)
	done, err := worker.Count(cmd.Context(), method)
	if errors.Is(err, cluster.ErrGaveUp) {
		return exit{exitGaveUp, err.Error()}
	}
	if err == nil {
		note(cmd, "the job of %s is finished; this worker counted %s", worker.JoinFile, words.Count(done, "unit"))
	}
	return err
}
