//go:build linux

// Package slurm holds the script queens-slurm, and runs it under Slurm.
package slurm

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/queens/internal/testenv"
)

var withSlurm = flag.Bool("slurm", false, "start Slurm's daemons on this machine, and count under them")

func TestBadArgumentsSubmitNothing(t *testing.T) {
	bash := testenv.Program(t, "bash")
	for _, args := range [][]string{{}, {"26"}, {"33", "4"}, {"26", "0"}, {"26", "010"}, {"26", "1000001"}, {"26", "1+1"}, {"--time=1", "26", "4"}} {
		command := exec.Command(bash, append([]string{"queens-slurm"}, args...)...)
		output, _ := command.CombinedOutput() // the status is checked
		if command.ProcessState.ExitCode() != 2 || !strings.Contains(string(output), "must be from") {
			t.Errorf("%q: %v\n%s", args, command.ProcessState, output)
		}
	}
}

func TestUnderSlurm(t *testing.T) {
	if !*withSlurm {
		t.Skip("this one starts Slurm's daemons: run it with -slurm")
	}
	bin := t.TempDir()
	run(t, "go", "build", "-o", bin, "example.com/queens/cmd/queens")
	run(t, "cp", "queens-slurm", bin)
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	t.Chdir(t.TempDir())
	startSite(t)

	t.Run("a task is killed and submitted again", killAndResubmit)
	t.Run("two arrays, with options for sbatch and for queens", twoArrays)
}

func killAndResubmit(t *testing.T) {
	// The slowest kernel gives the time to kill a task that has begun.
	t.Setenv("QUEENS_KERNEL", "go")
	job := run(t, "queens-slurm", "20", "6", "--parsable", "--cpus-per-task=2", "--array=4")
	await(t, "a unit of shard 4", func() bool { return strings.Contains(contents("q20-4.ledger"), "\nseconds ") })
	run(t, "scancel", "--signal=KILL", "--batch", job+"_4")
	awaitEmptyQueue(t)
	before := contents("q20-4.ledger")

	t.Setenv("QUEENS_KERNEL", "")
	run(t, "queens-slurm", "20", "6", "--cpus-per-task=2", "--array=0-3,5")
	awaitEmptyQueue(t)
	var status struct {
		Missing  string                     `json:"missing_shards"`
		Machines map[string]json.RawMessage `json:"cost_by_machine"`
	}
	must(t, json.Unmarshal([]byte(run(t, "queens", "ledger", "status", "q20-*.ledger", "--json")), &status))
	if status.Missing != "4" {
		t.Fatalf("the missing shards are %q, want only the one that was killed", status.Missing)
	}
	for _, node := range nodes {
		if status.Machines[node] == nil {
			t.Errorf("no unit is signed by %s", node)
		}
	}

	job = run(t, "queens-slurm", "20", "6", "--parsable")
	awaitEmptyQueue(t)
	for shard, want := range map[int]string{4: "resuming from", 5: "nothing is left"} {
		if log := contents(fmt.Sprintf("slurm-%s_%d.out", job, shard)); !strings.Contains(log, want) {
			t.Errorf("the log of shard %d lacks %q:\n%s", shard, want, log)
		}
	}
	if !strings.HasPrefix(contents("q20-4.ledger"), before[:strings.LastIndex(before, "\n")]) {
		t.Error("the killed task's units were lost")
	}
	expectTotal(t, 20, testenv.Known[20].All)
}

func twoArrays(t *testing.T) {
	job := run(t, "queens-slurm", "8", "3", "--parsable", "--array=0", "--gpus=1", "--export=NONE", "--", "--queen", "a1")
	for _, want := range []string{"Requeue=1", "gpu"} {
		if shown := run(t, "scontrol", "show", "job", job); !strings.Contains(shown, want) {
			t.Errorf("the job lacks %q:\n%s", want, shown)
		}
	}
	t.Setenv("FIRST_SHARD", "1")
	run(t, "queens-slurm", "8", "3", "--", "--queen", "a1")
	awaitEmptyQueue(t)
	expectTotal(t, 8, 4)
}

func expectTotal(t *testing.T, n int, want int64) {
	got := run(t, "queens", "ledger", "merge", fmt.Sprintf("q%d-*.ledger", n), "-o", filepath.Join(t.TempDir(), "merged"))
	if got != fmt.Sprint(want) {
		t.Errorf("the total is %s, want %d", got, want)
	}
}
