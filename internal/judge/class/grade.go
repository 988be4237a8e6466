package class

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/repair"
	"example.com/queens/internal/judge/verdict"
)

// NoVerdict stands in a Grade for a submission that could not be judged.
const NoVerdict verdict.Verdict = "no-verdict"

// A Grade is one line of a gradebook.
type Grade struct {
	Submission string          `json:"submission"`
	Language   string          `json:"language"`
	Verdict    verdict.Verdict `json:"verdict"`
	FailingN   *int            `json:"failing_n"`
	// Cause names the hint, or else the kind of fault, or else why there is no verdict.
	Cause    string          `json:"cause"`
	Seconds  float64         `json:"seconds"` // that judging it took
	Problem  verdict.Problem `json:"problem"`
	Sizes    []int           `json:"sizes"` // that were judged, up to the one that failed
	Summary  string          `json:"summary"`
	Hint     string          `json:"hint,omitempty"`
	Repair   *verdict.Repair `json:"repair,omitempty"`
	NoRepair string          `json:"no_repair,omitempty"`
	Notes    []string        `json:"notes"`

	// For the student's feedback.
	File   string               `json:"-"`
	Fault  *verdict.Fault       `json:"-"`
	Errors []verdict.Diagnostic `json:"-"`
}

// Grade judges the submissions as the request says, one on each processor. It calls finished, from one
// goroutine at a time, as each ends. Nothing that a submission is or does is an error. If the
// context ends, the grades are returned beside its error, with no verdict for those that were not finished.
func (c *Class) Grade(ctx context.Context, request judge.Request, finished func()) ([]Grade, error) {
	request.Brief, request.Private = true, c.place
	if err := request.Check(); err != nil {
		return nil, err
	}
	if err := judge.CannotConfine(); err != nil && !request.NoSandbox {
		return nil, fmt.Errorf("%w. Each submission could read and change your files and the others' work. "+
			"Grade on a recent Linux, such as under WSL or in a container, or give --no-sandbox if you trust them all", err)
	}
	grades, atOnce := make([]Grade, len(c.Submissions)), runtime.GOMAXPROCS(0)
	if request.Repair {
		atOnce = max(atOnce/repair.MaxWorkers, 1) // a search keeps several busy
	}
	var workers errgroup.Group
	var turn sync.Mutex
	workers.SetLimit(atOnce)
	for i, s := range c.Submissions {
		workers.Go(func() error {
			grades[i] = s.grade(ctx, request)
			turn.Lock()
			defer turn.Unlock()
			finished()
			return ctx.Err()
		})
	}
	return grades, workers.Wait()
}

// noVerdictCause names the reason for which the judge refuses.
func noVerdictCause(err error) string {
	for _, known := range []struct {
		reason error
		cause  string
	}{
		{verdict.ErrWantsInput, "wants-input"}, {verdict.ErrNotShown, "size-not-judged"}, {verdict.ErrUnreadable, "unreadable-output"},
		{verdict.ErrTable, string(verdict.CauseTable)}, {verdict.ErrNoFunction, "nothing-to-run"},
		{verdict.ErrUnknownLanguage, "unknown-language"}, {verdict.ErrNoToolchain, "missing-toolchain"}, {context.Canceled, "interrupted"},
	} {
		if errors.Is(err, known.reason) {
			return known.cause
		}
	}
	return "cannot-judge"
}

func (s Submission) grade(ctx context.Context, request judge.Request) (g Grade) {
	g = Grade{Submission: s.Name, Verdict: NoVerdict, Cause: noVerdictCause(nil), Sizes: []int{}, Notes: []string{}}
	began := time.Now()
	defer func() {
		g.Seconds = time.Since(began).Seconds()
		if recover() != nil {
			g.Summary = "the judge itself failed on this submission: judge it alone to see how"
		}
	}()
	var r *judge.Report
	err := ctx.Err()
	if err == nil {
		err = s.Fill(&request)
	}
	if err == nil {
		if source, err := lang.ReadSource(request.File, request.Language, request.Source); err == nil {
			g.Language, g.File = source.Language.Name, source.File
		}
		r, err = judge.Run(ctx, request)
	}
	if err != nil {
		g.Cause, g.Summary = noVerdictCause(err), err.Error()
		return g
	}
	g.Verdict, g.FailingN, g.Problem, g.Summary, g.Notes = r.Verdict, r.FailingN, r.Problem, r.Summary, r.Notes
	g.Cause, g.Hint, g.Repair, g.NoRepair, g.Fault, g.Errors = string(r.Cause), r.Hint, r.Repair, r.NoRepair, r.Fault, r.Errors
	if g.Cause == "" && r.Fault != nil {
		g.Cause = string(r.Fault.Kind)
	}
	for _, c := range r.Cases {
		isJudged := c.Verdict != verdict.Unjudged && (r.FailingN == nil || c.N <= *r.FailingN)
		if isJudged && !slices.Contains(g.Sizes, c.N) {
			g.Sizes = append(g.Sizes, c.N)
		}
	}
	return g
}
