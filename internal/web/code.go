package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/page"
)

// runTime lies beyond the judge's own limits.
const runTime = 3 * time.Minute

// cannotRun says why this server runs no programs. It is empty if it does.
func (s *Server) cannotRun() string {
	switch {
	case s.options.NoRun:
		return "Run Code is off, because the server was started with --no-run"
	case !s.OnLoopback():
		return "Run Code is off, because other machines can reach this server: start queens serve on your own machine to run code"
	}
	return ""
}

// runHandler is the only way from a request to the judge.
func (s *Server) runHandler() http.Handler {
	if reason := s.cannotRun(); reason != "" {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { refuse(w, http.StatusForbidden, reason) })
	}
	return handle(s.lanes[page.Program], page.NewRoute(page.Program, runTime, run))
}

type languageList struct {
	Languages []judge.Language `json:"languages"`
	CannotRun string           `json:"cannotRun,omitempty"`
}

func (s *Server) languages(context.Context, struct{}, *page.Reply) (languageList, error) {
	return languageList{judge.Languages(), s.cannotRun()}, nil
}

// A program has no way to name a command or a file, or to raise a limit.
type program struct {
	Language string        `json:"language"`
	Source   string        `json:"source"`
	Problem  judge.Problem `json:"problem"`
	Main     bool          `json:"main"`
	Cases    []int         `json:"cases"` // besides the usual ones
}

func run(ctx context.Context, p program, _ *page.Reply) (*judge.Report, error) {
	request := judge.Request{Language: p.Language, Source: p.Source, Problem: p.Problem, Main: p.Main}
	if !p.Main {
		request.Cases = append(judge.UpTo(judge.DefaultMaxN), p.Cases...)
	}
	report, err := judge.Run(ctx, request)
	if errors.As(err, new(*judge.AbsentError)) {
		err = fmt.Errorf("%w: choose its problem in the menu, begin from Starter code, or press Run my main for a whole program", err)
	}
	if err != nil {
		return nil, page.Setback{Cause: err}
	}
	return report, nil
}
