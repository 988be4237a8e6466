package judge

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/testenv"
)

func TestWholePrograms(t *testing.T) { eachProgram(t, "whole", expectAsMarked) }

// search is Python that lists the solutions as columns, for a main to follow.
const search = `import sys
def boards(n, *, q=()):
    if len(q) == n:
        yield list(q)
    for c in range(n):
        if all(c != d and abs(c - d) != len(q) - r for r, d in enumerate(q)):
            yield from boards(n, q=q + (c,))
def show(n, _):
    for b in boards(n): print(*b)
`

func TestHowProgramsAreWritten(t *testing.T) {
	t.Parallel()
	need(t, "mine.py")
	const n = "n = int(input('n? '))\n"
	// twice is a program that lists each board b, the i-th, and draws the columns d.
	twice := func(d string) string {
		return n + "for i, b in enumerate(boards(n)): print(b, *['. ' * c + 'Q' + ' .' * (n - 1 - c) for c in " + d + "], sep='\\n')"
	}
	for _, c := range []struct{ main, want, says string }{
		{"import argparse\np = argparse.ArgumentParser(); p.add_argument('--size', type=int, default=8); show(p.parse_args().size, 0)", "accepted", "after --size"},
		{"for _ in range(int(input())): show(int(input()), 0)", "accepted", "1 and then n"},
		{n + "show(n, 0); input('Press Enter')", "accepted", ""},
		{n + "while n < 4: n = int(input('n? '))\nshow(n, 0)", "accepted", "refuses"},
		{n + "if n < 4: raise ValueError('too few')\nshow(n, 0)", "accepted", "refuses"},
		{"while input('1 solves, 2 quits: ') == '1': show(int(input()), 0)", "accepted", "asks for more"},
		{n + "for b in boards(n): print(b); input()", "accepted", "Enter"},
		{n + "print(n); show(n, 0)", "accepted", ""},
		{n + "for b in boards(n): print(*[[(r + 1) * (j == c) for j in range(n)] for r, c in enumerate(b)], sep='\\n')", "accepted", ""},
		{n + "show(n, 0); exit()", "accepted", ""},
		{n + "show(n, 0); sys.exit(10)", "accepted", "exit status"},
		{n + "a = list(boards(n)); print(len(a), 'solutions; the first 3:'); print(a[:3])", "accepted", "Not every board"},
		{n + "print(len(list(boards(n))) or 'No solution')", "accepted", "on the count"},
		{"print(len(list(boards(8))))", "accepted", "fixed at 8"},
		{"for b in boards(8): print(b, *['- ' * c + 'Q' + ' -' * (7 - c) for c in b], sep='\\n')", "accepted", "fixed at 8"},
		{"def solveNQueens(n): return list(boards(n))\n" + n + "print(solveNQueens(n))", "accepted", "not as LeetCode wants"},
		{"def solve_n_queens(n): return list(boards(n))\nN = 6\nfor b in solve_n_queens(N): print(b)", "accepted", "fixed at 6"},
		{"def queens(n): return list(boards(n))", "accepted", "called queens"},
		{"def queens(n): show(n, 0)", "accepted", "called queens"},
		{n + "print(next(boards(n), -1))", "accepted", "first"},
		{twice("b * (i < 3)"), "accepted", ""},
		{n + "for b in boards(n): print(b, *[f'Queen {r} on rank {n - 1 - r}' for r in range(n)], sep='\\n')", "accepted", ""},

		{n + "for i, b in enumerate(boards(n)): print(b, *[[int(j == c) for j in range(n)] for c in b if i < 3], sep='\\n')", "accepted", ""},
		{n + "show(n, 0); print('Hay', 2 * len(list(boards(n))), 'soluciones')", "wrong-answer n=1 count wrong-total", ""},
		{n + "for b in boards(n): print(b, *['[ ]' * n] * n, sep='\\n')", "wrong-answer n=4 queens", ""},
		{twice("sorted(b)"), "wrong-answer n=4 attack", ""},
		{twice("next(boards(n))"), "wrong-answer n=4 repeated", ""},
		{twice("b * (i != 7)"), "wrong-answer n=5 missing", ""},
		{n + "for b in boards(n): print('+--+--+--+'); print(*['abcdef'[c] + str(n - r) for r, c in enumerate(b)]); print(list(zip(b, b)))", "", "second form"},
		{n + "if n < 4: print('No solution')\nelse: show(n, 0)", "wrong-answer n=1 missing", ""},
		{n + "show(n, 0); [0][n // 4]", "runtime-error n=4 crash", ""},
		{n + "show(n, 0); 1 / (n - 1)", "runtime-error n=1 crash", ""},
		{n + "for b in boards(n): print(sorted(b, reverse=True))", "wrong-answer n=4 attack live-board-stored", ""},
		{n + "for b in list(boards(n))[:9]: print(b)", "wrong-answer n=5 missing", ""},
		{n + "show(n, 0); print(*[n] * n if n > 3 else '')", "wrong-answer n=4 shape", ""},
		{n + "print('Total:', 0)", "wrong-answer n=1 count", ""},
		{"N = 8\nprint('Total:', len(list(boards(N))) - 2)", "wrong-answer n=8 count", ""},
		{"print(", "compile-error compile", ""},

		{n + "for b in boards(n): print(*[1 << c for c in b])", "", `line 1 is not part of a board`},
		{"input('Name: '); input('Class: '); input('Year: ')\n" + n + "show(n, 0)", "", "--input"},
		{n + "print(list(boards(n)), file=sys.stderr)", "", "standard output"},
		{"import no_such_module\n" + n + "show(n, 0)", "", "no_such_module"},
	} {
		t.Run(c.main, func(t *testing.T) {
			t.Parallel()
			report, err := Run(t.Context(), Request{File: "mine.py", Source: search + c.main + "\n", Cases: UpTo(6), NoGrowth: true, Limits: patient})
			said := fmt.Sprint(err)
			if (err != nil) != (c.want == "") {
				t.Fatalf("got %+v, %v", report, err)
			} else if err == nil {
				expect(t, report, c.want)
				said = strings.Join(report.Notes, "\n")
			}
			if !strings.Contains(said, c.says) {
				t.Errorf("%q does not say %q", said, c.says)
			}
		})
	}
}

func TestFirstGoesToTenThousand(t *testing.T) {
	t.Parallel()
	need(t, "mine.js")
	// The even columns and then the odd ones are a solution unless n mod 6 is 2 or 3.
	const stairs = `const n = +process.argv[2], all = [...Array(n).keys()];
		console.log(n === 2 || n === 3 ? "NO" : [...all.filter((c) => c % 2), ...all.filter((c) => c % 2 === 0)].join(" "));`
	request := Request{File: "mine.js", Source: stairs, Problem: First, Cases: []int{1, 2, 4, verdict.MaxFirstN}, Limits: patient}
	expect(t, mustRun(t, request), "accepted")
	request.Cases = []int{4, 9998}
	expect(t, mustRun(t, request), "wrong-answer n=9998 attack")
}

func TestFailingBlockedCaseIsShrunk(t *testing.T) {
	t.Parallel()
	need(t, "mine.py")
	source := strings.Replace(example("py", Blocked), `square == "."`, `(square == "." or column == 7)`, 1)
	report := mustRun(t, Request{Source: source, Problem: Blocked, Limits: patient})
	expect(t, report, "wrong-answer n=8 count")
	if rows := report.Fault.Board; strings.Count(strings.Join(rows, ""), "*") != 1 || !slices.Contains(rows, ".......*") {
		t.Errorf("got %q", rows)
	}
	if _, err := Run(t.Context(), Request{Source: example("py", Blocked), Limits: patient}); !errors.Is(err, verdict.ErrUnreadable) || !strings.Contains(err.Error(), "--problem blocked") {
		t.Errorf("with no problem named, got %v", err)
	}
}

func TestValuesAreSpeltAsPythonSpellsThem(t *testing.T) {
	t.Parallel()
	need(t, "mine.py")
	for value, want := range map[string]string{"None": "nothing (None)", "True": "returned True", `[[[None, "null"]]]`: `[None,"null"]`} {
		if report := mustRun(t, Request{Source: "def solveNQueens(n): return " + value, Cases: []int{1}, Limits: patient}); !strings.Contains(report.Summary, want) {
			t.Errorf("got %q", report.Summary)
		}
	}
}

func TestPythonIsSuppliedTheNamesThatItUses(t *testing.T) {
	t.Parallel()
	need(t, "mine.py")
	for _, source := range []string{
		"def totalNQueens(n: int, seen: List[Set[int]] = []): return 1",
		"def totalNQueens(n: Optional[int]): return 1",
		"def totalNQueens(n): return int(List is not list)",
		"def f(count): return count\ndef totalNQueens(n): return next(count(1))",
		"class Solution:\n  gcd = gcd\n  def totalNQueens(self, n): return 1",
		"def totalNQueens(n): return eval('gcd(2, 3)')",
	} {
		expect(t, mustRun(t, Request{File: "mine.py", Source: source, Cases: []int{1}, NoGrowth: true, Limits: patient}), "accepted")
	}
}

func TestInstalledPackagesAreFound(t *testing.T) {
	need(t, "mine.py")
	base := t.TempDir()
	t.Setenv("PYTHONUSERBASE", base)
	folder, err := exec.Command(testenv.Program(t, "python3", "python"), "-c", "import site; print(site.ENABLE_USER_SITE and site.USER_SITE or '', end='')").Output()
	if err == nil && len(folder) == 0 {
		t.Skip("this Python has no folder for a user's own packages")
	}
	if err := errors.Join(err, os.CopyFS(string(folder), fstest.MapFS{"installed.py": {Data: []byte(search)}})); err != nil {
		t.Fatal(err)
	}
	expect(t, mustRun(t, Request{File: "mine.py", Source: "import os, installed\ninstalled.show(int(input()), 0)", Cases: []int{5}, Limits: patient}), "accepted")
}

func TestInputIsRefusedForASnippet(t *testing.T) {
	need(t, "mine.py")
	_, err := Run(t.Context(), Request{Language: "python", Source: "def totalNQueens(n):\n    return 1\n", Input: "{n}\n", Limits: patient})
	if !errors.Is(err, verdict.ErrNoFunction) || !strings.Contains(err.Error(), "--input") {
		t.Errorf("got %v, want a refusal that names --input", err)
	}
}
