//go:build (linux || darwin) && (amd64 || arm64)

package gpu

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/queens/internal/cli"
	"example.com/queens/internal/engine/opencl"
	"example.com/queens/internal/testenv"
)

// TestMain lets the test binary stand in for queens, over the mock of the library.
func TestMain(m *testing.M) {
	opencl.Load = loadMock
	testscript.Main(m, map[string]func(){"queens": func() { os.Exit(cli.Main()) }})
}

// tryOpenCL is in another process, since a bad driver may end the one that loads it.
var tryOpenCL = sync.OnceValue(func() error {
	said, err := exec.Command("env", "QUEENS_KERNEL=opencl", "queens", "count", "12", "--device", "0").CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w: %.300s", err, said)
	}
	return nil
})

func needOpenCL(t *testing.T) {
	t.Helper()
	_ = os.Getenv("OCL_ICD_VENDORS") // so that Go knows it for an input
	if err := tryOpenCL(); err != nil {
		testenv.Lacks(t, "this test needs an OpenCL driver that works, such as PoCL 7: %v", err)
	}
}

// A shell runs commands in one folder.
type shell struct {
	t      *testing.T
	folder string
	env    []string
}

func newShell(t *testing.T) *shell {
	folder := t.TempDir()
	return &shell{t, folder, append(os.Environ(), "QUEENS_KERNEL=", "QUEENS_MACHINE=node", "XDG_STATE_HOME="+folder)}
}

// onOpenCL is a shell in which counts use whatever device there is.
func onOpenCL(t *testing.T) *shell {
	needOpenCL(t)
	s := newShell(t)
	s.env = append(s.env, "QUEENS_KERNEL=opencl")
	return s
}

func (s *shell) command(driver, line string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), "queens", strings.Fields(line)...)
	cmd.Dir, cmd.Env = s.folder, append(slices.Clone(s.env), "QUEENS_TEST_DRIVER="+driver)
	return cmd
}

// expect requires a status, and that each stream matches a pattern.
func (s *shell) expect(driver, line string, status int, stdout, stderr string) {
	s.t.Helper()
	var said strings.Builder
	cmd := s.command(driver, line)
	cmd.Stderr = &said
	printed, _ := cmd.Output() // the status is checked below
	matches := regexp.MustCompile(stdout).Match(printed) && regexp.MustCompile(stderr).MatchString(said.String())
	if cmd.ProcessState.ExitCode() != status || !matches {
		s.t.Errorf("%s, with the driver %q: %v\n%s%.2000s", line, driver, cmd.ProcessState, printed, &said)
	}
}

// blocked is a board whose total nothing but the count itself can vouch for.
const blocked, blockedTotal = "14 --block 0,0 --block 3,5", `\A329662\n\z`

const nothing = `\A\z`

func TestOnlyALongCountLoadsTheLibrary(t *testing.T) {
	s := newShell(t)
	s.expect("forbidden", "count 16", 0, `^14772512\n`, "")
	s.expect("forbidden", "count 24 --device cpu --timeout 50ms", 3, nothing, "gave up")
	s.expect("forbidden", "count 12 --ledger q", 0, "", "")
	s.expect("forbidden", "ledger verify q", 0, "agree", "")
	s.env = append(s.env, "QUEENS_KERNEL=go")
	s.expect("forbidden", "count 24 --timeout 50ms", 3, nothing, "gave up")
	s.env = append(s.env, "QUEENS_KERNEL=opencl")
	for _, line := range []string{"list 8", "solve 8", "judge --count --n 4 --timeout 5m -- echo 2"} {
		s.expect("forbidden", line, 0, ".", "")
	}
}

func TestWithNoDriver(t *testing.T) {
	s := newShell(t)
	s.expect("absent", "count 24 --timeout 50ms", 3, nothing, `\Aqueens: gave up.*\n\z`)
	s.expect("absent", "count 8 --device gpu", 2, nothing, "no GPU to count on: no OpenCL driver")
	s.expect("absent", "devices --json", 0, `^\{"devices":\[\]\}`, "no OpenCL driver")
	s.expect("absent", "count 8 --device fast", 2, nothing, "choose cpu, gpu")
	s.expect("absent", "count 8 --device gpu --method scan", 2, nothing, "only with --method colour")
}

func TestChoosingDevices(t *testing.T) {
	s := onOpenCL(t)
	s.expect("twice", "devices", 0, `\A0 .* ready\n1 .* ready\n`, nothing)
	s.expect("twice", "count 12 --json", 0, `"count":"14200".*"kernel":"opencl"`, `using device 0 \(.*\), device 1 `)
	s.expect("twice", "count 12 --unique --device 1", 0, `^1787\n`, `using device 1 \([^\n]*\)\n`)
	s.expect("twice", "count 12 --device 99", 2, nothing, "no device 99")
	s.expect("twice", "count 14 --estimate", 0, `s on 2 devices\n`, "")
	s.expect("more", "devices", 0, "not used: it counts wrongly", nothing)
}

func TestALongCountTakesTheGPUAndAnswersCtrlC(t *testing.T) {
	needOpenCL(t)
	s := newShell(t)
	cmd := s.command("gpu", "count 22 --threads 1 --ledger q")
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	first, _ := bufio.NewReader(stderr).ReadString('\n')
	_, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait() // the status is checked below
	if !strings.HasPrefix(first, "queens: using device 0") || cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("it said %q, and ended with %v", first, cmd.ProcessState)
	}
}

func TestOneLedgerMixesKernels(t *testing.T) {
	s := onOpenCL(t)
	s.expect("", "count 13 --ledger q --shard 0/2", 0, nothing, "")
	s.expect("", "count 13 --ledger q --device cpu", 0, `^73712\n`, "resuming")
	s.expect("", "ledger status q --json", 0, `"opencl/[^/]+/node:0-[\w-]+":43`, "")
	s.expect("", "ledger verify q --all", 0, `44 with the opencl kernel`, "")
	s.expect("", "ledger status q", 0, `87 of 87 units \(100%\): 0 on another machine, 87 by another kernel`, "")
}

func TestAFailingDeviceGivesNoWrongTotal(t *testing.T) {
	s := onOpenCL(t)
	for _, fault := range []string{"error", "idle", "zeros", "more"} {
		s.expect(fault, "count "+blocked+" --json", 0, `"kernel":"(avx|neon|go)`, "device 0 .* has failed, and is not used")
		s.expect(fault, "count "+blocked+" --device gpu", 2, nothing, "device 0 .* has failed")
		for _, keeping := range []string{"", "--no-ledger", "--ledger " + fault} {
			s.expect(fault+" after=100", "count "+blocked+" "+keeping, 0, blockedTotal, "device 0 .* has failed, so its units are counted again")
		}
		s.expect("", "ledger merge "+fault+" -o "+fault, 0, blockedTotal, "")
		s.expect(fault+" twice after=30", "count "+blocked, 0, blockedTotal, "device [01] .* has failed, so")
	}
	s.expect("error after=100", "count "+blocked+" --device gpu", 2, nothing, `out of resources.*clEnqueueReadBuffer gave OpenCL error -5`)
}

// Only the core that counts whole units again can catch this device, and by then the ledger has wrong ones.
func TestWrongUnitsInALedgerAreTakenBack(t *testing.T) {
	const board, total = "17 --block 0,0", `\A93085332\n\z`
	s := onOpenCL(t)
	s.expect("sly after=8", "count "+board+" --device gpu --ledger q", 2, nothing, `it counts wrongly: it gave \d+ for unit`)
	s.expect("", "ledger merge q -o q", 3, nothing, "")
	s.expect("", "count "+board+" --ledger q --device gpu", 2, nothing, "the ledger shows that it has been wrong")
	s.expect("", "count "+board+" --ledger q", 0, total, "machine node:0-.* was wrong")
	s.expect("sly after=8", "count "+board, 0, total, "has failed")
}

func TestWorkers(t *testing.T) {
	for driver, said := range map[string]string{"": "using device 0", "error after=100": "has failed", "more after=100": "counts wrongly"} {
		s := onOpenCL(t)
		var total strings.Builder
		coordinator := s.command("forbidden", "cluster coordinate "+blocked+" --ledger q --join-file join")
		coordinator.Stdout = &total
		if err := coordinator.Start(); err != nil {
			t.Fatal(err)
		}
		for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(10 * time.Millisecond) {
			if _, err := os.Stat(filepath.Join(s.folder, "join")); err == nil {
				break
			}
		}
		s.expect(driver, "cluster work --join-file join --threads 1 --patience 1m", 0, nothing, said)
		if err := coordinator.Wait(); err != nil || !regexp.MustCompile(blockedTotal).MatchString(total.String()) {
			t.Errorf("with the driver %q the total is %q: %v", driver, &total, err)
		}
	}
}

// QUEENS_TEST_BAD_OPENCL names the vendors folder of a driver that has been seen to miscount, such as PoCL 3.1.
func TestABadDriverGivesNoWrongTotal(t *testing.T) {
	vendors := os.Getenv("QUEENS_TEST_BAD_OPENCL")
	if vendors == "" {
		testenv.Lacks(t, "this test needs QUEENS_TEST_BAD_OPENCL")
	}
	s := newShell(t)
	s.env = append(s.env, "QUEENS_KERNEL=opencl", "OCL_ICD_VENDORS="+vendors)
	s.expect("", "devices --json", 0, `"number":0`, "")
	for _, driver := range []string{"", "gpu wide"} {
		// It may also end the process, which prints no total.
		if printed, err := s.command(driver, "count "+blocked).Output(); !regexp.MustCompile(blockedTotal).Match(printed) && (err == nil || len(printed) > 0) {
			t.Errorf("with the driver %q it printed %q: %v", driver, printed, err)
		}
	}
}
