package judge

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/queens/internal/judge/verdict"
)

// traced judges a program, and traces it at n=4.
func traced(t *testing.T, request Request) *Report {
	t.Helper()
	request.Trace, request.Cases, request.NoGrowth = 4, UpTo(5), true
	request.verdictOnly = !strings.HasSuffix(request.File, ".java") // looking for a hint is slow, and one is enough
	return mustRun(t, request)
}

// reachesBoth checks that a right program is followed to the two solutions of n=4, and to nothing like a third.
func reachesBoth(t *testing.T, request Request) {
	t.Helper()
	r := traced(t, request)
	if r.Verdict != Accepted || r.Watch.Wrong != nil || r.Watch.Cut || !strings.Contains(r.Watch.Summary, "reach 2 solutions") {
		t.Errorf("%s: %+v", gist(r), r.Watch)
	}
	for _, solution := range [][][2]int{{{0, 1}, {1, 3}, {2, 0}, {3, 2}}, {{0, 2}, {1, 0}, {2, 3}, {3, 1}}} {
		if !slices.ContainsFunc(r.Trace, func(s verdict.Step) bool { return slices.Equal(s.Queens, solution) }) {
			t.Errorf("no step shows %v: %s", solution, r.Watch.Summary)
		}
	}
}

func TestTraceFollowsRightPrograms(t *testing.T) { eachProgram(t, "trace/right", reachesBoth) }

func TestTraceFollowsTheWorkedExamples(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"list.py", "count.py", "list.js", "count.js", "list.java", "count.java"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			need(t, "traced "+name)
			problem, extension, _ := strings.Cut(name, ".")
			language, err := LanguageNamed(extension)
			if err != nil {
				t.Fatal(err)
			}
			reachesBoth(t, Request{Source: language.Examples[Problem(problem)], File: name, Limits: patient})
		})
	}
}

// These search rightly, in odd ways, and then spoil the total: so the verdict does not excuse them.
func TestTraceBlamesNoRightSearch(t *testing.T) {
	eachProgram(t, "trace/miscounts", func(t *testing.T, request Request) {
		if r := traced(t, request); r.Verdict != WrongAnswer || r.Watch.Variable == "" || r.Watch.Wrong != nil {
			t.Errorf("%s: %s %+v", gist(r), r.Watch.Summary, r.Watch.Wrong)
		}
	})
}

func TestFirstWrongStep(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, right, wrong, want string }{
		{"wrong/offset_from_column.java", "", "", "never-tried [1 2] on [[0 0]] at line 31"},
		{"wrong/no_diagonals.py", "", "", "attacked [1 1] on [[0 0] [1 1]] at line 19"},
		{"wrong/index_wraps.py", "", "", "never-tried [2 0] on [[0 1] [1 3]] at line 11"},
		{"wrong/queen_left_with_sets.py", "", "", "not-taken-back [1 2] on [[0 0] [1 2]] at line 20"},
		{"wrong/first_only.js", "", "", "never-tried [0 2] on [[0 1] [1 3] [2 0] [3 2]] at line 19"},
		{"faulty/attack_counts.js", "", "", "attacked [2 3] on [[0 0] [1 2] [2 3]] at line 13"},
		{"wrong/error.py", "", "", "error on [[0 1] [1 3]] at line 18"},
		{"trace/right/stale_zeros.py", "abs(x[i] - c)", "c - x[i]", "attacked [2 1] on [[0 0] [1 2] [2 1]] at line 10"},
		{"trace/right/stale_zeros.py", "k == n:", "k == n - 1:", "never-tried [3 2] on [[0 1] [1 3] [2 0]] at line 7"},
		{"trace/right/one_based_iterative.py", "        x[k] = 0\n", "", "never-tried [2 1] on [[0 0] [1 3]] at line 14"},
		{"trace/right/grid_by_column.py", "self.grid[row][col] = 0", "pass", "not-taken-back [2 1] on [[0 0] [2 1]] at line 23"},
		{"trace/right/grid_by_column.py", "0 <= r", "-9 <= r", "never-tried [0 2] on [[1 0] [3 1]] at line 12"},
		{"trace/right/permutations.py", "len({c + r for r, c in enumerate(p)}) == ", "", "attacked [2 2] on [[0 1] [1 3] [2 2] [3 0]] at line 3"},
		{"trace/right/mirror.py", "for s in found]", "for s in found] * 2", "none"},
		{"trace/right/mirror.py", "n - 1 - c", "c", "none"},
		{"trace/right/breadth_first.py", "for s in partial]", "for s in partial[1:]]", "none"},
		{"trace/bitmask.py", ">> 1", ">> 2", "none"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			request := load(t, c.name)
			request.Source = strings.Replace(request.Source, c.right, c.wrong, 1)
			r, got := traced(t, request), "none"
			if wrong := r.Watch.Wrong; wrong != nil {
				if got = string(wrong.Kind); wrong.Square != nil {
					got += fmt.Sprint(" ", *wrong.Square)
				}
				got += fmt.Sprintf(" on %v at line %d", r.Trace[wrong.Step].Queens, wrong.Line)
			}
			if got != c.want || r.Verdict == Accepted {
				t.Errorf("got %q, want %q: %s: %s", got, c.want, gist(r), r.Watch.Summary)
			}
		})
	}
}

func TestTraceWithNoBoard(t *testing.T) {
	t.Parallel()
	r := traced(t, load(t, "trace/bitmask.py"))
	if r.Watch.Variable != "" || !strings.HasPrefix(r.Watch.Summary, "No variable holds a board") ||
		slices.ContainsFunc(r.Trace, func(s verdict.Step) bool { return len(s.Queens) > 0 }) {
		t.Errorf("%+v", r.Watch)
	}
	if got, want := fmt.Sprint(r.Trace[3]), "{5 [] count 2 false [{columns 0} {left 0} {right 0} {full 15} {n 4}]}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTraceIsCutAtItsLimits(t *testing.T) {
	t.Parallel()
	need(t, "a.py")
	for source, steps := range map[string]int{
		"def totalNQueens(n):\n    for i in range(20000):\n        pass\n    return 0\n": verdict.MaxTraceSteps,
		"def totalNQueens(n):\n    return totalNQueens(n)\n":                             verdict.MaxTraceDepth,
	} {
		if r := traced(t, Request{Source: source, File: "a.py", Limits: patient}); !r.Watch.Cut || len(r.Trace) != steps {
			t.Errorf("%d steps, want %d: %+v", len(r.Trace), steps, r.Watch)
		}
	}
}

func TestTraceRefusals(t *testing.T) {
	t.Parallel()
	for want, request := range map[string]Request{
		"from 1 to 8":          {Source: "x", File: "a.py", Trace: 9},
		"Go cannot be traced":  {Source: "x", File: "a.go", Trace: 4},
		"not of a command":     {Command: []string{"x"}, Trace: 4},
		"bare main":            {Source: "x", File: "a.py", Main: true, Trace: 4},
		"blocked problem has ": {Source: "x", File: "a.py", Problem: Blocked, Trace: 4},
	} {
		if _, err := Run(t.Context(), request); !errors.Is(err, verdict.ErrBadRequest) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	need(t, "a.py")
	if r := traced(t, Request{Source: "def totalNQueens(n):\n  return (", File: "a.py"}); r.Trace != nil || !strings.Contains(r.Watch.Summary, "compiles") {
		t.Errorf("%+v", r.Watch)
	}
}
