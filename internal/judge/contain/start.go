//go:build !js

package contain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"example.com/queens/internal/judge/sandbox"
)

// policy is nil for a program that is not to be confined.
func (s *scratch) policy(spec Spec) (*sandbox.Policy, error) {
	if spec.Role != Submission || !s.Confines() {
		return nil, nil
	}
	policy := &sandbox.Policy{Folder: s.Path(""), Readable: spec.Readable, SharedMemory: spec.SharedMemory, Loopback: spec.Loopback}
	for _, folder := range []string{filepath.Dir(s.outer), s.options.Private} {
		if folder != "" && policy.Reads(folder) {
			return nil, fmt.Errorf("%s lies among the files of the system or the toolchain, which every program can read: use a folder elsewhere", folder)
		}
	}
	return policy, nil
}

// command sets up all but the streams.
func (s *scratch) command(spec Spec, policy *sandbox.Policy) *exec.Cmd {
	cmd := exec.Command(spec.Argv[0], spec.Argv[1:]...)
	cmd.Env = s.environment(spec, policy)
	switch spec.Role {
	case Submission:
		cmd.Dir = s.Path("")
	case Toolchain:
		cmd.Dir = s.outer
	}
	// A confined linker cannot set the mode of what it has made.
	if filepath.Dir(cmd.Path) == s.Path("") {
		_ = s.root.Chmod(filepath.Base(cmd.Path), 0o700) // starting it says what is wrong
	}
	return cmd
}

// inputFile holds a text, and is ready to be read.
func (s *scratch) inputFile(text string) (*os.File, error) {
	file, err := s.create("queens_input")
	if err != nil {
		return nil, err
	}
	if _, err = io.WriteString(io.NewOffsetWriter(file, 0), text); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func (s *scratch) Start(ctx context.Context, spec Spec) (Process, error) {
	policy, err := s.policy(spec)
	if err := errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	cmd := s.command(spec, policy)
	// Given only files, os/exec copies nothing, and so never waits for a child that holds a pipe.
	if spec.Stdin != nil {
		cmd.Stdin = spec.Stdin
	} else if spec.Input != "" {
		file, err := s.inputFile(spec.Input)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }() // the program has its own copy
		cmd.Stdin = file
	}
	output, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = input.Close() }() // likewise
	cmd.Stdout, cmd.Stderr = input, input
	p := &process{output: output, ended: make(chan struct{}), byProcessor: spec.ByProcessor}
	if spec.Stdout != "" {
		if p.stdout, err = s.create(spec.Stdout); err != nil {
			return nil, errors.Join(err, output.Close())
		}
		cmd.Stdout = p.stdout
	}

	started := make(chan error)
	go func() {
		// Linux kills the program when the thread that started it ends, so this one must last.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		var err error
		p.family, err = startFamily(cmd, policy, spec.Memory)
		if err == nil {
			p.clock = time.AfterFunc(spec.Time, func() { p.timeIsUp(spec.StackSignal) })
		}
		started <- err
		if err == nil {
			p.supervise(ctx, cmd, spec)
		}
	}()
	if err := <-started; err != nil {
		p.closeFiles()
		return nil, err
	}
	return p, nil
}
