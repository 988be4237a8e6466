// Package judge runs someone's N-Queens program on a series of cases and explains the verdict.
//
// A snippet is built together with a harness in its own language, which calls it once for
// each case in one process and writes each answer as JSON. The answers are held against
// the library's. A hint is given only when a small model of a known mistake gives the very
// answers that the program gave, or when running it again shows the cause.
package judge

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/diagnose"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
)

// Run judges a program. Whatever the program does, the result is a Report. An error means
// that there is no verdict: it wraps one of this package's errors, or is the context's, or
// is a failure of the machine. When Run returns, the program's processes and files are gone.
// It is safe to call from many goroutines.
func Run(ctx context.Context, request Request) (report *Report, err error) {
	if request, err = request.withDefaults(); err != nil {
		return nil, err
	}
	m := request.Machine
	if m == nil {
		if m, err = contain.Local(); err != nil {
			return nil, err
		}
	}
	defer func() { err = errors.Join(err, m.Close()) }()

	j := &job{request: request, report: &Report{Verdict: Accepted, Errors: []verdict.Diagnostic{}, Notes: []string{}, Cases: []Case{}}}
	if len(request.Command) > 0 {
		err = j.judgeCommand(ctx, m)
	} else {
		err = j.judgeSource(ctx, m)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	return j.report, nil
}

// A job is one program being judged.
type job struct {
	request Request
	report  *Report
	source  *lang.Source // nil for a command
	program program
}

// A program answers cases.
type program interface {
	// Call puts the cases to it in order, and passes each outcome to the series, until
	// that has had enough or the program can go no further.
	Call(ctx context.Context, cases []int, h *verdict.Series) error
}

func (j *job) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(j.report.Notes, note) {
		j.report.Notes = append(j.report.Notes, note)
	}
}

func (j *job) judgeSource(ctx context.Context, m contain.Machine) (err error) {
	if j.source, err = lang.ReadSource(j.request.File, j.request.Language, j.request.Source); err != nil {
		return err
	}
	j.report.Language, j.report.File = j.source.Language.Name, j.source.File
	if _, err = j.source.Language.FindTools(m.FindTool); err != nil {
		return err
	}
	if j.request.Main {
		err = j.source.FindMain()
	} else {
		err = j.findProblem()
	}
	if err != nil {
		return err
	}

	built, err := lang.Build(ctx, m, j.request.Limits, j.source)
	j.report.Notes = append(j.report.Notes, j.source.Notes...)
	if err == nil {
		j.program, built.Stdin = built, j.request.Stdin
		if j.request.Main {
			err = j.runMain(ctx)
		} else {
			err = j.judgeCases(ctx)
		}
	}
	// An interpreter finds that code does not compile only once it is run.
	if rejected := (lang.CompileFailure{}); errors.As(err, &rejected) {
		return j.reject(rejected)
	}
	return err
}

func (j *job) findProblem() error {
	problem, err := j.source.FindFunction(j.request.Problem)
	if err != nil {
		return err
	}
	j.report.Problem = problem
	return problem.Admits(slices.Max(j.request.Cases))
}

// blamesCode matches a complaint about the code, as against one about the compiler's own state.
var blamesCode = regexp.MustCompile(`(?i)solution\.|harness|undefined`)

func (j *job) reject(rejected lang.CompileFailure) error {
	if l := j.source.Language; rejected.Summary == "" && !blamesCode.MatchString(rejected.Output) {
		return verdict.Refuse(verdict.ErrNoToolchain, "the %s compiler does not work: %s\n%s", l.Title, l.Install, verdict.Abridge(rejected.Output, 1000))
	}
	r := j.report
	r.Verdict, r.Summary = verdict.CompileError, "The program does not compile."
	if rejected.Summary != "" {
		r.Summary = rejected.Summary
	}
	r.Fault = &verdict.Fault{Kind: verdict.FaultCompile, Message: r.Summary}
	r.Errors = j.source.CompileErrors(rejected.Output)
	return nil
}

func (j *job) runMain(ctx context.Context) error {
	h, err := j.runCases(ctx, nil, j.request.Limits.Time)
	if err != nil {
		return err
	}
	j.adopt(h)
	j.report.Summary = "The program ran to its end. No case was judged."
	if len(h.Outcomes) > 0 {
		j.fail(h.Outcomes[0])
		return j.explain(ctx, nil, h)
	} else if h.Output == "" {
		j.note("It printed nothing. Does anything in the file call your function and print the result?")
	}
	return nil
}

func (j *job) judgeCases(ctx context.Context) error {
	firstJudged, _ := slices.BinarySearch(j.request.Cases, 1)
	unjudged, judged := j.request.Cases[:firstJudged], j.request.Cases[firstJudged:]
	// Each gets a process of its own, so that nothing it does can touch the verdict.
	for _, n := range unjudged {
		h, err := j.runCases(ctx, []int{n}, j.request.Limits.Time/verdict.EvidenceShare)
		if err != nil {
			return err
		}
		j.adopt(h)
		j.record([]int{n}, h)
		j.note("Conventions differ for n ≤ 0, so such a case is run and shown, but not judged.")
	}
	if len(judged) == 0 {
		j.report.Summary = "No case was judged."
		return nil
	}

	h, err := j.runCases(ctx, judged, j.request.Limits.Time)
	if err != nil {
		return err
	}
	j.adopt(h)
	if last := h.Outcomes[len(h.Outcomes)-1]; last.Answer == nil && last.N <= verdict.MaxListN {
		// A case that gave no answer was never compared, but the table should still say what was wanted.
		if _, err := last.Expect(ctx); err != nil {
			return err
		}
	}
	j.record(judged, h)
	if h.Failure == nil {
		j.report.Summary = fmt.Sprintf("Every answer is right, for %s.", verdict.NameCases(judged))
		if j.source != nil && diagnose.AnswersFromTable(ctx, j.source) {
			j.note("%s looks its answer up in a table. A larger n will show whether it can search.", j.source.Function)
		}
		j.report.Growth = growth(ctx, h.Outcomes)
		return nil
	}
	j.fail(h.Failure)
	j.report.FailingN = &h.Failure.N
	return j.explain(ctx, judged, h)
}

func (j *job) fail(o *verdict.Outcome) {
	r := j.report
	r.Verdict, r.Fault, r.Summary = o.Fault.Kind.Verdict(), o.Fault, o.Fault.Message
	r.Errors = append(r.Errors, o.Errors...)
}

// adopt takes into the report what a run showed apart from its cases.
func (j *job) adopt(h *verdict.Series) {
	j.report.Output = h.Output
	for _, note := range h.Notes {
		j.note("%s", note)
	}
	if h.Failure != nil && h.Failure.Answer != nil {
		for _, note := range h.Failure.Answer.Notes {
			j.note("In the output for n=%d, the judge %s.", h.Failure.N, note)
		}
	}
}

// keptBoards is enough for every solution of n=9.
const keptBoards = 400

func (j *job) record(cases []int, h *verdict.Series) {
	for i, n := range cases {
		if i >= len(h.Outcomes) {
			j.report.Cases = append(j.report.Cases, Case{N: n, Verdict: verdict.NotRun})
			continue
		}
		o := h.Outcomes[i]
		c := Case{N: n, Verdict: Accepted, Expected: o.Expected, Prints: o.Prints, Seconds: o.Took.Seconds()}
		if o.Fault != nil {
			c.Verdict, c.Message = o.Fault.Kind.Verdict(), o.Fault.Message
			if len(o.Errors) > 0 && o.Fault.Kind == verdict.FaultCrash {
				c.Message = o.Errors[0].String()
			}
		}
		if n <= 0 {
			c.Verdict = verdict.Unjudged
		}
		if a := o.Answer; a != nil {
			c.Returned, c.Count = a.Text, a.Count
			if !a.Misshapen {
				c.Boards = a.Boards
			}
			if !j.request.AllBoards && len(c.Boards) > keptBoards {
				c.Boards = slices.Clone(c.Boards[:keptBoards])
			}
		}
		j.report.Cases = append(j.report.Cases, c)
	}
}

// runCases puts cases to the program, each with so much time.
func (j *job) runCases(ctx context.Context, cases []int, allowance time.Duration) (*verdict.Series, error) {
	h := verdict.NewSeries(j.report.Problem, allowance, j.request.Limits.Time)
	if err := j.program.Call(ctx, cases, h); err != nil {
		return nil, err
	}
	return h, ctx.Err()
}

// explain adds the likely cause of a failure to the report.
func (j *job) explain(ctx context.Context, cases []int, h *verdict.Series) error {
	found, notes, err := diagnose.FindCause(ctx, diagnose.Subject{Source: j.source, Problem: j.report.Problem, Limit: j.request.Limits.Time, Rerun: j.runCases}, cases, h)
	j.report.Cause, j.report.Hint = found.Cause, found.Text
	for _, note := range notes {
		j.note("%s", note)
	}
	return err
}
