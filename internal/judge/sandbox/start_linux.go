//go:build amd64 || arm64

package sandbox

// The judge's side of a start. The launcher's is in launcher_linux.go.

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"sync"
	"syscall"

	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// A system is what this one offers.
type system struct {
	abi        int // of Landlock
	namespaces bool
}

// thisSystem finds out by trying, since a container or a security module may forbid what the kernel has.
var thisSystem = sync.OnceValues(func() (system, error) {
	abi, err := ll.LandlockGetABIVersion()
	if err != nil {
		return system{}, fmt.Errorf("that needs Linux 5.13 or later with Landlock turned on (%w)", err)
	}
	best := system{abi: min(abi, len(landlockVersions)), namespaces: true}
	if best.try() == nil {
		return best, nil
	}
	best.namespaces = false
	return best, best.try()
})

// try has a launcher confine itself, and start nothing.
func (s system) try() error {
	cmd := &exec.Cmd{}
	release, err := s.start(cmd, &Policy{SharedMemory: true})
	if err != nil {
		return err
	}
	defer release()
	return cmd.Wait()
}

// Unavailable says why no program can be confined here. It is nil if they can.
func Unavailable() error {
	_, err := thisSystem()
	return err
}

// Start starts a command in a session of its own, confined unless the policy is nil. Either way it
// can dump no core, and write no huge file. Call release once it and its descendants have ended.
func Start(cmd *exec.Cmd, policy *Policy) (release func(), err error) {
	var s system
	if policy != nil {
		if s, err = thisSystem(); err != nil {
			return nil, err
		}
	}
	return s.start(cmd, policy)
}

func (s system) start(cmd *exec.Cmd, policy *Policy) (release func(), err error) {
	order := launch{system: s, path: cmd.Path, argv: cmd.Args}
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = new(syscall.SysProcAttr)
	}
	cmd.SysProcAttr.Setsid = true
	if policy != nil {
		order.policy = *policy
		order.policy.Readable = slices.Concat(systemPaths(), policy.Readable)
	}
	// Namespaces take a whole copy of our process, so they are made only when they are wanted.
	order.namespaces = s.namespaces && (order.policy.SharedMemory || order.policy.Loopback)
	if order.namespaces {
		addNamespaces(cmd.SysProcAttr, order.policy.Loopback)
	} else if order.policy.Loopback {
		return nil, ErrNoLoopback
	}

	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, os.NewSyscallError("socketpair", err)
	}
	defer unix.Close(pair[0]) //nolint:errcheck // it is only read
	theirs := os.NewFile(uintptr(pair[1]), "launcher")
	cmd.Path, cmd.Args, cmd.ExtraFiles = "/proc/self/exe", order.arguments(), []*os.File{theirs}
	err = cmd.Start()
	_ = theirs.Close() // the launcher has its own copy
	if err != nil {
		return nil, err
	}

	// Landlock's rule for /proc/self is on an inode, which the kernel makes anew unless it is held open.
	pinned, _ := os.Open("/proc/" + strconv.Itoa(cmd.Process.Pid)) // it may have ended already
	release = func() { _ = pinned.Close() }
	if err := awaitExec(pair[0], cmd.Process.Pid); err != nil {
		_, _ = cmd.Process.Kill(), cmd.Wait() // its own report says more
		release()
		return nil, &os.PathError{Op: "starting", Path: order.path, Err: err}
	}
	return release, nil
}

// awaitExec hears the launcher until it has become the program, which closes its end.
// It may send the listener for signals, or the reason why it failed.
func awaitExec(channel, pid int) error {
	text, control := make([]byte, 4096), make([]byte, unix.CmsgSpace(4))
	for {
		length, controlLength, _, _, err := unix.Recvmsg(channel, text, control, unix.MSG_CMSG_CLOEXEC)
		switch {
		case errors.Is(err, unix.EINTR):
		case err != nil:
			return os.NewSyscallError("recvmsg", err)
		case controlLength > 0:
			listener, err := receivedFile(control[:controlLength])
			if err != nil {
				return err
			}
			go vetSignals(listener, pid)
		case length > 0:
			return errors.New(string(text[:length]))
		default:
			return nil
		}
	}
}

func receivedFile(control []byte) (int, error) {
	messages, err := unix.ParseSocketControlMessage(control)
	if err != nil {
		return 0, err
	}
	files, err := unix.ParseUnixRights(&messages[0])
	if err != nil {
		return 0, err
	}
	return files[0], nil
}
