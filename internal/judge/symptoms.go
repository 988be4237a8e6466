package judge

// Hints that need no model: the cause shows in the errors, the times, the prints or the counts.

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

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

// hintFromTimes tells a search that is too slow from one that is stuck, where the cases before it show that.
func (t *trial) hintFromTimes(h *hearing) hint {
	// No search grows by this factor from one n to the next, or needs this long for n=1.
	const leap, longForOneSquare = 1000, 250 * time.Millisecond
	limit, failed := t.request.Limits.Time, h.failure
	if failed.fault.Kind != FaultTime || failed.loading {
		return hint{}
	}
	// took is the time of the case so many sizes below, or 0.
	took := func(below int) time.Duration {
		if i := len(h.outcomes) - 1 - below; i >= 0 && h.outcomes[i].n == failed.n-below {
			return h.outcomes[i].took
		}
		return 0
	}
	const stuck = "so the program is stuck rather than slow. Look for a loop whose condition never becomes false, or a wait that never ends."
	switch last, before := took(1), took(2); {
	case failed.n == 1 && t.source != nil && limit >= longForOneSquare:
		return hint{causeStuck, "A board of one square needs no time at all, " + stuck}
	case last > 0 && last*leap < limit:
		return hint{causeStuck, fmt.Sprintf("n=%d took next to no time, %s", failed.n-1, stuck)}
	case before > 0 && last > 2*before && last.Seconds()*last.Seconds()/before.Seconds() > limit.Seconds()/2:
		return hint{causeTooSlow, fmt.Sprintf("The search is slow rather than stuck: n=%d took %.2g s, which is %.0f times as long as n=%d. "+
			"Refuse an attacked square as soon as it is tried, and keep the taken columns and diagonals in sets or bits; or allow more time.",
			failed.n-1, last.Seconds(), last.Seconds()/before.Seconds(), failed.n-2)}
	}
	return hint{}
}

func (t *trial) inputIsEmpty() hint {
	return hint{causeReadsInput, "The program reads standard input, which is empty here. It gets n as the argument of " + t.source.function + "."}
}

var readsInput = regexp.MustCompile(`\bcin\s*>>|\bscanf\s*\(|\bfmt\.Scan|\b[sS]tdin\b|\bSystem\.in\b|\breadFileSync\(\s*0`)

// hintFromReading notices a read that fails quietly, after which n makes no difference.
func (t *trial) hintFromReading(evidence []*outcome) hint {
	if t.source == nil || !ignoresN(evidence) || !readsInput.MatchString(t.source.body()) {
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

// hintFromRunningTotal notices state that even a lone case inherits: from a call that the file itself makes on loading.
func (t *trial) hintFromRunningTotal(evidence []*outcome) hint {
	if t.source == nil || len(evidence) < leastEvidence {
		return hint{}
	}
	previous := 0
	for i, o := range evidence {
		if o.answer == nil {
			return hint{}
		}
		count, err := strconv.Atoi(o.answer.count)
		if err != nil || i > 0 && strconv.Itoa(count-previous) != o.expected {
			return hint{}
		}
		previous = count
	}
	return hint{causeLeftoverState, "Each answer is the one before it plus the new solutions: state survived from an earlier call, and your own test calls count too. " + t.resetAdvice()}
}

func (t *trial) resetAdvice() string {
	return fmt.Sprintf("Look for a variable that outlives the call (%s), and reset it at the start of %s.", t.source.language.lasting, t.source.function)
}

func ignoresN(evidence []*outcome) bool {
	return !slices.ContainsFunc(evidence, func(o *outcome) bool { return o.answer == nil || o.answer.text != evidence[0].answer.text })
}

func findsNothing(evidence []*outcome) bool {
	return !slices.ContainsFunc(evidence, func(o *outcome) bool { return o.answer == nil || o.answer.count != "0" })
}

// hintFromCounts notices a command that counts, when it was judged as one that lists.
func (t *trial) hintFromCounts(evidence []*outcome) hint {
	other := func(o *outcome) bool { return o.answer == nil || strings.TrimSpace(o.answer.text) != o.expected }
	if t.source != nil || t.report.Problem != List || slices.ContainsFunc(evidence, other) {
		return hint{}
	}
	return hint{causeCountNotList, "The command prints the number of solutions, not the boards. To judge that, add --count."}
}

// copiedResults matches a function that returns nothing, and takes the list of boards by value: in C++, then in Go.
var copiedResults = regexp.MustCompile(`\bvoid\s+\w+\s*\([^()]*vector<\s*(?:std::)?vector<\s*(?:std::)?string\s*>\s*>\s*(\w+)\s*[,)]` +
	`|\bfunc\b[^{\n]*[(,]\s*(\w+)\s+\[\]\[\]string\s*(?:,[^()]*)?\)\s*\{`)

// hintFromLostResults notices boards that are added to a copy of the list, so that none comes back.
func (t *trial) hintFromLostResults(evidence []*outcome) hint {
	if t.source == nil || !findsNothing(evidence) {
		return hint{}
	}
	for _, match := range copiedResults.FindAllStringSubmatch(t.source.code, 10) {
		if name := match[1] + match[2]; t.source.has(`\b` + name + `(?:\.(?:push|emplace)_back\(|\s*=\s*append\()`) {
			return hint{causePassedByValue, "The answer is always empty, and " + name + " is passed by value: the search adds boards to its own copy, " +
				"which the caller never sees. Pass a reference (in C++) or a pointer (in Go)."}
		}
	}
	return hint{}
}
