//go:build unix

package cluster

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"
	"time"

	"example.com/queens/board"
	"example.com/queens/internal/engine"
	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/longcount/ledger"
)

var (
	faultCount = flag.Int("faults", 8, "how many faults TestFaults injects")
	faultSeed  = flag.Uint64("fault-seed", 1, "the seed of their order, timing and victims")
	faultSize  = flag.Int("fault-size", 13, "the board that is counted meanwhile, as often as it takes")
	faultPace  = flag.Duration("fault-pace", 3*time.Second, "how long one such count would take without faults")
)

const (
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
	if err := play(role, os.Args[1], os.Args[2], os.Args[3]); err != nil {
		fmt.Fprintln(os.Stderr, role, "failed:", err)
		os.Exit(2)
	}
}

func play(role, ledgerPath, joinPath, argument string) error {
	ctx, k := context.Background(), kernel.Available()[0]
	note := func(format string, args ...any) { fmt.Fprintf(os.Stderr, role+": "+format+"\n", args...) }
	number, err := strconv.Atoi(argument)
	if err != nil {
		return err
	}
	if role == "worker" {
		plan := func(job ledger.Job) (units.Job, error) {
			plan, err := job.Plan(k)
			return paced{plan, time.Duration(number * faultWorkers * faultThreads / job.Units)}, err
		}
		_, err := Worker{JoinFile: joinPath, Threads: faultThreads, Scheme: colour.Scheme, Plan: plan, By: ledger.Source(k.Name), Note: note}.Run(ctx)
		return err
	}
	open := geometry.OpenSquares(board.Board{Size: number})
	w, err := ledger.Open(ctx, note, ledgerPath, ledger.Describe(colour.NewPlan(open, k)))
	if err != nil {
		return err
	}
	if err := (Coordinator{Listen: loopback, JoinFile: joinPath, Lease: faultLease, Note: note, Status: func(Status) {}}).Run(ctx, w); err != nil {
		return err
	}
	total, err := w.Total()
	fmt.Print(total)
	return errors.Join(err, w.Close())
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

// A storm is one count under faults.
type storm struct {
	*site
	random      *rand.Rand
	coordinator *process
	workers     [faultWorkers]*process
}

func (s *storm) spawn(role string, argument int) *process {
	p := &process{cmd: exec.Command(os.Args[0], s.ledger, s.join, strconv.Itoa(argument))}
	p.cmd.Env = append(os.Environ(), roleVariable+"="+role)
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

func (s *storm) startCoordinator() { s.coordinator = s.spawn("coordinator", *faultSize) }
func (s *storm) startWorker(i int) { s.workers[i] = s.spawn("worker", int(*faultPace)) }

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
	if !s.record().Complete() { // or the workers may be gone
		text, err := os.ReadFile(s.ledger)
		must(s.tb, err)
		text = text[:max(len(text)-cut, bytes.IndexByte(text, '\n')+1)]
		must(s.tb, os.WriteFile(s.ledger, append(text, make([]byte, junk)...), 0o600))
	}
	s.startCoordinator()
}

var faults = []struct {
	name   string
	inject func(*storm)
}{
	{"workers killed", (*storm).killWorker},
	{"workers paused", (*storm).pauseWorker},
	{"coordinators killed", (*storm).killCoordinator},
	{"ledgers torn", (*storm).tearLedger},
}

// TestFaults counts a board again and again until all its faults have struck an unfinished count.
func TestFaults(t *testing.T) {
	t.Parallel()
	choice, err := engine.Choose(t.Context(), board.Board{Size: *faultSize}, engine.Bitmask)
	must(t, err)
	want, err := units.Total(t.Context(), choice.Job, units.Options{})
	must(t, err)

	random := rand.New(rand.NewPCG(*faultSeed, 0))
	order, struck, counts := random.Perm(*faultCount), map[string]int{}, 0
	for ; len(order) > 0; counts++ {
		if counts > *faultCount {
			t.Fatal("the counts end before faults can strike: raise -fault-pace")
		}
		s := &storm{site: newSite(t, 0), random: random}
		s.startCoordinator()
		eventually(t, "the coordinator serves", func() bool { return s.times("serving") > 0 })
		for i := range s.workers {
			s.startWorker(i)
		}
		eventually(t, "work begins", func() bool { return s.record().Done() > 0 })
		for ; len(order) > 0 && !s.record().Complete(); order = order[1:] {
			fault := faults[order[0]%len(faults)]
			s.note("test: %s", fault.name)
			fault.inject(s)
			struck[fault.name]++
			s.sleepUpTo(2 * faultLease)
		}
		s.expectTotal(want)
	}
	t.Logf("seed %d: %d counts of n=%d all gave %v, with %v", *faultSeed, counts, *faultSize, want, struck)
}

func (s *storm) expectTotal(want *big.Int) {
	for _, p := range append(s.workers[:], s.coordinator) {
		must(s.tb, p.wait())
	}
	record := s.record()
	total, err := record.Total()
	if printed := s.coordinator.stdout.String(); err != nil || total.Cmp(want) != 0 || printed != want.String() {
		s.tb.Fatalf("the ledger has %v (%v) and the coordinator printed %s, want %v", total, err, printed, want)
	}
	if record.Damaged > 0 || s.times("failed:") > 0 || s.times("DATA RACE") > 0 {
		s.tb.Fatal("the ledger is damaged, or a process failed by itself")
	}
}
