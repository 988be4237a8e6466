package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/page/code"
	"example.com/queens/internal/testenv"
)

// patience is how long a test waits for what should happen at once.
const patience = 2 * time.Minute

// A site is a server on loopback, for one test.
type site struct {
	*Server
	t    *testing.T
	base string
	stop func() // returns once Serve has
	*hearing
}

type hearing struct {
	gate             sync.RWMutex // while it is locked, the server hears nothing
	ignoresQuestions atomic.Bool  // it serves the page's files, but hangs up on a POST
}

// A poser listens on loopback but claims another address, so that the rules for
// other addresses are tested with no traffic to one.
type poser struct {
	net.Listener
	ip string
	*hearing
}

func (p poser) Accept() (net.Conn, error) {
	conn, err := p.Listener.Accept()
	return gated{conn, p.hearing}, err
}

type gated struct {
	net.Conn
	*hearing
}

func (g gated) Read(buffer []byte) (int, error) {
	n, err := g.Conn.Read(buffer)
	g.gate.RLock()
	defer g.gate.RUnlock()
	if g.ignoresQuestions.Load() && bytes.HasPrefix(buffer[:n], []byte(http.MethodPost)) {
		return 0, io.EOF
	}
	return n, err
}

// pause is as if the server's process were stopped.
func (s *site) pause() (resume func()) {
	s.gate.Lock()
	resume = sync.OnceFunc(s.gate.Unlock)
	s.t.Cleanup(resume)
	return resume
}

func (p poser) Addr() net.Addr {
	return &net.TCPAddr{IP: net.ParseIP(p.ip), Port: p.Listener.Addr().(*net.TCPAddr).Port}
}

func serve(t *testing.T, options Options) *site { return serveAs(t, "127.0.0.1", options) }

func serveAs(t *testing.T, ip string, options Options) *site {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	hears := new(hearing)
	s := &site{Server: New(poser{listener, ip, hears}, options), hearing: hears, t: t, base: "http://" + listener.Addr().String()}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		if err := s.Serve(ctx); err != nil {
			t.Error(err)
		}
	}()
	s.stop = func() { cancel(); <-ended }
	t.Cleanup(s.stop)
	return s
}

// request is what the page would send.
func (s *site) request(ctx context.Context, route, question string) *http.Request {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.base+"/api/"+route, strings.NewReader(question))
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	request.Header.Set("Origin", s.base)
	return request
}

func (s *site) do(request *http.Request) (*http.Response, []byte) {
	s.t.Helper()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	text, err := io.ReadAll(response.Body)
	if err = errors.Join(err, response.Body.Close()); err != nil {
		s.t.Fatal(err)
	}
	return response, text
}

func (s *site) get(path string) (*http.Response, []byte) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodGet, s.base+path, nil)
	if err != nil {
		s.t.Fatal(err)
	}
	return s.do(request)
}

// A lastLine ends a reply.
type lastLine[A any] struct {
	Answer A
	Error  string
}

func post[A any](s *site, route string, question any) (status int, last lastLine[A]) {
	s.t.Helper()
	response, text := s.do(s.request(s.t.Context(), route, asJSON(question)))
	lines := bytes.Split(bytes.TrimSpace(text), []byte("\n"))
	if err := json.Unmarshal(lines[len(lines)-1], &last); err != nil {
		s.t.Fatalf("%s: %v in %q", route, err, text)
	}
	return response.StatusCode, last
}

func ask[A any](s *site, route string, question any) A {
	s.t.Helper()
	status, last := post[A](s, route, question)
	if status != http.StatusOK || last.Error != "" {
		s.t.Fatalf("%s %v: status %d: %s", route, question, status, last.Error)
	}
	return last.Answer
}

func (s *site) wantError(route string, question any, status int, words string) {
	s.t.Helper()
	if got, last := post[any](s, route, question); got != status || !strings.Contains(last.Error, words) {
		s.t.Errorf("%s %.80s: got %d %q, want %d %q", route, asJSON(question), got, last.Error, status, words)
	}
}

// asJSON leaves a string as it is.
func asJSON(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	text, _ := json.Marshal(value)
	return string(text)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("still waiting until %s", what)
		}
	}
}

func TestAddress(t *testing.T) {
	tokens := map[string]bool{}
	for ip, want := range map[string]string{"127.0.0.1": "127.0.0.1", "::1": "[::1]", "0.0.0.0": "127.0.0.1", "::": "127.0.0.1", "192.0.2.1": "192.0.2.1"} {
		s := serveAs(t, ip, Options{})
		if want := strings.Replace(s.base, "127.0.0.1", want, 1) + "/?token=" + s.token; s.Address() != want {
			t.Errorf("got %s, want %s", s.Address(), want)
		}
		if len(s.token) < 26 || tokens[s.token] {
			t.Errorf("the token %q is short or used before", s.token)
		}
		tokens[s.token] = true
	}
}

func wantEqual[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRunAddsCases(t *testing.T) {
	testenv.Program(t, "python3", "python")
	s := serve(t, Options{})
	report := ask[judge.Report](s, "run", code.Program{Language: "python", Source: "def totalNQueens(n):\n    return 1\n", Cases: []int{0, 1}})
	wantEqual(t, [2]int{report.Cases[0].N, len(report.Cases)}, [2]int{0, 10})
	wantEqual(t, report.Verdict, judge.WrongAnswer)
	both := code.Program{Language: "python", Source: "def solveNQueens(n): return []\ndef totalNQueens(n): return 0\n", Problem: judge.Count}
	wantEqual(t, ask[judge.Report](s, "run", both).Problem, judge.Count)
	s.wantError("run", code.Program{Language: "python", Source: "x = 1"}, http.StatusOK, "Starter code")
	s.wantError("run", code.Program{Language: "cobol", Source: "x"}, http.StatusOK, "cobol")
}
