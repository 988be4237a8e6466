package judge

// After the verdict, a program may be run once more under its language's tracer.

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/sandbox"
	"example.com/queens/internal/judge/trace"
	"example.com/queens/internal/judge/verdict"
)

// checkTrace refuses a trace that cannot be made, before anything is run.
func (r Request) checkTrace() error {
	switch {
	case r.Trace == 0:
		return nil
	case r.Trace < 0 || r.Trace > verdict.MaxTraceN:
		return verdict.Refuse(verdict.ErrBadRequest, "a trace is for n from 1 to %d, not %d", verdict.MaxTraceN, r.Trace)
	case len(r.Command) > 0 || r.Main:
		return verdict.Refuse(verdict.ErrBadRequest, "a trace is of a file that is judged, not of a command or a bare main")
	case r.Problem == Blocked:
		return verdict.Refuse(verdict.ErrBadRequest, "a trace is of a search on an empty board, so the blocked problem has none")
	}
	s, err := lang.ReadSource(r.File, r.Language, r.Source)
	if err == nil && !s.Language.CanTrace() {
		return verdict.Refuse(verdict.ErrBadRequest, "%s cannot be traced: only Python, JavaScript and Java can", s.Language.Title)
	}
	return err
}

// watch adds a trace to the report.
func (j *job) watch(ctx context.Context) error {
	r, s := j.report, *j.source
	n, arguments, input := j.request.Trace, []string(nil), ""
	if j.whole != nil {
		if r.FixedSize > 0 && !j.whole.Follows() {
			n = r.FixedSize
		}
		var text string
		text, arguments, input = j.whole.Put(s.Text(), n)
		s = *s.WithText(text)
	}
	switch {
	case r.Verdict == verdict.CompileError:
		r.Watch = &verdict.Watch{Summary: "There is nothing to watch until the program compiles."}
		return nil
	case n > verdict.MaxTraceN:
		r.Watch = &verdict.Watch{Summary: fmt.Sprintf("The program's size is fixed at %d, and a trace is for n up to %d.", n, verdict.MaxTraceN)}
		return nil
	}
	s.Traced = true
	built, err := lang.Build(ctx, j.request.Machine, j.request.Limits, &s)
	if err != nil {
		return err
	}
	run := trace.NewRun(n, s.Language.Spell)
	end, err := built.Trace(ctx, n, arguments, input, run.Add)
	if errors.Is(err, sandbox.ErrNoLoopback) {
		r.Watch = &verdict.Watch{Summary: fmt.Sprintf("Java cannot be watched here: its debugger needs a network, and %v. If you trust the program, give --no-sandbox.", err)}
		return nil
	} else if err != nil {
		return err
	} else if end.Unable {
		r.Watch = &verdict.Watch{Summary: "JavaScript cannot be watched here, since that needs Node's inspector. Use queens serve, or queens judge --trace, with Node.js installed."}
		return nil
	}
	solutions, err := verdict.SolutionCount(ctx, n)
	if err != nil {
		return err
	}
	if end.Stopped != contain.NotStopped {
		run.Cut = cmp.Or(run.Cut, limitNames[end.Stopped])
	}
	r.Trace, r.Watch = run.Watch(r, solutions, end.Error)
	if wrong := r.Watch.Wrong; wrong != nil {
		wrong.Place = s.PlaceOfLine(r.Trace[wrong.Step].Line)
	}
	if n != j.request.Trace {
		r.Watch.Summary += fmt.Sprintf(" To watch n=%d, change the size in the program.", j.request.Trace)
	}
	return nil
}

var limitNames = map[contain.Reason]string{contain.Time: "the time limit", contain.Memory: "the memory limit", contain.Output: "the limit on output"}
