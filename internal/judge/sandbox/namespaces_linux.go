//go:build amd64 || arm64

package sandbox

// Two things are safe only as private copies: /dev/shm, in which process pools keep their locks,
// and loopback, over which Java's debugger speaks. Without namespaces a program has neither.

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

const sharedMemory = "/dev/shm"

// addNamespaces keeps the user's own ids, and lets the launcher furnish what is new.
func addNamespaces(attributes *syscall.SysProcAttr, loopback bool) {
	attributes.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWNS
	if loopback {
		attributes.Cloneflags |= unix.CLONE_NEWNET
	}
	attributes.UidMappings = []syscall.SysProcIDMap{{ContainerID: os.Geteuid(), HostID: os.Geteuid(), Size: 1}}
	attributes.GidMappings = []syscall.SysProcIDMap{{ContainerID: os.Getegid(), HostID: os.Getegid(), Size: 1}}
	attributes.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_NET_ADMIN}
}

// furnishNamespaces returns the folders that it has made for the program.
func (l launch) furnishNamespaces() (writable []string, err error) {
	if !l.namespaces {
		return nil, nil
	}
	if l.policy.Loopback {
		if err := raiseLoopback(); err != nil {
			return nil, err
		}
	}
	if isWithin(l.policy.Folder, sharedMemory) {
		return nil, nil // the mount would hide it
	}
	// No mount in a new user namespace spreads to the old one: see mount_namespaces(7).
	err = unix.Mount("tmpfs", sharedMemory, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, "size=64m,nr_inodes=4k")
	return []string{sharedMemory}, os.NewSyscallError("mount", err)
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return os.NewSyscallError("socket", err)
	}
	device, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	device.SetUint16(unix.IFF_UP)
	return os.NewSyscallError("ioctl", unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, device))
}
