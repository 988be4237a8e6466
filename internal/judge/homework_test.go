package judge

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/queens/internal/judge/verdict"
)

// outcome is the gist of a report with its problem and its summary, or else why there is no verdict.
func outcome(r *Report, err error) string {
	for name, reason := range map[string]error{"wants-input": verdict.ErrWantsInput, "not-shown": verdict.ErrNotShown, "table": verdict.ErrTable} {
		if errors.Is(err, reason) {
			return name + ": " + err.Error()
		}
	}
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%s %s: %s", r.Problem, gist(r), r.Summary)
}

func expectOutcome(t *testing.T, request Request, want, says string) {
	t.Helper()
	request.NoGrowth = true
	if got := outcome(Run(t.Context(), request)); !strings.HasPrefix(got, want+":") || !strings.Contains(got, says) {
		t.Errorf("got  %s\nwant %s, with %q", got, want, says)
	}
}

func TestHomework(t *testing.T) {
	t.Parallel()
	for name, want := range map[string][2]string{
		"one_board.py":                {"first accepted", "n=1 to 9"},
		"one_board_faulty.py":         {"first wrong-answer n=2 attack"},
		"first_queen_asked.py":        {"wants-input", "Column of the first queen"},
		"given_queen.cpp":             {"wants-input", "--input"},
		"fixed_four_hides_bug.py":     {"list wrong-answer n=5 attack adjacent-row-only"},
		"prints_constant.py":          {"table"},
		"table_of_counts.py":          {"table"},
		"table_of_three.py":           {"table"},
		"total_is_n.py":               {"list wrong-answer n=2 count wrong-total"},
		"wrong_total_beside_right.py": {"list wrong-answer n=1 count wrong-total"},
		"stdafx.cpp":                  {"count accepted"},
		"dynamic_import.mjs":          {"count accepted"},
		"main_guard.mjs":              {"count accepted"},
		"worker_thread.js":            {"count accepted"},
		"C25.java":                    {"count accepted"},
		"bare_return.c":               {"count accepted"},
		"void_main_returns.c":         {"count accepted"},
		"notebook.ipynb":              {"count accepted"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expectOutcome(t, load(t, "homework/"+name), want[0], want[1])
		})
	}
}

func TestOnlyWhatWasShownIsAccepted(t *testing.T) {
	t.Parallel()
	need(t, "mine.py")
	const n, count = "n = int(input('n? '))\n", "len(list(boards(n)))"
	for _, c := range []struct {
		main, input string
		named       []int
		want, says  string
	}{
		{main: "show(8, 0)", want: "list accepted", says: "n=1 to 9."},
		{main: "show(4, 0)", named: []int{5, 6}, want: "list accepted", says: "n=5, 6."},
		{main: "for b in boards(8): print(*b[:7], b[7])", want: "list accepted", says: "n=1 to 9."},
		{main: "for n in range(1, 9): print(n, " + count + ")", want: "count accepted", says: "n=1 to"},
		{main: "show(len('eight qs'), 0)", want: "list accepted", says: "n=8 only"},
		{main: "show(len('eight qs'), 0)", named: []int{7, 8}, want: "not-shown", says: "n=7"},
		{main: "n = len('eight qs')\nprint(" + count + ")", want: "not-shown"},
		{main: "print(90 + 2)", want: "not-shown"},
		// Each of these is right as it stands, and wrong only once its size is changed.
		{main: "n = 8\nfor b in boards(n): print(*[int('7') - c for c in b])", want: "list accepted", says: "n=8 only"},
		{main: "n = 4\nfor b in boards(n): print(*[[0, 0, 0, 0][c] + c for c in b])", want: "list accepted", says: "n=4 only"},
		{main: "for b in list(boards(4))[::2]: print(b)", want: "list wrong-answer n=4 missing"},
		{main: "show(4, 0); show(6, 0)", want: "list accepted"},
		{main: "n = 8\nfor b in boards(n):\n  if 2 * b[0] + 1 < n: print(b); print([n - 1 - c for c in b])", want: "list wrong-answer n=5 missing mirror-drops-middle"},

		{main: n + "print({7: 40}.get(n, " + count + "))", want: "table"},
		{main: n + "assert n != 8 or " + count + " == 92\nprint(" + count + ")", want: "count accepted"},
		{main: n + "print('92' if n == 8 else " + count + ")", want: "table"},
		{main: n + "show(n, 0) if n > 3 else print('n must be at least 4')", named: []int{3, 4}, want: "not-shown", says: "n=3"},
		{main: n + "show(n, 0); print('Tally', 3 * n * n)", want: "list accepted", says: "The boards are right"},
		{main: n + "show(n, 0); print('Total queens:', n)", want: "list accepted", says: "Every answer"},
		{main: n + "show(n, 0); print('Distinct solutions:', n // 3); print('Count:', " + count + ")", want: "list accepted", says: "The boards are right"},
		{main: n + "print(*range(n))", want: "first wrong-answer n=2 attack"},
		{main: n + "print('Start:', [0] * n); print('End:', next(boards(n), [0] * n))", want: "first accepted", says: "n=1, 4, 5"},
		{main: "def draw(board):\n  for row in board: print(row)", want: "no verdict", says: "function draw"},
		{main: "N = 8\nfor c in 0, 1, 5, 2, 6, 3, 7, 4: print(*[int(c == j) for j in range(N)])", want: "first wrong-answer n=8 attack"},
		{main: "print(0, 1, 2, 3)", want: "first wrong-answer n=4 attack"},

		{main: "for _ in range(int(input('Cases: '))): show(int(input('Size: ')) // 2 * 2, 0)", want: "wants-input", says: "Size:"},
		{main: "for _ in range(int(input())): print(*range(int(input())))", input: "1\n{n}\n", want: "first wrong-answer n=2 attack"},
		{main: "input('Name: '); input('Class: ')\n" + n + "show(n, 0)", input: "Ada\n7b\n{n}\n", want: "list accepted"},
		{main: n + "print('Skip: '); show(n * (sys.stdin.readline() != ''), 0)\nprint(*range(n))", want: "wants-input", says: "Skip:"},
		{main: n + "print('Total:', " + count + " + 1); input('Press Enter')", want: "count wrong-answer n=1 count"},
		{main: "for line in sys.stdin: print(*range(int(line)))", want: "first wrong-answer n=2 attack"},
	} {
		t.Run(c.main, func(t *testing.T) {
			t.Parallel()
			request := Request{File: "mine.py", Source: search + c.main + "\n", Input: c.input, Cases: c.named, EveryCase: c.named != nil, Limits: patient}
			expectOutcome(t, request, c.want, c.says)
		})
	}
}

// In these languages the copies are first run as a batch.
func TestSizeIsChangedInCompiledPrograms(t *testing.T) {
	t.Parallel()
	for name, reads := range map[string][2]string{
		"fixed.c":    {"int n;\n    scanf(\"%d\", &n);", "\n#define n 4"},
		"fixed.cpp":  {"int n;\n    cin >> n;", "const int n = 4;"},
		"fixed.java": {"new Scanner(System.in).nextInt()", "4"},
		"fixed.go":   {"var n int\n\tfmt.Scan(&n)", "n := 4"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			need(t, name)
			source := strings.Replace(example(name[len("fixed."):], First), reads[0], reads[1], 1)
			expectOutcome(t, Request{File: name, Source: source, Limits: patient}, "first accepted", "n=1 to 9")
			// At n=4 the check of the row above is enough.
			source = strings.NewReplacer("across == row - earlier", "across == 1 && earlier == row - 1", "c-column == down || column-c == down", "down == 1 && (c-column)*(c-column) == 1").Replace(source)
			expectOutcome(t, Request{File: name, Source: source, Limits: patient}, "first wrong-answer n=6 attack", "")
		})
	}
}

// The second number is never read, and so stays 0.
func TestAQuietReadConvictsNoOne(t *testing.T) {
	t.Parallel()
	need(t, "list.c")
	const main = `int main(void) { int n; static int first; scanf("%d %d", &n, &first); queens[0] = first; printf("Total: %d", countFrom(1, n)); }`
	source := "#include <stdio.h>\n" + strings.Replace(example("c", Count), "int totalNQueens", "int unused", 1) + main
	expectOutcome(t, Request{File: "mine.c", Source: strings.Replace(source, "unused(int n)", "unused(int n, int m)", 1), Limits: patient}, "wants-input", "--input")
}

func TestErrorsAreInTheUsersOwnFile(t *testing.T) {
	t.Parallel()
	for name, c := range map[string][2]string{
		"unclosed.c":  {"int totalNQueens(int n) {\n    return n; // the error\n", "compile-error compile"},
		"syntax.mjs":  {"import fs from 'fs';\nconsole.log(fs +); // the error\n", "compile-error compile"},
		"thrown.js":   {"import fs from 'fs';\nconsole.log(fs.readFileSync(0).no.such); // the error\n", "runtime-error n=1 crash"},
		"Named.java":  {"package a.b;\npublic class Own {\n  public static void main(String[] a) {\n    System.out.println(a[9]); // the error\n  }\n}\n", "runtime-error n=1 crash"},
		"Import.java": {"public class Own {\n  public static void main(String[] a) {\n    new Scanner(System.in); // the error\n  }\n}\n", "compile-error compile"},
		"endless.c":   {"int totalNQueens(int n) {\n    return totalNQueens(n); // the error\n}\n", "runtime-error n=1 stack endless-recursion"},
		"endless.cpp": {"void place(int row) {\n    place(row + 1); // the error\n}\nint totalNQueens(int n) { place(0); return 0; }\n", "runtime-error n=1 stack endless-recursion"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			need(t, name)
			request := Request{File: name, Source: c[0], Limits: patient}
			r := mustRun(t, request)
			expect(t, r, c[1])
			expectMarkedError(t, request, r)
			if said := fmt.Sprint(r.Summary, r.Errors); strings.Contains(said, "queens_") || strings.Contains(said, "cannot call") {
				t.Errorf("got %s", said)
			}
		})
	}
}

func TestNoWrongStepOnAShiftedBoard(t *testing.T) {
	t.Parallel()
	request := load(t, "homework/trace_shifted.py")
	request.Trace = 8
	if wrong := mustRun(t, request).Watch.Wrong; wrong == nil || *wrong.Square != [2]int{1, 1} || *wrong.By != [2]int{0, 0} {
		t.Errorf("got %+v", wrong)
	}
}
