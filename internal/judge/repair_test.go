package judge

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/queens/internal/judge/repair/edit"
	"example.com/queens/internal/judge/verdict"
)

// repaired searches, and holds any repair to its word.
func repaired(t *testing.T, request Request) *Report {
	t.Helper()
	request.Repair = true
	report := mustRun(t, request)
	if r := report.Repair; r != nil {
		lines := strings.Split(strings.ReplaceAll(request.Source, "\r", ""), "\n")
		end := r.Line + strings.Count(r.Before, "\n")
		if before := strings.Join(lines[r.Line-1:end], "\n"); before != r.Before {
			t.Errorf("line %d is %q, not %q", r.Line, before, r.Before)
		}
		lines = slices.Replace(lines, r.Line-1, end, r.After)
		request.Source, request.Cases, request.NoGrowth = strings.Join(lines, "\n"), nil, true
		expect(t, mustRun(t, request), "accepted")
	}
	return report
}

func TestRepairFindsTheLine(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]struct {
		line  int
		cause verdict.Cause
	}{
		"faulty/and_for_or.js": {5, ""}, "faulty/base_case_never_reached.py": {5, ""}, "faulty/break_for_continue.py": {12, ""},
		"faulty/column_loop_starts_at_row.cpp": {8, ""}, "faulty/distance_backwards.java": {20, verdict.CauseNoDiagonals},
		"faulty/else_return_in_column_loop.js": {16, ""}, "faulty/half_of_each_diagonal.cpp": {14, verdict.CauseNoDiagonals},
		"faulty/one_column_too_many.go.txt": {9, ""}, "faulty/one_undo_forgotten.java": {14, ""},
		"faulty/recurses_on_column.go.txt": {24, ""}, "faulty/recursive_result_dropped.py": {8, ""},
		"faulty/results_kept_between_calls.py": {5, verdict.CauseLeftoverState}, "faulty/return_true_inside_loop.py": {8, ""},
		"faulty/scan_indices_not_reset.py": {11, ""}, "faulty/size_shadowed.cpp": {24, ""}, "faulty/start_column_not_reset.py": {13, ""},
		"wrong/state.py":                       {26, verdict.CauseLeftoverState},
		"faulty/tested_before_last_queen.java": {11, ""},
		"homework/one_board_faulty.py":         {6, ""}, "homework/fixed_driver_faulty.py": {12, ""}, "homework/block_dedented.py": {13, ""},
		"homework/trace_shifted.py": {7, ""}, "wrong/previous_row.js": {5, ""}, "wrong/shared_rows_scanned.py": {3, ""},
		"wrong/never_undone.py":               {20, ""},
		"wrong/shared_loop_variable.js":       {7, ""},
		"whole/wrong_total_always_zero.py":    {14, verdict.CauseWrongTotal},
		"whole/wrong_total_starts_at_one.cpp": {8, verdict.CauseWrongTotal},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if r := repaired(t, load(t, name)); r.Repair == nil || r.Repair.Line != want.line || r.Cause != want.cause {
				t.Errorf("got %+v with cause %q and notes %q, want %+v", r.Repair, r.Cause, r.Notes, want)
			}
		})
	}
}

// Each language has its own way to batch a function, and a whole program.
func TestRepairInEveryForm(t *testing.T) {
	t.Parallel()
	for _, l := range Languages() {
		for _, problem := range []Problem{Count, First} {
			t.Run(l.Name+"/"+string(problem), func(t *testing.T) {
				t.Parallel()
				extension := map[string]string{"python": ".py", "javascript": ".js"}[l.Name]
				if extension == "" {
					extension = "." + l.Name
				}
				need(t, "repair"+extension)
				right := l.Examples[problem]
				wrong := strings.NewReplacer("(row + 1)", "(row + 2)", "row + 1,", "row + 2,", "row + 1)", "row + 2)", "row - r", "row + r", "- earlier; c", "+ earlier; c").Replace(right)
				line := 1 + slices.IndexFunc(strings.Split(wrong, "\n"), func(line string) bool { return !strings.Contains(right, line) })
				r := repaired(t, Request{Language: l.Name, Source: fromWindows(wrong), Problem: problem, Limits: patient})
				if r.Repair == nil || r.Repair.Line != line {
					t.Errorf("got %+v and %q, want line %d of\n%s", r.Repair, r.Notes, line, wrong)
				}
			})
		}
	}
}

func TestNoRepairKeepsTheHint(t *testing.T) {
	t.Parallel()
	r := repaired(t, load(t, "faulty/diagonals_of_neighbours_only.js"))
	if r.Repair != nil || r.Cause != verdict.CauseAdjacentOnly || !strings.HasPrefix(r.NoRepair, "No small edit") {
		t.Errorf("got %+v with cause %q and notes %q", r.Repair, r.Cause, r.Notes)
	}
}

// With n=3 alone, returning nothing at all would pass.
func TestRepairMustHoldBeyondTheCasesAskedFor(t *testing.T) {
	t.Parallel()
	request := load(t, "faulty/return_true_inside_loop.py")
	request.Cases = []int{3}
	if r := repaired(t, request); r.Repair == nil || r.Repair.Line != 8 {
		t.Errorf("got %+v", r.Repair)
	}
}

func TestUnconfinedProgramThatWritesFilesGetsNoSearch(t *testing.T) {
	t.Parallel()
	request, log := load(t, "faulty/break_for_continue.py"), filepath.Join(t.TempDir(), "log")
	request.Source += "\nopen(r'" + log + "', 'a').write('x')\n"
	request.NoSandbox = true
	mustRun(t, request)
	judging, _ := os.ReadFile(log)
	r := repaired(t, request)
	if both, _ := os.ReadFile(log); r.Repair != nil || len(both) != 2*len(judging) || !strings.Contains(strings.Join(r.Notes, " "), "with open it may use files") {
		t.Errorf("got %+v and %q, after %d runs where judging takes %d", r.Repair, r.Notes, len(both)-len(judging), len(judging))
	}
}

func TestVerdictComesFirstAndSearchCanBeStopped(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	request, told := load(t, "faulty/and_for_or.js"), ""
	request.Repair, request.OnVerdict = true, func(r *Report) { told = gist(r); stop() }
	if _, err := Run(ctx, request); !errors.Is(err, context.Canceled) || told != "wrong-answer n=2 count" {
		t.Errorf("got %v after %q", err, told)
	}
}

// The trials are a fast path beside the judge, so a program that it accepts must pass them, in whatever form it is written.
func TestTrialsPassRightPrograms(t *testing.T) {
	t.Parallel()
	for _, folder := range []string{"correct", "whole", "trace/right"} {
		t.Run(folder, func(t *testing.T) {
			eachProgram(t, folder, func(t *testing.T, request Request) {
				want := wantLine.FindStringSubmatch(request.Source)
				if want != nil && (want[1] != "accepted" || want[3] == string(Blocked)) {
					t.Skip("only a right program must pass, and the blocked problem has no trials")
				} else if want != nil {
					request.Problem = Problem(want[3])
				}
				request, err := request.withDefaults()
				if err == nil {
					request.Machine, err = request.localMachine()
				}
				if err != nil {
					t.Fatal(err)
				}
				defer func() { _ = request.Machine.Close() }()
				request.NoGrowth, request.verdictOnly, request.Cases = true, true, UpTo(6)
				j, err := judgeFile(t.Context(), request)
				if err != nil {
					t.Fatal(err)
				}
				expect(t, j.report, "accepted")
				j.report.FailingN = new(cmp.Or(j.report.FixedSize, 4))
				code := edit.Read(j.report.Language, j.source.Text())
				if left, err := j.newSearch().Sift(t.Context(), code, []edit.Edit{{}}); len(left) != 1 {
					t.Errorf("the unedited program does not pass: %v", err)
				}
			})
		})
	}
}
