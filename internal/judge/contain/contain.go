// Package contain runs a program so that its mistakes do no harm. It is no sandbox:
// the program has the user's rights, and one that means to escape can.
//
// The program and all that it starts form a family, which each system tracks in its
// own way. The invariant is that once Wait returns, no member of it is still running.
package contain

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"time"
)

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

const (
	// lastWords is how long a program has to print its stack before it is killed.
	lastWords = 500 * time.Millisecond
	// straggler bounds the wait for a pipe that some process outside the family holds open.
	straggler = 2 * time.Second
)

// A Spec says what to run.
type Spec struct {
	Argv   []string
	Dir    string
	Env    []string // added to our own
	Stdin  *os.File // nil for an empty input
	Stdout *os.File // nil to mix it with standard error, which the Process reads
	Time   time.Duration
	Memory int64
	Output int64 // the size that Stdout may reach
	// StackSignal, if set, is sent when time is up, so that the program can say where it was.
	StackSignal syscall.Signal
}

// An End is how a program ended.
type End struct {
	Stopped  Reason
	Status   int    // its exit status, or -1
	Signal   string // what killed it, if a signal did
	Children bool   // it left processes running, which were ended
}

// OK reports whether the program ended by itself, with status 0.
func (e End) OK() bool { return e.Stopped == NotStopped && e.Status == 0 }

// A Process is a running program. Read it to the end, then Wait.
type Process struct {
	family *family
	output *os.File
	clock  *time.Timer
	ended  chan struct{}

	mutex sync.Mutex
	end   End
}

// Start starts a program, with its clock running.
func Start(ctx context.Context, spec Spec) (*Process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	output, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(spec.Argv[0], spec.Argv[1:]...)
	cmd.Dir = spec.Dir
	cmd.Env = append(cmd.Environ(), spec.Env...)
	// Given only files, os/exec copies nothing, and so never waits for a child that holds a pipe.
	cmd.Stdout, cmd.Stderr = input, input
	if spec.Stdin != nil {
		cmd.Stdin = spec.Stdin
	}
	if spec.Stdout != nil {
		cmd.Stdout = spec.Stdout
	}
	p := &Process{output: output, ended: make(chan struct{})}
	started := make(chan error)
	go func() {
		// Linux kills the program when the thread that started it ends, so this one must last.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		var err error
		p.family, err = startFamily(cmd, spec.Memory)
		if err == nil {
			p.clock = time.AfterFunc(spec.Time, func() { p.timeIsUp(spec.StackSignal) })
		}
		started <- err
		if err == nil {
			p.supervise(ctx, cmd, spec)
		}
	}()
	err = <-started
	_ = input.Close() // the program has its own copy
	if err != nil {
		return nil, errors.Join(err, output.Close())
	}
	return p, nil
}

func (p *Process) supervise(ctx context.Context, cmd *exec.Cmd, spec Spec) {
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // the state below says more
		close(exited)
	}()
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for cancelled := ctx.Done(); ; {
		select {
		case <-cancelled:
			cancelled = nil
			p.Stop(Unwanted)
		case <-poll.C:
			if p.family.memory() > spec.Memory {
				p.Stop(Memory)
			}
			if info, err := spec.Stdout.Stat(); err == nil && info.Size() > spec.Output {
				p.Stop(Output)
			}
		case <-exited:
			p.finish(cmd.ProcessState, spec.Memory)
			return
		}
	}
}

func (p *Process) finish(state *os.ProcessState, memory int64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.end.Status = state.ExitCode()
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		p.end.Signal = status.Signal().String()
	}
	// Where the system itself refuses memory, the program fails before the next poll.
	if p.end.Stopped == NotStopped && p.end.Status != 0 && p.family.memory() > memory {
		p.end.Stopped = Memory
	}
	p.end.Children = p.family.release() && p.end.Stopped == NotStopped
	close(p.ended)
	_ = p.output.SetReadDeadline(time.Now().Add(straggler)) // Windows has none, and no stragglers
}

func (p *Process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// stop records the first reason given, and acts on the family if it is still there.
func (p *Process) stop(reason Reason, act func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.hasEnded() {
		return
	}
	if p.end.Stopped == NotStopped {
		p.end.Stopped = reason
	}
	act()
}

// Stop kills the program and all that it started.
func (p *Process) Stop(reason Reason) { p.stop(reason, p.family.kill) }

func (p *Process) timeIsUp(stackSignal syscall.Signal) {
	asked := false
	p.stop(Time, func() { asked = stackSignal != 0 && p.family.signalLeader(stackSignal) })
	if asked {
		select {
		case <-p.ended:
		case <-time.After(lastWords):
		}
	}
	p.Stop(Time)
}

// Allow sets the clock: the program is stopped when this much more time has passed.
func (p *Process) Allow(d time.Duration) { p.clock.Reset(d) }

// Pause stops the clock until the next Allow. It returns false if it has already stopped the program.
func (p *Process) Pause() bool {
	p.clock.Stop()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.end.Stopped != Time
}

// Read reads what the program prints.
func (p *Process) Read(buffer []byte) (int, error) {
	if p.hasEnded() {
		_ = p.output.SetReadDeadline(time.Now().Add(straggler)) // as in finish
	}
	count, err := p.output.Read(buffer)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		err = io.EOF
	}
	return count, err
}

// Wait waits until the whole family has ended.
func (p *Process) Wait() End {
	<-p.ended
	p.clock.Stop()
	_ = p.output.Close() // it was only read
	return p.end
}
