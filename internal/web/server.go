// Package web serves the page, and carries its questions to package page.
//
// The page's own files are the same for everyone, and are open to any request that
// names this host. Everything that computes lies under /api/ and needs the token.
package web

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"sync"
	"time"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/page"
	"example.com/queens/internal/page/code"
)

// Options adjust a Server.
type Options struct {
	Name      string // the host name that the user asked to listen on, if any
	NoRun     bool   // refuse to run programs, even on loopback
	NoSandbox bool   // run them with the user's rights
}

// A Server is the page on one listener.
type Server struct {
	listener net.Listener
	bound    netip.AddrPort
	options  Options
	token    string

	// Each kind of work has its own lane, so that a long count never holds up a step.
	lanes map[page.Load]lane
}

// New makes a server with a fresh token. Whether it may run programs is decided by
// the address that the listener is really bound to, not by the one that was asked for.
func New(listener net.Listener, options Options) *Server {
	// What does not parse is left as the zero address, which is not loopback.
	bound, _ := netip.ParseAddrPort(listener.Addr().String())
	return &Server{
		listener: listener, bound: bound, options: options, token: rand.Text(),
		lanes: map[page.Load]lane{page.Quick: newLane(16), page.Search: newLane(4), page.Count: newLane(2), page.Program: newLane(2)},
	}
}

// OnLoopback reports whether only this machine can connect.
func (s *Server) OnLoopback() bool { return s.bound.Addr().IsLoopback() }

// Address is where a browser on this machine finds the page. It holds the token.
func (s *Server) Address() string {
	host := s.bound.Addr().String()
	if s.bound.Addr().IsUnspecified() {
		host = "127.0.0.1"
	}
	host = net.JoinHostPort(host, strconv.Itoa(int(s.bound.Port())))
	return (&url.URL{Scheme: "http", Host: host, Path: "/", RawQuery: "token=" + s.token}).String()
}

// Serve answers requests until the context ends. It then cancels their work and waits
// for it, so that no program is left running.
func (s *Server) Serve(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var working sync.RWMutex // every request holds it for reading
	handler := s.handler()
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if working.TryRLock() {
				defer working.RUnlock()
				handler.ServeHTTP(w, r)
			}
		}),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ReadTimeout:    30 * time.Second,
		WriteTimeout:   time.Minute,
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: 32 << 10,
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	err := server.Serve(s.listener)
	cancel()
	working.Lock()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

func (s *Server) handler() http.Handler {
	api := http.NewServeMux()
	for name, route := range page.Routes {
		api.Handle("POST /api/"+name, handle(s.lanes[route.Load], route))
	}
	api.HandleFunc("POST /api/ping", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	api.Handle("POST /api/languages", handle(s.lanes[page.Quick], code.Host{Languages: judge.Languages, CannotRun: s.cannotRun()}.LanguagesRoute()))
	api.Handle("POST /api/run", s.runHandler())

	site := http.NewServeMux()
	site.Handle("/api/", s.requireToken(api))
	site.HandleFunc("/", servePage)
	return s.requireOwnSite(site)
}
