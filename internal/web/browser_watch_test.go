package web

// These tests are about finding a fault: the repair, and Watch.

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const rightProgram = `def solveNQueens(n):
    boards, queens = [], []
    def place(row):
        if row == n:
            boards.append(["." * c + "Q" + "." * (n - c - 1) for c in queens])
            return
        for column in range(n):
            if all(c != column and abs(c - column) != row - r for r, c in enumerate(queens)):
                queens.append(column)
                place(row + 1)
                queens.pop()
    place(0)
    return boards
`

// The parts share one page, since the static site takes seconds to start Python.
func TestCodeFindsAFault(t *testing.T) {
	b := openCode(t)
	b.watchFollowsARightProgram()
	b.repairKeepsTheEditBack()
	b.watchSaysWhatItCannotShow()
	b.watchGoesToTheWrongStepOnAPhone()
	b.stopKeepsTheVerdict()

	// The draft changes with the menu, before any key can come between.
	b.await("…func solveNQueens…", `(e => (e.value = 'go', e.dispatchEvent(new Event('change')), document.querySelector(%q).textContent))(document.querySelector('#language'))`, editor)
	b.wantText("#verdict", "")
	b.wantCount("#watch[aria-disabled=true], #watch-card[hidden]", 2)
}

func TestWatchGivesNoSecondVerdict(t *testing.T) {
	b := openCode(t)
	b.write(editor, strings.Replace(rightProgram, "    place(0)", "    if n < 10: place(0)", 1))
	b.write("#own-cases", "10")
	b.click("#run")
	b.wantText("#verdict strong", "Wrong answer at n = 10")
	b.click("#watch")
	b.wantCount("#watch-player:not([hidden])", 1)
	b.await("false", "/accepted/i.test(document.querySelector('#code-view').innerText)")
	b.wantCount("#watch-status[data-tone=good]", 0)
}

// wantBoard waits for the queens on Watch's board.
func (b *tab) wantBoard(queens string) {
	b.t.Helper()
	b.await("A board with "+queens, "document.querySelector('#watch-board .picture').ariaLabel")
}

func (b *tab) repairKeepsTheEditBack() {
	b.write(editor, strings.Replace(rightProgram, "!= row - r", "!= row + r", 1))
	b.click("#run")
	b.wantText("#verdict strong", "Wrong answer…")
	b.wantText("#repair strong", "Look at line 8.")
	b.wantText(".cm-line.suspect", "…row + r…")
	b.await("false", "document.querySelector('#code-view').innerText.includes('row - r')")
	b.click("#show-edit")
	b.wantText("#edit:not([hidden]) ins", "if all(…!= row - r for…")
	b.wantText(editor, "…row + r…")
	b.wantCount("#stop[hidden]", 1)

	b.click(editor)
	b.press("#")
	b.wantCount("#verdict-old:not([hidden])", 1)
	b.wantCount(".suspect", 0)
	b.press("z", commandKey())
	b.wantCount(".suspect", 1)
	b.click("#starter")
	b.wantCount("#repair *, .suspect", 0)
}

func (b *tab) stopKeepsTheVerdict() {
	b.write(editor, strings.Replace(rightProgram, "!= row - r", "!= row + r", 1))
	// The search is over too soon for a press from outside the page.
	b.eval(`new MutationObserver(() => {
		if (document.querySelector('#repair').textContent.startsWith('Trying')) document.querySelector('#stop:not([hidden])').click();
	}).observe(document.querySelector('#repair'), {childList: true})`)
	b.click("#run")
	b.wantText("#repair", "The search for a faulty line did not finish. Stopped.")
	b.wantText("#verdict strong", "Wrong answer…")
	b.wantCount("#stop[hidden], #run[aria-disabled=false], .case[open]", 3)
}

func (b *tab) watchFollowsARightProgram() {
	b.write(editor, rightProgram)
	b.click("#watch")
	b.wantText("#watch-status", "…queens…")
	b.wantCount("#watch-wrong[hidden]", 1)
	b.wantBoard("no queens")

	b.press(kb.ArrowRight, chromedp.ModifierShift)
	b.wantBoard("queens on 0,0")
	b.wantText(".cm-line.current", "…place(row + 1)")
	b.wantText("#watch-narration", "Next is line 10: place(row + 1) Placed 0,0.")
	b.wantText("#watch-variables", "…column0…")
	b.press(kb.ArrowLeft)
	b.wantBoard("no queens")
	b.wantText(".cm-line.current", "…queens.append(column)")

	b.await("Placed 3,2.,Placed 3,1.", `Array.from({length: 40}, () => {
		document.querySelector('#watch-next-move').click();
		return document.querySelector('#watch-narration').textContent.split('A solution. ')[1];
	}).filter(Boolean)`)
	b.choose("#watch-position", "0")
	b.wantText("#watch-count", "1 of …")
	b.choose("#watch-speed", "7")
	b.click("#watch-play")
	b.wantText("#watch-narration", "…The end.…")

	b.choose("#watch-size", "5")
	b.wantCount("#watch-player:not([hidden]) .column-names span", 5)
	b.choose("#watch-size", "4")
	b.wantCount("#watch-player:not([hidden]) .column-names span", 4)
	b.click(editor)
	b.press("#")
	b.wantCount("#watch-old:not([hidden])", 1)
	b.wantCount(".cm-line.current", 0)
	b.click("#starter")
	b.wantCount("#watch-card[hidden]", 1)
}

func (b *tab) watchGoesToTheWrongStepOnAPhone() {
	b.write(editor, strings.Replace(rightProgram, "abs(c - column)", "c - column", 1))
	b.must(b.resize(390, 720))
	b.click("#watch")
	b.click("#watch-wrong")
	b.wantText("#watch-narration strong", "The first wrong step.")
	b.wantBoard("queens on 0,0 and 1,1…")
	b.wantCount("#watch-board line.attack", 1)
	b.await("", `[...document.querySelectorAll('.cm-line.current, #watch-board, #watch-narration, #watch-player button')].filter(e => {
		const box = e.getBoundingClientRect();
		return box.top < 0 || box.bottom > 720 || box.right > 390 && !e.matches('.cm-line');
	}).map(e => e.id || e.className)`)
}

func (b *tab) watchSaysWhatItCannotShow() {
	b.write(editor, "def solveNQueens(n):\n    text = '"+markup+"'\n    for i in range(20000):\n        pass\n    return []\n")
	b.click("#watch")
	b.click("#watch-step")
	b.wantCount("#watch-board[hidden], #watch-next-move[hidden]", 2)
	b.wantText("#watch-status", "…o variable…")
	b.choose("#watch-position", "99999")
	b.wantText("#watch-narration strong", "Cut short.")
	b.wantText("#watch-variables", "…<img…")
	b.wantCount("main img, marquee", 0)

	b.write(editor, "def solveNQueens(n):\n    return = []\n")
	b.click("#watch-again")
	b.wantText("#watch-status", "…Line 2: SyntaxError…")
}
