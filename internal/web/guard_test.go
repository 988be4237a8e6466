package web

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/page"
	"example.com/queens/internal/page/code"
	"example.com/queens/internal/testenv"
)

var routes = []string{"trace", "race", "inspect", "read", "completions", "hint", "puzzle", "gallery", "download", "forecast", "count", "languages", "run"}

func TestEveryRouteRefusesStrangers(t *testing.T) {
	s := serve(t, Options{})
	set := func(name, value string) func(*http.Request) {
		return func(r *http.Request) { r.Header.Set(name, value) }
	}
	host := func(name string) func(*http.Request) {
		return func(r *http.Request) { r.Host = name; r.Header.Set("Origin", "http://"+name) }
	}
	for name, c := range map[string]struct {
		spoil func(*http.Request)
		want  int
	}{
		"no token":         {func(r *http.Request) { r.Header.Del("Authorization") }, http.StatusUnauthorized},
		"empty token":      {set("Authorization", "Bearer "), http.StatusUnauthorized},
		"short token":      {set("Authorization", "Bearer "+s.token[:25]), http.StatusUnauthorized},
		"another's token":  {set("Authorization", "Bearer "+serve(t, Options{}).token), http.StatusUnauthorized},
		"foreign host":     {host("other.example"), http.StatusForbidden},
		"lookalike host":   {host("localhost.other.example"), http.StatusForbidden},
		"lookalike number": {host("127.0.0.1.other.example"), http.StatusForbidden},
		"foreign number":   {host("192.0.2.1"), http.StatusForbidden},
		"foreign origin":   {set("Origin", "http://other.example"), http.StatusForbidden},
		"another port":     {set("Origin", "http://127.0.0.1:1"), http.StatusForbidden},
		"opaque origin":    {set("Origin", "null"), http.StatusForbidden},
		"two origins":      {func(r *http.Request) { r.Header.Add("Origin", "http://other.example") }, http.StatusForbidden},
		"GET":              {func(r *http.Request) { r.Method = http.MethodGet }, http.StatusMethodNotAllowed},
	} {
		for _, route := range routes {
			request := s.request(t.Context(), route, "{}")
			c.spoil(request)
			if response, _ := s.do(request); response.StatusCode != c.want || response.Header.Get("Access-Control-Allow-Origin") != "" {
				t.Errorf("%s, %s: status %d, want %d", name, route, response.StatusCode, c.want)
			}
		}
	}
}

func TestEveryRouteRefusesBadBodies(t *testing.T) {
	s := serve(t, Options{})
	for _, route := range routes {
		s.wantError(route, "{}"+strings.Repeat(" ", page.MaxQuestion-1), http.StatusRequestEntityTooLarge, "larger than 256 KiB")
		s.wantError(route, "{", http.StatusBadRequest, "cannot read")
		s.wantError(route, `{"command":["true"]}`, http.StatusBadRequest, "unknown field")
	}
	s.wantError("inspect", page.Board{Size: 33}, http.StatusBadRequest, "size is 33")
	s.wantError("read", `{"text":"a1","size":33}`, http.StatusOK, "size 33")
	ask[any](s, "inspect", "{}"+strings.Repeat(" ", page.MaxQuestion-2))
}

// No request here leaves the process.
func TestHostNames(t *testing.T) {
	machine, err := os.Hostname()
	if err != nil {
		t.Fatal(err)
	}
	local, open := serve(t, Options{Name: "class.example"}), serveAs(t, "0.0.0.0", Options{Name: "class.example"})
	for host, want := range map[string][2]bool{
		"localhost:9000": {true, true}, "LOCALHOST": {true, true}, "127.0.0.1:1": {true, true}, "[::1]:80": {true, true},
		"class.example:80": {false, true}, "192.0.2.1:80": {false, true}, machine: {strings.EqualFold(machine, "localhost"), true},
		"192.0.2.2:80": {}, "other.example": {}, "": {},
	} {
		for i, s := range []*site{local, open} {
			arrivedAt := &net.TCPAddr{IP: net.ParseIP([]string{"127.0.0.1", "192.0.2.1"}[i])}
			request := httptest.NewRequestWithContext(context.WithValue(t.Context(), http.LocalAddrContextKey, arrivedAt), http.MethodGet, "/", nil)
			request.Host = host
			recorder := httptest.NewRecorder()
			s.handler().ServeHTTP(recorder, request)
			if got := recorder.Code == http.StatusOK; got != want[i] {
				t.Errorf("host %q at %v: status %d", host, arrivedAt.IP, recorder.Code)
			}
		}
	}
}

func TestPageIsServedUnderAStrictPolicy(t *testing.T) {
	s := serve(t, Options{})
	nonces := map[string]bool{}
	for path, status := range map[string]int{"/": 200, "/index.html": 200, "/main.js": 200, "/licences.txt": 200, "/server.go": 404, "/%2e%2e/server.go": 404, "/api/run": 401} {
		response, text := s.get(path)
		got := response.Header.Get("Content-Security-Policy")
		if response.StatusCode != status || !strings.HasPrefix(got, "default-src 'none'; script-src 'self';") || strings.Contains(got, "unsafe") {
			t.Errorf("%s: status %d under %q", path, response.StatusCode, got)
		}
		if strings.Contains(string(text), s.token) || response.Header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s gives the token away, or may be sniffed", path)
		}
		if match := regexp.MustCompile(`style-src 'self' 'nonce-(\w+)'$`).FindStringSubmatch(got); match != nil && strings.Contains(string(text), match[1]) {
			nonces[match[1]] = true
		}
	}
	if len(nonces) != 2 {
		t.Errorf("two loads of the page had the nonces %v", nonces)
	}
}

// touching is a program that makes a file, and then goes on with the rest.
func touching(t *testing.T, rest string) (p code.Program, hasRun func() bool) {
	testenv.Program(t, "python3", "python")
	name := filepath.Join(t.TempDir(), "ran")
	source := fmt.Sprintf("open(%s, 'w').close()\n%s", strconv.Quote(name), rest)
	return code.Program{Language: "python", Source: source, Main: true}, func() bool { _, err := os.Stat(name); return err == nil }
}

func TestProgramsRunOnlyOnLoopback(t *testing.T) {
	p, hasRun := touching(t, "")
	for s, words := range map[*site]string{
		serve(t, Options{NoRun: true, NoSandbox: true}):                      "--no-run",
		serveAs(t, "0.0.0.0", Options{NoSandbox: true}):                      "other machines",
		serveAs(t, "::", Options{NoSandbox: true}):                           "other machines",
		serveAs(t, "192.0.2.1", Options{Name: "localhost", NoSandbox: true}): "other machines",
		serveAs(t, "no address", Options{NoSandbox: true}):                   "other machines",
	} {
		s.wantError("run", p, http.StatusForbidden, words)
		if got := ask[struct{ CannotRun string }](s, "languages", "{}").CannotRun; !strings.Contains(got, words) {
			t.Errorf("the page is told %q, want %q", got, words)
		}
	}
	if hasRun() {
		t.Fatal("the program ran")
	}
	if ask[any](serve(t, Options{NoSandbox: true}), "run", p); !hasRun() {
		t.Fatal("the program does not run on loopback either")
	}
}

func TestRunCodeIsConfined(t *testing.T) {
	if err := judge.CannotConfine(); err != nil {
		testenv.Lacks(t, "%v", err)
	}
	p, hasRun := touching(t, "")
	if report := ask[judge.Report](serve(t, Options{}), "run", p); hasRun() || report.Cause != verdict.CauseConfined {
		t.Errorf("got %+v", report)
	}
}

// begin sends a request, and leaves it running until cancel is called.
func (s *site) begin(route string, question any) (cancel func()) {
	ctx, cancel := context.WithCancel(s.t.Context())
	request := s.request(ctx, route, asJSON(question))
	go func() {
		if response, err := http.DefaultClient.Do(request); err == nil {
			<-ctx.Done()
			_ = response.Body.Close()
		}
	}()
	return cancel
}

func TestWorkEndsWithItsRequest(t *testing.T) {
	s := serve(t, Options{})
	cancel := s.begin("count", page.Board{Size: 22})
	eventually(t, "the count begins", func() bool { return len(s.lanes[page.Count].places) == 1 })
	ask[any](s, "inspect", page.Board{Size: 4})
	cancel()
	eventually(t, "the count ends", func() bool { return len(s.lanes[page.Count].places) == 0 })
}

func TestServeWaitsForProgramsToEnd(t *testing.T) {
	s := serve(t, Options{NoSandbox: true})
	p, hasRun := touching(t, "import time\ntime.sleep(600)")
	defer s.begin("run", p)()
	eventually(t, "the program begins", hasRun)
	if s.stop(); len(s.lanes[page.Program].places) != 0 {
		t.Error("Serve returned with a program still running")
	}
}

func TestRouteBoundsItsWork(t *testing.T) {
	l := lane{make(chan struct{}, 1), time.Millisecond}
	handler := handle(l, page.NewRoute(page.Quick, time.Millisecond, func(ctx context.Context, _ struct{}, _ *page.Reply) (int, error) {
		<-ctx.Done()
		return 0, ctx.Err()
	}))
	call := func() *httptest.ResponseRecorder {
		recorder := httptest.NewRecorder()
		handler.ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, "/", strings.NewReader("{}")))
		return recorder
	}
	l.places <- struct{}{}
	if got := call(); got.Code != http.StatusTooManyRequests {
		t.Errorf("a full lane answered %d", got.Code)
	}
	l.leave()
	if got := call().Body.String(); !strings.HasPrefix(got, `{"error":"gave up`) || len(l.places) != 0 {
		t.Errorf("work past its time answered %s", got)
	}
}
