//go:build amd64 || arm64

package sandbox

import (
	"fmt"
	"os"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	// launcherName, as the name by which any executable with this package is started, makes it the launcher.
	launcherName = "queens-launcher"
	// toJudge is the launcher's socket, which follows the three standard streams.
	toJudge = 3
	// maxFileBytes keeps an endless write from filling the disk.
	maxFileBytes = 1 << 30
)

// A launch is what the launcher is to do. With no ABI it does not confine, and with no path it starts nothing.
type launch struct {
	system
	policy Policy
	path   string
	argv   []string
}

// arguments keep each path as a word of its own, since it may hold any byte.
func (l launch) arguments() []string {
	numbers := fmt.Sprint(l.abi, l.namespaces, l.policy.Loopback, len(l.policy.Readable))
	return slices.Concat([]string{launcherName, numbers, l.policy.Folder, l.path}, l.policy.Readable, l.argv)
}

func parseLaunch(arguments []string) (l launch, err error) {
	var readable int
	_, err = fmt.Sscan(arguments[1], &l.abi, &l.namespaces, &l.policy.Loopback, &readable)
	l.policy.Folder, l.path = arguments[2], arguments[3]
	l.policy.Readable, l.argv = arguments[4:4+readable], arguments[4+readable:]
	return l, err
}

// Go keeps init on the first thread. The restrictions are that thread's, and exec ends the others.
func init() {
	if len(os.Args) < 4 || os.Args[0] != launcherName {
		return
	}
	l, err := parseLaunch(os.Args)
	if err == nil {
		err = l.run()
	}
	if err != nil {
		_, _ = unix.Write(toJudge, []byte(err.Error())) // there is nobody else to tell
		os.Exit(1)
	}
	os.Exit(0)
}

func (l launch) run() error {
	unix.CloseOnExec(toJudge)
	// These are set before the program starts, since a sanitizer reads its limits and then writes them back.
	// They fail only where the limit is lower already.
	_ = unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{})
	_ = unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: maxFileBytes, Max: maxFileBytes})
	// If memory runs out all the same, the kernel is to end the program and not the judge.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	if l.abi > 0 {
		if err := l.confine(); err != nil {
			return fmt.Errorf("confining it: %w", err)
		}
	}
	if l.path == "" {
		return nil
	}
	return syscall.Exec(l.path, l.argv, os.Environ())
}

func (l launch) confine() error {
	writable, err := l.furnishNamespaces()
	if err != nil {
		return err
	}
	// With no new privileges, not even root regains a capability at exec: see capabilities(7).
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return os.NewSyscallError("prctl", err)
	}
	var none [2]unix.CapUserData
	if err := unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]); err != nil {
		return os.NewSyscallError("capset", err)
	}
	if err := l.restrictFiles(append(writable, l.policy.Folder)); err != nil {
		return err
	}
	return l.restrictCalls()
}
