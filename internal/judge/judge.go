// Package judge runs someone's N-Queens program on a series of cases and explains the verdict.
//
// A snippet is built together with a harness in its own language, which calls it once for each
// case in one process and writes each answer as JSON. A whole program is started for each case,
// and what it prints is read in the style that it shows at a telling size. Answers are held
// against the library's, and output that cannot be read gets no verdict.
//
//	verdict   the problems, the checking of answers, and the report
//	whole     running a whole program, and reading what it prints
//	lang      building and running, with a file and a harness for each language
//	diagnose  the likely cause of a failure
//	repair    the search for a faulty line
//	trace     the queens in a recorded run, and its first wrong step
//	class     many submissions, their gradebook and their feedback
//	contain   the Machine, which alone touches processes and files
//	sandbox   what confines a process on Linux
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/queens/board"
	"example.com/queens/internal/judge/diagnose"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/judge/whole"
)

// Run judges a program. Whatever the program does, the result is a Report. An error means
// that there is no verdict: it wraps one of this package's errors, or is the context's, or
// is a failure of the machine. When Run returns, the program's processes and files are gone.
// It is safe to call from many goroutines.
func Run(ctx context.Context, request Request) (report *Report, err error) {
	if request, err = request.withDefaults(); err != nil {
		return nil, err
	}
	if request.isLocal = request.Machine == nil; request.isLocal {
		if request.Machine, err = request.localMachine(); err != nil {
			return nil, cmp.Or(checkDisk(err.Error()), err)
		}
	}
	defer func() { err = errors.Join(err, request.Machine.Close()) }()

	j := newJob(request)
	if len(request.Command) > 0 {
		j.built = lang.Command(request.Machine)
		err = j.judgeWhole(ctx)
	} else {
		j, err = judgeFile(ctx, request)
	}
	if err = explainSurroundings(request, j, err); err == nil {
		j.repair(ctx)
	}
	if err == nil && request.Trace > 0 {
		err = j.watch(ctx)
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
	built   *lang.Program
	whole   *whole.Program // nil unless it is judged by what it prints
}

func newJob(request Request) *job {
	return &job{request: request, report: &Report{Verdict: Accepted, Errors: []verdict.Diagnostic{}, Notes: []string{}, Cases: []Case{}}}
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

func (j *job) judgeWhole(ctx context.Context) (err error) {
	r := j.request
	task := whole.Task{Source: j.source, Command: r.Command, Input: r.Input, Problem: r.Problem, Cases: r.Cases, Reading: r.Reading, Limits: r.Limits}
	j.report.Problem, j.report.Whole = cmp.Or(r.Problem, List), j.source != nil && j.source.Whole
	if j.whole, err = whole.Probe(ctx, j.built, task); err != nil {
		return err
	}
	j.report.Problem, j.report.FixedSize = j.whole.Problem, j.whole.FixedSize
	j.report.Notes = append(j.report.Notes, j.whole.Notes...)
	if j.report.Problem == Blocked {
		return j.judgeBlocked(ctx)
	}
	return j.judgeCases(ctx, j.whole.Cases)
}

func (j *job) judgeBlocked(ctx context.Context) error {
	h := verdict.NewSeries(Blocked, j.request.Limits.Time, j.request.Limits.Time)
	failed, err := j.whole.CallBlocked(ctx, h)
	if err != nil {
		return err
	}
	j.adopt(h)
	j.record(sizesOf(h.Outcomes), h)
	if failed == nil {
		j.report.Summary = fmt.Sprintf("Every answer is right, for %d boards with %s.", len(h.Outcomes), verdict.NameCases(j.whole.Cases))
		return nil
	}
	failed.Fault.Board = verdict.Draw(board.Board{Size: failed.N, Blocked: failed.Blocked})
	j.fail(failed)
	j.report.FailingN = &failed.N
	return j.explain(ctx, nil, h)
}

func sizesOf(outcomes []*verdict.Outcome) (sizes []int) {
	for _, o := range outcomes {
		sizes = append(sizes, o.N)
	}
	return sizes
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

func (j *job) judgeCases(ctx context.Context, cases []int) error {
	firstJudged, _ := slices.BinarySearch(cases, 1)
	unjudged, judged := cases[:firstJudged], cases[firstJudged:]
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
		if _, err := last.Expect(ctx, h.Problem); err != nil {
			return err
		}
	}
	j.record(judged, h)
	if h.Failure == nil {
		return j.accept(ctx, h.Outcomes)
	}
	j.fail(h.Failure)
	j.report.FailingN = &h.Failure.N
	if j.report.FixedSize > 0 && !j.whole.Follows() {
		if j.source == nil && h.Failure.Fault.Kind == verdict.FaultShape {
			j.report.Cause, j.report.Hint = verdict.CauseFixedSize, "Is the size a constant, where it should be n?"
			return nil
		}
		judged = nil // there is no other size to learn from
	}
	return j.explain(ctx, judged, h)
}

// accept says for which sizes the answers are right, unless they show too little.
func (j *job) accept(ctx context.Context, outcomes []*verdict.Outcome) error {
	right := slices.DeleteFunc(slices.Clone(outcomes), func(o *verdict.Outcome) bool { return o.Skipped != "" })
	sizes := sizesOf(right)
	if len(right) == 0 {
		return verdict.Refuse(verdict.ErrNotShown, "no verdict: at n=%d, %s; choose another with --n", outcomes[0].N, outcomes[0].Skipped)
	}
	if j.source != nil {
		if err := j.checkTable(ctx, right); err != nil {
			return err
		}
	}
	isStuck := j.report.FixedSize > 0 && !j.whole.Follows()
	if isStuck && j.report.Problem == Count && j.source != nil {
		return verdict.Refuse(verdict.ErrNotShown, "no verdict: %s prints the right number for n=%d, but that shows no search, and its size cannot be changed. "+
			"Read n from standard input, or print the boards", j.source.File, sizes[0])
	}
	for _, n := range j.request.Cases {
		if j.request.EveryCase && n > 0 && !slices.Contains(sizes, n) {
			return verdict.Refuse(verdict.ErrNotShown, "no verdict: --n names n=%d, for which the program gives no answer to judge. It is right for %s", n, verdict.NameCases(sizes))
		}
	}
	subject, only := "Every answer is", ""
	if isStuck {
		only = " only"
	}
	if j.whole != nil && j.whole.Unchecked() != "" {
		subject = map[Problem]string{List: "The boards are", First: "The boards are", Count: "The count is"}[j.report.Problem]
		j.note("The number in %.80q was not checked, since it may not be the number of solutions.", j.whole.Unchecked())
	}
	j.report.Summary = fmt.Sprintf("%s right, for %s%s.", subject, verdict.NameCases(sizes), only)
	isTimed := j.report.Problem != First && j.report.FixedSize == 0
	if isTimed && !j.request.NoGrowth && !j.request.Brief {
		j.report.Growth = growth(ctx, right)
	}
	return nil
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
		if j.report.Problem == Blocked {
			c.Input = verdict.Draw(board.Board{Size: n, Blocked: o.Blocked})
		}
		if o.Skipped != "" {
			c.Verdict, c.Message = verdict.Unjudged, o.Skipped
		} else if n <= 0 {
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
	h.Brief = j.request.Brief
	var p program = j.built
	if j.whole != nil {
		p = j.whole
	}
	if err := p.Call(ctx, cases, h); err != nil {
		return nil, err
	}
	return h, ctx.Err()
}

// explain adds the likely cause of a failure to the report.
func (j *job) explain(ctx context.Context, cases []int, h *verdict.Series) error {
	if j.request.verdictOnly {
		return nil
	}
	found, notes, err := diagnose.FindCause(ctx, diagnose.Subject{Source: j.source, Problem: j.report.Problem, Limit: j.request.Limits.Time, Rerun: j.runCases}, cases, h)
	j.report.Cause, j.report.Hint = found.Cause, found.Text
	for _, note := range notes {
		j.note("%s", note)
	}
	return err
}
