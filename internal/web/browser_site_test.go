package web

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"example.com/queens/internal/testenv"
)

// On the static site the harness runs in an imitation of Node, and must say what it says under Node.
func TestCodeJudgesJavaScript(t *testing.T) {
	if hostName == "serve" {
		testenv.Program(t, "node", "nodejs")
	}
	b := open(t, "#code")
	b.wantText(editor, "…solveNQueens…")
	b.choose("#language", "javascript")
	b.wantText(editor, "…function…")
	b.click("#example")
	b.click("#run")
	b.wantText("#verdict strong", "Accepted")
	for _, c := range []struct{ button, program, verdict, report string }{
		{"#run", "const solveNQueens = n => {\nconsole.log('at', n);\nreturn [null][0].x;\n}", "Runtime error at n = 1…", "TypeError…Line 3…at 1\n…"},
		{"#run", "\nfunction solveNQueens(n) {\nreturn = 1;\n}", "Compile error…", "SyntaxError…Line 3…"},
		{"#run", "class Solution {\nsolveNQueens(n) { return 1 + this.solveNQueens(n) } }", "…stack overflowed.", "…Line 2…"},
		{"#run", "await 0;\nexport function solveNQueens(n) { return [['Q']] }", "Wrong answer at n = 2…", "…"},
		{"#run", "const solveNQueens = n => _.times(1, () => ['Q'])", "Wrong answer at n = 2…", "…"},
		{"#run", "require('readline').createInterface({input: process.stdin}).on('line', n => console.log('%d solutions', n - n))", "Wrong answer…", "…0 solutions…"},
		{"#run-main", "setTimeout(() => console.log('later'), 100);\nprocess.stdout.write('now ')", "Finished…", "Outputnow later\n"},
		{"#run-main", "console.log([undefined, NaN], new Set([1n]), -0, '%d');\nconsole.assert(1, 'a');\nconsole.assert(0, 'b', 2)", "Finished…", "Output[ undefined, NaN ] Set(1) { 1n } -0 %d\nAssertion failed: b 2\n"},
		{"#run", "const parts = [];\nprocess.stdin.on('data', part => parts.push(part)).on('end', () => console.log(Buffer.concat(parts)[0] - 48, 'solutions'))", "Wrong answer…", "…2 solutions…"},
		{"#run-main", "\nthrow new Error('mine')", "Runtime error…", "Error: mineLine 2…"},
	} {
		b.write(editor, c.program)
		b.click(c.button)
		b.wantText("#verdict", c.verdict)
		b.wantText("#report", c.report)
	}
	b.write(editor, `const solveNQueens = (n, queens = []) => queens.length === n
  ? [queens.map(c => ".".repeat(c) + "Q" + ".".repeat(n - c - 1))]
  : [...Array(n).keys()].filter(c => queens.every((q, r) => q !== c || Math.abs(q - c) !== queens.length - r))
    .flatMap(c => solveNQueens(n, [...queens, c]));`)
	b.click("#run")
	b.wantText("#repair strong", "Look at line 3.")
	b.choose("#problem", "first")
	b.wantText(editor, "const n…")
	b.click("#example")
	b.click("#run")
	b.wantText("#verdict strong", "Accepted")
}

func TestSiteStopsEndlessPrograms(t *testing.T) {
	b := openSite(t, "#code", func(*http.Request) {})
	b.write(editor, "def solveNQueens(n):\n    print('in')\n    while True: pass")
	b.click("#run")
	b.click("#stop")
	b.wantText("#verdict", "Stopped.")
	b.click("#run")
	b.wantText("#verdict", "…still running after 10s…")
	b.wantText(".prints", "in\n")

	b.choose("#language", "javascript")
	b.wantText(editor, "…function…")
	b.write(editor, "function solveNQueens(n) { for (;;) console.log('again '.repeat(99)) }")
	b.click("#run")
	b.wantText("#verdict", "…printed more than 16…")
	b.choose("#language", "java")
	b.wantText("#code-notice", "Java does not run in a browser…")
	b.wantCount("#code-notice a[href='help.html']", 1)
}

func TestSiteGivesAnEndlessWholeProgramOneTimeLimit(t *testing.T) {
	b := openSite(t, "#code", func(*http.Request) {})
	b.wantText(editor, "…solveNQueens…")
	b.eval("(post => Worker.prototype.postMessage = function (m) { window.runs = (window.runs ?? 0) + ('argv' in m); post.call(this, m) })(Worker.prototype.postMessage)")
	b.write(editor, "n = int(input())\nwhile n: pass\nprint(n)")
	b.click("#run")
	b.wantText("#verdict", "Time limit…still running after 10s…")
	b.wantCount("#stop[hidden]", 1)
	b.await("1", "window.runs")
}

func TestSiteBlamesNoProgramForTheBrowser(t *testing.T) {
	b := openSite(t, "#code", func(*http.Request) {})
	b.wantText(editor, "…solveNQueens…")
	for _, c := range []struct{ language, program, verdict string }{
		{"python", "import threading\ndef solveNQueens(n): threading.Thread(target=print).start()", "Not judged…threading…"},
		{"python", "from multiprocessing import Pool\nprint(Pool().map(abs, [int(input())]))", "Not judged…multiprocessing…"},
		{"python", "import subprocess\ndef solveNQueens(n): subprocess.run(['true'])", "Not judged…subprocess…"},
		{"python", "import numpy\ndef solveNQueens(n): return []", "Not judged…numpy…"},
		{"python", "import math\ndef solveNQueens(n): return math.sqr(n)", "Runtime error…"},
		{"python", "def solveNQueens(n): raise RuntimeError('mine')", "Runtime error…"},
		{"javascript", "const rl = require('readline').createInterface({input: process.stdin});\nrl.setPrompt(''); console.log(1)", "Not judged…setPrompt…"},
		{"javascript", "function solveNQueens(n) { return process.hrtime()[0] }", "Not judged…hrtime…"},
		{"javascript", "function solveNQueens(n) { setImmediate(() => {}) }", "Not judged…setImmediate…"},
		{"javascript", "function solveNQueens(n) { process.memoryUsage().rss }", "Not judged…memoryUsage…"},
		{"javascript", "function solveNQueens(n) { require('os') }", "Not judged…os…"},
		{"javascript", "async function solveNQueens(n) { await import('fs') }", "Not judged…import…"},
		{"javascript", "function solveNQueens(n) { return _.range(n).lenght.x }", "Runtime error…"},
	} {
		b.choose("#language", c.language)
		b.write(editor, c.program)
		b.click("#run")
		b.wantText("#verdict", c.verdict)
		b.wantCount("#verdict a[href='help.html']", strings.Count(c.verdict, "Not judged"))
	}
}

func TestSiteStartsEachPythonProgramAfresh(t *testing.T) {
	b := openSite(t, "#code", func(*http.Request) {})
	b.wantText(editor, "…solveNQueens…")
	const look = "import math, os, sys\nprint(math.pi > 3, os.getenv('LEFT'), 'decimal' in sys.modules, os.path.exists('/tmp/left'))\n"
	for _, change := range []string{"import decimal\nmath.pi = 3\nos.environ['LEFT'] = '1'", "open('/tmp/left', 'w').close()", ""} {
		b.write(editor, look+change)
		b.click("#run-main")
		b.wantText("#verdict strong", "Finished")
		b.wantText("#report .output", "True None False False\n")
	}
}

func TestSiteProgramsReachNoOtherOrigin(t *testing.T) {
	var asked notebook
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { asked.add(r.URL.Path) }))
	defer other.Close()
	b := openSite(t, "#code", func(*http.Request) {})
	b.excused = "Content Security Policy|Content-Security-Policy"
	b.wantText(editor, "…solveNQueens…")
	b.choose("#language", "javascript")
	b.write(editor, "const timer = setInterval(() => {}, 9);\nfetch('"+other.URL+"/fetch', {mode: 'no-cors'})"+
		".then(() => 'reached', () => 'refused').then(end => { console.log(end); clearInterval(timer) })")
	b.click("#run-main")
	b.wantText("#report .output", "refused\n")
	if paths := asked.take(); paths != "" {
		t.Errorf("the other server was asked for %s", paths)
	}
}

func TestSiteShowsPythonArriving(t *testing.T) {
	held := make(chan struct{})
	release := sync.OnceFunc(func() { close(held) })
	defer release()
	b := openSite(t, "#code", func(r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "pyodide.asm.wasm") {
			<-held
		}
	})
	b.write(editor, "print('here')")
	b.click("#run-main")
	b.await("true", "/Python.* [1-9]\\.\\d of 1\\d\\.\\d MB/.test(document.querySelector('#verdict').textContent)")
	release()
	b.wantText("#report .output", "here\n")
}

func TestSiteChargesNoProgramForASlowStart(t *testing.T) {
	b := openSite(t, "#code", func(*http.Request) {})
	b.wantText(editor, "…solveNQueens…")
	b.choose("#language", "javascript")
	b.eval("(post => Worker.prototype.postMessage = function (m) { setTimeout(() => post.call(this, m), 'argv' in m ? 11500 : 0) })(Worker.prototype.postMessage)")
	b.write(editor, "setTimeout(() => console.log('here'), 200)")
	b.click("#run-main")
	b.wantText("#verdict strong", "Finished")
}

func TestSiteHelpHasTheOwnersLink(t *testing.T) {
	b := openSite(t, "help.html", func(*http.Request) {})
	b.wantText("#program", "Ask…")
	link := filepath.Join(siteFolder, "program-link.txt")
	b.must(os.WriteFile(link, []byte("../queens.zip\r\n"), 0o600), b.reload())
	defer func() { b.must(os.WriteFile(link, nil, 0o600)) }()
	b.await("http://…/a/queens.zip", "document.querySelector('#program a')?.href")
}

func TestSiteOpenedAsAFileSaysThatItNeedsAHost(t *testing.T) {
	b := openSite(t, "help.html", func(*http.Request) {})
	b.excused = "" // the browser refuses the page's module, each in its own words
	b.must(b.visit("file://" + filepath.ToSlash(siteFolder) + "/index.html"))
	b.await("…needs a web host…", "document.body.innerText")
}

func TestSiteShowsBeforeItLoadsAndLoadsOnlyWhatIsWanted(t *testing.T) {
	var asked notebook
	held := make(chan struct{})
	release := sync.OnceFunc(func() { close(held) })
	defer release()
	b := openSite(t, "#learn?n=4", func(r *http.Request) {
		if asked.add(r.URL.Path); strings.HasSuffix(r.URL.Path, ".wasm") {
			<-held
		}
	})
	b.wantCount("#learn-board .picture", 1)
	b.wantText("#narration", "Waiting…")
	b.click("#next-solution")
	release()
	b.wantText("#narration", "Solution 1.…")
	if paths := asked.take(); strings.Contains(paths, "judge.wasm") {
		t.Errorf("Learn fetched\n%s", paths)
	}
	b.click("#code-link")
	b.wantText(editor, "…solveNQueens…")
	if paths := asked.take(); strings.Contains(paths, "pyodide") {
		t.Errorf("before any run, Code fetched\n%s", paths)
	}
}

// WebAssembly cannot be interrupted, so there the page ends the worker and takes what it had found.
func TestALongLookEndsWithWhatIsKnown(t *testing.T) {
	open(t, "#play?n=22").wantText("#outlook", "It can be completed.…")
}
