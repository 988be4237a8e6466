package web

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/queens/internal/page"
)

// markup would load a picture and run a script, if it were ever taken for HTML.
const markup = `<img src=x onerror=alert(1)><marquee>hi</marquee>`

const isLocked = "document.querySelector('#lock').checkVisibility()"

func cell(name string) string { return fmt.Sprintf(`#play-board [data-square="%s"]`, name) }

func TestPlay(t *testing.T) {
	b := open(t, "#play?n=6")
	b.wantText("#outlook", "4 completions remain.")
	x, y := b.pointAt(cell("0,0"))
	b.must(b.drag(x, y, 0))
	b.wantText("#outlook", "A dead end.…")
	b.await("Row 5, column 5: attacked", "document.querySelector(%q).ariaLabel", cell("5,5"))
	b.click(cell("2,2"))
	b.wantText("#conflicts", "…0,0…2,2…diagonal.")
	b.wantCount("#play-board line.attack", 1)
	b.click("#undo")
	b.await("#play?n=6&queens=0,0", "location.hash")
	b.click("#hint")
	b.wantText("#advice", "Without the queen on (0,0)…")
	b.click("#advice button")
	b.click("#tool-block")
	b.click(cell("0,1"))
	b.wantText("#outlook", "3 completions remain.")
	for placed := range 6 {
		b.click("#hint")
		b.click("#advice button")
		b.wantText("#standing", fmt.Sprintf("%d of 6 queens", placed+1))
	}
	b.wantText("#outlook", "Solved.…")

	b.write("#paste-text", "1Q2/3Q/Q3/4")
	b.click("#read")
	b.wantText("#outlook", "1 completion remains.")
	b.write("#paste-text", markup)
	b.click("#read")
	b.wantCount("#reading[data-tone=bad]", 1)
	b.wantCount("img, marquee", 0)
	b.await("#play?n=4&queens=0,1;1,3;2,0", "location.hash")
	b.write("#paste-text", "e5")
	b.click("#read")
	b.wantText("#reading", "…4×4 board…e5 is off…")
	b.click("#reading-options summary")
	b.write("#reading-options [name=size]", "8")
	b.click("#read")
	b.await("#play?n=8&queens=3,4", "location.hash")
}

func TestPlayShowsWhyNot(t *testing.T) {
	b := open(t, "#play?n=4&queens=0,0;1,2")
	b.wantText("#why", "Row 2 has no free square.")
	b.wantCount(`#play-board .need[y="2"]`, 1)
	b.click("#clear")
	b.wantCount("#play-board .need, #why *", 0)

	b.eval("location.hash = '#play?n=8&queens=0,0;1,2'")
	b.wantText("#why p", "Row 2 has 4 free squares, and each fails.…")
	b.wantCount("#why > ul > li", 4)
	b.click("#why button")
	b.await("true", "document.querySelectorAll('#play-board .ghost').length > 0")
	b.click("#why button")
	b.wantCount("#play-board .ghost", 0)
}

func TestAHintTakesOffABlockAndNoClue(t *testing.T) {
	const puzzle = "#play?n=8&queens=0,1;2,6;4,2&clues=3,0"
	b := open(t, puzzle)
	b.click("#tool-block")
	b.click(cell("1,4"))
	b.click("#hint")
	b.wantText("#advice", "Without the block on (1,4) the board…")
	b.click("#advice button")
	b.await(puzzle, "location.hash")
}

func TestPlayReadsItsOwnAddress(t *testing.T) {
	const place = "?n=5&queens=0,1;2,0&blocked=3,3&clues=1,0"
	b := open(t, "#play?n=8")
	b.wantText("#outlook", "92…")
	b.paste("1,3 2,5")
	b.wantText("#reading", "…8×8 board…“Numbers start at” 0 or 1…")
	b.paste(b.home + "#learn" + place + "\n")
	b.await("#play"+place, "location.hash")
	b.paste("#play?n=99")
	b.wantText("#reading[data-tone=bad]", "…1 to 32.")
}

func TestPlayDealsAPuzzleToShare(t *testing.T) {
	b := open(t, "#play?n=8")
	b.click("#new-puzzle")
	b.wantText("#outlook", "1 completion remains.")
	dealt := b.eval("location.hash")
	friend := b.second(b.home + dealt)
	friend.click("#play-board [aria-label*=clue]")
	friend.wantText("#advice", "…clues…")
	friend.click("#play-board [aria-label$=attacked]")
	friend.wantText("#outlook", "…conflict…")
	friend.click("#clear")
	friend.await(dealt, "location.hash")
	friend.choose("#puzzle-kind", "blocks")
	friend.click("#new-puzzle")
	friend.await("#play?n=8&blocked=…&clues=0,…", "location.hash")
	friend.wantText("#outlook", "1 completion remains.")
}

func TestPlayByKeyboardAlone(t *testing.T) {
	b := open(t, "#learn?n=4")
	tabTo := func(selector string) {
		t.Helper()
		for range 20 {
			if b.press(kb.Tab); b.eval("document.activeElement.matches(%q)", selector) == "true" {
				return
			}
		}
		t.Fatalf("Tab never reaches %s", selector)
	}
	tabTo("#play-link")
	b.press(kb.Enter)
	b.await("Try it yourself", "document.activeElement.textContent")
	tabTo(cell("0,0"))
	b.press("b" + kb.ArrowRight + kb.Enter + kb.ArrowDown + kb.End + " " + kb.ArrowDown + kb.Home + "q" + kb.ArrowDown + "q")
	b.wantText("#outlook", "1 conflict.…")
	b.press("z", chromedp.ModifierCtrl)
	b.press(kb.ArrowRight + kb.ArrowRight + kb.Enter)
	b.wantText("#outlook", "Solved.…")
	b.press(kb.Tab)
	b.await("undo", "document.activeElement.id")
}

func TestSolutions(t *testing.T) {
	b := open(t, "#solutions?n=8&page=3")
	b.wantText("#count-status", "92 solutions in 12 symmetry classes")
	b.wantText("#page-count", "of 4")
	b.click("#next-page")
	b.wantText("#gallery-status", "Solutions 73 to 92.…")
	b.wantCount("#gallery .queen", 20*8)
	b.wantCount("#next-page[aria-disabled=true]", 1)
	b.click("#by-class")
	b.wantCount("#gallery .class", 12)
	b.wantCount("#gallery .picture", 92)

	b.choose("#format", "columns")
	b.download("#download-all", "queens-8-unique.txt", "0 4 7 5 2 6 1 3\n…\n2 5 1 4 7 0 6 3\n")

	b.click("#gallery a")
	b.wantText("#outlook", "Solved.…")
}

func TestSolutionsCountShowsProgressAndCancels(t *testing.T) {
	b := open(t, "#solutions?n=20")
	b.wantText("#gallery-status", "Solutions 1 to 24.…")
	b.click("#count")
	b.wantText("#count-detail", "…%…")
	b.click("#play-link")
	b.click("#solutions-link")
	b.wantText("#count", "Cancel")
	b.click("#count")
	b.wantText("#count-status", "Cancelled.…")
	b.click("#count")
	b.write("#solutions-size input", "3")
	b.press(kb.Enter)
	b.wantText("#count-dropped", "…size 20…stopped.")
	b.click("#download-all")
	b.wantText("#download-status", "…empty…")
	if b.server != nil {
		eventually(t, "the server stops counting", func() bool { return len(b.server.lanes[page.Count].places) == 0 })
	}
}

func TestTokenLeavesTheAddress(t *testing.T) {
	s := serve(t, Options{})
	const place = "#play?n=5&queens=0,0&blocked=1,2&excluded=r8"
	b := s.openAddress(s.base + "/" + place)
	b.excused = "401"
	b.await("true", isLocked)
	b.eval("localStorage.setItem('queens.token', 'OLD')")
	b.must(b.reload())
	b.await("true", isLocked)

	b.must(b.visit(s.Address() + place))
	b.await(s.base+"/"+place, "location.href")
	b.must(b.reload())
	b.wantText("#outlook", "1 completion remains.")
	b.eval("location.hash = %q", "#play?n=5&queens=9,"+markup)
	b.wantText("#notice", "This address holds no valid board…")
}

func TestTokenLeavesTheAddressBeforeTheServerAnswers(t *testing.T) {
	s := serve(t, Options{})
	s.ignoresQuestions.Store(true)
	b := s.open("#play?n=4")
	b.excused = "net::ERR_"
	b.await(s.base+"/#play?n=4", "location.href")
	b.must(b.reload())
	s.ignoresQuestions.Store(false)
	b.must(b.reload())
	b.wantText("#outlook", "2 completions remain.")
}

func TestForwardingFileOpensThePage(t *testing.T) {
	s := serve(t, Options{})
	name, err := writeForwardingFile(s.Address())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.Remove(name) })
	if info, err := os.Stat(name); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file is not private: %v, %v", info, err)
	}
	b := s.openAddress("about:blank")
	_ = b.visit("file://" + filepath.ToSlash(name)) // the forwarding may cut the visit short
	eventually(t, "the page asks for steps", func() bool { return strings.Contains(requests.take(), "/api/trace") })
	b.wantText("#narration", "Ready.…")
}

func TestEveryViewFitsAPhoneAndNamesItsControls(t *testing.T) {
	b := open(t, "#learn?n=12&queens=0,1")
	b.must(b.resize(320, 640))
	for _, view := range []struct{ name, ready string }{
		{"learn", "#tree svg"}, {"play", cell("1,1") + "[aria-label$=attacked]"}, {"solutions", "#gallery a"}, {"code", editor},
	} {
		b.click("#" + view.name + "-link")
		b.pointAt(view.ready)
		b.await("true", "document.documentElement.scrollWidth <= Math.min(320, document.documentElement.clientWidth)")
		b.await("", `[...document.querySelectorAll('a, button, input, select, textarea, [role=img], [role=gridcell], [role=separator]')]
			.filter(e => e.checkVisibility() && !(e.ariaLabel || e.labels?.length || e.matches('a, button') && e.textContent.trim()))
			.map(e => e.outerHTML)`)
	}
}
