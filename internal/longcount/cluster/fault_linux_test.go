package cluster

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/queens/internal/testenv"
)

// TestFaultsAcrossHosts gives each process a network namespace, and the coordinator a small disk of
// its own. The namespaces have no names and no way out, and vanish with the test. A long run:
//
//	go test ./internal/longcount/cluster -run AcrossHosts -v -faults 2000 -fault-sites 10 -fault-seed 1 -timeout 1h
func TestFaultsAcrossHosts(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"ip", "tc", "unshare", "nsenter"} {
		testenv.Program(t, name)
	}
	const trial = "ip link add name one type veth peer name two && tc qdisc add dev one root " + throttle
	if said, err := exec.Command("unshare", "--net", "--mount", "sh", "-c", trial).CombinedOutput(); err != nil {
		testenv.Lacks(t, "this test needs root, network namespaces, veth and tbf: %v: %s", err, said)
	}
	injectFaults(t, append(slices.Clone(processFaults),
		fault{"disks filled", (*storm).fillDisk}, fault{"links cut", (*storm).cutLink}, fault{"links delayed", (*storm).delayLink}), newHosts)
}

// throttle queues packets for up to two seconds. More kernels have it than have netem.
const throttle = "tbf rate 16kbit burst 1600 latency 2s"

func runOn(tb testing.TB, host []string, format string, args ...any) {
	tb.Helper()
	script := fmt.Sprintf(format, args...)
	if said, err := exec.Command(host[0], slices.Concat(host[1:], []string{"sh", "-ec", script})...).CombinedOutput(); err != nil {
		tb.Fatalf("%s: %v: %s", script, err, said)
	}
}

// newHosts joins each worker's host to the coordinator's by a link of its own, named wireN at both ends.
func newHosts(s *site) place {
	p := place{address: "10.0.0.1", diskAt: s.tb.TempDir()}
	ours, err := os.Readlink("/proc/self/ns/net")
	must(s.tb, err)
	for i := range p.hosts {
		pid := strconv.Itoa(s.spawn("host", "", "unshare", "--net", "--mount", os.Args[0], "", "").cmd.Process.Pid)
		// Until unshare has done its work, a command for that host would change this one.
		eventually(s.tb, "the host has its namespaces", func() bool {
			theirs, err := os.Readlink("/proc/" + pid + "/ns/net")
			command, _ := os.ReadFile("/proc/" + pid + "/cmdline")
			return err == nil && theirs != ours && strings.HasPrefix(string(command), os.Args[0])
		})
		if p.hosts[i] = []string{"nsenter", "--target", pid, "--net", "--mount", "--wd"}; i == 0 {
			runOn(s.tb, p.hosts[0], "ip link set lo up; mount -t tmpfs -o size=1m disk '%s'", p.diskAt)
			p.disk = "/proc/" + pid + "/root" + p.diskAt
			continue
		}
		const configure = "ip address add %[2]s peer %[3]s dev wire%[1]d; ip link set wire%[1]d up"
		address := fmt.Sprint("10.0.1.", i)
		runOn(s.tb, p.hosts[0], "ip link add name wire%[1]d type veth peer name wire%[1]d netns %[4]s; "+configure, i, p.address, address, pid)
		runOn(s.tb, p.hosts[i], configure, i, address, p.address)
	}
	return p
}

// fillDisk lasts until the coordinator has run into it, or has finished within the room that its file had.
func (s *storm) fillDisk() {
	filler, before := filepath.Join(s.disk, "filler"), s.times("stopped:")
	if err := os.WriteFile(filler, make([]byte, 2<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		s.tb.Fatalf("the disk is not full: %v", err)
	}
	if err := s.coordinator.wait(); err != nil && (s.times("stopped:") != before+1 || s.coordinator.stdout.Len() > 0) {
		s.tb.Fatalf("on a full disk the coordinator printed %q, and ended with %v", &s.coordinator.stdout, err)
	}
	must(s.tb, os.Remove(filler))
	s.startCoordinator()
}

// spoilLink changes what one end of a link sends, for longer than a lease.
func (s *storm) spoilLink(discipline string) {
	wire := 1 + s.random.IntN(faultWorkers)
	end := s.hosts[wire*s.random.IntN(2)]
	runOn(s.tb, end, "tc qdisc add dev wire%d root %s", wire, discipline)
	time.Sleep(faultLease * 3 / 2)
	s.sleepUpTo(2 * faultLease)
	runOn(s.tb, end, "tc qdisc delete dev wire%d root", wire)
}

// cutLink drops every packet without a word to either side.
func (s *storm) cutLink()   { s.spoilLink("pfifo limit 0") }
func (s *storm) delayLink() { s.spoilLink(throttle) }

func TestCoordinatorOutOfDescriptorsSaysSo(t *testing.T) {
	t.Parallel()
	s := newSite(t, 0)
	s.spawn("coordinator "+loopback.Host, "", "sh", "-c", `ulimit -n 20 && exec "$@"`, "sh", os.Args[0], s.ledger, s.join)
	eventually(t, "the coordinator serves", func() bool { return s.times("serving") > 0 })
	for range 20 {
		conn, err := net.Dial("tcp", s.joinFile().Address)
		must(t, err)
		t.Cleanup(func() { _ = conn.Close() })
	}
	eventually(t, "it warns", func() bool { return s.times("workers are being turned away") > 0 && s.times("too many open files") > 0 })
}
