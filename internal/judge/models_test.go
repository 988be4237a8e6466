package judge

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// evidenceOf is what a program that behaves like a model would show.
func evidenceOf(t *testing.T, m model, problem Problem, maxN int) []*outcome {
	t.Helper()
	var evidence []*outcome
	for _, n := range UpTo(maxN) {
		boards, crashed := m(n)
		if crashed {
			return append(evidence, &outcome{n: n, fault: &Fault{Kind: FaultCrash}, errors: []Diagnostic{{Message: "IndexError"}}})
		}
		text := strconv.Itoa(len(boards))
		if problem == List {
			var rows [][]string
			for _, squares := range boards {
				rows = append(rows, nil)
				for row := range n {
					rows[len(rows)-1] = append(rows[len(rows)-1], squares[row*n:][:n])
				}
			}
			text = strings.NewReplacer(" ", ",").Replace(fmt.Sprintf("%q", rows))
		}
		o := &outcome{n: n}
		if err := o.examine(t.Context(), problem, decodeJSON, strings.NewReader(text)); err != nil {
			t.Fatal(err)
		}
		if evidence = append(evidence, o); o.answer.exceeds(evidenceBoards) {
			break
		}
	}
	return evidence
}

// These counts come from programs that were written, apart from the models, to have each bug.
func TestCountsNameTheirMistake(t *testing.T) {
	t.Parallel()
	for counts, want := range map[string]Cause{
		"1 2 6 24 120 720":     causeNoDiagonals,
		"1 1 3 7 23 83":        causeOneDiagonal,
		"1 2 5 24 125 796":     causeNoColumns,
		"1 4 12 40 122 518":    causeSkipsPrevious,
		"1 1 1 3 10 18 58 189": causeScanStopsShort,
		"1 2 2 4 12 40 94 312": causeScanStopsShort,
		"1 0 0 0 4 0 0 0":      causeAbsoluteKey,
		"1 0 0 0 4 0 2 12":     causeSharedSet,
		"1 0 0 0 10 0 32 0":    causeIndexWraps,
		"1 0 0 0 1 0 0 0":      causeNeverUndone,
		"1 0 0 2 14 90":        causeAdjacentOnly,
		"2 0 0 2 12 4 46 92":   causeMiddleDoubled,
		"0 0 0 2 8 4 34 92":    causeMiddleDropped,
		"1 0 0 1 1 1 1 1":      causeFirstOnly,
		"1 0 0 1 2 1 6 12":     causeUniqueOnly,
		"1 0 0 48 1200 2880":   causeAnyOrder,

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
		if got := hintFromModels(Count, nil, evidenceOf(t, program, Count, len(fields))); got.cause != want {
			t.Errorf("%s: got %q, want %q", counts, got.cause, want)
		}
	}
}

// Counts cannot tell every mistake from every other, and then there must be no hint.
func TestNoMistakeIsTakenForAnother(t *testing.T) {
	t.Parallel()
	code := &source{code: "board[i][col] col - i", language: &language{name: "go"}}
	for _, m := range mistakes {
		named := false
		for i, variant := range m.variants {
			for _, problem := range []Problem{List, Count} {
				got := hintFromModels(problem, code, evidenceOf(t, variant, problem, 8))
				if got.cause != "" && got.cause != m.cause || strings.Contains(got.text, "{") {
					t.Errorf("%s, variant %d, %s: %+v", m.cause, i, problem, got)
				}
				named = named || strings.HasPrefix(got.text, m.say(List, false))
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
	if got := hintFromModels(Count, nil, evidenceOf(t, endsEarly, Count, 6)); !strings.Contains(got.text, "row == n - 1") {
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
	if got := hintFromModels(List, nil, evidenceOf(t, returnsEarly, List, 9)); !strings.Contains(got.text, "must not return") {
		t.Errorf("got %+v", got)
	}
}

func TestRightCountsOfOtherBoardsGetNoHint(t *testing.T) {
	t.Parallel()
	program := func(n int) ([]string, bool) {
		boards, _ := pairwise(pair.column, pair.rising)(n)
		return slices.Repeat(boards[:1], len(boards)), false
	}
	if got := hintFromModels(List, nil, evidenceOf(t, program, List, 7)); got.cause != "" {
		t.Errorf("got %+v", got)
	}
}

func TestOffsetHintNeedsTheSubtraction(t *testing.T) {
	t.Parallel()
	code := &source{code: "d = row - i; board[i][col + d]", language: &language{}}
	if got := hintFromModels(List, code, evidenceOf(t, offsetFromColumn(abs, -1, false), List, 8)); got.cause != "" {
		t.Errorf("got %+v", got)
	}
}
