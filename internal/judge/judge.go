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
)

// Run judges a program. Whatever the program does, the result is a Report. An error means
// that there is no verdict: it wraps one of this package's errors, or is the context's, or
// is a failure of the machine. When Run returns, the program's processes and files are gone.
// It is safe to call from many goroutines.
func Run(ctx context.Context, request Request) (report *Report, err error) {
	if request, err = request.withDefaults(); err != nil {
		return nil, err
	}
	w, err := newWorkspace(request.Limits)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, w.remove()) }()

	t := &trial{request: request, report: &Report{Verdict: Accepted, Errors: []Diagnostic{}, Notes: []string{}, Cases: []Case{}}}
	if len(request.Command) > 0 {
		err = t.judgeCommand(ctx, w)
	} else {
		err = t.judgeSource(ctx, w)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	return t.report, nil
}

// A trial is one program before the judge.
type trial struct {
	request Request
	report  *Report
	source  *source // nil for a command
	program program
}

// A program answers cases.
type program interface {
	// run puts the cases to it in order, and passes each outcome to the hearing, until
	// that has had enough or the program can go no further.
	run(ctx context.Context, cases []int, h *hearing) error
}

func (t *trial) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(t.report.Notes, note) {
		t.report.Notes = append(t.report.Notes, note)
	}
}

func (t *trial) judgeSource(ctx context.Context, w *workspace) (err error) {
	if t.source, err = readSource(t.request); err != nil {
		return err
	}
	t.report.Language, t.report.File = t.source.language.name, t.source.file
	if w.tools, err = t.source.language.findTools(); err != nil {
		return err
	}
	if t.request.Main {
		err = t.source.findMain()
	} else {
		err = t.findProblem()
	}
	if err != nil {
		return err
	}

	argv, err := t.source.language.build(ctx, w, t.source)
	t.report.Notes = append(t.report.Notes, t.source.notes...)
	if err == nil {
		t.program = &snippet{workspace: w, source: t.source, argv: argv, stdin: t.request.Stdin}
		if t.request.Main {
			err = t.runMain(ctx)
		} else {
			err = t.judgeCases(ctx)
		}
	}
	// An interpreter finds that code does not compile only once it is run.
	if rejected := (rejection{}); errors.As(err, &rejected) {
		return t.reject(rejected)
	}
	return err
}

func (t *trial) findProblem() error {
	problem, err := t.source.findFunction(t.request.Problem)
	if err != nil {
		return err
	}
	t.report.Problem = problem
	return problem.admits(slices.Max(t.request.Cases))
}

// blamesCode matches a complaint about the code, as against one about the compiler's own state.
var blamesCode = regexp.MustCompile(`(?i)solution\.|harness|undefined`)

func (t *trial) reject(rejected rejection) error {
	if l := t.source.language; rejected.summary == "" && !blamesCode.MatchString(rejected.output) {
		return refuse(ErrNoToolchain, "the %s compiler does not work: %s\n%s", l.title, l.install, abridge(rejected.output, 1000))
	}
	r := t.report
	r.Verdict, r.Summary = CompileError, "The program does not compile."
	if rejected.summary != "" {
		r.Summary = rejected.summary
	}
	r.Fault = &Fault{Kind: FaultCompile, Message: r.Summary}
	r.Errors = t.source.compileErrors(rejected.output)
	return nil
}

func (t *trial) runMain(ctx context.Context) error {
	h := t.newHearing()
	if err := t.program.run(ctx, nil, h); err != nil {
		return err
	}
	t.adopt(h)
	t.report.Summary = "The program ran to its end. No case was judged."
	if len(h.outcomes) > 0 {
		t.convict(h.outcomes[0])
		t.hint(t.hintFromFailure(h.outcomes[0]))
	} else if h.output == "" {
		t.note("It printed nothing. Does anything in the file call your function and print the result?")
	}
	return nil
}

func (t *trial) judgeCases(ctx context.Context) error {
	firstJudged, _ := slices.BinarySearch(t.request.Cases, 1)
	unjudged, judged := t.request.Cases[:firstJudged], t.request.Cases[firstJudged:]
	// Each gets a process of its own, so that nothing it does can touch the verdict.
	for _, n := range unjudged {
		h, err := t.hear(ctx, []int{n}, t.request.Limits.Time/impatience)
		if err != nil {
			return err
		}
		t.adopt(h)
		t.record([]int{n}, h)
		t.note("Conventions differ for n ≤ 0, so such a case is run and shown, but not judged.")
	}
	if len(judged) == 0 {
		t.report.Summary = "No case was judged."
		return nil
	}

	h, err := t.hear(ctx, judged, t.request.Limits.Time)
	if err != nil {
		return err
	}
	t.adopt(h)
	if last := h.outcomes[len(h.outcomes)-1]; last.answer == nil && last.n <= MaxListN {
		// A case that gave no answer was never compared, but the table should still say what was wanted.
		if _, err := last.expect(ctx); err != nil {
			return err
		}
	}
	t.record(judged, h)
	if h.failure == nil {
		t.report.Summary = fmt.Sprintf("Every answer is right, for %s.", nameCases(judged))
		if t.source != nil && t.source.answersFromTable(ctx) {
			t.note("%s looks its answer up in a table. A larger n will show whether it can search.", t.source.function)
		}
		t.report.Growth = growth(ctx, h.outcomes)
		return nil
	}
	t.convict(h.failure)
	t.report.FailingN = &h.failure.n
	return t.diagnose(ctx, judged, h)
}

func (t *trial) convict(o *outcome) {
	r := t.report
	r.Verdict, r.Fault, r.Summary = o.fault.Kind.verdict(), o.fault, o.fault.Message
	r.Errors = append(r.Errors, o.errors...)
}

// adopt takes into the report what a run showed apart from its cases.
func (t *trial) adopt(h *hearing) {
	t.report.Output = h.output
	for _, note := range h.notes {
		t.note("%s", note)
	}
	if h.failure != nil && h.failure.answer != nil {
		for _, note := range h.failure.answer.notes {
			t.note("In the output for n=%d, the judge %s.", h.failure.n, note)
		}
	}
}

// keptBoards is enough for every solution of n=9.
const keptBoards = 400

func (t *trial) record(cases []int, h *hearing) {
	for i, n := range cases {
		if i >= len(h.outcomes) {
			t.report.Cases = append(t.report.Cases, Case{N: n, Verdict: NotRun})
			continue
		}
		o := h.outcomes[i]
		c := Case{N: n, Verdict: Accepted, Expected: o.expected, Prints: o.prints, Seconds: o.took.Seconds()}
		if o.fault != nil {
			c.Verdict, c.Message = o.fault.Kind.verdict(), o.fault.Message
			if len(o.errors) > 0 && o.fault.Kind == FaultCrash {
				c.Message = o.errors[0].String()
			}
		}
		if n <= 0 {
			c.Verdict = Unjudged
		}
		if a := o.answer; a != nil {
			c.Returned, c.Count = a.text, a.count
			if !a.misshapen {
				c.Boards = a.boards
			}
			if !t.request.AllBoards && len(c.Boards) > keptBoards {
				c.Boards = slices.Clone(c.Boards[:keptBoards])
			}
		}
		t.report.Cases = append(t.report.Cases, c)
	}
}
