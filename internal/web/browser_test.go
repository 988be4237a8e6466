package web

import (
	"context"
	"fmt"
	"os"
	"regexp"
	goruntime "runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"example.com/queens/internal/testenv"
)

// The tests share one tab of one Chromium, which starts when the first of them needs it.
var chromium struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.stop != nil {
		chromium.stop()
	}
}

func browserContext(t *testing.T) context.Context {
	t.Helper()
	path := os.Getenv("QUEENS_TEST_CHROMIUM")
	if path == "" {
		path = testenv.Program(t, "chromium", "chromium-browser", "google-chrome")
	}
	chromium.once.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
		allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, _ := chromedp.NewContext(allocator)
		chromium.ctx, chromium.err = ctx, chromedp.Do(ctx)
		chromium.stop = func() { _ = chromedp.Cancel(ctx); stopAllocator() }
	})
	if chromium.err != nil {
		t.Fatal(chromium.err)
	}
	return chromium.ctx
}

// A tab is that tab while it shows one site. Its test fails if anything is written to the
// console, or requested from another host.
type tab struct {
	*site
	ctx context.Context

	mutex      sync.Mutex
	complaints []string
	requested  []string
	received   float64 // bytes, as they came over the wire
}

// open goes to the printed address, with a place after it.
func (s *site) open(place string) *tab {
	s.t.Helper()
	return s.openAddress(s.base + "/?token=" + s.token + place)
}

func (s *site) openAddress(address string) *tab {
	s.t.Helper()
	ctx, stopListening := context.WithCancel(browserContext(s.t))
	b := &tab{site: s, ctx: ctx}
	if err := chromedp.Listen(ctx, b.hear); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() {
		defer stopListening()
		if complaints := b.takeComplaints(); complaints != "" {
			s.t.Errorf("the browser complained:\n%s", complaints)
		}
		// The next site could have this one's port, and so its storage.
		b.eval("localStorage.clear()")
		b.act(chromedp.Navigate("about:blank"))
	})
	b.act(chromedp.EmulateViewport(1100, 768), chromedp.Navigate(address))
	return b
}

func (b *tab) hear(event any) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch e := event.(type) {
	case *runtime.EventConsoleAPICalled:
		b.complaints = append(b.complaints, fmt.Sprint("console.", e.Type, " ", asJSON(e.Args)))
	case *runtime.EventExceptionThrown:
		b.complaints = append(b.complaints, asJSON(e.ExceptionDetails))
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" || e.Entry.Level == "warning" {
			b.complaints = append(b.complaints, e.Entry.Text)
		}
	case *network.EventRequestWillBeSent:
		address := e.Request.URL
		b.requested = append(b.requested, address)
		if !strings.HasPrefix(address, b.base+"/") && !strings.HasPrefix(address, "data:") && !strings.HasPrefix(address, "file:") {
			b.complaints = append(b.complaints, "a request for "+address)
		}
	case *network.EventLoadingFinished:
		b.received += e.EncodedDataLength
	}
}

func (b *tab) takeComplaints() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	all := strings.Join(b.complaints, "\n")
	b.complaints = nil
	return all
}

func (b *tab) traffic() (requested string, received float64) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return strings.Join(b.requested, "\n"), b.received
}

func (b *tab) act(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

// eval returns the value of a script, as a string.
func (b *tab) eval(format string, args ...any) string {
	b.t.Helper()
	script := fmt.Sprintf("(async () => String(await ("+format+")))()", args...)
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s: %v", script, err)
	}
	return value
}

// await waits until the value of a script is the one wanted. A … in that stands for any text.
func (b *tab) await(want, format string, args ...any) {
	b.t.Helper()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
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
	b.act(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// write replaces the text of a field, or of the editor, as pasting would.
func (b *tab) write(selector, text string) {
	b.t.Helper()
	b.click(selector)
	if selector == editor {
		b.press("a", commandKey())
	} else {
		b.eval("document.activeElement.select()")
	}
	if _, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		b.t.Fatal(err)
	}
}

// choose sets a menu or a slider.
func (b *tab) choose(selector, value string) {
	b.t.Helper()
	b.eval("(e => { e.value = %q; for (const kind of ['input', 'change']) e.dispatchEvent(new Event(kind)) })(document.querySelector(%q))", value, selector)
}

func commandKey() chromedp.Modifier {
	if goruntime.GOOS == "darwin" {
		return chromedp.ModifierMeta
	}
	return chromedp.ModifierCtrl
}
