package diagnose

// Hints from models. Each known mistake has a few small searches that make it on purpose.
// A mistake fits when one of them gives, for every n that the program answered, exactly the
// program's boards (or counts), and fails where the program failed. Sizes are compared from
// the smallest, so nearly every model is out after a few microseconds.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/judge/lang"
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
	// countsAlike, if set, is another bug, which only the boards can tell from this one.
	countsAlike string
	// onlyIf, if set, is what the code must also show, and unless is what it must not.
	onlyIf, unless func(*lang.Source) bool
}

// A model returns the boards of size n, each as its rows joined, or that it ran off the board.
type model func(n int) (boards []string, crashed bool)

func hintFromModels(problem verdict.Problem, s *lang.Source, evidence []*verdict.Outcome) Hint {
	evidence = usable(evidence)
	if !isTelling(evidence) {
		return Hint{}
	}
	var fitting []Hint
	for _, transposed := range []bool{false, true} {
		for _, m := range mistakes {
			fits := func(variant model) bool { return agrees(variant, problem, evidence, transposed) }
			if (m.onlyIf == nil || s != nil && m.onlyIf(s)) && slices.ContainsFunc(m.variants, fits) && (m.unless == nil || s == nil || !m.unless(s)) {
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
		found.Text = blurred[found.Cause]
	}
	if found.Text == "" {
		return Hint{}
	}
	if problem == verdict.Count {
		what = "counts"
	}
	if evidence[len(evidence)-1].Answer == nil {
		what += " and index error"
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
	if problem == verdict.Count && m.countsAlike != "" {
		words += " Or else the search " + m.countsAlike + "."
	}
	return words
}

// usable keeps the outcomes from n=1 on for as long as a model could match them.
func usable(evidence []*verdict.Outcome) []*verdict.Outcome {
	for i, o := range evidence {
		if o.Answer == nil {
			if o.Fault.Kind == verdict.FaultTime || o.Fault.Kind == verdict.FaultOutput {
				return evidence[:i]
			}
			return evidence[:i+1]
		}
		if o.N > verdict.EvidenceMaxN || o.Answer.Exceeds(modelBoards) {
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
		found = found || o.N > 1 && o.Answer != nil && o.Answer.Count != "0"
	}
	return wrong >= 2 && found && (len(evidence) >= leastEvidence || evidence[len(evidence)-1].Answer == nil)
}

func agrees(m model, problem verdict.Problem, evidence []*verdict.Outcome, transposed bool) bool {
	for _, o := range evidence {
		if o.Skipped != "" {
			continue
		}
		boards, crashed := m(o.N)
		if o.Answer == nil || crashed {
			return crashed && len(o.Errors) > 0 && outOfRange().MatchString(o.Errors[0].Message)
		}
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
