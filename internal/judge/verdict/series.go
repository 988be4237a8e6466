package verdict

import (
	"context"
	"io"
	"time"
)

const (
	// Once the verdict is known, more cases serve only to find the cause. They get this
	// fraction of the time limit, and stop after so many boards or so large an n.
	EvidenceShare  = 5
	EvidenceBoards = 2000
	EvidenceMaxN   = 9
)

// An Outcome is what came of one case.
type Outcome struct {
	N        int
	Answer   *Answer // nil if the call did not return
	Expected string  // the number of solutions, once there is an answer to compare
	Fault    *Fault
	Errors   []Diagnostic
	Trace    string // the runtime's own report of a crash
	Loading  bool   // it failed before the function was called
	Prints   string
	Took     time.Duration
}

// A Series is one run of a program: it checks each answer as it comes, and decides
// how long the next case may take.
type Series struct {
	Problem   Problem
	Allowance time.Duration // for the next case
	grace     time.Duration // what is left for cases after the verdict

	Outcomes []*Outcome
	Failure  *Outcome // the first of them that failed
	Output   string   // printed outside any case
	Notes    []string
}

// NewSeries starts a series in which a case has so much time.
func NewSeries(problem Problem, allowance, limit time.Duration) *Series {
	return &Series{Problem: problem, Allowance: allowance, grace: limit / EvidenceShare}
}

// A decoder reads what a program answered, keeping at most so many boards.
type decoder func(r io.Reader, problem Problem, n, maxBoards int) (*Answer, error)

// Answered checks an answer, and reports whether the case after it is wanted.
func (h *Series) Answered(ctx context.Context, o *Outcome, decode decoder, r io.Reader, next []int) (more bool, err error) {
	if err := o.Check(ctx, h.Problem, decode, r); err != nil {
		return false, err
	}
	if h.Failure != nil {
		h.grace -= o.Took
	}
	h.Add(o)
	if h.Failure == nil || len(next) == 0 {
		return len(next) > 0, nil
	}
	h.Allowance = h.grace
	return h.grace > 0 && !o.Answer.Exceeds(EvidenceBoards) && next[0] <= EvidenceMaxN, nil
}

// Add records an outcome.
func (h *Series) Add(o *Outcome) {
	// A case that was cut short for want of patience has not failed.
	if h.Failure != nil && o.Fault != nil && o.Fault.Kind == FaultTime {
		return
	}
	h.Outcomes = append(h.Outcomes, o)
	if h.Failure == nil && o.Fault != nil {
		h.Failure = o
	}
}

// NoteChildren remarks on processes that the program left running.
func (h *Series) NoteChildren(left bool) {
	if left {
		h.Notes = append(h.Notes, "The program left another process running, which the judge has ended.")
	}
}
