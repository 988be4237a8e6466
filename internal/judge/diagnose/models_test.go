package diagnose

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/queens/internal/judge/verdict"
)

// evidenceOf is what a program that behaves like a model would show.
func evidenceOf(t *testing.T, m model, problem verdict.Problem, maxN int) []*verdict.Outcome {
	t.Helper()
	var evidence []*verdict.Outcome
	for _, n := range verdict.UpTo(maxN) {
		boards := m(n)
		text := strconv.Itoa(len(boards))
		if problem == verdict.List {
			var rows [][]string
			for _, squares := range boards {
				rows = append(rows, nil)
				for row := range n {
					rows[len(rows)-1] = append(rows[len(rows)-1], squares[row*n:][:n])
				}
			}
			text = strings.NewReplacer(" ", ",").Replace(fmt.Sprintf("%q", rows))
		}
		o := &verdict.Outcome{N: n}
		if err := o.Check(t.Context(), problem, strings.NewReader(text), nil); err != nil {
			t.Fatal(err)
		}
		if evidence = append(evidence, o); o.Answer.Exceeds(verdict.EvidenceBoards) {
			break
		}
	}
	return evidence
}

// These counts come from programs that were written, apart from the models, to have each bug.
func TestCountsNameTheirMistake(t *testing.T) {
	t.Parallel()
	for counts, want := range map[string]verdict.Cause{
		"1 2 6 24 120 720":   verdict.CauseNoDiagonals,
		"1 1 3 7 23 83":      verdict.CauseOneDiagonal,
		"1 2 5 24 125 796":   verdict.CauseNoColumns,
		"1 0 0 0 4 0 0 0":    verdict.CauseAbsoluteKey,
		"1 0 0 0 4 0 2 12":   verdict.CauseSharedSet,
		"1 0 0 2 14 90":      verdict.CauseAdjacentOnly,
		"2 0 0 2 12 4 46 92": verdict.CauseMiddleDoubled,
		"0 0 0 2 8 4 34 92":  verdict.CauseMiddleDropped,
		"1 0 0 1 1 1 1 1":    verdict.CauseFirstOnly,
		"1 0 0 1 2 1 6 12":   verdict.CauseUniqueOnly,
		"1 0 0 48 1200 2880": verdict.CauseAnyOrder,

		"1 0 0 2 10 4 40 92": "",
		"1 0 0 0 0 0 0 0":    "", // too many bugs find nothing
		"1 2 6 24":           "", // too few sizes
		"1 0 0 0 4 0":        "", // two mistakes give these
		"1 2 6 24 120 721":   "",
		"1 0 0 0 4 0 2 11":   "",
	} {
		fields := strings.Fields(counts)
		program := func(n int) []string {
			count, _ := strconv.Atoi(fields[n-1])
			return make([]string, count)
		}
		if got := hintFromModels(verdict.Count, evidenceOf(t, program, verdict.Count, len(fields))); got.Cause != want {
			t.Errorf("%s: got %q, want %q", counts, got.Cause, want)
		}
	}
}

// Counts cannot tell every mistake from every other, and then there must be no hint.
func TestNoMistakeIsTakenForAnother(t *testing.T) {
	t.Parallel()
	for _, m := range mistakes {
		named := false
		for i, variant := range m.variants {
			for _, problem := range []verdict.Problem{verdict.List, verdict.Count} {
				got := hintFromModels(problem, evidenceOf(t, variant, problem, 8))
				if got.Cause != "" && got.Cause != m.cause || strings.Contains(got.Text, "{") {
					t.Errorf("%s, variant %d, %s: %+v", m.cause, i, problem, got)
				}
				named = named || strings.HasPrefix(got.Text, m.say(verdict.List, false))
			}
		}
		if !named {
			t.Errorf("no variant gets the hint %q", m.words)
		}
	}
}

func TestRightCountsOfOtherBoardsGetNoHint(t *testing.T) {
	t.Parallel()
	program := func(n int) []string {
		boards := pairwise(pair.column, pair.rising)(n)
		return slices.Repeat(boards[:1], len(boards))
	}
	if got := hintFromModels(verdict.List, evidenceOf(t, program, verdict.List, 7)); got.Cause != "" {
		t.Errorf("got %+v", got)
	}
}

func TestSlowIsToldFromStuck(t *testing.T) {
	t.Parallel()
	for times, want := range map[[2]time.Duration]verdict.Cause{
		{300 * time.Millisecond, 3 * time.Second}:      verdict.CauseTooSlow,
		{time.Millisecond, 4 * time.Millisecond}:       verdict.CauseStuck,
		{20 * time.Millisecond, 90 * time.Millisecond}: "",
	} {
		failed := &verdict.Outcome{N: 8, Fault: &verdict.Fault{Kind: verdict.FaultTime}}
		h := &verdict.Series{Failure: failed, Outcomes: []*verdict.Outcome{{N: 6, Took: times[0]}, {N: 7, Took: times[1]}, failed}}
		if got := (&diagnosis{Subject: Subject{Limit: 10 * time.Second}}).hintFromTimes(h); got.Cause != want {
			t.Errorf("%v: got %+v, want %q", times, got, want)
		}
	}
}
