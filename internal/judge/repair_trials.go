package judge

// The quick trials that sift a batch of edited copies.

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/printed"
	"example.com/queens/internal/judge/verdict"
)

// trialSizes lists the sizes of each trial, the cheapest first. Within one, a function's cases
// share their process as they do in judging.
func (s repairer) trialSizes() [][]int {
	failing := *s.report.FailingN
	switch _, isWhole := s.program.(*whole); {
	case s.report.FixedSize > 0:
		return [][]int{{failing}}
	case isWhole: // smaller sizes have outputs of their own, which only the judge can read
		return [][]int{{4}, {5}, {6}}
	case s.report.Verdict == verdict.TimeLimit && failing < 4: // most copies are endless too, and are stopped soonest there
		return [][]int{{failing}, {4}, {1, 2, 3, 5, 6}, {7, 8}}
	}
	return [][]int{slices.Compact([]int{min(failing, 4), 4}), {1, 2, 3, 5, 6}, slices.Compact([]int{7, 8, min(max(failing, 8), DefaultMaxN)})}
}

// try returns the copies that are right at some sizes.
func (s repairer) try(ctx context.Context, batch *lang.Batch, copies, sizes []int) (right []int, err error) {
	// A search that prunes nothing takes about n times as long for each step of n.
	largest := slices.Max(sizes)
	trial := lang.Trial{Ticks: s.ticks, Patience: s.caseTime / 50}
	for n := 5; n <= min(largest, DefaultMaxN); n++ {
		trial.Ticks *= n + 1
	}
	if largest < 4 {
		trial.Ticks /= 10
	} else if largest > 6 {
		trial.Patience *= 10
	}
	isRight := func(reply lang.Reply) (bool, error) { return s.areRight(ctx, sizes, reply.Answers) }
	if s.source.Function != "" {
		trial.Cases = sizes
	}
	if w, isWhole := s.program.(*whole); isWhole {
		if s.source.Function == "" {
			trial.Arguments, trial.Input = w.settled.way.put(question{n: largest})
		}
		isRight = func(reply lang.Reply) (bool, error) { return w.looksRight(ctx, largest, reply.Output()) }
	}
	replies, err := batch.Try(ctx, copies, trial)
	known := map[string]bool{} // most copies answer as some other does
	for i := 0; i < len(replies) && err == nil; i++ {
		key := replies[i].Output() + strings.Join(replies[i].Answers, " ")
		if _, ok := known[key]; !ok {
			known[key], err = isRight(replies[i])
		}
		if known[key] {
			right = append(right, copies[i])
		}
	}
	return right, err
}

func (s repairer) areRight(ctx context.Context, sizes []int, answers []string) (bool, error) {
	for i, answer := range answers {
		if o := (verdict.Outcome{N: sizes[i]}); o.Check(ctx, s.report.Problem, strings.NewReader(answer), nil) != nil || o.Fault != nil {
			return false, ctx.Err() // else it is only that the answer was cut short
		}
	}
	return len(answers) == len(sizes), nil
}

// looksRight reads an output in whatever style fits it, since the faulty program may have shown none.
func (w *whole) looksRight(ctx context.Context, n int, output string) (bool, error) {
	expected, err := new(verdict.Outcome{N: n}).Expect(ctx, w.report.Problem)
	// Learning a style is slow, and most wrong outputs are far too long.
	if err != nil || len(output) > 1000+25*n*n*expected {
		return false, err
	}
	style := printed.Learn([]printed.Sample{{N: n, Text: output, Solutions: expected}}, w.request.Reading)
	r := style.Read(output, n, expected+1)
	if w.report.Problem == Count || !style.HasBoards() {
		return r.Total == strconv.Itoa(expected) || style.Solutions == expected, nil
	}
	hasTotal := r.Total == strconv.Itoa(expected)
	return style.Solutions > 0 && len(r.Boards) <= style.Solutions+1 && (style.Solutions >= expected || hasTotal) &&
		(hasTotal || w.report.Cause != verdict.CauseWrongTotal), nil
}
