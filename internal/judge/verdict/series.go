package verdict

import (
	"fmt"
	"time"

	"example.com/queens/board"
)

// Once the verdict is known, more cases serve only to find the cause. They get this
// fraction of the time limit, and stop after so many boards or so large an n.
const (
	EvidenceShare  = 5
	EvidenceBoards = 2000
	EvidenceMaxN   = 9
)

// An Outcome is what came of one case.
type Outcome struct {
	N        int
	Blocked  []board.Square // of a Blocked case
	Skipped  string         // why the case is not judged, if it is not
	Answer   *Answer        // nil if the call did not return
	Expected string         // the number of solutions, once there is an answer to compare
	Fault    *Fault
	Errors   []Diagnostic
	Trace    string // the runtime's own report of a crash
	Loading  bool   // it failed before the function was called
	Prints   string
	Took     time.Duration
}

// A Series is one run of a program: it takes each outcome as it comes, and decides
// how long the next case may take.
type Series struct {
	Problem   Problem
	Allowance time.Duration // for the next case
	grace     time.Duration // what is left for cases after the verdict
	Brief     bool          // no one will see the cases, so run only those that a hint needs

	Outcomes []*Outcome
	Failure  *Outcome // the first of them that failed
	Output   string   // printed outside any case
	Notes    []string
}

// NewSeries starts a series in which a case has so much time.
func NewSeries(problem Problem, allowance, limit time.Duration) *Series {
	return &Series{Problem: problem, Allowance: allowance, grace: limit / EvidenceShare}
}

// Wants reports whether, after an answer, these cases are still to be run.
func (h *Series) Wants(next []int) bool {
	if h.Failure == nil || len(next) == 0 {
		return len(next) > 0
	}
	if a := h.Failure.Answer; h.Brief && (next[0] >= EvidenceMaxN || a != nil && a.Cause == CauseWrongTotal) {
		return false
	}
	last := h.Outcomes[len(h.Outcomes)-1]
	if last != h.Failure {
		h.grace -= last.Took - h.StartUp()
	}
	h.Allowance = h.grace + 2*h.StartUp()
	return h.grace > 0 && !last.Answer.Exceeds(EvidenceBoards) && next[0] <= EvidenceMaxN
}

// StartUp is the time that every case takes, however small: a slow start is no reason to do without a hint.
func (h *Series) StartUp() (least time.Duration) {
	for _, o := range h.Outcomes {
		if o.Answer != nil && (least == 0 || o.Took < least) {
			least = o.Took
		}
	}
	return least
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
		h.Note("The program left another process running, which the judge has ended.")
	}
}

// Note keeps a remark for the report.
func (h *Series) Note(format string, args ...any) {
	h.Notes = append(h.Notes, fmt.Sprintf(format, args...))
}
