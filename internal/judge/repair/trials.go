package repair

// The quick trials that sift a batch of edited copies.

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/repair/edit"
	"example.com/queens/internal/judge/verdict"
)

// A pace is how a search goes in some language.
type pace struct {
	batch int // edits
	ticks int // turns of a loop that a copy may take up to n=4
}

func (s Search) pace() pace {
	switch s.Source.Language.Name {
	case "python":
		return pace{200, 3000}
	case "javascript":
		return pace{200, 8000}
	case "java":
		return pace{400, 100_000}
	}
	return pace{300, 100_000}
}

// patience is the processor's time for a copy up to n=6.
const patience = 300 * time.Millisecond

// Sift returns the edits that pass the trials.
func (s Search) Sift(ctx context.Context, code *edit.Program, edits []edit.Edit) (left []edit.Edit, err error) {
	machine := s.Machine
	if s.NewMachine != nil {
		if machine, err = s.NewMachine(); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, machine.Close()) }()
	}
	var texts []string
	for _, e := range slices.Concat([]edit.Edit{{}}, edits) {
		text := code.Apply(e)
		if s.Whole != nil {
			text, _, _ = s.Whole.Put(text, *s.Report.FailingN)
		}
		texts = append(texts, s.read(text).WithTicks())
	}
	batch, err := lang.BuildBatch(ctx, machine, s.Limits, s.Source, texts)
	if err != nil {
		return nil, err
	}
	copies := batch.Copies
	for _, sizes := range s.trialSizes() {
		if copies, err = s.try(ctx, batch, copies, sizes); err != nil {
			return nil, err
		}
	}
	for _, number := range copies {
		left = append(left, edits[number-1])
	}
	return left, nil
}

// trialSizes lists the sizes of each trial, the cheapest first. Within one, a function's cases
// share their process as they do in judging.
func (s Search) trialSizes() [][]int {
	failing := *s.Report.FailingN
	switch {
	case s.Report.FixedSize > 0:
		return [][]int{{failing}}
	case s.Whole != nil && failing > 6 && failing <= verdict.EvidenceMaxN:
		return [][]int{{4}, {5}, {6}, {failing}}
	case s.Whole != nil: // smaller sizes have outputs of their own, which only the judge can read
		return [][]int{{4}, {5}, {6}}
	case s.Report.Verdict == verdict.TimeLimit && failing < 4: // most copies are endless too, and are stopped soonest there
		return [][]int{{failing}, {4}, {1, 2, 3, 5, 6}, {7, 8}}
	}
	return [][]int{slices.Compact([]int{min(failing, 4), 4}), {1, 2, 3, 5, 6}, slices.Compact([]int{7, 8, min(max(failing, 8), verdict.EvidenceMaxN)})}
}

// try returns the copies that are right at some sizes.
func (s Search) try(ctx context.Context, batch *lang.Batch, copies, sizes []int) (right []int, err error) {
	// A search that prunes nothing takes about n times as long for each step of n.
	largest := slices.Max(sizes)
	trial := lang.Trial{Ticks: s.pace().ticks, Patience: patience}
	for n := 5; n <= min(largest, verdict.EvidenceMaxN); n++ {
		trial.Ticks *= n + 1
	}
	if largest < 4 {
		trial.Ticks /= 10
	} else if largest > 6 {
		trial.Patience *= 5
	}
	if s.Source.Function != "" {
		trial.Cases = sizes
	} else {
		_, trial.Arguments, trial.Input = s.Whole.Put("", largest)
	}
	replies, err := batch.Try(ctx, copies, trial)
	known := map[string]bool{} // most copies answer as some other does
	for i := 0; i < len(replies) && err == nil; i++ {
		key := replies[i].Output() + strings.Join(replies[i].Answers, " ")
		if _, ok := known[key]; !ok {
			known[key], err = s.isRight(ctx, sizes, replies[i])
		}
		if known[key] {
			right = append(right, copies[i])
		}
	}
	return right, err
}

func (s Search) isRight(ctx context.Context, sizes []int, reply lang.Reply) (bool, error) {
	if s.Whole != nil {
		return s.Whole.LooksRight(ctx, sizes[0], reply.Output(), s.Report.Cause == verdict.CauseWrongTotal)
	}
	if len(reply.Answers) != len(sizes) {
		return false, nil
	}
	for i, answer := range reply.Answers {
		o := verdict.Outcome{N: sizes[i]}
		if o.Check(ctx, s.Report.Problem, strings.NewReader(answer), nil) != nil || o.Fault != nil {
			return false, ctx.Err() // else it is only that the answer was cut short
		}
	}
	return true, nil
}
