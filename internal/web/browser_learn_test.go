package web

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/queens/board"
	"example.com/queens/internal/engine/backtrack"
)

const stepsTaken = "[...document.querySelectorAll('.counters dd')].slice(1).reduce((sum, e) => sum + Number(e.textContent.replaceAll(',', '')), 0)"

// openLearn returns once the first steps have arrived.
func openLearn(t *testing.T, query string) *tab {
	t.Helper()
	b := open(t, "#learn?"+query)
	b.click("#step")
	b.wantText("#narration", "Place…")
	return b
}

func (b *tab) wantTally(want backtrack.Tally) {
	b.t.Helper()
	b.await(fmt.Sprint(want.Tries(), want.Rejections, want.Placements, want.Backtracks, want.Solutions),
		"[...document.querySelectorAll('.counters dd')].map(e => e.textContent.replaceAll(',', '')).join(' ')")
}

func TestLearnShowsEachKindOfStep(t *testing.T) {
	b := openLearn(t, "n=4")
	const line = "#listing [aria-current=true]"
	b.wantText("#narration", "Place 0,0.…")
	b.wantText(line, "…# place")

	b.click("#step")
	b.press(kb.ArrowRight)
	b.wantText("#narration", "Reject 1,1. The queen on 0,0 attacks it along the falling diagonal.")
	b.wantText(line, "…# reject")
	b.wantCount(`#learn-board line.attack[x1="0.5"][y1="0.5"][x2="1.5"][y2="1.5"]`, 1)

	b.press(strings.Repeat(kb.ArrowRight, 6))
	b.wantText("#narration", "Backtrack from 1,2.…")
	b.wantText(line, "…# backtrack")
	b.wantCount("#tree g.dead", 1)
	b.click("#step-back")
	b.wantText("#stack", "queens = [0, 2]")

	b.press(kb.ArrowRight, chromedp.ModifierShift)
	b.wantText("#narration", "Solution 1.…1 3 0 2.")
	b.wantText(line, "…# solution")
	b.wantCount("#learn-board .queen", 4)

	b.choose("#speed", "7")
	b.click("#play-pause")
	b.wantText("#narration", "Solution 2.…")
	b.wantText("#play-pause", "Play")
	b.click("#play-pause")
	b.wantText("#narration", "Finished.…2 solutions in 60 tries.")
	b.wantText("#tree-note", "16 nodes")
	b.wantCount("#tree g.solved", 8)
	b.click("#restart")
	b.wantTally(backtrack.Tally{})
}

// The page holds a window of the search, and must agree with the tracer across its edges.
func TestLearnStaysTrueFarIntoASearch(t *testing.T) {
	b := openLearn(t, "n=14")
	b.click("#next-solution")
	b.wantText("#narration", "Solution 1.…")
	b.choose("#speed", "7")
	b.click("#pause-at-solutions")
	b.click("#play-pause")
	b.await("true", "%s > %s + 3500", stepsTaken, b.eval(stepsTaken))
	b.click("#play-pause")
	b.wantText("#play-pause", "Play")
	b.eval("Array.from({length: 40}, () => document.querySelector('#step-back').click())")

	tracer, err := backtrack.NewTracer(board.Board{Size: 14}, backtrack.Position{})
	if err != nil {
		t.Fatal(err)
	}
	var tally backtrack.Tally
	for steps := b.eval(stepsTaken); fmt.Sprint(tally.Steps()) != steps; {
		step, _ := tracer.Next()
		tally.Add(step.Kind)
	}
	b.wantTally(tally)
	b.wantText("#stack", "queens = "+strings.ReplaceAll(fmt.Sprint(tracer.Position().Columns), " ", ", "))
}

// A leap starts from the position that the page has worked out, so it shows any slip in undoing a step.
func TestLearnLeapsTrueAfterSteppingBack(t *testing.T) {
	tracer, err := backtrack.NewTracer(board.Board{Size: 14}, backtrack.Position{})
	if err != nil {
		t.Fatal(err)
	}
	var toFirst backtrack.Tally
	for toFirst.Solutions == 0 {
		step, _ := tracer.Next()
		toFirst.Add(step.Kind)
	}
	b := openLearn(t, "n=14")
	for _, undone := range []string{"Place 1,2", "Reject 1,1", "Backtrack"} {
		b.await(undone+"…", `(told => {
			for (let i = 0; i < 200 && !told.textContent.startsWith(%q); i++) document.querySelector('#step').click();
			return told.textContent;
		})(document.querySelector('#narration'))`, undone)
		b.click("#step-back")
		b.click("#next-solution")
		b.wantTally(toFirst)
		b.click("#restart")
		b.wantText("#narration", "Ready.…")
	}
}

func TestLearnRespectsReducedMotion(t *testing.T) {
	b := openLearn(t, "n=12")
	b.eval("Object.defineProperty(MediaQueryList.prototype, 'matches', {get() { return this.media === '(prefers-reduced-motion: reduce)' }}) && ''")
	b.choose("#speed", "7")
	b.click("#pause-at-solutions")
	// A slow machine can only lengthen the time that two pictures take.
	isCalm := b.eval(`new Promise(resolve => {
		const start = performance.now();
		let pictures = 0;
		document.querySelector('#play-pause').click();
		new MutationObserver(() => ++pictures === 2 && resolve(performance.now() - start > 850))
			.observe(document.querySelector('#learn-board .canvas'), {childList: true});
	})`)
	wantEqual(t, isCalm, "true")
}

func TestLearnStartsFromAPosition(t *testing.T) {
	b := openLearn(t, "n=4")
	b.click("#set-up")
	b.press(kb.Enter + kb.Enter + kb.ArrowDown + "q")
	b.await("#learn?n=4&queens=1,0&blocked=0,0", "location.hash")
	b.click("#next-solution")
	b.wantText("#narration", "Solution 1.…2 0 3 1.")
	b.click("#next-solution")
	b.wantText("#narration", "Finished.…1 solution in…")
}

func TestLearnChartsRealRuns(t *testing.T) {
	b := open(t, "#learn")
	b.pointAt("#chart")
	b.wantText("#chart-status", "Measured just now…")
	b.await("scan,columns,bitmask,colour", "[...document.querySelectorAll('#chart .method')].filter(e => e.firstChild.points.length > 2).map(e => e.textContent)")
	b.await("8,92,…s,…s,…s,…s", "[...document.querySelector('#chart-table tbody tr:nth-child(3)').cells].map(e => e.textContent)")
}

func TestFirstViewIsLightAndStepsNeedNoRequest(t *testing.T) {
	b := serve(t, Options{}).open("#learn?n=12")
	b.click("#step")
	b.await("true", "performance.getEntriesByType('resource').some(e => e.name.endsWith('/api/trace'))")
	received, _ := strconv.Atoi(b.eval("performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)"))
	t.Logf("the first view took %d bytes", received)
	if requested := requests.take(); received < 10_000 || received > 150_000 || strings.Contains(requested, "editor") {
		t.Errorf("the first view took %d bytes, for\n%s", received, requested)
	}
	b.wantText("#narration", "Place…")
	// One script runs to its end before any reply could be read.
	if got := b.eval("(Array.from({length: 99}, () => document.querySelector('#step').click()), %s)", stepsTaken); got != "100" {
		t.Errorf("after 100 presses it has taken %s steps", got)
	}
}
