//go:build amd64 || arm64

package sandbox

// The filter on system calls. What it does not list fails as on a kernel that lacks it, which
// libraries know how to work around. So a call that a later kernel adds is refused too.

import (
	"errors"
	"os"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	allow   = unix.SECCOMP_RET_ALLOW
	refuse  = unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)
	unknown = unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)
	pretend = unix.SECCOMP_RET_ERRNO // with no error: the call does nothing, and succeeds
)

// The places in struct seccomp_data. Both processors are little-endian, so an argument's place is that of its low half.
const (
	callNumber   = 0
	architecture = 4
	argument0    = 16
	argument1    = 24
	argument2    = 32
)

// A filter is some instructions of classic BPF. Every path through a whole one ends in an answer.
type filter []unix.SockFilter

func load(place uint32) filter {
	return filter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: place}}
}

func mask(bits uint32) filter {
	return filter{{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: bits}}
}

func answer(action uint32) filter { return filter{{Code: unix.BPF_RET | unix.BPF_K, K: action}} }

// when runs a whole filter if the loaded value is one of these. No jump may pass 255 instructions.
func when(values []uint32, then ...filter) (f filter) {
	body := slices.Concat(then...)
	for i, value := range values {
		f = append(f, unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: value, Jt: uint8(len(values) - i)})
	}
	f = append(f, unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JA, K: uint32(len(body))})
	return append(f, body...)
}

func is(values ...uint32) []uint32 { return values }

// allowOnly is a whole filter, which answers otherwise unless the loaded value is one of these.
func allowOnly(values []uint32, otherwise uint32) filter {
	return slices.Concat(when(values, answer(allow)), answer(otherwise))
}

func (l launch) filter() filter {
	const namespaces = unix.CLONE_NEWNS | unix.CLONE_NEWCGROUP | unix.CLONE_NEWUTS | unix.CLONE_NEWIPC | unix.CLONE_NEWUSER | unix.CLONE_NEWPID | unix.CLONE_NEWNET
	streamControls := is(unix.TCGETS, unix.TCGETS2, unix.TIOCGWINSZ, unix.TIOCINQ, fionbio, fioclex, fionclex)
	return slices.Concat(
		// The numbers of another architecture mean other calls. Those of x32 have a high bit, and so match nothing.
		load(architecture), when(is(auditArchitecture),
			load(callNumber),
			when(slices.Concat(harmlessCalls, harmlessOldCalls), answer(allow)),
			when(slices.Concat(refusedCalls, refusedOldCalls), answer(refuse)),
			// No process may leave the group. Runtimes try so that a child outlives them, and should not fail for it.
			when(is(unix.SYS_SETSID, unix.SYS_SETPGID), answer(pretend)),
			when(is(unix.SYS_CLONE), load(argument0), mask(namespaces|unix.CLONE_PARENT), allowOnly(is(0), refuse)),
			when(is(unix.SYS_PRLIMIT64, unix.SYS_SCHED_SETAFFINITY), load(argument0), allowOnly(is(0), refuse)),
			// Other controls can change a file that is open only for reading.
			when(is(unix.SYS_IOCTL), load(argument1), allowOnly(streamControls, unix.SECCOMP_RET_ERRNO|uint32(unix.ENOTTY))),
			// A file's owner is sent signals, and a lease holds up whoever opens the file.
			when(is(unix.SYS_FCNTL), load(argument1), when(is(unix.F_SETOWN, unix.F_SETOWN_EX, unix.F_SETLEASE), answer(refuse)), answer(allow)),
			l.truncation(),
			l.signals(),
			l.sockets(),
			answer(unknown)),
		answer(unknown))
}

// truncation leaves an early Landlock only the ways to empty a file that need the right to write it.
func (l launch) truncation() filter {
	if l.abi >= abiTruncate {
		return when(slices.Concat(is(unix.SYS_OPENAT, unix.SYS_TRUNCATE), oldOpenCalls), answer(allow))
	}
	flags := slices.Concat(mask(unix.O_TRUNC|unix.O_ACCMODE), when(is(unix.O_TRUNC|unix.O_RDONLY, unix.O_TRUNC|unix.O_ACCMODE), answer(refuse)), answer(allow))
	return slices.Concat(
		when(is(unix.SYS_OPENAT), load(argument2), flags),
		when(oldOpenCalls, load(argument1), flags),
		when(is(unix.SYS_TRUNCATE), answer(refuse)))
}

func (l launch) signals() filter {
	calls := is(unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL)
	if l.abi >= abiSignals {
		return when(calls, answer(allow))
	}
	return when(calls, load(argument0), allowOnly(is(uint32(os.Getpid())), unix.SECCOMP_RET_USER_NOTIF))
}

// sockets allows only those that cannot reach outside.
func (l launch) sockets() filter {
	var families []uint32
	if l.abi >= abiUnixSockets {
		families = is(unix.AF_UNIX)
	}
	if l.policy.Loopback {
		families = append(families, unix.AF_INET, unix.AF_INET6)
	}
	addressing := refuse
	if len(families) > 0 {
		addressing = allow
	}
	return slices.Concat(
		when(is(unix.SYS_SOCKET), load(argument0), allowOnly(families, refuse)),
		// One of a pair of datagram sockets could send to any address.
		when(is(unix.SYS_SOCKETPAIR), load(argument1), mask(^uint32(unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK)), allowOnly(is(unix.SOCK_STREAM, unix.SOCK_SEQPACKET), refuse)),
		when(is(unix.SYS_BIND, unix.SYS_CONNECT, unix.SYS_LISTEN, unix.SYS_ACCEPT, unix.SYS_ACCEPT4), answer(addressing)))
}

func (l launch) restrictCalls() error {
	f := l.filter()
	if l.abi < abiSignals {
		listener, err := f.install(unix.SECCOMP_FILTER_FLAG_NEW_LISTENER)
		if err == nil {
			return os.NewSyscallError("sendmsg", unix.Sendmsg(toJudge, []byte{0}, unix.UnixRights(listener), nil, 0))
		}
		// There can be only one listener, and WSL may have it. Without ours, the signals to be vetted all fail.
		if !errors.Is(err, unix.EBUSY) {
			return err
		}
	}
	_, err := f.install(0)
	return err
}

func (f filter) install(flags uintptr) (listener int, err error) {
	program := unix.SockFprog{Len: uint16(len(f)), Filter: &f[0]}
	result, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return 0, os.NewSyscallError("seccomp", errno)
	}
	return int(result), nil
}
