package judge

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/queens/internal/judge/verdict"
)

func traced(t *testing.T, request Request, n int) *Report {
	t.Helper()
	request.Trace, request.Cases, request.NoGrowth = n, UpTo(5), true
	return mustRun(t, request)
}

// reachesBoth checks that a right program is followed to the two solutions of n=4, and to nothing like a third.
func reachesBoth(t *testing.T, request Request) {
	t.Helper()
	r := traced(t, request, 4)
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
			need(t, name)
			problem, extension, _ := strings.Cut(name, ".")
			language, err := LanguageNamed(extension)
			if err != nil {
				t.Fatal(err)
			}
			reachesBoth(t, Request{Source: language.Examples[Problem(problem)], File: name, Limits: patient})
		})
	}
}

// A right search has no wrong step even if its answer is spoilt afterwards, so that the verdict is no help.
func TestTraceBlamesNoRightSearch(t *testing.T) {
	eachProgram(t, "trace/right", func(t *testing.T, request Request) {
		function := "solveNQueens"
		if !strings.HasSuffix(request.File, ".py") || strings.Contains(request.Source, "class Solution") || !strings.Contains(request.Source, "def "+function) {
			t.Skip("only a plain Python function is spoilt")
		}
		for _, spoilt := range []string{"right(n)[1:]", "right(n) * 2"} {
			changed := request
			changed.Source += fmt.Sprintf("\nright = %s\ndef %[1]s(n):\n    return %s\n", function, spoilt)
			if r := traced(t, changed, 4); r.Verdict != WrongAnswer || r.Watch.Wrong != nil {
				t.Errorf("with %s: %s: %+v", spoilt, gist(r), r.Watch.Wrong)
			}
		}
	})
}

func TestFirstWrongStep(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"wrong/offset_from_column.java": "never-tried [1 2] on [[0 0]] at line 31",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			request := load(t, name)
			request.Trace = 4
			r := mustRun(t, request)
			wrong := r.Watch.Wrong
			if wrong == nil {
				t.Fatalf("no wrong step: %s", r.Watch.Summary)
			}
			square := ""
			if wrong.Square != nil {
				square = fmt.Sprint(*wrong.Square, " ")
			}
			if got := fmt.Sprintf("%s %son %v at line %d", wrong.Kind, square, r.Trace[wrong.Step].Queens, wrong.Line); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			if verdict := wantLine.FindStringSubmatch(request.Source)[1]; gist(r) != verdict {
				t.Errorf("with a trace, the verdict is %q, want %q", gist(r), verdict)
			}
		})
	}
}

func TestTraceWithNoBoard(t *testing.T) {
	t.Parallel()
	r := traced(t, load(t, "trace/bitmask.py"), 4)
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
		if r := traced(t, Request{Source: source, File: "a.py", Limits: patient}, 4); !r.Watch.Cut || len(r.Trace) != steps {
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
	if r := traced(t, Request{Source: "def totalNQueens(n):\n  return (", File: "a.py"}, 4); r.Trace != nil || !strings.Contains(r.Watch.Summary, "compiles") {
		t.Errorf("%+v", r.Watch)
	}
}
