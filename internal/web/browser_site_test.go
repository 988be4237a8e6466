package web

import (
	"net/http"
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
	b.excused = "imported module" // Stop may come while Python loads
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
	b.wantText("#code-notice", "Java does not run in a browser…queens serve…")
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
	b.wantText(editor, "…def…")
	if paths := asked.take(); strings.Contains(paths, "pyodide") {
		t.Errorf("before any run, Code fetched\n%s", paths)
	}
}

// WebAssembly cannot be interrupted, so there the page ends the worker and takes what it had found.
func TestALongLookEndsWithWhatIsKnown(t *testing.T) {
	open(t, "#play?n=22").wantText("#outlook", "It can be completed.…")
}
