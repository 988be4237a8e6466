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
	"example.com/queens/internal/text/lazy"
)

// An Execution is one run of a whole program.
type Execution struct {
	verdict.Outcome // with no answer yet, and a fault unless it ended with status 0
	Stdout          string
	End             contain.End
	// Stray is set if nothing is wrong but the exit status.
	Stray bool
	// IsLoose is set if it was run as one of a batch, which does not say how it ended.
	IsLoose bool
}

var (
	// reportsError tells a crash from a stray status where the language is not known.
	reportsError = lazy.Compile(`(?i)error|exception|panic|fault|fatal|abort|traceback|\bdied\b| line \d`)
	lacksModule  = lazy.Compile(`No module named '[^']*'|Cannot find module '[^']*'`)
)

// Execute runs the program once, from its start to its end. If the source has a Function, that
// is called with the one argument, and what it returns stands for the output.
func (p *Program) Execute(ctx context.Context, arguments []string, input string, limits verdict.Limits) (*Execution, error) {
	w, l := p.workspace, new(listener)
	spec := contain.Spec{
		Argv: slices.Concat(p.argv, arguments), Input: input, Stdout: "queens_output",
		Time: limits.Time, Memory: limits.Memory, Output: limits.Output,
	}
	process, err := p.startWhole(ctx, spec, l, arguments)
	if err != nil {
		return nil, err
	}
	began := time.Now()
	var stderr capture
	if _, err = io.CopyN(&stderr, process, limits.Output+1); !errors.Is(err, io.EOF) {
		process.Stop(contain.Output)
	}
	e := &Execution{End: process.Wait()}
	e.Took = time.Since(began)
	e.Stdout, err = w.read(spec.Stdout, limits.Output+1)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		e.Fault = spoiltAnswer()
		return e, nil
	}
	printed := stderr.total + int64(len(e.Stdout))
	if int64(len(e.Stdout)) > limits.Output {
		e.End.Stopped = contain.Output
	}
	if p.source != nil {
		if err := p.followHarness(e, l, arguments, &stderr); err != nil {
			return nil, err
		}
	}
	if e.Prints = w.hide(stderr.excerpt(casePrints)); !e.End.OK() {
		explainEnd(&e.Outcome, e.End, limits, p.source, printed)
		e.Stray = e.Fault.Kind == verdict.FaultExit && (p.source != nil || e.End.Status < 126 && !reportsError().MatchString(e.Prints))
	}
	return e, nil
}

func (p *Program) startWhole(ctx context.Context, spec contain.Spec, l *listener, arguments []string) (contain.Process, error) {
	if p.source == nil {
		spec.Role = contain.Command
		process, err := p.workspace.Start(ctx, spec)
		if err != nil {
			return nil, cannotStart(spec.Argv[0], err)
		}
		return process, nil
	}
	cases := ""
	if p.source.Function != "" {
		spec.Argv, cases = p.argv, arguments[0]
	}
	spec.StackSignal = p.source.Language.stackSignal
	return p.start(ctx, spec, l, cases)
}

// followHarness takes the harness's messages out of the output, and finds the report of any crash.
func (p *Program) followHarness(e *Execution, l *listener, arguments []string, stderr *capture) error {
	var stdout strings.Builder
	hasReturned := false
	l.printed = func(text []byte) { stdout.Write(text) }
	l.received = func(word, _ string) error {
		if word == "hello" || word == "start" {
			stdout.Reset()
		}
		hasReturned = hasReturned || word == "done"
		return nil
	}
	if err := l.listen(strings.NewReader(e.Stdout)); err != nil {
		return err
	}
	if err := p.checkRan(l, e.End, "", e.Stdout+stderr.String()); err != nil {
		return err
	}
	e.Stdout, e.Trace = stdout.String(), l.lastWords.String()
	if hasReturned && p.source.Function != "" {
		value, err := p.workspace.read("answer"+arguments[0], p.workspace.limits.Output)
		if err != nil {
			e.Fault = spoiltAnswer()
		}
		e.Stdout = valueOrPrints(value, e.Stdout)
	}
	if crash := p.source.Language.crash; e.Trace == "" && !e.End.OK() {
		if at := crash().FindStringIndex(stderr.String()); at != nil {
			e.Trace = stderr.cut(at[0])
		} else if at := crash().FindStringIndex(e.Stdout); at != nil { // the JVM prints its threads there
			e.Stdout, e.Trace = e.Stdout[:at[0]], e.Stdout[at[0]:]
		}
	}
	if e.Trace = p.workspace.hide(e.Trace); lacksModule().MatchString(e.Trace) {
		return verdict.Refuse(verdict.ErrNoToolchain, "%s needs something that is not here (%s): install it, or judge the program in its own folder: queens judge -- COMMAND {n}",
			p.source.File, lacksModule().FindString(e.Trace))
	}
	return nil
}

// valueOrPrints is a function's answer. One that returns nothing, or only whether it succeeded, answers by what it prints.
func valueOrPrints(value, prints string) string {
	if prints != "" && slices.Contains([]string{"null", "true", "false"}, value) {
		return prints
	}
	return value
}

func (w *workspace) read(name string, most int64) (string, error) {
	file, err := w.Open(name)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	_, err = io.Copy(&text, io.LimitReader(file, most))
	return text.String(), errors.Join(err, file.Close())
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
