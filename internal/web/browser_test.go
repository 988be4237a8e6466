package web

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	goruntime "runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"example.com/queens/internal/testenv"
)

// A window is one tab of a browser.
type window interface {
	another() (window, error)
	close()
	raise() error
	visit(url string) error
	reload() error
	resize(width, height int) error
	evaluate(script string) (string, error)
	press(keys string, modifiers ...chromedp.Modifier) error
	drag(x, y, down float64) error // by 0, it is a click
}

// The tests of one setting share one window, which opens when the first of them needs it.
var (
	browserName, hostName string
	shared                window
	scratch               string // the browser's downloads
	siteFolder            string // where the static site is built, once
	complaints, requests  notebook
)

// As a flag, this also keeps Go from caching the result, which depends on programs that it cannot see.
var settings = flag.String("page", "none", "test the page in these settings, with commas between: chromium or firefox, and /serve or /site")

func TestMain(m *testing.M) {
	flag.Parse()
	status := 0
	for setting := range strings.SplitSeq(*settings, ",") {
		if !regexp.MustCompile(`^((chromium|firefox)/(serve|site)|none)$`).MatchString(setting) {
			panic("-page has no setting " + setting)
		}
		fmt.Println("the page is tested in", setting)
		browserName, hostName, _ = strings.Cut(setting, "/")
		status = max(status, m.Run())
		if shared != nil {
			shared.close()
		}
		shared, _ = nil, os.RemoveAll(scratch)
	}
	_ = os.RemoveAll(siteFolder)
	os.Exit(status)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sharedWindow(t *testing.T) window {
	t.Helper()
	if shared != nil {
		return shared
	} else if browserName == "none" {
		t.Skip("this test drives a browser: go test ./internal/web -page chromium/serve")
	}
	start, names := startChromium, []string{cmp.Or(os.Getenv("QUEENS_TEST_CHROMIUM"), "chromium"), "chromium-browser", "google-chrome"}
	if browserName == "firefox" {
		start, names = startFirefox, []string{"firefox-esr", "firefox"}
	}
	path := testenv.Program(t, names...)
	var err error
	scratch, err = os.MkdirTemp("", "queens-browser") //nolint:usetesting // it outlives the test
	must(t, err)
	shared, err = start(path, scratch)
	must(t, err)
	return shared
}

// A notebook gathers lines from the browser.
type notebook struct {
	mutex sync.Mutex
	text  string
}

func (n *notebook) add(line string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.text += line + "\n"
}

func (n *notebook) take() (text string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	text, n.text = n.text, ""
	return text
}

// A tab is a window while it shows the page. Its test fails if anything is written to the
// console, or requested from elsewhere.
type tab struct {
	window
	t       *testing.T
	home    string // the page's address
	server  *site  // nil on the static site
	excused string // a pattern for the complaints that the test provokes
}

// open shows a place on the host that is under test.
func open(t *testing.T, place string) *tab {
	t.Helper()
	if hostName == "serve" {
		return serve(t, Options{}).open(place)
	}
	return openSite(t, place, func(*http.Request) {})
}

// open goes to the printed address, with a place after it.
func (s *site) open(place string) *tab {
	s.t.Helper()
	return s.openAddress(s.base + "/?token=" + s.token + place)
}

func (s *site) openAddress(address string) *tab {
	s.t.Helper()
	if hostName != "serve" {
		s.t.Skip("this test is about queens serve")
	}
	b := newTab(s.t, s.base+"/", address)
	b.server = s
	return b
}

// openSite serves the static site from a sub-path, as a host would that knows only the commonest types.
func openSite(t *testing.T, place string, before func(*http.Request)) *tab {
	t.Helper()
	if hostName != "site" {
		t.Skip("this test is about the static site: see -page")
	}
	if siteFolder == "" {
		var err error
		siteFolder, err = os.MkdirTemp("", "queens-site") //nolint:usetesting // it outlives the test
		must(t, err)
		build := exec.Command("go", "run", "./release/site", siteFolder)
		build.Dir, build.Stderr = testenv.Root(t), os.Stderr
		must(t, build.Run())
	}
	files := http.StripPrefix("/a/class", http.FileServer(http.Dir(siteFolder)))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		before(r)
		if kind := filepath.Ext(r.URL.Path); kind != "" {
			w.Header().Set("Content-Type", cmp.Or(contentTypes[kind], "application/octet-stream"))
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(host.Close)
	return newTab(t, host.URL+"/a/class/", host.URL+"/a/class/"+place)
}

func newTab(t *testing.T, home, address string) *tab {
	t.Helper()
	b := &tab{window: sharedWindow(t), t: t, home: home, excused: "^$"}
	complaints.take()
	requests.take()
	t.Cleanup(func() {
		for line := range strings.Lines(complaints.take()) {
			if !regexp.MustCompile(b.excused).MatchString(line) {
				t.Errorf("the browser complained: %s", line)
			}
		}
		for line := range strings.Lines(requests.take()) {
			if strings.HasPrefix(line, "http") && !strings.HasPrefix(line, home) && !strings.HasSuffix(line, "/favicon.ico\n") {
				t.Errorf("the page asked for %s", line)
			}
		}
		// The next site could have this one's port, and so its storage.
		b.eval("[localStorage.clear(), sessionStorage.clear()]")
		b.must(b.visit("about:blank"))
	})
	b.must(b.raise(), b.resize(1100, 768), b.visit(address))
	return b
}

// second opens another tab, in front of this one.
func (b *tab) second(address string) *tab {
	b.t.Helper()
	other, err := b.another()
	b.must(err)
	b.t.Cleanup(other.close)
	b.must(other.raise(), other.resize(1100, 768), other.visit(address))
	return &tab{window: other, t: b.t}
}

func (b *tab) must(errs ...error) {
	b.t.Helper()
	must(b.t, errors.Join(errs...))
}

// eval returns the value of a script, as a string.
func (b *tab) eval(format string, args ...any) string {
	b.t.Helper()
	script := fmt.Sprintf("(async () => String(await ("+format+")))()", args...)
	value, err := b.evaluate(script)
	if err != nil {
		b.t.Fatalf("%s: %v", script, err)
	}
	return value
}

// await waits until the value of a script is the one wanted. A … in that stands for any text.
func (b *tab) await(want, format string, args ...any) {
	b.t.Helper()
	// Asking costs the browser time that it needs for the work, so a long wait asks less often.
	for start := time.Now(); ; time.Sleep(10*time.Millisecond + min(time.Since(start)/10, time.Second/2)) {
		got := b.eval(format, args...)
		if matches(got, want) {
			return
		}
		if time.Since(start) > patience {
			b.t.Fatalf("%s is %q, want %q", fmt.Sprintf(format, args...), got, want)
		}
	}
}

func matches(text, pattern string) bool {
	pattern = strings.ReplaceAll(regexp.QuoteMeta(pattern), "…", ".*")
	return regexp.MustCompile(`(?s)\A` + pattern + `\z`).MatchString(text)
}

func (b *tab) wantText(selector, want string) {
	b.t.Helper()
	b.await(want, "document.querySelector(%q)?.textContent", selector)
}

func (b *tab) wantCount(selector string, want int) {
	b.t.Helper()
	b.await(fmt.Sprint(want), "document.querySelectorAll(%q).length", selector)
}

// whenReady runs a script on an element e, whose middle is at x and y, once a person could
// press it: shown, enabled and under nothing else. It is all one script, since a reply
// that arrived between two could move the element.
func (b *tab) whenReady(selector, script string) {
	b.t.Helper()
	b.await("ready", `(e => {
		if (!e?.checkVisibility() || e.ariaDisabled === 'true') return 'hidden or disabled';
		e.scrollIntoView({block: 'nearest'});
		const box = e.getBoundingClientRect(), x = box.x + box.width/2, y = box.y + box.height/2;
		if (!e.matches('.cm-content') && !e.contains(document.elementFromPoint(x, y))) return 'covered';
		%s;
		return 'ready';
	})(document.querySelector(%q))`, script, selector)
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.whenReady(selector, "e.focus(); e.click()")
}

// pointAt scrolls to an element and returns its middle, for the real mouse.
func (b *tab) pointAt(selector string) (x, y float64) {
	b.t.Helper()
	b.whenReady(selector, "window.middle = x + ' ' + y")
	if _, err := fmt.Sscan(b.eval("window.middle"), &x, &y); err != nil {
		b.t.Fatal(err)
	}
	return x, y
}

func (b *tab) press(keys string, modifiers ...chromedp.Modifier) {
	b.t.Helper()
	b.must(b.window.press(keys, modifiers...))
}

// write replaces the text of a field, or of the editor, as pasting would.
func (b *tab) write(selector, text string) {
	b.t.Helper()
	b.click(selector)
	if selector == editor {
		b.press("a", commandKey())
		b.paste(text)
	} else {
		b.eval("[document.activeElement.select(), document.execCommand('insertText', false, %s)]", quote(text))
	}
}

func (b *tab) paste(text string) {
	b.t.Helper()
	b.eval("document.activeElement.dispatchEvent(Object.assign(new Event('paste', {bubbles: true, cancelable: true}), {clipboardData: {getData: () => %s}}))", quote(text))
}

func quote(text string) string { return asJSON([]string{text}) + "[0]" }

// download presses a button, and waits for a file that matches.
func (b *tab) download(button, name, want string) {
	b.t.Helper()
	b.click(button)
	eventually(b.t, name+" is saved", func() bool {
		text, _ := os.ReadFile(filepath.Join(scratch, name))
		return matches(string(text), want)
	})
	b.must(os.Remove(filepath.Join(scratch, name)))
}

// choose sets a menu or a slider.
func (b *tab) choose(selector, value string) {
	b.t.Helper()
	b.eval("(e => { e.value = %q; for (const kind of ['input', 'change']) e.dispatchEvent(new Event(kind, {bubbles: true})) })(document.querySelector(%q))", value, selector)
}

func commandKey() chromedp.Modifier {
	if goruntime.GOOS == "darwin" {
		return chromedp.ModifierMeta
	}
	return chromedp.ModifierCtrl
}
