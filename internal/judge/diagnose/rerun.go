package diagnose

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/queens/internal/judge/verdict"
)

// diagnose looks for the cause of a failure, running the program again where that can tell.
func (d *diagnosis) diagnose(ctx context.Context, cases []int, h *verdict.Series) error {
	failed := h.Failure
	if passed := cases[:slices.Index(cases, failed.N)]; d.isFunction() && len(passed) > 0 {
		if settled, err := d.tryAlone(ctx, passed, failed); settled || err != nil {
			return err
		}
	}
	if d.hint(cmp.Or(d.hintFromFailure(failed), d.hintFromTimes(h))) {
		return nil
	}
	if d.Problem != verdict.List && d.Problem != verdict.Count {
		return nil // the rest is about all the solutions of an empty board
	}
	evidence, err := d.gatherEvidence(ctx, cases, h)
	if err != nil || !slices.ContainsFunc(evidence, func(o *verdict.Outcome) bool { return o.Fault != nil }) {
		return err
	}
	// The first that fits is given, so the more particular come first.
	likely := cmp.Or(d.hintFromRunningTotal(evidence), hintFromFixedSize(evidence), d.hintFromCounts(evidence),
		d.hintFromPrints(evidence), d.hintFromBlankBoards(evidence), hintFromSharedRows(evidence),
		hintFromModels(d.Problem, evidence), hintFromEqualBoards(evidence), hintFromLeftOutRow(evidence),
		hintFromStrayCharacters(evidence), hintFromShape(failed, evidence))
	if !d.hint(likely) && d.isFunction() && findsNothing(evidence) {
		d.note("No case found any solution. Follow n=1, which has one square to try: is the search called, does it reach the line " +
			"that records a solution, and is that what is returned? Whatever you print is shown under its case.")
	}
	return nil
}

// tryAlone runs the failed case in a fresh process, and reports whether that settles the cause.
func (d *diagnosis) tryAlone(ctx context.Context, passed []int, failed *verdict.Outcome) (settled bool, err error) {
	allowance, ranOut := d.Limit, failed.Fault.Kind.Verdict() == verdict.TimeLimit
	if ranOut {
		// A case that only just makes it alone shows nothing, and the user has waited long already.
		allowance /= verdict.EvidenceShare
	}
	alone, err := d.Rerun(ctx, []int{failed.N}, allowance)
	if err != nil {
		return false, err
	}
	if alone.Failure != nil {
		differs := failed.Answer != nil && alone.Failure.Answer != nil && failed.Answer.Count != alone.Failure.Answer.Count
		if differs {
			d.note("Run alone, n=%d is still wrong, but gives another answer. So there may be two bugs, one of them state that survives between cases: "+
				"judge n=%d by itself first.", failed.N, failed.N)
		}
		return differs, nil
	}
	// A program that fails at random also passes now and then.
	if !ranOut {
		again, err := d.Rerun(ctx, append(slices.Clone(passed), failed.N), allowance)
		if err != nil {
			return false, err
		}
		if again.Failure == nil || again.Failure.N != failed.N {
			d.note("The program did not fail in the same way when it was run again. Does it depend on chance, on timing or on a variable that is never set?")
			return true, nil
		}
	}
	return d.hint(Hint{verdict.CauseLeftoverState, fmt.Sprintf("n=%d passes when it is run alone, and fails after %s: state survived from the case before. "+
		"All cases run in one process, as on LeetCode. %s", failed.N, verdict.NameCases(passed), d.resetAdvice())}), nil
}

// gatherEvidence returns what the program does for n = 1, 2 and so on.
func (d *diagnosis) gatherEvidence(ctx context.Context, cases []int, h *verdict.Series) ([]*verdict.Outcome, error) {
	wanted := verdict.UpTo(verdict.EvidenceMaxN - 1)
	if h.Failure.Fault.Kind.Verdict() == verdict.TimeLimit {
		return nil, nil
	}
	if len(cases) >= len(wanted) && slices.Equal(cases[:len(wanted)], wanted) {
		return h.Outcomes, nil
	}
	probe, err := d.Rerun(ctx, wanted, d.Limit/verdict.EvidenceShare+2*h.StartUp())
	if err != nil {
		return nil, err
	}
	return probe.Outcomes, nil
}
