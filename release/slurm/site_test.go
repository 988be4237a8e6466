//go:build linux

package slurm

// A site is a real Slurm of several nodes on this machine, with all its files in one temporary folder.

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/queens/internal/testenv"
)

var nodes = []string{"node1", "node2", "node3"}

const settings = `ClusterName=queens
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$PORT
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$FOLDER/munge.socket
SlurmUser=$USER
SlurmdUser=$USER
StateSaveLocation=$FOLDER/state
SlurmctldPidFile=$FOLDER/slurmctld.pid
SlurmdPidFile=$FOLDER/%n.pid
SlurmdSpoolDir=$FOLDER/%n
SlurmdParameters=config_overrides
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
JobRequeue=0
MailProg=/bin/true
GresTypes=gpu
PartitionName=all Nodes=ALL Default=YES
`

// startSite makes the site the one that Slurm's commands reach, until the test ends.
func startSite(t *testing.T) {
	for _, program := range []string{"munged", "mungekey", "slurmctld", "slurmd", "sbatch"} {
		testenv.Program(t, program)
	}
	folder := t.TempDir()
	me, err := user.Current()
	must(t, err)
	config := strings.NewReplacer("$FOLDER", folder, "$USER", me.Username, "$PORT", freePort(t)).Replace(settings)
	for _, node := range nodes {
		config += fmt.Sprintf("NodeName=%s NodeHostname=localhost NodeAddr=127.0.0.1 Port=%s CPUs=2 Gres=gpu:1\n", node, freePort(t))
	}
	must(t, os.WriteFile(filepath.Join(folder, "slurm.conf"), []byte(config), 0o600))
	// Slurm asks only that a GPU has a device file.
	must(t, os.WriteFile(filepath.Join(folder, "gres.conf"), []byte("Name=gpu File=/dev/null\n"), 0o600))
	t.Setenv("SLURM_CONF", filepath.Join(folder, "slurm.conf"))

	key, socket := filepath.Join(folder, "munge.key"), filepath.Join(folder, "munge.socket")
	run(t, "mungekey", "--create", "--keyfile", key)
	// With --force it accepts a socket that only this user can reach.
	startDaemon(t, "munged", "--foreground", "--force", "--key-file", key, "--socket", socket,
		"--pid-file", filepath.Join(folder, "munge.pid"), "--seed-file", filepath.Join(folder, "munge.seed"))
	await(t, "munged", func() bool {
		_, err := os.Stat(socket)
		return err == nil
	})
	startDaemon(t, "slurmctld", "-D")
	for _, node := range nodes {
		startDaemon(t, "slurmd", "-D", "-N", node)
	}
	await(t, "the nodes", func() bool {
		idle, _ := exec.Command("sinfo", "--noheader", "--Node", "--states=idle", "--format=%N").Output() // it fails until slurmctld listens
		return len(strings.Fields(string(idle))) == len(nodes)
	})
	t.Cleanup(func() {
		run(t, "scancel", "--partition=all") // a task would outlive its slurmd
		awaitEmptyQueue(t)
	})
}

func startDaemon(t *testing.T, name string, args ...string) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	daemon := exec.Command(name, args...)
	daemon.Stdout, daemon.Stderr = log, log
	daemon.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	must(t, daemon.Start())
	must(t, log.Close())
	t.Cleanup(func() {
		_ = daemon.Process.Signal(syscall.SIGTERM) // it may have died, which its log shows
		_ = daemon.Wait()
		if t.Failed() {
			t.Logf("%s:\n%s", daemon, contents(log.Name()))
		}
	})
}

func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, listener.Close())
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

func awaitEmptyQueue(t *testing.T) {
	t.Helper()
	await(t, "the end of all tasks", func() bool { return run(t, "squeue", "--noheader") == "" })
}

func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for start := time.Now(); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > 3*time.Minute {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// run gives the output of a command that must succeed.
func run(t *testing.T, name string, args ...string) string {
	t.Helper()
	var errors strings.Builder
	command := exec.Command(name, args...)
	command.Stderr = &errors
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &errors)
	}
	return strings.TrimSpace(string(output))
}

// contents is empty until the file exists.
func contents(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
