package judge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
)

// diagnose looks for the cause of a failure, running the program again where that can tell.
func (t *trial) diagnose(ctx context.Context, cases []int, h *hearing) error {
	failed := h.failure
	if passed := cases[:slices.Index(cases, failed.n)]; t.source != nil && len(passed) > 0 {
		if settled, err := t.tryAlone(ctx, passed, failed); settled || err != nil {
			return err
		}
	}
	if t.hint(cmp.Or(t.hintFromFailure(failed), t.hintFromTimes(h))) {
		return nil
	}
	if t.source != nil && t.source.tableEndsBefore(ctx, failed.n) {
		t.hint(hint{causeTable, fmt.Sprintf("The answers come from a table, which ends before n=%d. Work them out with a search instead.", failed.n)})
		return nil
	}
	evidence, err := t.gatherEvidence(ctx, cases, h)
	if err != nil || !slices.ContainsFunc(evidence, func(o *outcome) bool { return o.fault != nil }) {
		return err
	}
	// The first that fits is given, so the more particular come first.
	likely := cmp.Or(t.hintFromRunningTotal(evidence), hintFromFixedSize(evidence), t.hintFromCounts(evidence),
		t.hintFromLostResults(evidence), t.hintFromPrints(evidence), t.hintFromBlankBoards(evidence), t.hintFromSharedRows(evidence),
		hintFromModels(t.report.Problem, t.source, evidence), hintFromEqualBoards(evidence), hintFromLeftOutRow(evidence),
		hintFromStrayCharacters(evidence), hintFromShape(failed, evidence), t.hintFromReading(evidence))
	if !t.hint(likely) && t.source != nil && findsNothing(evidence) {
		t.note("No case found any solution. Follow n=1, which has one square to try: is the search called, does it reach the line " +
			"that records a solution, and is that what is returned? Whatever you print is shown under its case.")
	}
	return nil
}

// tryAlone runs the failed case in a fresh process, and reports whether that settles the cause.
func (t *trial) tryAlone(ctx context.Context, passed []int, failed *outcome) (settled bool, err error) {
	allowance, ranOut := t.request.Limits.Time, failed.fault.Kind.verdict() == TimeLimit
	if ranOut {
		// A case that only just makes it alone shows nothing, and the user has waited long already.
		allowance /= impatience
	}
	alone, err := t.hear(ctx, []int{failed.n}, allowance)
	if err != nil {
		return false, err
	}
	if alone.failure != nil {
		differs := failed.answer != nil && alone.failure.answer != nil && failed.answer.count != alone.failure.answer.count
		if differs {
			t.note("Run alone, n=%d is still wrong, but gives another answer. So there may be two bugs, one of them state that survives between cases: "+
				"judge n=%d by itself first.", failed.n, failed.n)
		}
		return differs, nil
	}
	// A program that fails at random also passes now and then.
	if !ranOut {
		again, err := t.hear(ctx, append(slices.Clone(passed), failed.n), allowance)
		if err != nil {
			return false, err
		}
		if again.failure == nil || again.failure.n != failed.n {
			t.note("The program did not fail in the same way when it was run again. Does it depend on chance, on timing or on a variable that is never set?")
			return true, nil
		}
	}
	return t.hint(hint{causeLeftoverState, fmt.Sprintf("n=%d passes when it is run alone, and fails after %s: state survived from the case before. "+
		"All cases run in one process, as on LeetCode. %s", failed.n, nameCases(passed), t.resetAdvice())}), nil
}

// gatherEvidence returns what the program does for n = 1, 2 and so on.
func (t *trial) gatherEvidence(ctx context.Context, cases []int, h *hearing) ([]*outcome, error) {
	wanted := UpTo(evidenceMaxN - 1)
	if h.failure.fault.Kind.verdict() == TimeLimit {
		return nil, nil
	}
	if len(cases) >= len(wanted) && slices.Equal(cases[:len(wanted)], wanted) {
		return h.outcomes, nil
	}
	probe, err := t.hear(ctx, wanted, t.request.Limits.Time/impatience)
	if err != nil {
		return nil, err
	}
	return probe.outcomes, nil
}
