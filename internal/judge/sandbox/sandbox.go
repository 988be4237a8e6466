// Package sandbox starts a program so that it can touch nothing but its own folder. It needs
// Linux 5.13 or later with Landlock, but no root and no other program.
//
// Idea. Go can run no code between fork and exec, so we start our own executable again as a
// launcher. That restricts itself, for good, and then becomes the program:
//
//	files                     Landlock (landlock_linux.go)
//	other processes' memory   Landlock, which also guards their files in /proc
//	signals                   Landlock from ABI 6; before it, we vet each one (signals_linux.go)
//	the network, and all else a list of the system calls that are allowed (seccomp_linux.go)
//	root's powers             every capability is dropped
//
// Namespaces only ever give the program something more (namespaces_linux.go), since many
// systems forbid them.
//
// Invariant. A program either starts with all of these in force, or does not start. It and its
// descendants stay in one process group, so one signal ends them all.
//
// Cost. One more start of a Go program: a few milliseconds.
package sandbox

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A Policy is what a program may use, beyond reading the system's programs and libraries.
type Policy struct {
	Folder       string   // which it may write
	Readable     []string // files and folders; those that are missing are passed over
	SharedMemory bool     // it gets a /dev/shm of its own, where that can be had
	Loopback     bool     // it gets a network of its own, which reaches nothing else
}

// ErrNoLoopback says that a Policy's Loopback cannot be had.
var ErrNoLoopback = errors.New("this system allows no user namespace, so a confined program can have no network of its own")

// systemFolders leave out /usr/src, /opt and the like, where people keep their own work.
var systemFolders = strings.Fields(`/bin /lib /lib32 /lib64
	/usr/bin /usr/include /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/share
	/usr/local/bin /usr/local/include /usr/local/lib /usr/local/lib64 /usr/local/libexec
	/nix/store /gnu/store /snap /home/linuxbrew/.linuxbrew`)

// Reads reports whether the policy lets a program read all that is in a folder.
func (p Policy) Reads(folder string) bool {
	folder = resolve(folder)
	return slices.ContainsFunc(slices.Concat(systemFolders, p.Readable), func(readable string) bool { return isWithin(folder, resolve(readable)) })
}

// resolved spares each start a thousand system calls.
var resolved sync.Map

// resolve follows the links in a path. One that is missing stays as it is.
func resolve(path string) string {
	if known, ok := resolved.Load(path); ok {
		return known.(string)
	}
	target, _ := filepath.EvalSymlinks(path)
	target = cmp.Or(target, path)
	resolved.Store(path, target)
	return target
}

func isWithin(path, folder string) bool {
	return path == folder || strings.HasPrefix(path, strings.TrimSuffix(folder, "/")+"/")
}
