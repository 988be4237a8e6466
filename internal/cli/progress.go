package cli

import (
	"os"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

const (
	// barDelay spares quick work a bar.
	barDelay = time.Second
	barSteps = 1000
	barWidth = 32
)

// A progressBar shows long work on standard error, if that is a terminal, and leaves
// nothing behind. It is for one goroutine.
type progressBar struct {
	cmd   *cobra.Command
	label string
	start time.Time
	// The first report. Work that earlier runs did says nothing of our speed.
	firstAt   time.Time
	firstDone float64
	// What was expected beforehand counts as so much work done in so many seconds.
	priorWork, priorSeconds float64

	screen *mpb.Progress // nil while no bar is drawn
	bar    *mpb.Bar
	text   atomic.Value
}

func newProgressBar(cmd *cobra.Command, label string) *progressBar {
	return &progressBar{cmd: cmd, label: label, start: time.Now()}
}

func (p *progressBar) visible() bool {
	return isTerminal(p.cmd.ErrOrStderr()) && os.Getenv("TERM") != "dumb"
}

// expect says how long a fraction of the work should take. The real pace outweighs that in time.
func (p *progressBar) expect(work, seconds float64) { p.priorWork, p.priorSeconds = work, seconds }

// update takes the fraction of the work that is done. It must grow evenly with time.
func (p *progressBar) update(done float64) { p.show(done, p.forecast(done, time.Now())) }

func (p *progressBar) forecast(done float64, now time.Time) string {
	if p.firstAt.IsZero() {
		p.firstAt, p.firstDone = now, done
	}
	return timeLeft(1-done, (p.priorWork+done-p.firstDone)/(p.priorSeconds+now.Sub(p.firstAt).Seconds()))
}

// show draws the bar with a text of the caller's.
func (p *progressBar) show(done float64, text string) {
	if time.Since(p.start) < barDelay || p.screen == nil && !p.visible() {
		return
	}
	p.text.Store(" " + percent(done) + "  " + text)
	if p.screen == nil {
		style := mpb.BarStyle()
		if wantsColour(p.cmd.ErrOrStderr()) {
			green := func(s string) string { return "\x1b[32m" + s + "\x1b[0m" }
			style = style.FillerMeta(green).TipMeta(green)
		}
		p.screen = mpb.New(mpb.WithOutput(p.cmd.ErrOrStderr()), mpb.WithWidth(barWidth))
		p.bar = p.screen.New(barSteps, style, mpb.BarRemoveOnComplete(),
			mpb.PrependDecorators(decor.Name(p.label)),
			mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return p.text.Load().(string) })))
	}
	p.bar.SetCurrent(min(int64(done*barSteps), barSteps-1)) // a full bar would end itself
}

// note is as the function of that name, for use while the bar may be drawn.
func (p *progressBar) note(format string, args ...any) {
	p.clear()
	note(p.cmd, format, args...)
}

// clear takes the bar away, until the next update.
func (p *progressBar) clear() {
	if p.screen != nil {
		p.bar.Abort(true)
		p.screen.Wait()
		p.screen = nil
	}
}
