package web

import (
	"net/http"

	"example.com/queens/internal/page"
	"example.com/queens/internal/page/code"
)

// cannotRun says why this server runs no programs. It is empty if it does.
func (s *Server) cannotRun() string {
	switch {
	case s.options.NoRun:
		return "Run Code is off, because the server was started with --no-run"
	case !s.OnLoopback():
		return "Run Code is off, because other machines can reach this server"
	}
	return ""
}

// runHandler is the only way from a request to the judge.
func (s *Server) runHandler() http.Handler {
	if reason := s.cannotRun(); reason != "" {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { refuse(w, http.StatusForbidden, reason) })
	}
	return handle(s.lanes[page.Program], code.Host{NoSandbox: s.options.NoSandbox}.RunRoute())
}
