package judge

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// diagnose looks for the cause of a failure, running the program again where that can tell.
func (t *trial) diagnose(ctx context.Context, cases []int, h *hearing) error {
	failed := h.failure
	if passed := cases[:slices.Index(cases, failed.n)]; t.source != nil && len(passed) > 0 {
		if settled, err := t.tryAlone(ctx, passed, failed); settled || err != nil {
			return err
		}
	}
	if t.hint(t.hintFromFailure(failed)) {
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
	_ = t.hint(t.hintFromPrints(evidence)) || t.hint(hintFromBlankBoards(evidence)) ||
		t.hint(hintFromModels(t.report.Problem, t.source, evidence)) || t.hint(hintFromShape(failed)) || t.hint(t.hintFromReading(evidence))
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
		"All cases run in one process, as on LeetCode. Look for a variable that outlives the call (%s), and reset it at the start of %s.",
		failed.n, nameCases(passed), t.source.language.lasting, t.source.function)}), nil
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

func (t *trial) hintFromFailure(o *outcome) hint {
	switch {
	case o.fault.Kind == FaultStack:
		return hint{causeEndlessRecursion, "The recursion does not end. Check that there is a case that returns without calling again, " +
			"and that every call moves towards it, such as by going on to the next row."}
	case o.fault.Kind == FaultCrash && readInput.MatchString(o.trace) && t.request.Main:
		return hint{causeReadsInput, "The program reads standard input, and found nothing more there."}
	case o.fault.Kind == FaultCrash && readInput.MatchString(o.trace):
		return t.inputIsEmpty()
	}
	return hint{}
}

func (t *trial) inputIsEmpty() hint {
	return hint{causeReadsInput, "The program reads standard input, which is empty here. It gets n as the argument of " + t.source.function + "."}
}

var readsInput = regexp.MustCompile(`\bcin\s*>>|\bscanf\s*\(|\bfmt\.Scan|\b[sS]tdin\b|\bSystem\.in\b|\breadFileSync\(\s*0`)

// hintFromReading notices a read that fails quietly, after which n makes no difference.
func (t *trial) hintFromReading(evidence []*outcome) hint {
	text := func(o *outcome) string {
		if o.answer == nil {
			return ""
		}
		return o.answer.text
	}
	differs := func(o *outcome) bool { return text(o) != text(evidence[0]) }
	if t.source == nil || slices.ContainsFunc(evidence, differs) || !readsInput.MatchString(t.source.body()) {
		return hint{}
	}
	return t.inputIsEmpty()
}

// hintFromPrints notices answers that are printed, while nothing of them is returned.
func (t *trial) hintFromPrints(evidence []*outcome) hint {
	printsAnswers := false
	for _, o := range evidence {
		if t.source == nil || o.answer == nil || o.answer.cause != causeNoReturn && o.answer.count != "0" {
			return hint{}
		}
		if o.expected == "0" {
			continue
		}
		printsAnswers = t.report.Problem == List && strings.Count(o.prints, "Q") >= o.n ||
			t.report.Problem == Count && regexp.MustCompile(`\b`+o.expected+`\s*$`).MatchString(o.prints)
		if !printsAnswers {
			return hint{}
		}
	}
	// A search may well print its board for debugging, and then lose its results.
	if printsAnswers && evidence[0].answer.cause == causeNoReturn {
		return hint{causePrints, "The answer is printed but not returned. The judge reads only what " + t.source.function + " returns."}
	} else if printsAnswers {
		return hint{causePrints, "The answer is printed, but what " + t.source.function + " returns is always empty. The judge reads only what is returned: collect the results, and return those."}
	}
	return hint{}
}

// hintFromBlankBoards notices the right number of boards, all alike and none a solution.
func hintFromBlankBoards(evidence []*outcome) hint {
	several := false
	for _, o := range evidence {
		if o.answer == nil || o.answer.count != o.expected {
			return hint{}
		}
		for _, rows := range o.answer.boards {
			if o.answer.misshapen && o.answer.cause != causeCharacterRows || strings.Trim(strings.Join(rows, ""), ".") != "" {
				return hint{}
			}
		}
		several = several || len(o.answer.boards) > 1
	}
	if !several {
		return hint{}
	}
	return hint{causeLiveBoard, "The number of boards is right, but all of them are empty. That happens when the live board is stored, not a copy: " +
		"backtracking then takes every queen off it again. Store a copy of each solution. (If you do, check that the Q is really written to it.)"}
}

func hintFromShape(o *outcome) hint {
	if o.answer == nil {
		return hint{}
	}
	return hint{o.answer.cause, shapeHints[o.answer.cause]}
}
