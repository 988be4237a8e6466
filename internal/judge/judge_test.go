package judge

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"example.com/queens/internal/judge/lang"

	"example.com/queens/internal/judge/verdict"
)

// counter is JavaScript, which starts fastest, for a correct count with a statement before it.
func counter(t *testing.T, statement string) Request {
	t.Helper()
	need(t, "mine.js")
	return Request{File: "mine.js", Limits: patient, Source: strings.Replace(example("js", Count), "{\n", "{ "+statement+"\n", 1)}
}

func TestOffsetFromColumnAtOneCase(t *testing.T) {
	t.Parallel()
	request := load(t, "wrong/offset_from_column.java")
	request.Source = fromWindows(strings.Replace(request.Source, "[col + d] == 'Q') return false;", "[col + d] == 'Q') return false; // the error", 1))
	request.Cases = []int{4}
	report := mustRun(t, request)
	expect(t, report, "runtime-error n=4 crash")
	expectMarkedError(t, request, report)
	if d := report.Errors[0]; !strings.Contains(d.Message, "ArrayIndexOutOfBounds") || len(d.Callers) != 3 {
		t.Errorf("got %+v", d)
	}
}

func TestPrintsStayBesideTheirCase(t *testing.T) {
	t.Parallel()
	for name, code := range map[string]string{
		"mine.py":   "print('loading')\ndef totalNQueens(n):\n  print('é', n)\n  sys.stderr.write('end')\n  return 2 - n",
		"mine.js":   "console.log('loading'); function totalNQueens(n) { console.log('é', n); process.stderr.write('end'); return 2 - n; }",
		"mine.go":   "func init() { println(`loading`) }\nfunc totalNQueens(n int) int { fmt.Println(`é`, n); print(`end`); return 2 - n }",
		"mine.java": `class A { int totalNQueens(int n) { System.out.println("é " + n); System.err.print("end"); return 2 - n; } }`,
		"mine.cpp":  `int x = puts("loading"); int totalNQueens(int n) { cout << "é " << n << "\n"; printf("end"); return 2 - n; }`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			need(t, name)
			report := mustRun(t, Request{File: name, Source: code, Cases: []int{2, 1, 2}, Limits: patient})
			expect(t, report, "accepted")
			if c := report.Cases; len(c) != 2 || c[0].Prints != "é 1\nend" || c[1].Prints != "é 2\nend" {
				t.Errorf("got %+v", c)
			}
			if strings.Contains(code, "loading") && report.Output != "loading\n" {
				t.Errorf("the output is %q", report.Output)
			}
		})
	}
}

func TestStrangeValueIsNamedByItsType(t *testing.T) {
	t.Parallel()
	for name, code := range map[string]string{
		"mine.py": "class Tally: pass\ndef totalNQueens(n): return Tally()",
		"mine.js": "class Tally {}\nconst totalNQueens = (n) => new Tally();",
	} {
		need(t, name)
		if report := mustRun(t, Request{File: name, Source: code, Limits: patient}); !strings.Contains(report.Summary, "of type Tally") {
			t.Errorf("%s: %s", name, report.Summary)
		}
	}
}

func TestMuchPrintingDoesNoHarm(t *testing.T) {
	t.Parallel()
	report := mustRun(t, counter(t, `console.log("first\n" + "trying\n".repeat(300000) + "last", n);`))
	expect(t, report, "accepted")
	if prints := report.Cases[8].Prints; len(prints) > 8<<10 || !strings.HasPrefix(prints, "first\n") ||
		!strings.HasSuffix(prints, "\nlast 9\n") || !strings.Contains(prints, "\n[… 2 MiB left out …]\ntrying\n") {
		t.Errorf("got %q", prints)
	}
}

func TestUnjudgedCasesCannotTouchTheVerdict(t *testing.T) {
	t.Parallel()
	request := counter(t, `if (n < 0) throw new RangeError("no"); if (n === 0) return globalThis.spoilt = 7; if (globalThis.spoilt) return 0;`)
	request.Cases = []int{4, 0, -1}
	report := mustRun(t, request)
	expect(t, report, "accepted")
	c := report.Cases
	if c[0].Verdict != verdict.Unjudged || c[0].Message != "line 5: RangeError: no" || c[1].Verdict != verdict.Unjudged || c[1].Returned != "7" || c[2].Verdict != Accepted {
		t.Errorf("got %+v", c)
	}
}

func TestChanceIsNotTakenForLeftoverState(t *testing.T) {
	t.Parallel()
	report := mustRun(t, counter(t, `const fs = require("fs"); if (n === 5 && !fs.existsSync("failed")) { fs.writeFileSync("failed", ""); return 0; }`))
	expect(t, report, "wrong-answer n=5 count")
	if len(report.Notes) != 1 || !strings.Contains(report.Notes[0], "chance") {
		t.Errorf("got %q", report.Notes)
	}
}

func TestAcceptedProgramIsSetBesideTheLadder(t *testing.T) {
	t.Parallel()
	var outcomes []*verdict.Outcome
	for _, n := range []int{4, 5, 6, 8} {
		outcomes = append(outcomes, &verdict.Outcome{N: n, Took: time.Minute << (2 * n)})
	}
	timings := growth(t.Context(), outcomes)
	if timings[2].Factor != 4 || timings[3].Factor != 0 || len(timings[3].Ladder) != len(Ladder) {
		t.Errorf("got %+v", timings)
	}
}

func TestOwnMain(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"correct/class.js":             "92n\n",
		"correct/module.js":            "{ n: 4 }\n[",
		"correct/whole_program.go.txt": "solving 4[[.Q.. ...Q Q... ..Q.]",
		"correct/nested.java":          "92\n",
		"correct/qualified.cpp":        "92\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			request := load(t, name)
			request.Main = true
			report := mustRun(t, request)
			if expect(t, report, "accepted"); !strings.HasPrefix(report.Output, want) || len(report.Cases) > 0 {
				t.Errorf("got %+v", report)
			}
		})
	}
	need(t, "mine.py")
	request := Request{File: "mine.py", Main: true, Limits: patient, Source: "if __name__ == '__main__':\n  print('testing')\n  assert 1 == 2  # the error\n"}
	report := mustRun(t, request)
	expect(t, report, "runtime-error crash")
	expectMarkedError(t, request, report)
}

func TestUTF16AndNoBreakSpaces(t *testing.T) {
	t.Parallel()
	need(t, "mine.py")
	var text []byte
	for _, unit := range utf16.Encode([]rune(fromWindows(strings.ReplaceAll(example("py", List), "    ", "\u00a0 \u00a0 ")))) {
		text = append(text, byte(unit), byte(unit>>8))
	}
	report := mustRun(t, Request{File: "mine.py", Source: string(text), Cases: []int{10}, Limits: patient})
	if expect(t, report, "accepted"); len(report.Cases[0].Boards) != keptBoards || report.Cases[0].Count != "724" {
		t.Errorf("got %d boards of %s", len(report.Cases[0].Boards), report.Cases[0].Count)
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	need(t, "mine.js")
	js := func(source string) Request { return Request{Language: "js", Source: source, Limits: patient} }
	for _, c := range []struct {
		request Request
		reason  error
		says    string
	}{
		{js("\nfunction solveNqueens(n, row) {}"), verdict.ErrNoFunction, "line 2 has solveNqueens, which looks misspelt: rename it to solveNQueens"},
		{js("const totalQueens = (n, row) => 1"), verdict.ErrNoFunction, "rename it to totalNQueens"},
		{js("// solveNQueens\nlog('totalNQueens')"), verdict.ErrNoFunction, "no function solveNQueens"},
		{js("function outer() { function solveNQueens(n) {} }"), verdict.ErrNoFunction, "no function solveNQueens"},
		{js(""), verdict.ErrNoFunction, "solveNQueens or totalNQueens"},
		{js("\x7fELF\x00"), verdict.ErrBadRequest, "not source code"},
		{js(strings.Repeat(" ", 1<<20+1)), verdict.ErrBadRequest, "1 MiB"},
		{Request{Language: "js", Source: example("js", List), Problem: Count}, verdict.ErrNoFunction, "no function totalNQueens"},
		{Request{Language: "js", Source: example("js", List), Cases: []int{15}}, verdict.ErrBadRequest, "up to n=14"},
		{Request{Language: "js", Source: example("js", Count), Cases: []int{21}}, verdict.ErrBadRequest, "up to n=20"},
		{Request{Language: "js", Cases: append(UpTo(verdict.MaxFirstN), 21, 22, 23, 24)}, verdict.ErrBadRequest, "33 cases"},
		{Request{Language: "js", Cases: []int{-1 << 40}}, verdict.ErrBadRequest, "too small"},
		{Request{Language: "go", Source: example("go", List), Main: true}, verdict.ErrNoFunction, "no main"},
		{Request{Language: "cobol"}, verdict.ErrUnknownLanguage, "c, cpp, go, java, javascript or python"},
		{Request{Source: "class Solution {\n  fun solveNQueens(n: Int): List<List<String>> {}\n}"}, verdict.ErrUnknownLanguage, "Kotlin is not built in"},
		{Request{Source: "public class Solution {\n  public IList<IList<string>> SolveNQueens(int n) {}\n}"}, verdict.ErrUnknownLanguage, "C# is not built in"},
		{Request{Source: "impl Solution {\n  pub fn total_n_queens(n: i32) -> i32 { let x = 0; x }\n}"}, verdict.ErrUnknownLanguage, "queens judge -- ./main"},
		{Request{File: "mine.rb", Source: example("py", List)}, verdict.ErrUnknownLanguage, "queens judge -- COMMAND"},
		{Request{Command: []string{"no-such-program"}}, verdict.ErrNoToolchain, "not on PATH"},
		{Request{Command: []string{"ruby mine.rb"}}, verdict.ErrNoToolchain, "no shell"},
	} {
		if _, err := Run(t.Context(), c.request); !errors.Is(err, c.reason) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %v, want %v that says %q", err, c.reason, c.says)
		}
	}
}

func TestAbsentFunctionComesWithItsStarter(t *testing.T) {
	t.Parallel()
	need(t, "mine.js")
	for source, wantsStarter := range map[string]bool{example("js", List): true, "const totalQueens = (n, row) => 1": false} {
		_, err := Run(t.Context(), Request{Language: "js", Source: source, Problem: Count})
		if absent, ok := errors.AsType[*lang.AbsentError](err); ok != wantsStarter || ok && !strings.Contains(absent.Starter, "var totalNQueens") {
			t.Errorf("got %#v", err)
		}
	}
}

func TestMissingToolchain(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for _, l := range Languages() {
		_, err := Run(t.Context(), Request{Language: l.Name, Source: l.Examples[List]})
		if l.Installed || !errors.Is(err, verdict.ErrNoToolchain) || !strings.Contains(err.Error(), l.Install) {
			t.Errorf("%s: installed is %v, and the error is %v", l.Name, l.Installed, err)
		}
	}
}

func TestCasesAfterACrashAreNotRun(t *testing.T) {
	t.Parallel()
	request := counter(t, `if (n === 2) throw new Error("no");`)
	request.Cases = UpTo(3)
	var got []verdict.Verdict
	for _, c := range mustRun(t, request).Cases {
		got = append(got, c.Verdict)
	}
	if !slices.Equal(got, []verdict.Verdict{Accepted, verdict.RuntimeError, verdict.NotRun}) {
		t.Errorf("got %v", got)
	}
}

func TestStillWrongAloneIsNotBlamedOnState(t *testing.T) {
	t.Parallel()
	report := mustRun(t, counter(t, `return (globalThis.total = (globalThis.total ?? 0) + n);`))
	if expect(t, report, "wrong-answer n=2 count"); len(report.Notes) != 1 || !strings.Contains(report.Notes[0], "two bugs") {
		t.Errorf("got %q", report.Notes)
	}
}
