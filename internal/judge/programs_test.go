package judge

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/testenv"
)

// patient limits are never met by a program that ends, however busy the machine.
var patient = verdict.Limits{Time: 5 * time.Minute}

// Compiling is slow, so in Go, Java, C and C++ only these programs are judged unless
// QUEENS_TEST_ALL_LANGUAGES is set.
var alwaysCompiled = []string{
	"list.go", "mine.go", "correct/whole_program.go", "wrong/append.go", "wrong/error.go", "wrong/syntax.go",
	"list.java", "wrong/offset_from_column.java",
	"list.cpp", "wrong/abs_key.cpp",
	"list.c", "whole/right_void_main.c", "whole/right_tabs_and_stars.c", "whole/wrong_total_starts_at_one.cpp",
}

// need skips or fails a test whose language is not installed, and skips a slow one.
func need(t *testing.T, name string) {
	t.Helper()
	l, err := lang.Of(strings.Replace(name, lang.Notebook, ".py", 1), "")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := l.FindTools(contain.FindTool); err != nil {
		testenv.Lacks(t, "%v", err)
	}
	if l.Name != "python" && l.Name != "javascript" && !slices.Contains(alwaysCompiled, name) {
		testenv.SlowToCompile(t)
	}
}

// load reads a program of testdata. Go's are kept as .go.txt, out of the way of gofmt.
func load(t *testing.T, name string) Request {
	t.Helper()
	need(t, strings.TrimSuffix(name, ".txt"))
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return Request{Source: string(text), File: "mine" + filepath.Ext(strings.TrimSuffix(name, ".txt")), Limits: patient}
}

func eachProgram(t *testing.T, folder string, test func(t *testing.T, request Request)) {
	t.Helper()
	t.Parallel()
	entries, err := os.ReadDir(filepath.Join("testdata", folder))
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		t.Run(entry.Name(), func(t *testing.T) {
			t.Parallel()
			test(t, load(t, folder+"/"+entry.Name()))
		})
	}
}

func mustRun(t *testing.T, request Request) *Report {
	t.Helper()
	report, err := Run(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// gist is a report in the words of a program's first line: verdict, n, fault and cause.
func gist(r *Report) string {
	words := []string{string(r.Verdict)}
	if r.FailingN != nil {
		words = append(words, fmt.Sprint("n=", *r.FailingN))
	}
	if r.Fault != nil {
		words = append(words, string(r.Fault.Kind))
	}
	return strings.TrimSpace(strings.Join(append(words, string(r.Cause)), " "))
}

var (
	wantLine = regexp.MustCompile(`^\S+ want: (.*?)(?: max-n=(\d+))?(?: problem=(\w+))?\r?\n`)
	ours     = regexp.MustCompile(`(?i)harness|queens-judge|solution\.(py|js|go|java|cpp)|QUEENS_MARK|\\u001e`)
)

func expect(t *testing.T, r *Report, want string) {
	t.Helper()
	brief := *r
	brief.Cases = slices.Clone(r.Cases)
	for i := range brief.Cases {
		brief.Cases[i].Boards = nil // searching them all is slow, and Returned has their start
	}
	text, err := json.Marshal(brief)
	if err != nil {
		t.Fatal(err)
	}
	if got := gist(r); got != want {
		t.Fatalf("got  %s\nwant %s\n%s", got, want, verdict.Abridge(string(text), 3000))
	}
	if leak := ours.Find(text); leak != nil && r.File != "" && !ours.MatchString(r.File) {
		t.Errorf("the report shows %q, which is ours: %s", leak, verdict.Abridge(string(text), 3000))
	}
	if (r.Cause == "") != (r.Hint == "") {
		t.Errorf("cause %q goes with hint %q", r.Cause, r.Hint)
	}
}

// expectAsMarked holds a report to what the program's first line wants, and to
// the line with the comment "the error" if there is one.
func expectAsMarked(t *testing.T, request Request) {
	want := wantLine.FindStringSubmatch(request.Source)
	if maxN, err := strconv.Atoi(want[2]); err == nil {
		request.Cases = UpTo(maxN)
	}
	request.Problem = Problem(want[3])
	report := mustRun(t, request)
	// On a busy machine a short time limit may pass before the call has begun.
	for report.Verdict == verdict.TimeLimit && strings.Contains(report.Summary, "while the file was loading") {
		request.Limits.Time *= 2
		report = mustRun(t, request)
	}
	expect(t, report, want[1])
	expectMarkedError(t, request, report)
}

func expectMarkedError(t *testing.T, request Request, report *Report) {
	t.Helper()
	for i, line := range strings.Split(strings.ReplaceAll(request.Source, "\r", ""), "\n") {
		if strings.HasSuffix(line, " the error") && (len(report.Errors) == 0 || report.Errors[0].Line != i+1 || report.Errors[0].Source != line) {
			t.Errorf("want an error on line %d, got %+v", i+1, report.Errors)
		}
	}
}

// fromWindows is a source as Notepad saves it.
func fromWindows(source string) string {
	return "\uFEFF" + strings.ReplaceAll(strings.ReplaceAll(source, "\r", ""), "\n", "\r\n")
}

func TestWrongPrograms(t *testing.T) { eachProgram(t, "wrong", expectAsMarked) }

func TestCorrectPrograms(t *testing.T) {
	eachProgram(t, "correct", func(t *testing.T, request Request) {
		request.Source = fromWindows(request.Source)
		report := mustRun(t, request)
		expect(t, report, "accepted")
		if last := report.Cases[len(report.Cases)-1]; last.N != 9 || last.Count != "352" {
			t.Errorf("the last case is n=%d with %s", last.N, last.Count)
		}
	})
}

func TestRunawayPrograms(t *testing.T) {
	eachProgram(t, "runaway", func(t *testing.T, request Request) {
		request.Limits.Memory, request.Limits.Output = 256<<20, 1<<20
		if strings.Contains(request.Source, "n=1 time") {
			request.Limits.Time = 300 * time.Millisecond
		}
		expectAsMarked(t, request)
	})
}

func TestStartersAndExamples(t *testing.T) {
	t.Parallel()
	for _, l := range lang.All {
		for _, problem := range []Problem{First, Blocked} {
			t.Run(fmt.Sprint(l.Name, "/", problem), func(t *testing.T) {
				t.Parallel()
				need(t, string(problem)+l.Extensions[0])
				report := mustRun(t, Request{Source: l.Example(problem), Problem: problem, Limits: patient})
				if expect(t, report, "accepted"); report.Language != l.Name {
					t.Errorf("judged as %s", report.Language)
				}
				want := map[Problem]string{First: "wrong-answer n=1 missing", Blocked: "wrong-answer n=8 count"}
				expect(t, mustRun(t, Request{Language: l.Name, Source: l.Starter(problem), Problem: problem, Limits: patient}), want[problem])
			})
		}
		for _, problem := range []Problem{List, Count} {
			// No language is named, so that is found from the code.
			t.Run(fmt.Sprint("example/", l.Name, "/", problem), func(t *testing.T) {
				t.Parallel()
				need(t, string(problem)+l.Extensions[0])
				report := mustRun(t, Request{Source: l.Example(problem), Limits: patient})
				expect(t, report, "accepted")
				if report.Language != l.Name || report.Problem != problem || len(report.Notes) > 0 {
					t.Errorf("judged as %s, %s, with notes %q", report.Language, report.Problem, report.Notes)
				}
			})
			t.Run(fmt.Sprint("starter/", l.Name, "/", problem), func(t *testing.T) {
				t.Parallel()
				need(t, "starter"+l.Extensions[0])
				want := map[Problem]string{List: "wrong-answer n=1 missing", Count: "wrong-answer n=1 count"}
				report := mustRun(t, Request{Source: l.Starter(problem), Limits: patient})
				if expect(t, report, want[problem]); len(report.Notes) != 1 || !strings.HasPrefix(report.Notes[0], "No case found") {
					t.Errorf("got the notes %q", report.Notes)
				}
			})
		}
	}
}

func example(language string, problem Problem) string {
	l, _ := LanguageNamed(language)
	return l.Examples[problem]
}
