package lang

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/verdict"
)

// A Program is ready to run, any number of times, but one at a time.
type Program struct {
	Stdin *os.File // for a main that [Program.Call] runs; if nil, its input is empty

	workspace *workspace
	source    *Source // nil for a command
	argv      []string
}

// Build places a source in the machine's folder and compiles it: to call its Function, or if that
// is empty to run its main. If the code is at fault, the error is a [CompileFailure]. An interpreter
// finds that out only once it is run.
func Build(ctx context.Context, m contain.Machine, limits verdict.Limits, s *Source) (p *Program, err error) {
	w := &workspace{Machine: m, limits: limits}
	if w.tools, err = s.Language.FindTools(m.FindTool); err != nil {
		return nil, err
	}
	argv, err := s.Language.build(ctx, w, s)
	return &Program{workspace: w, source: s, argv: argv}, err
}

// Command is a program that needs no building, and is named in full by the arguments of
// [Program.Execute]. It runs in the user's own folder, since they may name files there.
func Command(m contain.Machine) *Program { return &Program{workspace: &workspace{Machine: m}} }

// An Execution is one run of a whole program.
type Execution struct {
	verdict.Outcome // with no answer yet, and a fault unless it ended with status 0
	Stdout          string
	End             contain.End
}

// Execute runs the whole program once.
func (p *Program) Execute(ctx context.Context, arguments []string, input string, limits verdict.Limits) (*Execution, error) {
	w := p.workspace
	spec := contain.Spec{
		Argv: slices.Concat(p.argv, arguments), InPlace: p.source == nil, Input: input, Stdout: "queens_output",
		Time: limits.Time, Memory: limits.Memory, Output: limits.Output,
	}
	began := time.Now()
	process, err := w.Start(ctx, spec)
	if err != nil {
		return nil, cannotStart(spec.Argv[0], err)
	}
	var stderr capture
	if _, err = io.CopyN(&stderr, process, limits.Output+1); !errors.Is(err, io.EOF) {
		process.Stop(contain.Output)
	}
	e := &Execution{End: process.Wait()}
	e.Took = time.Since(began)
	file, err := w.Open(spec.Stdout)
	if err != nil {
		return nil, err
	}
	var stdout strings.Builder
	_, err = io.Copy(&stdout, io.LimitReader(file, limits.Output))
	if err := errors.Join(err, file.Close(), ctx.Err()); err != nil {
		return nil, err
	}
	e.Stdout, e.Prints = stdout.String(), stderr.excerpt(casePrints)
	if !e.End.OK() {
		explainEnd(&e.Outcome, e.End, limits, p.source, stderr.total+int64(len(e.Stdout)))
	}
	return e, nil
}

func cannotStart(name string, err error) error {
	switch {
	case strings.ContainsAny(name, " |<>") && !Exists(name):
		return verdict.Refuse(verdict.ErrNoToolchain, "there is no program %q: no shell is used, so give the command and each argument as separate words", name)
	case errors.Is(err, exec.ErrNotFound) && Exists(name), errors.Is(err, exec.ErrDot):
		return verdict.Refuse(verdict.ErrNoToolchain, "%s is not on PATH: to run the one in this folder, write ./%s", name, name)
	case errors.Is(err, exec.ErrNotFound):
		return verdict.Refuse(verdict.ErrNoToolchain, "%s is not on PATH: install it, or give its path", name)
	}
	if pathError, ok := errors.AsType[*os.PathError](err); ok {
		err = pathError.Err
	}
	return verdict.Refuse(verdict.ErrNoToolchain, "cannot run %s: %v", name, err)
}
