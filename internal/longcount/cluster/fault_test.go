//go:build unix

package cluster

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"example.com/queens/board"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/longcount"
	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/testenv"
)

var (
	faultCount = flag.Int("faults", 14, "how many faults each fault test injects")
	faultSeed  = flag.Uint64("fault-seed", 1, "the seed of their order, timing and victims")
	faultSites = flag.Int("fault-sites", 2, "how many clusters share them, side by side")
)

const (
	faultSize    = 15              // the board that is counted meanwhile, as often as it takes
	faultPace    = 4 * time.Second // how long one such count would take without faults
	faultWorkers = 3
	faultThreads = 2
	faultLease   = 300 * time.Millisecond
	roleVariable = "QUEENS_TEST_ROLE"
)

// TestMain lets the test binary be a coordinator or a worker, so that there is a process to kill.
func TestMain(m *testing.M) {
	role := os.Getenv(roleVariable)
	if role == "" {
		os.Exit(m.Run())
	}
	go func() { // standard input closes when the test dies, and no process may outlive it
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(1)
	}()
	if err := play(role, os.Args[1], os.Args[2]); errors.Is(err, syscall.ENOSPC) {
		fmt.Fprintln(os.Stderr, role, "stopped:", err)
		os.Exit(3)
	} else if err != nil {
		fmt.Fprintln(os.Stderr, role, "failed:", err)
		os.Exit(2)
	}
}

// play takes a role such as "worker", "worker takeover" or "coordinator 127.0.0.1 confirm".
func play(role, ledgerPath, joinPath string) error {
	ctx, words := context.Background(), strings.Fields(role)
	note := func(format string, args ...any) { fmt.Fprintf(os.Stderr, words[0]+": "+format+"\n", args...) }
	switch words[0] {
	case "host": // it only keeps its namespaces alive
		select {}
	case "worker":
		methods, err := longcount.Methods(ctx, "", note)
		if err != nil {
			return err
		}
		w := Worker{JoinFile: joinPath, Threads: faultThreads, Note: note, Method: methods[0], soonestTakeOver: time.Hour}
		if len(words) > 1 {
			w.soonestTakeOver = faultLease / 2
		}
		w.Plan = func(job ledger.Job) (units.Job, error) {
			plan, err := methods[0].Plan(job)
			return paced{plan, faultPace * faultWorkers * faultThreads / time.Duration(job.Units)}, err
		}
		_, err = w.run(ctx)
		return err
	}
	c := Coordinator{Listen: Address{Host: words[1]}, Confirm: len(words) > 2, JoinFile: joinPath, Lease: faultLease, Note: note, Status: func(Status) {}}
	summary, err := c.Count(ctx, board.Board{Size: faultSize}, ledgerPath)
	fmt.Print(summary.Count)
	return err
}

// paced makes each unit last a while, however fast the engine is.
type paced struct {
	units.Job
	pause time.Duration
}

type pacedCounter struct {
	units.Counter
	pause time.Duration
}

func (p paced) NewCounter() units.Counter { return pacedCounter{p.Job.NewCounter(), p.pause} }

func (p pacedCounter) Count(ctx context.Context, unit int, report func(float64)) (*big.Int, error) {
	time.Sleep(p.pause)
	return p.Counter.Count(ctx, unit, report)
}

type process struct {
	cmd    *exec.Cmd
	stdout bytes.Buffer
	*routine
}

// A place is where the processes of a storm run. The zero value is this machine, and its loopback.
type place struct {
	address string
	hosts   [1 + faultWorkers][]string // the coordinator's and each worker's: what goes before a command to run it there
	disk    string                     // the folder of the ledger, as the test sees it
	diskAt  string                     // and as the coordinator does
}

// A storm is one count under faults.
type storm struct {
	*site
	place
	random      *rand.Rand
	takeOver    bool // without it, only the end of a lease brings a lost unit back
	coordinator *process
	workers     [faultWorkers]*process
}

func (s *site) spawn(role, machine string, command ...string) *process {
	p := &process{cmd: exec.Command(command[0], command[1:]...)}
	p.cmd.Env = append(os.Environ(), roleVariable+"="+role, "QUEENS_MACHINE="+machine, "GOMAXPROCS=1")
	p.cmd.Stdout, p.cmd.Stderr = &p.stdout, &s.journal
	_, err := p.cmd.StdinPipe()
	must(s.tb, errors.Join(err, p.cmd.Start()))
	p.routine = s.start(func(ctx context.Context) error {
		defer context.AfterFunc(ctx, func() { p.signal(syscall.SIGKILL) })()
		return p.cmd.Wait()
	})
	return p
}

func (p *process) signal(signal syscall.Signal) {
	_ = p.cmd.Process.Signal(signal) // it may have finished the job meanwhile
}

func (s *storm) startCoordinator() {
	role, path := "coordinator "+cmp.Or(s.address, loopback.Host), s.ledger
	if s.confirm {
		role += " confirm"
	}
	if s.disk != "" {
		path = filepath.Join(s.diskAt, filepath.Base(path))
	}
	s.coordinator = s.spawn(role, "", slices.Concat(s.hosts[0], []string{os.Args[0], path, s.join})...)
}

func (s *storm) startWorker(i int) {
	role := "worker"
	if s.takeOver {
		role += " takeover"
	}
	s.workers[i] = s.spawn(role, fmt.Sprint("node", i), slices.Concat(s.hosts[1+i], []string{os.Args[0], "", s.join})...)
}

func (s *storm) finished() bool {
	record := s.record()
	for unit := range record.Job.Units {
		if _, wanted := needOf(record, unit, s.confirm); wanted {
			return false
		}
	}
	return true
}

func (s *storm) sleepUpTo(longest time.Duration) {
	time.Sleep(time.Duration(s.random.Int64N(int64(longest))))
}

func (s *storm) killWorker() {
	victim := s.random.IntN(faultWorkers)
	s.workers[victim].stop()
	s.startWorker(victim)
}

func (s *storm) pauseWorker() {
	victim := s.workers[s.random.IntN(faultWorkers)]
	victim.signal(syscall.SIGSTOP)
	time.Sleep(faultLease * 3 / 2)
	s.sleepUpTo(faultLease)
	victim.signal(syscall.SIGCONT)
}

func (s *storm) killCoordinator() {
	s.coordinator.stop()
	s.sleepUpTo(faultLease / 2)
	s.startCoordinator()
}

// tearLedger is worse than a power cut: it also takes lines that were synced and acknowledged.
func (s *storm) tearLedger() {
	s.coordinator.stop()
	cut, junk := 1+s.random.IntN(100), s.random.IntN(2)*20
	if !s.finished() { // or the workers may be gone
		text, err := os.ReadFile(s.ledger)
		must(s.tb, err)
		text = text[:max(len(text)-cut, bytes.IndexByte(text, '\n')+1)]
		must(s.tb, os.WriteFile(s.ledger, append(text, make([]byte, junk)...), 0o600))
	}
	s.startCoordinator()
}

type fault struct {
	name   string
	inject func(*storm)
}

var processFaults = []fault{
	{"workers killed", (*storm).killWorker},
	{"workers paused", (*storm).pauseWorker},
	{"coordinators killed", (*storm).killCoordinator},
	{"ledgers torn", (*storm).tearLedger},
}

// TestFaults runs anywhere. For a long run, see TestFaultsAcrossHosts.
func TestFaults(t *testing.T) {
	t.Parallel()
	injectFaults(t, processFaults, func(*site) place { return place{} })
}

// injectFaults deals the faults out to clusters that run side by side, since each mostly waits.
func injectFaults(t *testing.T, faults []fault, newPlace func(*site) place) {
	order := rand.New(rand.NewPCG(*faultSeed, 0)).Perm(*faultCount)
	var running sync.WaitGroup
	for i := range *faultSites {
		var share []fault
		for _, number := range order[i*len(order) / *faultSites : (i+1)*len(order) / *faultSites] {
			share = append(share, faults[number%len(faults)])
		}
		running.Go(func() {
			t.Run(fmt.Sprint("site ", i), func(t *testing.T) {
				weather(t, newPlace(newSite(t, 0)), share, rand.New(rand.NewPCG(*faultSeed, uint64(1+i))))
			})
		})
	}
	running.Wait()
}

// weather counts a board again and again, with and without confirming it, until each fault has struck an unfinished count.
func weather(t *testing.T, p place, faults []fault, random *rand.Rand) {
	struck, counts, most := map[string]int{}, 0, len(faults)
	for ; len(faults) > 0; counts++ {
		if counts > most {
			t.Fatal("the counts end before faults can strike")
		}
		s := &storm{site: newSite(t, 0), place: p, random: random, takeOver: counts%2 == 1}
		if s.confirm = random.IntN(2) == 0; p.disk != "" {
			s.ledger = filepath.Join(p.disk, fmt.Sprint("ledger", counts))
		}
		s.startCoordinator()
		eventually(t, "the coordinator serves", func() bool { return s.times("serving") > 0 })
		for i := range s.workers {
			s.startWorker(i)
		}
		eventually(t, "work begins", func() bool { return s.record().Done() > 0 })
		for ; len(faults) > 0 && !s.finished(); faults = faults[1:] {
			s.note("test: %s", faults[0].name)
			faults[0].inject(s)
			struck[faults[0].name]++
			s.sleepUpTo(faultLease)
		}
		s.expectTotal(strconv.FormatInt(testenv.Known[faultSize].All, 10))
		must(t, os.Remove(s.ledger))
	}
	t.Logf("seed %d: %d counts were exact, with %v", *faultSeed, counts, struck)
}

func (s *storm) expectTotal(want string) {
	for _, p := range append(s.workers[:], s.coordinator) {
		must(s.tb, p.wait())
	}
	record := s.record()
	total, err := record.Total()
	if printed := s.coordinator.stdout.String(); err != nil || total.String() != want || printed != want {
		s.tb.Fatalf("the ledger has %v (%v) and the coordinator printed %s, want %v", total, err, printed, want)
	}
	if !s.finished() || record.Damaged > 0 || len(record.Suspects()) > 0 || s.times("failed:") > 0 || s.times("DATA RACE") > 0 {
		s.tb.Fatal("the ledger is unconfirmed or damaged, or a process failed by itself")
	}
}
