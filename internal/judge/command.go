package judge

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/notation"
)

// placeholder stands for n in a command's arguments.
const placeholder = "{n}"

// A command is any program, started anew for each case. It runs in the user's
// own folder, since its arguments may name files there.
type command struct {
	workspace *workspace
	argv      []string
	reading   notation.Options
}

func (t *trial) judgeCommand(ctx context.Context, w *workspace) error {
	t.report.Problem = cmp.Or(t.request.Problem, List)
	if err := t.report.Problem.admits(slices.Max(t.request.Cases)); err != nil {
		return err
	}
	t.program = &command{w, t.request.Command, t.request.Reading}
	return t.judgeCases(ctx)
}

func (c *command) run(ctx context.Context, cases []int, h *hearing) error {
	for i, n := range cases {
		if more, err := c.runCase(ctx, n, cases[i+1:], h); err != nil || !more {
			return err
		}
	}
	return nil
}

func (c *command) runCase(ctx context.Context, n int, next []int, h *hearing) (more bool, err error) {
	w, text := c.workspace, strconv.Itoa(n)
	spec := contain.Spec{Env: w.env, Time: h.allowance, Memory: w.limits.Memory, Output: w.limits.Output}
	for _, argument := range c.argv {
		spec.Argv = append(spec.Argv, strings.ReplaceAll(argument, placeholder, text))
	}
	if slices.Equal(spec.Argv, c.argv) {
		if err := w.write("input", text+"\n"); err != nil {
			return false, err
		}
		if spec.Stdin, err = os.Open(w.path("input")); err != nil {
			return false, err
		}
		defer func() { err = errors.Join(err, spec.Stdin.Close()) }()
	}
	if spec.Stdout, err = os.Create(w.path("output")); err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, spec.Stdout.Close()) }()

	began := time.Now()
	process, err := contain.Start(ctx, spec)
	if err != nil {
		return false, cannotStart(spec.Argv[0], err)
	}
	var prints capture
	if _, err = io.CopyN(&prints, process, w.limits.Output+1); !errors.Is(err, io.EOF) {
		process.Stop(contain.Output)
	}
	end := process.Wait()
	o := &outcome{n: n, took: time.Since(began), prints: prints.excerpt(casePrints)}
	h.noteChildren(end.Children)
	info, err := spec.Stdout.Stat()
	if err := errors.Join(err, ctx.Err()); err != nil {
		return false, err
	}
	if !end.OK() {
		limits := w.limits
		limits.Time = h.allowance
		o.explainEnd(end, limits, nil, prints.total+info.Size())
		// What it wrote is no answer, but may say what went wrong.
		var written capture
		_, err = io.Copy(&written, io.NewSectionReader(spec.Stdout, 0, casePrints))
		o.prints = written.excerpt(casePrints) + o.prints
		h.add(o)
		return false, err
	}
	return h.answered(ctx, o, c.decodeOutput, io.NewSectionReader(spec.Stdout, 0, info.Size()), next)
}

func cannotStart(name string, err error) error {
	switch {
	case strings.ContainsAny(name, " |<>") && !exists(name):
		return refuse(ErrNoToolchain, "there is no program %q: no shell is used, so give the command and each argument as separate words", name)
	case errors.Is(err, exec.ErrNotFound) && exists(name), errors.Is(err, exec.ErrDot):
		return refuse(ErrNoToolchain, "%s is not on PATH: to run the one in this folder, write ./%s", name, name)
	case errors.Is(err, exec.ErrNotFound):
		return refuse(ErrNoToolchain, "%s is not on PATH: install it, or give its path", name)
	}
	if pathError, ok := errors.AsType[*os.PathError](err); ok {
		err = pathError.Err
	}
	return refuse(ErrNoToolchain, "cannot run %s: %v", name, err)
}
