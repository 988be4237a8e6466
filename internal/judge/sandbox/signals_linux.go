//go:build amd64 || arm64

package sandbox

// Before Landlock could keep signals within a sandbox, the filter holds each one until we have
// looked at its target: see seccomp_unotify(2). The target is in a register, which the
// program cannot change meanwhile.

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A heldCall is struct seccomp_notif.
type heldCall struct {
	id        uint64
	_         [24]byte // the caller, and which call it is
	arguments [6]uint64
}

// A ruling is struct seccomp_notif_resp.
type ruling struct {
	id    uint64
	_     int64
	errno int32 // negated
	flags uint32
}

// vetSignals lets through those for a process group, until no process is left in it.
func vetSignals(listener, group int) {
	defer unix.Close(listener) //nolint:errcheck // any signal that is still held then fails
	for {
		waiting := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}}
		if _, err := unix.Poll(waiting, -1); errors.Is(err, unix.EINTR) {
			continue
		} else if err != nil || waiting[0].Revents&unix.POLLIN == 0 {
			return
		}
		// Either step fails if the caller has been interrupted or has died, and then wants no ruling.
		var call heldCall
		if control(listener, unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(&call)) {
			r := ruling{id: call.id, errno: -int32(vet(int(int32(call.arguments[0])), group))}
			if r.errno == 0 {
				r.flags = unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE
			}
			control(listener, unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&r))
		}
	}
}

// vet takes a target as kill(2) does.
func vet(target, group int) unix.Errno {
	if target == 0 || target == -group {
		return 0
	}
	if target < 0 {
		return unix.EPERM
	}
	switch its, err := unix.Getpgid(target); {
	case err != nil:
		return unix.ESRCH
	case its != group:
		return unix.EPERM
	}
	return 0
}

func control(listener int, request uintptr, data unsafe.Pointer) bool {
	_, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(listener), request, uintptr(data))
	return errno == 0
}
