package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// A longCount is queens at work, with a state folder of its own, and what it has said on standard error.
type longCount struct {
	t      *testing.T
	cmd    *exec.Cmd
	stdout strings.Builder
	stderr *os.File
	said   []byte
}

func startLongCount(t *testing.T, onTerminal bool, environment []string, args ...string) *longCount {
	c := &longCount{t: t, cmd: exec.CommandContext(t.Context(), "queens", append(args, "--threads", "1")...)}
	open := os.Pipe
	if onTerminal {
		open = openCountTerminal
	}
	ours, theirs, err := open()
	if err != nil {
		t.Fatal(err)
	}
	c.cmd.Env = append(append(os.Environ(), "XDG_STATE_HOME="+t.TempDir(), "TERM=xterm", "NO_COLOR="), environment...)
	c.cmd.Stdout, c.cmd.Stderr, c.stderr = &c.stdout, theirs, ours
	if err := errors.Join(c.cmd.Start(), theirs.Close(), ours.SetReadDeadline(time.Now().Add(time.Minute))); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = c.cmd.Wait(), ours.Close() })
	return c
}

func openCountTerminal() (ours, theirs *os.File, err error) {
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, nil, err
	}
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	err = errors.Join(err, unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0), unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	if err == nil {
		theirs, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	}
	return os.NewFile(uintptr(fd), "terminal"), theirs, err
}

func (c *longCount) await(pattern string) {
	c.t.Helper()
	for wanted, more := regexp.MustCompile(pattern), make([]byte, 4096); !wanted.Match(c.said); {
		n, err := c.stderr.Read(more)
		if c.said = append(c.said, more[:n]...); err != nil {
			c.t.Fatalf("waited in vain for %q (%v) after %q", pattern, err, c.said)
		}
	}
}

// end sends a signal, and returns all that was said. An unfinished count must print no number.
func (c *longCount) end(signal syscall.Signal) string {
	c.t.Helper()
	if err := c.cmd.Process.Signal(signal); err != nil {
		c.t.Fatal(err)
	}
	rest, _ := io.ReadAll(c.stderr) // a terminal ends with an error
	err := c.cmd.Wait()
	if c.stdout.Len() > 0 || signal != syscall.SIGKILL && c.cmd.ProcessState.ExitCode() != exitInterrupted {
		c.t.Errorf("the count printed %q and ended with %v", &c.stdout, err)
	}
	return string(c.said) + string(rest)
}

func TestBarOnATerminal(t *testing.T) {
	t.Parallel()
	for _, noColour := range []string{"", "1"} {
		c := startLongCount(t, true, []string{"NO_COLOR=" + noColour}, "count", "24", "--no-ledger")
		c.await(`counting \[.*\] .*%  about .* left`)
		said := c.end(syscall.SIGINT)
		if !strings.HasSuffix(said, "\x1b[Jqueens: interrupted\r\n") || strings.Contains(said, "\x1b[32m") != (noColour == "") {
			t.Errorf("with NO_COLOR=%s the terminal got %q", noColour, said)
		}
	}
}

func TestLongCountKeepsALedgerUnasked(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	environment := []string{"XDG_STATE_HOME=" + state}
	first := startLongCount(t, false, environment, "count", "25")
	first.await(`keeps a ledger in ` + regexp.QuoteMeta(filepath.Join(state, "queens")))
	second := startLongCount(t, false, environment, "count", "25")
	second.await(`warning: counting on without a ledger.* in use`)
	second.end(syscall.SIGTERM)
	if said := first.end(syscall.SIGKILL); strings.Count(said, "\n") != 1 || strings.Contains(said, "\x1b") {
		t.Errorf("without a terminal the count said %q", said)
	}
	third := startLongCount(t, false, environment, "count", "25")
	third.await(`resuming from`)
	third.end(syscall.SIGINT)
}

func TestKilledCountResumes(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "q.ledger")
	for _, length := range []int64{1, 500, 2000} {
		c := startLongCount(t, false, nil, "count", "17", "--ledger", path)
		for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(time.Millisecond) {
			if info, err := os.Stat(path); err == nil && info.Size() >= length {
				break
			}
		}
		_, _ = c.cmd.Process.Kill(), c.cmd.Wait() // it may have finished first
	}
	if status, stdout, stderr := runInProcess(t, "count", "17", "--ledger", path); status != 0 || stdout != "95815104\n" || !strings.Contains(stderr, path) {
		t.Errorf("exit status %d:\n%s%s", status, stdout, stderr)
	}
}

func TestLongCountWithoutALedgerWarns(t *testing.T) {
	t.Parallel()
	for pattern, args := range map[string][]string{
		`warning: the method "search" .* 10\^\d+ years .* 'queens solve'`: {"count", "100", "--queen", "a1"},
		`warning: the method "scan" .* --method colour`:                   {"count", "30", "--method", "scan"},
	} {
		t.Run(args[1], func(t *testing.T) {
			t.Parallel()
			c := startLongCount(t, false, nil, args...)
			c.await(pattern)
			c.end(syscall.SIGINT)
		})
	}
}
