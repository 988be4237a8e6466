package web

// These tests are about work that must not be lost, and what must not outlast its cause.

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const mine = "def solveNQueens(n):\n    mine = 'a long evening of work on this'\n    return mine"

// mineShown is that as the editor's element holds it.
var mineShown = strings.ReplaceAll(mine, "\n", "")

func TestOwnCodeOutlivesTheExample(t *testing.T) {
	b := openCode(t)
	b.write(editor, mine)
	b.click("#example")
	b.click(editor)
	b.press("$")
	b.must(b.reload())
	b.wantText(editor, "…$…")
	b.click("#example")
	b.click("#editor-status button")
	b.wantText(editor, mineShown)
	b.eval("document.querySelector('#versions').focus()")
	b.press(kb.ArrowDown)
	b.wantText("#version-text", "…$…")
	b.wantText(editor, mineShown)
	b.press(kb.Tab + kb.Enter)
	b.wantText(editor, "…$…")
}

// These keys and values are those of release fc08177, and must never change.
func TestStoredDraftsOpen(t *testing.T) {
	b := open(t, "#play")
	b.eval(`Object.entries({language: 'javascript', problem: 'count', cases: '10', 'editor-height': '222', 'draft.python.count': '# other',
		'draft.javascript.count': '// draft', 'draft.javascript.count.aside': '// aside',
		'draft.javascript.count.versions': '[{"text":"// version","at":1790000000000}]'}).map(([key, value]) => localStorage['queens.' + key] = value)`)
	b.click("#code-link")
	b.wantText(editor, "// draft")
	b.await("10,222", "[document.querySelector('#own-cases').value, document.querySelector('#editor').offsetHeight]")
	b.click("#starter")
	b.await(",// draft,// version,// aside", "[...document.querySelector('#versions').options].map(e => e.value)")
	b.choose("#language", "python")
	b.wantText(editor, "# other")
}

func TestTwoTabsShareADraft(t *testing.T) {
	first := openCode(t)
	second := first.second(first.home + "#code")
	second.write(editor, mine)
	first.must(first.raise())
	first.wantText(editor, mineShown)
	first.click(editor)
	first.press("#")
	second.must(second.raise())
	second.wantText(editor, "#"+mineShown)
}

func TestUndoKeepsItsPlaceWhileAnotherTabTypes(t *testing.T) {
	first := openCode(t)
	first.write(editor, "one\ntwo\nthree")
	first.press(kb.ArrowUp)
	first.press("k", commandKey(), chromedp.ModifierShift)
	first.wantText(editor, "onethree")
	second := first.second(first.home + "#code")
	second.wantText(editor, "onethree")
	second.click(editor)
	second.press("1")
	second.press(kb.End, commandKey())
	second.press("3")
	first.must(first.raise())
	first.wantText(editor, "1onethree3")
	first.click(editor)
	first.press("z", commandKey())
	first.wantText(editor, "1onetwothree3")
}

func TestUndoOutlivesAnotherLanguage(t *testing.T) {
	b := openCode(t)
	b.write(editor, mine)
	b.choose("#language", "javascript")
	b.wantText(editor, "…function…")
	b.choose("#language", "python")
	b.wantText(editor, mineShown)
	b.click(editor)
	b.press("z", commandKey())
	b.wantText(editor, "class Solution…")
}

func TestTheCursorStaysAboveTheRunBar(t *testing.T) {
	b := openCode(t)
	b.eval("localStorage.setItem('queens.editor-height', 1000)")
	b.must(b.reload())
	b.write(editor, "#")
	b.eval("scrollTo(0, 0)")
	for range 6 {
		b.press(strings.Repeat(kb.Enter, 10) + "#")
		b.await("true", "document.querySelector('.cm-activeLine').getBoundingClientRect().bottom <= document.querySelector('#run-bar').getBoundingClientRect().top + 2")
	}
}

func TestAGameOutlivesBackAndReload(t *testing.T) {
	b := open(t, "")
	b.choose("#speed", "6")
	b.click("#play-link")
	b.click(cell("0,1"))
	b.click(cell("2,4"))
	b.eval("history.back()")
	b.await("#learn…", "location.hash")
	b.must(b.reload())
	b.await("6,300/s", "[document.querySelector('#speed').value, document.querySelector('#speed-value').textContent]")
	b.click("#play-link")
	b.wantCount("#play-board .queen", 2)
	b.click("#tool-block")
	b.press("z", commandKey())
	b.await("#play?n=8&queens=0,1", "location.hash")

	b.choose("#speed", "4")
	b.must(b.visit("about:blank"))
	b.eval("setTimeout(() => history.back())")
	eventually(t, "the speed and its label are back", func() bool {
		got, _ := b.evaluate("document.querySelector('#speed').value")
		return got != ""
	})
	b.click("#learn-link")
	b.await("4,20/s", "[document.querySelector('#speed').value, document.querySelector('#speed-value').textContent]")
}

func TestAPositionOutlivesAnotherSize(t *testing.T) {
	b := open(t, "#learn?n=8&queens=0,1")
	b.wantText("#learn-view .intro", "…The board is n by n…2,1 is in row 2 and column 1…")
	b.click("#learn-size [aria-label^=Larger]")
	b.click("#learn-size [aria-label^=Smaller]")
	b.await("#learn?n=8&queens=0,1", "location.hash")
	b.click("#learn-constraints button")
	b.wantText("#learn-constraints", "Undo…")
	b.click("#learn-constraints button")
	b.await("#learn?n=8&queens=0,1", "location.hash")
}

func TestAnOldTokenLocksOnlyItsTab(t *testing.T) {
	b := serve(t, Options{}).open("#learn?n=6")
	b.excused = "401"
	b.click("#next-solution")
	b.wantText("#narration", "Solution 1.…")
	b.second(b.home+"?token=OLD").await("true", isLocked)
	b.must(b.raise())
	b.click("#play-link")
	b.wantText("#outlook", "4 completions remain.")
	b.click("#learn-link")
	b.wantText("#narration", "Solution 1.…")
}

func TestAVerdictIsOfWhatItJudged(t *testing.T) {
	b := openCode(t)
	b.click("#example")
	b.click("#run")
	b.wantText("#verdict strong", "Accepted")
	b.click(editor)
	b.press("#")
	b.wantCount("#verdict-old:not([hidden])", 1)
	b.click("#starter")
	b.wantText("#verdict", "")
	b.wantCount("#verdict-old:not([hidden]), #report *", 0)

	b.write(editor, "def totalNQueens(n):\n    return 1")
	b.click("#run")
	b.wantText("#verdict", "…solveNQueens…“Count them”…")
	b.choose("#problem", "count")
	b.wantText(editor, "def totalNQueens(n):    return 1")
}

func TestASilentServerIsNamedInEveryView(t *testing.T) {
	b := serve(t, Options{}).open("#play?n=4&queens=0,1;1,3;2,0;3,2")
	b.excused = "net::ERR_"
	b.wantText("#outlook", "Solved.…")
	resume := b.server.pause()
	b.click(cell("0,0"))
	b.wantText("#connection", "The server does not answer…")
	b.wantText("#outlook", "Waiting for the server…")
	resume()
	b.wantText("#outlook", "…conflict…")
	b.wantText("#connection", "")

	b.server.stop()
	for view, status := range map[string]string{"learn": "#narration", "solutions": "#count-status", "code": "#code-notice"} {
		b.click("#" + view + "-link")
		b.wantText(status, "Waiting for the server…")
		b.await("connection", "[...document.querySelectorAll('[data-tone=bad]')].filter(e => e.checkVisibility()).map(e => e.id)")
	}
}

func TestEveryPressCounts(t *testing.T) {
	b := open(t, "#learn?n=12")
	b.eval("Array.from({length: 30}, () => document.querySelector('#next-solution').click())")
	b.wantText("#narration", "Solution 30.…")
	b.write("#learn-size input", "9")
	b.eval("Array.from({length: 3}, () => document.querySelector('#step').click())")
	b.await("#learn?n=9,3", "[location.hash, %s]", stepsTaken)
}

func TestAPasteOwesNothingToTheLast(t *testing.T) {
	b := open(t, "#play?n=6")
	b.click("#reading-options summary")
	b.wantText("#reading-options label", "Board size")
	b.write("#reading-options [name=size]", "8")
	b.write("#paste-text", "a1")
	b.click("#read")
	b.await("#play?n=8&queens=7,0", "location.hash")
	b.click("#reading-options summary")
	b.paste("b4 d5")
	b.await("#play?n=8&queens=3,3;4,1", "location.hash")
	b.paste("[1,3,0,2]")
	b.wantText("#outlook", "Solved.…")
}

func TestAPasteCanBeToldWhatALabelMeans(t *testing.T) {
	b := open(t, "#play?n=6")
	b.write("#paste-text", `{"n": 5, "queens": [[0,0]], "ponds": [[1,2],[3,3]]}`)
	b.click("#read")
	b.wantText("#reading", "…give “Labels” ponds=queens…")
	b.write("#reading-options [name=label]", "ponds=blocked")
	b.click("#read")
	b.await("#play?n=5&queens=0,0&blocked=1,2;3,3", "location.hash")
}

func TestALongCountIsForetold(t *testing.T) {
	b := open(t, "#solutions?n=24")
	b.wantCount("#count[aria-disabled=true]", 1)
	b.wantText("#count-status", "Too long for the page. A count would take about …")
	b.wantText("#count-command", map[string]string{"serve": "queens count 24 …", "site": ""}[hostName])
}

func TestTheGalleryKeepsItsPage(t *testing.T) {
	b := open(t, "#solutions?n=9&page=5")
	for _, goBack := range []string{"document.querySelector('#solutions-link').click()", "history.back()"} {
		b.wantText("#gallery-status", "Solutions 97 to 120.…")
		b.click("#gallery a")
		b.wantText("#outlook", "Solved.…")
		b.eval("%s", goBack)
		b.await("#solutions?n=9&page=5", "location.hash")
	}
	b.choose("#format", "svg")
	b.download("#download-page", "queens-9-page-5.svg", "…>97</text>…>120</text>…")
}

func TestASmallWindowShowsBoardButtonsAndVerdict(t *testing.T) {
	b := open(t, "#learn?n=8&queens=0,0;1,2")
	for _, size := range [][2]int{{844, 390}, {390, 720}} {
		b.must(b.resize(size[0], size[1]))
		for _, view := range [][3]string{{"play", "#outlook", "#undo, #redo, #clear, #hint"}, {"learn", "#narration", "#learn-view .transport button"}} {
			b.click("#" + view[0] + "-link")
			b.wantText(view[1], "….…")
			b.await("", `[...document.querySelectorAll('#%s-board, %s, %s')].filter(e => {
				const box = e.getBoundingClientRect();
				return !e.innerText.trim() || box.top < 0 || box.bottom > %d || box.right > %d;
			}).map(e => e.id)`, view[0], view[1], view[2], size[1], size[0])
		}
	}
}

func TestTheEditorsEdgeFollowsThePointer(t *testing.T) {
	b := openCode(t)
	b.eval("localStorage.setItem('queens.editor-height', 1000)")
	b.must(b.reload())
	b.wantText(editor, "…solveNQueens…")
	b.await("true", "(scrollTo(0, 0), document.querySelector('#run').getBoundingClientRect().bottom <= innerHeight)")
	// The mouse misses the edge if the page is still settling, and then nothing changes.
	eventually(t, "the edge is dragged", func() bool {
		b.eval("scrollTo(0, 9999)")
		x, y := b.pointAt("#editor-edge")
		b.must(b.drag(x, y, -30))
		time.Sleep(time.Second)
		return b.eval("document.querySelector('#editor').offsetHeight") != "1000"
	})
	b.await("970", "document.querySelector('#editor').offsetHeight")
	b.eval("document.querySelector('#editor-edge').focus()")
	b.press(kb.ArrowDown)
	b.await("1010", "document.querySelector('#editor').offsetHeight")
}

func TestGivensThatClashAreNamed(t *testing.T) {
	b := open(t, "#learn?n=8&queens=0,0;2,2")
	b.wantText("#learn-constraints", "No solution can exist.…0,0…2,2…")
	b.click("#solutions-link")
	b.wantText("#solutions-constraints", "No solution can exist.…0,0…2,2…")
}

func TestTheTreeRemembersOldSolutions(t *testing.T) {
	b := open(t, "#learn?n=7&blocked=6,2")
	b.must(b.resize(320, 640)) // so few leaves fit that no solution is among them
	b.click("#next-solution")
	b.wantText("#narration", "Solution 1.…")
	for range 2 { // the three solutions under the first queen
		b.click("#next-solution")
	}
	b.wantText("#narration", "Solution 3.…")
	b.eval(`(told => {
		while (!told.textContent.startsWith('Backtrack from 0,0')) document.querySelector('#step').click();
	})(document.querySelector('#narration'))`)
	b.wantCount("#tree g.level + line.solved", 1)
	b.wantCount("#tree [href$=star]", 0)
}

func TestAHintTakesOffNoMoreThanItMust(t *testing.T) {
	b := open(t, "#play?n=8&queens=2,0;1,5;4,4;7,3;3,2;0,7;5,6")
	b.click("#hint")
	b.wantText("#advice", "Without the 3 queens on (…), (…) and (…) the board can be completed. Take them off")
	b.click("#advice button")
	b.wantText("#outlook", "…completion… remain….")
}

func TestAHintNamesSquaresFromTheTop(t *testing.T) {
	b := open(t, "#play?n=8&queens=4,3;3,1;2,4;1,2;0,0")
	b.click("#hint")
	b.wantText("#advice", "Without the 2 queens on …")
	b.await("true", `(rows => rows[0] < rows[1])(document.querySelector('#advice').textContent.match(/\(\d/g))`)
}
