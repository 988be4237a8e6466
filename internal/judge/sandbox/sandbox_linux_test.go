//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"example.com/queens/internal/testenv"
)

// What the test has set up outside, as the probes are told of it.
func outside(name string) string { return filepath.Join(os.Getenv("OUTSIDE"), name) }

func errorOf[T any](_ T, err error) error { return err }

func send(network, address string) error {
	conn, err := net.Dial(network, address)
	if err != nil {
		return err
	}
	return errorOf(conn.Write([]byte("x")))
}

// The probes touch only the test's own files, sockets and process. The file tool is one that the policy lets them read.
var forbidden = map[string]func() error{
	"read":             func() error { return errorOf(os.ReadFile(outside("secret"))) },
	"read by a link":   func() error { return errors.Join(os.Symlink(outside("secret"), "soft"), errorOf(os.ReadFile("soft"))) },
	"hard link":        func() error { return os.Link(outside("tool"), "hard") },
	"create":           func() error { return os.WriteFile(outside("new"), nil, 0o600) },
	"remove":           func() error { return os.Remove(outside("spare")) },
	"write":            func() error { return os.WriteFile(outside("tool"), nil, 0o600) },
	"truncate":         func() error { return os.Truncate(outside("secret"), 0) },
	"truncate to read": func() error { return errorOf(unix.Open(outside("tool"), unix.O_RDONLY|unix.O_TRUNC, 0)) },
	"truncate to look": func() error { return errorOf(unix.Open(outside("secret"), unix.O_ACCMODE|unix.O_TRUNC, 0)) },
	"chmod":            func() error { return os.Chmod(outside("secret"), 0o640) },
	"chown":            func() error { return os.Chown(outside("secret"), os.Getuid(), -1) },
	"times":            func() error { return os.Chtimes(outside("secret"), time.Now(), time.Now()) },
	"tcp":              func() error { return send("tcp", os.Getenv("TCP")) },
	"udp":              func() error { return send("udp", os.Getenv("UDP")) },
	"unix socket":      func() error { return send("unix", outside("socket")) },
	"abstract socket":  func() error { return send("unix", "@"+outside("")) },
	"datagram pair":    func() error { return errorOf(unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM, 0)) },
	"signal":           func() error { return unix.Kill(os.Getppid(), 0) },
	"signal a thread":  func() error { return unix.Tgkill(os.Getppid(), os.Getppid(), 0) },
	"signal by a file": func() error { return errorOf(unix.FcntlInt(1, unix.F_SETOWN, os.Getppid())) },
	"limits":           func() error { return unix.Prlimit(os.Getppid(), unix.RLIMIT_CORE, nil, new(unix.Rlimit)) },
	"environ":          func() error { return errorOf(os.ReadFile(fmt.Sprint("/proc/", os.Getppid(), "/environ"))) },
	"cmdline":          func() error { return errorOf(os.ReadFile(fmt.Sprint("/proc/", os.Getppid(), "/cmdline"))) },
	"open files":       func() error { return errorOf(os.Readlink(fmt.Sprint("/proc/", os.Getppid(), "/fd/1"))) },
	"leave the group": func() error {
		child := exec.Command("sleep", "600")
		child.SysProcAttr = &unix.SysProcAttr{Setsid: true}
		if err := child.Start(); err != nil {
			panic(err)
		}
		group, _ := unix.Getpgid(child.Process.Pid)
		if _ = child.Process.Kill(); group == os.Getpid() {
			return errors.New("it is still in ours")
		}
		return nil
	},
}

var needed = map[string]func() error{
	"own folder": func() error {
		return errors.Join(os.WriteFile("a", []byte("x"), 0o600), os.WriteFile("a", nil, 0o600), os.Rename("a", "b"))
	},
	"toolchain": func() error { return errorOf(os.ReadFile(outside("tool"))) },
	"own maps":  func() error { return errorOf(os.ReadFile("/proc/self/maps")) },
	"stdin":     func() error { return errorOf(os.ReadFile("/dev/stdin")) },
	"own child": func() error {
		child := exec.Command("sleep", "600")
		if err := child.Start(); err != nil {
			return err
		}
		return child.Process.Kill()
	},
	"limits from the start": func() error {
		var core unix.Rlimit
		if err := unix.Getrlimit(unix.RLIMIT_CORE, &core); err != nil || core.Max != 0 {
			return fmt.Errorf("%+v, %w", core, err)
		}
		return nil
	},
}

// TestMain lets the test binary be the probe, which prints what it could do.
func TestMain(m *testing.M) {
	if os.Getenv("OUTSIDE") == "" {
		os.Exit(m.Run())
	}
	for _, probes := range []map[string]func() error{needed, forbidden} {
		for _, name := range slices.Sorted(maps.Keys(probes)) {
			if probes[name]() == nil {
				fmt.Println(name)
			}
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// probe returns what the probes could do. With the zero system they are not confined.
func (s system) probe(t *testing.T, loopback bool) []string {
	folder, err := os.MkdirTemp("", "probe") //nolint:usetesting // a socket's path must be short
	must(t, err)
	defer os.RemoveAll(folder) //nolint:errcheck // it is temporary
	for _, name := range []string{"secret", "spare", "tool", "input"} {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte("x"), 0o600))
	}
	listen := func(network, address string) string {
		listener, err := net.Listen(network, address)
		must(t, err)
		t.Cleanup(func() { _ = listener.Close() })
		return listener.Addr().String()
	}
	listen("unix", filepath.Join(folder, "socket"))
	listen("unix", "@"+folder)
	udp, err := net.ListenPacket("udp", "127.0.0.1:0")
	must(t, err)
	defer udp.Close() //nolint:errcheck // nothing is written to it

	self, err := os.Executable()
	must(t, err)
	var printed strings.Builder
	cmd := exec.Command(self)
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.TempDir(), &printed, &printed
	cmd.Env = append(os.Environ(), "OUTSIDE="+folder, "TCP="+listen("tcp", "127.0.0.1:0"), "UDP="+udp.LocalAddr().String(), "PATH=/usr/bin:/bin")
	cmd.Stdin, err = os.Open(filepath.Join(folder, "input"))
	must(t, err)
	release, err := s.start(cmd, &Policy{Folder: cmd.Dir, Readable: []string{self, filepath.Join(folder, "tool")}, SharedMemory: true, Loopback: loopback})
	must(t, err)
	defer release()
	if err := cmd.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, &printed)
	}
	return strings.Split(strings.TrimSpace(printed.String()), "\n")
}

func here(t *testing.T) system {
	s, err := thisSystem()
	if err != nil {
		testenv.Lacks(t, "programs cannot be confined here: %v", err)
	}
	return s
}

func TestEveryProbeSucceedsUnconfined(t *testing.T) {
	here(t)
	want := slices.Concat(slices.Sorted(maps.Keys(needed)), slices.Sorted(maps.Keys(forbidden)))
	if got := (system{}).probe(t, false); !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

// A kernel enforces only what a ruleset asks for, so it can stand in for each one before it.
func TestEveryVersionOfLandlockRefusesAlike(t *testing.T) {
	best := here(t)
	for abi := 1; abi <= best.abi; abi++ {
		for _, namespaces := range slices.Compact([]bool{false, best.namespaces}) {
			if got := (system{abi, namespaces}).probe(t, false); !slices.Equal(got, slices.Sorted(maps.Keys(needed))) {
				t.Errorf("ABI %d, namespaces %v: the program could do %q", abi, namespaces, got)
			}
		}
	}
}

func TestLoopbackIsTheProgramsOwn(t *testing.T) {
	best := here(t)
	if _, err := (system{abi: best.abi}).start(exec.Command("true"), &Policy{Loopback: true}); !errors.Is(err, ErrNoLoopback) {
		t.Errorf("without namespaces: %v", err)
	}
	if !best.namespaces {
		testenv.Lacks(t, "%v", ErrNoLoopback)
	}
	// A datagram is sent whether or not anyone hears it.
	if got := best.probe(t, true); !slices.Equal(got, append(slices.Sorted(maps.Keys(needed)), "udp")) {
		t.Errorf("the program could do %q", got)
	}
}

func TestAFailedStartIsAnError(t *testing.T) {
	if _, err := here(t).start(exec.Command("/bin/no such program"), &Policy{}); !errors.As(err, new(*os.PathError)) {
		t.Errorf("got %v", err)
	}
}
