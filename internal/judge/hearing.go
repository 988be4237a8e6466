package judge

import (
	"context"
	"io"
	"time"
)

const (
	// Once the verdict is known, more cases serve only to find the cause. They get this
	// fraction of the time limit, and stop after so many boards or so large an n.
	impatience     = 5
	evidenceBoards = 2000
	evidenceMaxN   = 9
)

// An outcome is what came of one case.
type outcome struct {
	n        int
	answer   *answer // nil if the call did not return
	expected string  // the number of solutions, once there is an answer to compare
	fault    *Fault
	errors   []Diagnostic
	trace    string // the runtime's own report of a crash
	loading  bool   // it failed before the function was called
	prints   string
	took     time.Duration
}

// A hearing is one run of a program: it checks each answer as it comes, and decides
// how long the next case may take.
type hearing struct {
	problem   Problem
	allowance time.Duration // for the next case
	grace     time.Duration // what is left for cases after the verdict

	outcomes []*outcome
	failure  *outcome // the first of them that failed
	output   string   // printed outside any case
	notes    []string
}

func (t *trial) newHearing() *hearing {
	limit := t.request.Limits.Time
	return &hearing{problem: t.report.Problem, allowance: limit, grace: limit / impatience}
}

func (t *trial) hear(ctx context.Context, cases []int, allowance time.Duration) (*hearing, error) {
	h := t.newHearing()
	h.allowance = allowance
	if err := t.program.run(ctx, cases, h); err != nil {
		return nil, err
	}
	return h, ctx.Err()
}

// A decoder reads what a program answered, keeping at most so many boards.
type decoder func(r io.Reader, problem Problem, n, maxBoards int) (*answer, error)

// answered checks an answer, and reports whether the case after it is wanted.
func (h *hearing) answered(ctx context.Context, o *outcome, decode decoder, r io.Reader, next []int) (more bool, err error) {
	if err := o.examine(ctx, h.problem, decode, r); err != nil {
		return false, err
	}
	if h.failure != nil {
		h.grace -= o.took
	}
	h.add(o)
	if h.failure == nil || len(next) == 0 {
		return len(next) > 0, nil
	}
	h.allowance = h.grace
	return h.grace > 0 && !o.answer.exceeds(evidenceBoards) && next[0] <= evidenceMaxN, nil
}

func (h *hearing) add(o *outcome) {
	// A case that was cut short for want of patience has not failed.
	if h.failure != nil && o.fault != nil && o.fault.Kind == FaultTime {
		return
	}
	h.outcomes = append(h.outcomes, o)
	if h.failure == nil && o.fault != nil {
		h.failure = o
	}
}

func (h *hearing) noteChildren(left bool) {
	if left {
		h.notes = append(h.notes, "The program left another process running, which the judge has ended.")
	}
}
