package diagnose

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
)

// evidenceOf is what a program that behaves like a model would show.
func evidenceOf(t *testing.T, m model, problem verdict.Problem, maxN int) []*verdict.Outcome {
	t.Helper()
	var evidence []*verdict.Outcome
	for _, n := range verdict.UpTo(maxN) {
		boards, crashed := m(n)
		if crashed {
			return append(evidence, &verdict.Outcome{N: n, Fault: &verdict.Fault{Kind: verdict.FaultCrash}, Errors: []verdict.Diagnostic{{Message: "IndexError"}}})
		}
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
		"1 2 6 24 120 720":     verdict.CauseNoDiagonals,
		"1 1 3 7 23 83":        verdict.CauseOneDiagonal,
		"1 2 5 24 125 796":     verdict.CauseNoColumns,
		"1 4 12 40 122 518":    verdict.CauseSkipsPrevious,
		"1 1 1 3 10 18 58 189": verdict.CauseScanStopsShort,
		"1 2 2 4 12 40 94 312": verdict.CauseScanStopsShort,
		"1 0 0 0 4 0 0 0":      verdict.CauseAbsoluteKey,
		"1 0 0 0 4 0 2 12":     verdict.CauseSharedSet,
		"1 0 0 0 10 0 32 0":    verdict.CauseIndexWraps,
		"1 0 0 0 1 0 0 0":      verdict.CauseNeverUndone,
		"1 0 0 2 14 90":        verdict.CauseAdjacentOnly,
		"2 0 0 2 12 4 46 92":   verdict.CauseMiddleDoubled,
		"0 0 0 2 8 4 34 92":    verdict.CauseMiddleDropped,
		"1 0 0 1 1 1 1 1":      verdict.CauseFirstOnly,
		"1 0 0 1 2 1 6 12":     verdict.CauseUniqueOnly,
		"1 0 0 48 1200 2880":   verdict.CauseAnyOrder,

		"1 0 0 2 10 4 40 92": "",
		"1 0 0 0 0 0 0 0":    "", // too many bugs find nothing
		"1 2 6 24":           "", // too few sizes
		"1 0 0 0 4 0":        "", // two mistakes give these
		"1 2 6 24 120 721":   "",
		"1 0 0 0 4 0 2 11":   "",
	} {
		fields := strings.Fields(counts)
		program := func(n int) ([]string, bool) {
			count, _ := strconv.Atoi(fields[n-1])
			return make([]string, count), false
		}
		if got := hintFromModels(verdict.Count, nil, evidenceOf(t, program, verdict.Count, len(fields))); got.Cause != want {
			t.Errorf("%s: got %q, want %q", counts, got.Cause, want)
		}
	}
}

// Counts cannot tell every mistake from every other, and then there must be no hint.
func TestNoMistakeIsTakenForAnother(t *testing.T) {
	t.Parallel()
	code := &lang.Source{Code: "board[i][col] col - i", Language: &lang.Language{Name: "go"}}
	for _, m := range mistakes {
		named := false
		for i, variant := range m.variants {
			for _, problem := range []verdict.Problem{verdict.List, verdict.Count} {
				got := hintFromModels(problem, code, evidenceOf(t, variant, problem, 8))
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

// Some bugs give the very answers of another, and then the hint must name both.
func TestHintNamesABugThatLooksAlike(t *testing.T) {
	t.Parallel()
	endsEarly := func(n int) ([]string, bool) {
		unchecked := placements(n, func(p pair) bool { return p.later.Row < n-1 && p.attacks() })
		return make([]string, len(unchecked)/n), false
	}
	if got := hintFromModels(verdict.Count, nil, evidenceOf(t, endsEarly, verdict.Count, 6)); !strings.Contains(got.Text, "row == n - 1") {
		t.Errorf("got %+v", got)
	}
	returnsEarly := func(n int) ([]string, bool) {
		var queens []int
		for column := 0; column < n; column++ {
			if !refuses(n, queens, column, pair.attacks) {
				queens, column = append(queens, column), -1
			}
			if len(queens) == n {
				return drawn([][]int{queens})
			}
		}
		return nil, false
	}
	if got := hintFromModels(verdict.List, nil, evidenceOf(t, returnsEarly, verdict.List, 9)); !strings.Contains(got.Text, "must not return") {
		t.Errorf("got %+v", got)
	}
}

func TestRightCountsOfOtherBoardsGetNoHint(t *testing.T) {
	t.Parallel()
	program := func(n int) ([]string, bool) {
		boards, _ := pairwise(pair.column, pair.rising)(n)
		return slices.Repeat(boards[:1], len(boards)), false
	}
	if got := hintFromModels(verdict.List, nil, evidenceOf(t, program, verdict.List, 7)); got.Cause != "" {
		t.Errorf("got %+v", got)
	}
}

func TestOffsetHintNeedsTheSubtraction(t *testing.T) {
	t.Parallel()
	code := &lang.Source{Code: "d = row - i; board[i][col + d]", Language: &lang.Language{}}
	if got := hintFromModels(verdict.List, code, evidenceOf(t, offsetFromColumn(abs, -1, false), verdict.List, 8)); got.Cause != "" {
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
