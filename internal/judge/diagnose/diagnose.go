// Package diagnose finds the likely cause of a failure. A wrong hint is worse than none, so each
// needs evidence: a model of the mistake that gives the very same answers, a symptom, or another run.
package diagnose

import (
	"context"
	"fmt"
	"time"

	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
)

// A Hint is the likely bug. The zero value is none.
type Hint struct {
	Cause verdict.Cause
	Text  string
}

// A Subject is the program whose failure is to be explained.
type Subject struct {
	Source  *lang.Source    // nil for a command
	Problem verdict.Problem // empty if only its own main was run
	Limit   time.Duration   // for a case
	// rerun puts cases to the program afresh, each with so much time.
	Rerun func(ctx context.Context, cases []int, allowance time.Duration) (*verdict.Series, error)
}

// FindCause returns the likely cause of the failure in a series of these cases, and remarks on it.
func FindCause(ctx context.Context, s Subject, cases []int, h *verdict.Series) (Hint, []string, error) {
	d := &diagnosis{Subject: s}
	if a := h.Failure.Answer; a != nil && a.Cause == verdict.CauseWrongTotal {
		return Hint{a.Cause, "The search is right, and the counting is not. Check that the counter starts at 0, goes up once for each board, " +
			"and is the very one that is printed."}, nil, nil
	}
	if len(cases) == 0 {
		return d.hintFromFailure(h.Failure), nil, nil
	}
	err := d.diagnose(ctx, cases, h)
	return d.found, d.notes, err
}

type diagnosis struct {
	Subject
	found Hint
	notes []string
}

func (d *diagnosis) hint(h Hint) bool {
	d.found = h
	return h.Cause != ""
}

// isFunction reports whether all cases are calls of one function in one process.
func (d *diagnosis) isFunction() bool { return d.Source != nil && d.Source.Function != "" }

func (d *diagnosis) note(format string, args ...any) {
	d.notes = append(d.notes, fmt.Sprintf(format, args...))
}

// readInput is what the runtimes say at the end of the input.
var readInput = lazy.Compile(`EOFError|java\.util\.Scanner\.`)
