//go:build unix

package contain

import "syscall"

// A group is the process group of a program that leads a session of its own. Having no
// terminal, it can neither read the user's keys nor hear their Ctrl-C: we end it instead.
type group struct{ leader int }

// killGroup reports whether the group had any member.
func (g group) killGroup() bool { return syscall.Kill(-g.leader, syscall.SIGKILL) == nil }

func (g group) signalLeader(signal syscall.Signal) bool {
	return syscall.Kill(g.leader, signal) == nil
}
