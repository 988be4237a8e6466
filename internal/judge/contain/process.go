//go:build !js

package contain

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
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
	stdout *os.File // nil if that is part of the output
	clock  *time.Timer
	ended  chan struct{}

	byProcessor bool

	mutex sync.Mutex
	end   End
	// Of a process whose time is the processor's.
	allowed, usedBefore time.Duration
	extensions          int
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
			if info, err := p.stdout.Stat(); err == nil && info.Size() > spec.Output {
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

// mostExtensions ends a process that waits, and so uses no processor.
const mostExtensions = 20

// extend sets the clock again if the process has not had its share of the processor.
func (p *process) extend() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	used, isKnown := p.family.processorTime()
	left := p.allowed - (used - p.usedBefore)
	if !isKnown || left <= 0 || p.extensions == mostExtensions {
		return false
	}
	p.extensions++
	p.clock.Reset(max(left, p.allowed/2))
	return true
}

func (p *process) timeIsUp(stackSignal syscall.Signal) {
	if p.byProcessor && p.extend() {
		return
	}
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

func (p *process) Allow(d time.Duration) {
	p.clock.Reset(d)
	if p.byProcessor {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.usedBefore, _ = p.family.processorTime()
		p.allowed, p.extensions = d, 0
	}
}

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
	p.closeFiles()
	return p.end
}

// closeFiles can lose nothing, since we write to neither.
func (p *process) closeFiles() { _, _ = p.output.Close(), p.stdout.Close() }
