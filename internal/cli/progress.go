package cli

import (
	"fmt"
	"math"
	"os"
	"strconv"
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

// percent rounds down, so that only finished work reads 100%.
func percent(fraction float64) string {
	switch {
	case fraction > 0 && fraction < 1e-6:
		return "<0.0001%"
	case fraction < 0.001:
		return fewFigures(100*fraction) + "%"
	}
	return fmt.Sprintf("%g%%", math.Floor(1000*fraction+1e-9)/10)
}

// timeLeft says how long so much work takes at a rate per second.
func timeLeft(work, rate float64) string {
	if rate > 0 { // and so not NaN
		return "about " + spellSeconds(math.Ceil(work/rate)) + " left"
	}
	return "time left unknown"
}

// spellSeconds gives a time to two or three figures, in the unit that a person would choose.
func spellSeconds(seconds float64) string {
	const minute, hour, day, year = 60, 60 * 60, 24 * 60 * 60, 365.25 * 24 * 60 * 60
	switch {
	case seconds < 0.1:
		return fewFigures(seconds*1000) + " ms"
	case seconds < 2*minute:
		return fewFigures(seconds) + " s"
	case seconds < 2*hour:
		return fewFigures(seconds/minute) + " min"
	case seconds < 2*day:
		return fewFigures(seconds/hour) + " h"
	case seconds < 2*year:
		return fewFigures(seconds/day) + " days"
	}
	return fewFigures(seconds/year) + " years"
}

// fewFigures keeps two or three significant figures, and never uses an exponent.
func fewFigures(value float64) string {
	places := 1
	if value >= 100 {
		places = 0
	} else if value > 0 && value < 1 {
		places = 1 - int(math.Floor(math.Log10(value)))
	}
	shift := math.Pow10(places)
	return strconv.FormatFloat(math.Round(value*shift)/shift, 'f', -1, 64)
}

// counted is a number with its noun, such as "1 unit" or "2 units".
func counted(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", number, noun)
}
