//go:build !js

package contain

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"time"
)

const (
	// lastWords is how long a program has to print its stack before it is killed.
	lastWords = 500 * time.Millisecond
	// straggler bounds the wait for a pipe that some process outside the family holds open.
	straggler = 2 * time.Second
)

type process struct {
	family *family
	output *os.File
	clock  *time.Timer
	ended  chan struct{}

	mutex sync.Mutex
	end   End
}

func (s *scratch) Start(ctx context.Context, spec Spec) (Process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	cmd := exec.Command(spec.Argv[0], spec.Argv[1:]...)
	if !spec.InPlace {
		cmd.Dir = s.dir
	}
	// Whatever a killed compiler or program leaves in its temporary folder goes with ours.
	temp := s.Path("tmp")
	cmd.Env = slices.Concat(cmd.Environ(), []string{"TMPDIR=" + temp, "TMP=" + temp, "TEMP=" + temp}, spec.Env)
	// Given only files, os/exec copies nothing, and so never waits for a child that holds a pipe.
	if spec.Stdin != nil {
		cmd.Stdin = spec.Stdin
	} else if spec.Input != "" {
		written := s.Write("queens_input", spec.Input)
		file, err := os.Open(s.Path("queens_input"))
		if err := errors.Join(written, err); err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }() // the program has its own copy
		cmd.Stdin = file
	}
	if spec.Stdout != "" {
		spec.Stdout = s.Path(spec.Stdout)
		file, err := os.Create(spec.Stdout)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }() // likewise
		cmd.Stdout = file
	}
	output, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	if cmd.Stderr = input; spec.Stdout == "" {
		cmd.Stdout = input
	}
	p := &process{output: output, ended: make(chan struct{})}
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

func (p *process) supervise(ctx context.Context, cmd *exec.Cmd, spec Spec) {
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
			if info, err := os.Stat(spec.Stdout); err == nil && info.Size() > spec.Output {
				p.Stop(Output)
			}
		case <-exited:
			p.finish(cmd.ProcessState, spec.Memory)
			return
		}
	}
}

func (p *process) finish(state *os.ProcessState, memory int64) {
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

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// stop records the first reason given, and acts on the family if it is still there.
func (p *process) stop(reason Reason, act func()) {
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

func (p *process) Stop(reason Reason) { p.stop(reason, p.family.kill) }

func (p *process) timeIsUp(stackSignal syscall.Signal) {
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

func (p *process) Allow(d time.Duration) { p.clock.Reset(d) }

func (p *process) Pause() bool {
	p.clock.Stop()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.end.Stopped != Time
}

func (p *process) Read(buffer []byte) (int, error) {
	if p.hasEnded() {
		_ = p.output.SetReadDeadline(time.Now().Add(straggler)) // as in finish
	}
	count, err := p.output.Read(buffer)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		err = io.EOF
	}
	return count, err
}

func (p *process) Wait() End {
	<-p.ended
	p.clock.Stop()
	_ = p.output.Close() // it was only read
	return p.end
}
