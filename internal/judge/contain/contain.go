// Package contain runs a program in a scratch folder, within limits on its time, memory and
// output. Where it can, it also confines a submission, by package sandbox.
//
// The program and all that it starts form a family, which each system tracks in its
// own way. The invariant is that once Wait returns, no member of it is still running.
package contain

import (
	"context"
	"io"
	"os"
	"regexp"
	"syscall"
	"time"
)

// A Machine runs programs in a scratch folder. It is all that the judge needs from outside:
// [Local] is this computer, and a page can make one of a browser's worker and files in memory.
type Machine interface {
	// FindTool gives the path of a compiler or an interpreter.
	FindTool(name string) (string, error)
	// Confines reports whether a Submission can do no harm outside the folder.
	Confines() bool
	// Path is what a program calls a file in the folder.
	Path(name string) string
	Write(name, text string) error
	Open(name string) (io.ReadCloser, error)
	// Start starts a program, with its clock running.
	Start(ctx context.Context, spec Spec) (Process, error)
	// Close removes the folder.
	Close() error
}

// A Process is a running program. Read what it prints to the end, then Wait.
type Process interface {
	io.Reader
	// Allow sets the clock: the program is stopped when this much more time has passed.
	Allow(d time.Duration)
	// Pause stops the clock until the next Allow. It returns false if it has already stopped the program.
	Pause() bool
	// Stop kills the program and all that it started.
	Stop(reason Reason)
	// Wait waits until all of them have ended.
	Wait() End
}

// Options adjust [Local].
type Options struct {
	NoSandbox bool   // a Submission has the user's rights and environment
	Private   string // a folder that no Submission may be able to read, or empty
}

// A Role says how far a program is trusted, and where it runs.
type Role int

// The roles.
const (
	Submission Role = iota // or a compiler that reads one: confined, in the scratch folder, with a fresh environment
	Toolchain              // at work on no submission: with the user's rights, in a folder of ours
	Command                // the user's own: with their rights, in their folder
)

// A Spec says what to run.
type Spec struct {
	Argv         []string
	Role         Role
	Readable     []string       // for a Submission: its toolchain's files
	SharedMemory bool           // for a Submission: its processes need /dev/shm
	Loopback     bool           // for a Submission: its processes speak TCP to each other
	Env          []string       // added to its environment
	Unset        *regexp.Regexp // the user's settings that it must not get even if it gets the others, or nil
	Input        string         // its standard input
	Stdin        *os.File       // in place of Input
	Stdout       string         // a file in the scratch folder; if empty it is mixed with standard error, which the Process reads
	Time         time.Duration
	ByProcessor  bool // where the system can tell, its time is that of the processor, so a busy machine changes nothing
	Memory       int64
	Output       int64 // the size that Stdout may reach
	// StackSignal, if set, is sent when time is up, so that the program can say where it was.
	StackSignal syscall.Signal
}

// A Reason says why a program was stopped.
type Reason int

// The reasons.
const (
	NotStopped Reason = iota // it ended by itself
	Time
	Memory
	Output
	Unwanted // the caller had seen enough, or the context ended
)

// An End is how a program ended.
type End struct {
	Stopped  Reason
	Status   int    // its exit status, or -1
	Signal   string // what killed it, if a signal did
	Children bool   // it left processes running, which were ended
}

// OK reports whether the program ended by itself, with status 0.
func (e End) OK() bool { return e.Stopped == NotStopped && e.Status == 0 }
