// Package judge runs someone's N-Queens program on a series of cases and explains the verdict.
//
// A snippet is built together with a harness in its own language, which calls it once for each
// case in one process and writes each answer as JSON. A whole program is started for each case,
// and what it prints is read in the style that it shows at a telling size. Answers are held
// against the library's, and output that cannot be read gets no verdict.
//
//	verdict   the problems, the checking of answers, and the report
//	printed   the reading of a whole program's output
//	lang      building and running, with a file and a harness for each language
//	diagnose  the likely cause of a failure
//	edit      the small edits that might mend a program
//	trace     the queens in a recorded run, and its first wrong step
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
		err = j.judgeWhole(ctx, lang.Command(request.Machine))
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
	request  Request
	report   *Report
	source   *lang.Source // nil for a command
	program  program
	answered bool // as a whole program, it printed boards or a total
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

func (j *job) runMain(ctx context.Context, built *lang.Program) error {
	j.program = built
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
		answered := slices.DeleteFunc(slices.Clone(h.Outcomes), func(o *verdict.Outcome) bool { return o.Skipped != "" })
		if len(answered) == 0 {
			return verdict.Refuse(verdict.ErrUnreadable, "no verdict: at n=%d, %s; choose another with --n", judged[0], h.Outcomes[0].Skipped)
		}
		var sizes []int
		for _, o := range answered {
			sizes = append(sizes, o.N)
		}
		j.report.Summary = fmt.Sprintf("Every answer is right, for %s.", verdict.NameCases(sizes))
		if j.source != nil && j.source.Function != "" && diagnose.AnswersFromTable(ctx, j.source) {
			j.note("%s looks its answer up in a table. A larger n will show whether it can search.", j.source.Function)
		}
		if h.Problem != First && !j.request.NoGrowth {
			j.report.Growth = growth(ctx, answered)
		}
		return nil
	}
	j.fail(h.Failure)
	j.report.FailingN = &h.Failure.N
	if j.report.FixedSize > 0 {
		if j.source == nil && h.Failure.Fault.Kind == verdict.FaultShape {
			j.report.Cause, j.report.Hint = verdict.CauseFixedSize, "Is the size a constant, where it should be n?"
			return nil
		}
		judged = nil // there is no other size to learn from
	}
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
	h.Brief = j.request.brief
	if err := j.program.Call(ctx, cases, h); err != nil {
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
