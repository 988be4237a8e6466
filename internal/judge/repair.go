package judge

import (
	"context"
	"errors"
	"slices"

	"example.com/queens/internal/judge/repair"
	"example.com/queens/internal/judge/verdict"
)

func (j *job) newSearch() repair.Search {
	search := repair.Search{Source: j.source, Report: j.report, Whole: j.whole, Limits: j.request.Limits, Machine: j.request.Machine, Accepts: j.accepts}
	if j.request.isLocal {
		search.NewMachine = j.request.localMachine
	}
	return search
}

// repair adds a repair to the report if it finds one, and otherwise says why not.
func (j *job) repair(ctx context.Context) {
	r := j.report
	if !j.request.Repair || j.source == nil || r.FailingN == nil || r.Problem == Blocked {
		return
	}
	if r.Cause == verdict.CauseTooSlow || r.Cause == verdict.CauseConfined {
		return
	}
	search := j.newSearch()
	if why := search.WhyNot(); why != "" {
		j.note("The faulty line was not searched for: %s.", why)
		return
	}
	if j.request.OnVerdict != nil {
		j.request.OnVerdict(r)
	}
	r.Repair, r.NoRepair = search.Run(ctx)
}

// accepts judges an edited text by the same request. If that leaves out usual cases, it must not fail those either.
func (j *job) accepts(ctx context.Context, text string) (bool, error) {
	request := j.request
	request.Source, request.Language, request.isText = text, j.report.Language, true
	request.Brief, request.verdictOnly = true, true
	usual := request
	usual.Cases, usual.EveryCase = UpTo(DefaultMaxN), false
	requests := []Request{request}
	if !slices.Equal(request.Cases[:min(len(request.Cases), DefaultMaxN)], usual.Cases) {
		requests = append(requests, usual)
	}
	for i, request := range requests {
		edited, err := judgeFile(ctx, request)
		switch {
		case errors.Is(err, verdict.ErrUnreadable) && i > 0:
		case errors.Is(err, verdict.ErrUnreadable), errors.Is(err, verdict.ErrNoFunction), errors.Is(err, verdict.ErrTable):
			return false, nil
		case err != nil || edited.report.Verdict != Accepted || i == 0 && j.isDodgedBy(edited.report):
			return false, err
		}
	}
	return true, nil
}

// isDodgedBy reports whether an edit has only got round the failure: by refusing a size, ignoring n or doing less.
func (j *job) isDodgedBy(edited *Report) bool {
	r := j.report
	isDropped := func(c Case) bool {
		wasJudged := c.Verdict != verdict.Unjudged && c.N <= *r.FailingN
		return wasJudged && !slices.ContainsFunc(edited.Cases, func(other Case) bool { return other.N == c.N && other.Verdict == Accepted })
	}
	showedItsTask := j.whole == nil || j.whole.Answers()
	doesLess := showedItsTask && edited.Problem != r.Problem && edited.Problem != List
	return doesLess || slices.ContainsFunc(r.Cases, isDropped)
}
