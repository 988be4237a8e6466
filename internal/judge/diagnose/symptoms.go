package diagnose

// Hints that need no model: the cause shows in the errors, the times, the prints or the counts.

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/queens/internal/judge/verdict"
)

func (d *diagnosis) hintFromFailure(o *verdict.Outcome) Hint {
	switch {
	case o.Fault.Kind == verdict.FaultStack:
		return Hint{verdict.CauseEndlessRecursion, "The recursion does not end. Check that there is a case that returns without calling again, " +
			"and that every call moves towards it, such as by going on to the next row."}
	case o.Fault.Kind == verdict.FaultCrash && readInput().MatchString(o.Trace) && !d.isFunction():
		return Hint{verdict.CauseReadsInput, "The program reads standard input, and found nothing more there."}
	case o.Fault.Kind == verdict.FaultCrash && readInput().MatchString(o.Trace):
		return Hint{verdict.CauseReadsInput, "The program reads standard input, which is empty here. It gets n as the argument of " + d.Source.Function + "."}
	case o.Fault.Kind == verdict.FaultCrash && strings.Contains(o.Trace, "ReferenceError: prompt is not defined"):
		return Hint{verdict.CauseReadsInput, `JavaScript runs here as in Node.js, which has no prompt(). To read n, write Number(require("fs").readFileSync(0, "utf8")).`}
	}
	return Hint{}
}

// hintFromTimes tells a search that is too slow from one that is stuck, where the cases before it show that.
func (d *diagnosis) hintFromTimes(h *verdict.Series) Hint {
	// No search grows by this factor from one n to the next, or needs this long for n=1.
	const leap, longForOneSquare = 1000, 250 * time.Millisecond
	limit, failed := d.Limit, h.Failure
	if failed.Fault.Kind != verdict.FaultTime || failed.Loading {
		return Hint{}
	}
	var startUp time.Duration
	if !d.isFunction() && len(h.Outcomes) > 3 {
		startUp = h.StartUp()
	}
	// took is the time of the case so many sizes below, or 0.
	took := func(below int) time.Duration {
		if i := len(h.Outcomes) - 1 - below; i >= 0 && h.Outcomes[i].N == failed.N-below {
			return max(h.Outcomes[i].Took-startUp, 1)
		}
		return 0
	}
	const stuck = "so the program is stuck rather than slow. Look for a loop whose condition never becomes false, or a wait that never ends."
	switch last, before := took(1), took(2); {
	case failed.N == 1 && d.isFunction() && limit >= longForOneSquare:
		return Hint{verdict.CauseStuck, "A board of one square needs no time at all, " + stuck}
	case last > 0 && last*leap < limit:
		return Hint{verdict.CauseStuck, fmt.Sprintf("n=%d took next to no time, %s", failed.N-1, stuck)}
	case before > 1 && last > 2*before && last.Seconds()*last.Seconds()/before.Seconds() > limit.Seconds()/2:
		return Hint{verdict.CauseTooSlow, fmt.Sprintf("The search is slow rather than stuck: n=%d took %.2g s, which is %.0f times as long as n=%d. "+
			"Refuse an attacked square as soon as it is tried, and keep the taken columns and diagonals in sets or bits; or allow more time with --timeout.",
			failed.N-1, last.Seconds(), last.Seconds()/before.Seconds(), failed.N-2)}
	}
	return Hint{}
}

// hintFromPrints notices answers that are printed, while nothing of them is returned.
func (d *diagnosis) hintFromPrints(evidence []*verdict.Outcome) Hint {
	printsAnswers := false
	for _, o := range evidence {
		if !d.isFunction() || o.Answer == nil || o.Answer.Cause != verdict.CauseNoReturn && o.Answer.Count != "0" {
			return Hint{}
		}
		if o.Expected == "0" {
			continue
		}
		printsAnswers = d.Problem == verdict.List && strings.Count(o.Prints, "Q") >= o.N ||
			d.Problem == verdict.Count && regexp.MustCompile(`\b`+o.Expected+`\s*$`).MatchString(o.Prints)
		if !printsAnswers {
			return Hint{}
		}
	}
	// A search may well print its board for debugging, and then lose its results.
	if printsAnswers && evidence[0].Answer.Cause == verdict.CauseNoReturn {
		return Hint{verdict.CausePrints, "The answer is printed but not returned. The judge reads only what " + d.Source.Function + " returns."}
	} else if printsAnswers {
		return Hint{verdict.CausePrints, "The answer is printed, but what " + d.Source.Function + " returns is always empty. The judge reads only what is returned: collect the results, and return those."}
	}
	return Hint{}
}

// hintFromRunningTotal notices state that even a lone case inherits: from a call that the file itself makes on loading.
func (d *diagnosis) hintFromRunningTotal(evidence []*verdict.Outcome) Hint {
	if !d.isFunction() || len(evidence) < leastEvidence {
		return Hint{}
	}
	previous := 0
	for i, o := range evidence {
		if o.Answer == nil {
			return Hint{}
		}
		count, err := strconv.Atoi(o.Answer.Count)
		if err != nil || i > 0 && strconv.Itoa(count-previous) != o.Expected {
			return Hint{}
		}
		previous = count
	}
	return Hint{verdict.CauseLeftoverState, "Each answer is the one before it plus the new solutions: state survived from an earlier call, and your own test calls count too. " + d.resetAdvice()}
}

func (d *diagnosis) resetAdvice() string {
	return fmt.Sprintf("Look for a variable that outlives the call (%s), and reset it at the start of %s.", d.Source.Language.Lasting, d.Source.Function)
}

func ignoresN(evidence []*verdict.Outcome) bool {
	return !slices.ContainsFunc(evidence, func(o *verdict.Outcome) bool { return o.Answer == nil || o.Answer.Text != evidence[0].Answer.Text })
}

func findsNothing(evidence []*verdict.Outcome) bool {
	return !slices.ContainsFunc(evidence, func(o *verdict.Outcome) bool { return o.Answer == nil || o.Answer.Count != "0" })
}

// hintFromCounts notices a command that counts, when it was judged as one that lists.
func (d *diagnosis) hintFromCounts(evidence []*verdict.Outcome) Hint {
	other := func(o *verdict.Outcome) bool {
		return o.Answer == nil || strings.TrimSpace(o.Answer.Text) != o.Expected
	}
	if d.Source != nil || d.Problem != verdict.List || slices.ContainsFunc(evidence, other) {
		return Hint{}
	}
	return Hint{verdict.CauseCountNotList, "The command prints the number of solutions, not the boards. To judge that, add --count."}
}
