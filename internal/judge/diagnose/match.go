package diagnose

// Hints from models. Each known mistake has a few small searches that make it on purpose.
// A mistake fits when one of them gives, for every n that the program answered, exactly the
// program's boards, or counts. Sizes are compared from
// the smallest, so nearly every model is out after a few microseconds.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/judge/verdict"
)

const (
	// leastEvidence is the n up to which a model must agree: below it, too many bugs look alike.
	leastEvidence = 6
	// modelBoards bounds the work of a model.
	modelBoards = 6000
)

// A mistake is a bug that people write. In its words, {row} and {column} trade
// places for a program that fills the board column by column.
type mistake struct {
	cause    verdict.Cause
	words    string
	variants []model
}

// A model returns the boards of size n, each as its rows joined.
type model func(n int) (boards []string)

func hintFromModels(problem verdict.Problem, evidence []*verdict.Outcome) Hint {
	evidence = usable(evidence)
	if !isTelling(evidence) {
		return Hint{}
	}
	var fitting []Hint
	for _, transposed := range []bool{false, true} {
		for _, m := range mistakes {
			fits := func(variant model) bool { return agrees(variant, problem, evidence, transposed) }
			if slices.ContainsFunc(m.variants, fits) {
				fitting = append(fitting, Hint{m.cause, m.say(problem, transposed)})
			}
		}
		if len(fitting) > 0 || problem == verdict.Count {
			break
		}
	}
	if len(fitting) == 0 || slices.ContainsFunc(fitting, func(h Hint) bool { return h.Cause != fitting[0].Cause }) {
		return Hint{}
	}
	found, what := fitting[0], "boards"
	if len(fitting) > 1 {
		found.Text = eitherDiagonal // no other cause has two forms
	}
	if problem == verdict.Count {
		what = "counts"
	}
	found.Text += fmt.Sprintf(" A search with this bug gives the same %s as yours for %s.", what, verdict.NameCases(verdict.UpTo(len(evidence))))
	return found
}

func (m mistake) say(problem verdict.Problem, transposed bool) string {
	row, column := "row", "column"
	if transposed {
		row, column = column, row
	}
	words := strings.NewReplacer("{row}", row, "{column}", column).Replace(m.words)
	if problem == verdict.Count && words != m.words {
		// Counts cannot show which way the board is filled.
		words += " (If you fill the board column by column, swap rows and columns here.)"
	}
	return words
}

// usable keeps the outcomes from n=1 on for as long as a model could match them.
func usable(evidence []*verdict.Outcome) []*verdict.Outcome {
	for i, o := range evidence {
		if o.Answer == nil || o.N > verdict.EvidenceMaxN || o.Answer.Exceeds(modelBoards) {
			return evidence[:i]
		}
	}
	return evidence
}

// isTelling asks for enough sizes, and for more than a program that finds nothing: any of
// a hundred bugs gives that.
func isTelling(evidence []*verdict.Outcome) bool {
	wrong, found := 0, false
	for _, o := range evidence {
		if o.Fault != nil {
			wrong++
		}
		found = found || o.N > 1 && o.Answer.Count != "0"
	}
	return wrong >= 2 && found && len(evidence) >= leastEvidence
}

func agrees(m model, problem verdict.Problem, evidence []*verdict.Outcome, transposed bool) bool {
	for _, o := range evidence {
		if o.Skipped != "" {
			continue
		}
		boards := m(o.N)
		if o.Answer.Count != strconv.Itoa(len(boards)) {
			return false
		}
		if problem == verdict.List && !sameBoards(o.Answer.Boards, boards, o.N, transposed) {
			return false
		}
	}
	return true
}

func sameBoards(given [][]string, modelled []string, n int, transposed bool) bool {
	joined := make([]string, len(given))
	for i, rows := range given {
		if joined[i] = strings.Join(rows, ""); len(joined[i]) != n*n {
			return false
		}
		if transposed {
			flipped := make([]byte, n*n)
			for square := range flipped {
				flipped[square] = joined[i][square%n*n+square/n]
			}
			joined[i] = string(flipped)
		}
	}
	slices.Sort(joined)
	slices.Sort(modelled)
	return slices.Equal(joined, modelled)
}
