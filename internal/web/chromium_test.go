package web

import (
	"context"
	"fmt"
	"os"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A chromiumWindow is driven over the DevTools protocol.
type chromiumWindow struct {
	ctx  context.Context
	stop func()
}

func startChromium(path, downloads string) (window, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	first, err := chromiumWindow{ctx: allocator}.another()
	w := first.(chromiumWindow)
	w.stop = func() { _ = chromedp.Cancel(w.ctx); stopAllocator() }
	if err == nil {
		_, err = chromedp.CallBrowser(w.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
	}
	return w, err
}

func (w chromiumWindow) another() (window, error) {
	ctx, stop := chromedp.NewContext(w.ctx)
	err := chromedp.Do(ctx)
	if err == nil {
		err = chromedp.Listen(ctx, hearChromium)
	}
	return chromiumWindow{ctx, stop}, err
}

func hearChromium(event any) {
	switch e := event.(type) {
	case *runtime.EventConsoleAPICalled:
		complaints.add(fmt.Sprint("console.", e.Type, " ", asJSON(e.Args)))
	case *runtime.EventExceptionThrown:
		complaints.add(asJSON(e.ExceptionDetails))
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" || e.Entry.Level == "warning" {
			complaints.add(e.Entry.Text)
		}
	case *network.EventRequestWillBeSent:
		requests.add(e.Request.URL)
	}
}

func (w chromiumWindow) close()                 { w.stop() }
func (w chromiumWindow) reload() error          { return chromedp.Do(w.ctx, chromedp.Reload()) }
func (w chromiumWindow) visit(url string) error { return chromedp.Do(w.ctx, chromedp.Navigate(url)) }

func (w chromiumWindow) raise() error {
	_, err := chromedp.Call(w.ctx, page.BringToFront, struct{}{})
	return err
}

func (w chromiumWindow) resize(width, height int) error {
	return chromedp.Do(w.ctx, chromedp.EmulateViewport(int64(width), int64(height), func(metrics *emulation.SetDeviceMetricsOverrideParams, touch *emulation.SetTouchEmulationEnabledParams) {
		metrics.Mobile, touch.Enabled = width < 900, width < 900
	}))
}

func (w chromiumWindow) evaluate(script string) (string, error) {
	return chromedp.Run(w.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
}

func (w chromiumWindow) press(keys string, modifiers ...chromedp.Modifier) error {
	return chromedp.Do(w.ctx, chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

func (w chromiumWindow) drag(x, y, down float64) error {
	if down == 0 {
		return chromedp.Do(w.ctx, chromedp.MouseClickXY(x, y))
	}
	return chromedp.Do(w.ctx, chromedp.DragAndDropXY(x, y, x, y+down, 6))
}
