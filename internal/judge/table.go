package judge

// An answer that is stored in the source shows nothing. It is known by changing the number: the answer changes with it.

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"

	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
)

// rareCount is the least count that seldom stands in a program for another reason, so that changing it is worth a build.
const rareCount = 40

// checkTable refuses a verdict on right answers if a count among them is stored.
func (j *job) checkTable(ctx context.Context, right []*verdict.Outcome) error {
	count := func(o *verdict.Outcome) int {
		value, _ := strconv.Atoi(o.Expected) // we wrote it
		return value
	}
	// Boards vouch for their own number, and many a search begins with the answers below n=4.
	right = slices.DeleteFunc(slices.Clone(right), func(o *verdict.Outcome) bool { return o.N < 4 || j.report.Problem != Count && !o.Answer.Some })
	slices.SortFunc(right, func(a, b *verdict.Outcome) int { return count(b) - count(a) })
	for i, o := range right {
		if i > 0 && count(o) < rareCount {
			break
		}
		other := strconv.Itoa(count(o) + 7)
		text := regexp.MustCompile(`\b`+o.Expected+`(\b|[lLuUn])`).ReplaceAllString(j.source.Text(), other+"$1")
		if text == j.source.Text() {
			continue
		}
		answer, err := j.answerOf(ctx, text, o.N)
		if err != nil {
			return err
		}
		if answer != nil && cmp.Or(answer.Total, answer.Count) == other {
			return verdict.Refuse(verdict.ErrTable, "no verdict: the answer for n=%d is stored in %s: with %s changed to %s, it answers %[4]s. Work the answers out with a search",
				o.N, j.source.File, o.Expected, other)
		}
	}
	return nil
}

// answerOf is nil if the program, with another text, gives none. The program is not to be run again.
func (j *job) answerOf(ctx context.Context, text string, n int) (*verdict.Answer, error) {
	var changed program = j.built
	var err error
	if j.whole != nil {
		changed = j.whole.WithText(text)
	} else {
		err = j.built.Rebuild(ctx, text)
	}
	h := verdict.NewSeries(j.report.Problem, j.request.Limits.Time, j.request.Limits.Time)
	if err == nil {
		err = changed.Call(ctx, []int{n}, h)
	}
	if errors.As(err, new(lang.CompileFailure)) {
		return nil, nil
	} else if err != nil || len(h.Outcomes) == 0 {
		return nil, err
	}
	return h.Outcomes[0].Answer, nil
}
