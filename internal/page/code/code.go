// Package code answers what the Code view asks. It is apart from package page so that the
// static site need not load the judge until it is wanted.
package code

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/page"
)

const runTime = 3 * time.Minute // beyond the judge's own limits

// A Host is where the view's programs run.
type Host struct {
	Languages func() []judge.Language
	CannotRun string // why the host will refuse every run, if it will
	// Judge stands in for judge.Run, if programs do not run on this computer.
	Judge     func(context.Context, judge.Request) (*judge.Report, error)
	Limits    verdict.Limits
	NoSandbox bool
}

type languageList struct {
	Languages []judge.Language `json:"languages"`
	CannotRun string           `json:"cannotRun,omitempty"`
}

// LanguagesRoute says what the view can offer.
func (h Host) LanguagesRoute() page.Route {
	return page.NewRoute(page.Quick, page.GlanceTime, func(context.Context, struct{}, *page.Reply) (languageList, error) {
		return languageList{h.Languages(), h.CannotRun}, nil
	})
}

// A Program has no way to name a command or a file, or to raise a limit.
type Program struct {
	Language string        `json:"language"`
	Source   string        `json:"source"`
	Problem  judge.Problem `json:"problem"`
	Main     bool          `json:"main"`
	Input    string        `json:"input"`  // as in judge.Request
	Cases    []int         `json:"cases"`  // besides the usual ones
	Repair   bool          `json:"repair"` // if a search follows the verdict, the report so far comes first, as progress
	Trace    int           `json:"trace"`  // the size at which to record the run
}

// RunRoute runs programs for whoever can reach it.
func (h Host) RunRoute() page.Route { return page.NewRoute(page.Program, runTime, h.run) }

func (h Host) run(ctx context.Context, p Program, out *page.Reply) (*judge.Report, error) {
	request := judge.Request{Language: p.Language, Source: p.Source, Problem: p.Problem, Main: p.Main, Limits: h.Limits, NoSandbox: h.NoSandbox}
	request.Repair = p.Repair
	request.OnVerdict = func(early *judge.Report) { out.Progress(early) }
	request.Trace, request.NoGrowth = p.Trace, p.Trace > 0
	if !p.Main && p.Problem != judge.Blocked { // which has cases of its own
		request.Cases = append(judge.UpTo(judge.DefaultMaxN), p.Cases...)
	}
	run := h.Judge
	if run == nil {
		run = judge.Run
	}
	if p.Input != "" && !strings.HasSuffix(p.Input, "\n") {
		p.Input += "\n"
	}
	if p.Main || mayReadInput(p) {
		request.Input = p.Input
	}
	report, err := run(ctx, request)
	if errors.As(err, new(*judge.AbsentError)) && !p.Main {
		err = fmt.Errorf("%w: %s", err, adviseOnAbsence(p))
	}
	if err != nil {
		return nil, page.Setback{Cause: err}
	}
	if p.Main {
		excuseLackOfInput(report, p)
		noteLackOfArguments(report, p)
	}
	return report, nil
}

// adviseOnAbsence names the problem whose function the code has, if any. The page turns the flag into its menu's words.
func adviseOnAbsence(p Program) string {
	if source, err := lang.ReadSource("", p.Language, p.Source); err == nil {
		if problem, err := source.FindFunction(""); err == nil && problem != p.Problem {
			return fmt.Sprintf("to judge its %s, give --problem %s", source.Function, problem)
		}
	}
	return "to see what is wanted, press Starter code"
}
