package web

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/engine/backtrack"
	"example.com/queens/internal/judge"
	"example.com/queens/internal/testenv"
)

func wantEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestTraceWindows(t *testing.T) {
	type window struct {
		At            backtrack.Position
		Skipped       backtrack.Tally
		Before, After []json.RawMessage
	}
	s := serve(t, Options{})
	six := pageBoard{Size: 6}
	whole := ask[window](s, "trace", traceQuestion{Board: six, Before: 5, After: maxSteps})
	wantEqual(t, [2]int{len(whole.Before), len(whole.After)}, [2]int{0, 894 + 152 + 4})

	var at window
	taken := 0
	for _, solutions := range []int64{1, 1, 1, 1, 0} {
		at = ask[window](s, "trace", traceQuestion{Board: six, From: at.At, ToSolution: true, Before: 7, After: 3})
		taken += int(at.Skipped.Steps())
		wantEqual(t, at.Skipped.Solutions, solutions)
		wantEqual(t, at.Before, whole.After[taken-7:taken])
		wantEqual(t, at.After, whole.After[taken:min(taken+3, len(whole.After))])
	}
	wantEqual(t, taken, len(whole.After))

	s.wantError("trace", traceQuestion{Board: six, After: maxSteps + 1}, http.StatusBadRequest, "steps at a time")
	s.wantError("trace", traceQuestion{Board: six, Before: -1}, http.StatusBadRequest, "steps at a time")
	s.wantError("trace", traceQuestion{Board: six, From: backtrack.Position{Columns: []int{0, 0}}}, http.StatusBadRequest, "never reaches")
}

func TestInspect(t *testing.T) {
	s := serve(t, Options{})
	wantEqual(t, ask[inspection](s, "inspect", pageBoard{Size: 3, Queens: []square{{0, 0}}, Blocked: []square{{1, 1}, {1, 2}}}),
		inspection{Attacked: []square{{0, 1}, {0, 2}, {1, 0}, {1, 1}, {2, 0}, {2, 2}}, Conflicts: []conflict{}})
	clash := ask[inspection](s, "inspect", pageBoard{Size: 2, Queens: []square{{0, 0}, {1, 1}}})
	if len(clash.Conflicts) != 1 || !slices.Equal(clash.Conflicts[0].Squares, []square{{0, 0}, {1, 1}}) || clash.Solved {
		t.Errorf("got %+v", clash)
	}
	wantEqual(t, ask[inspection](s, "inspect", pageBoard{Size: 4, Queens: []square{{0, 1}, {1, 3}, {2, 0}, {3, 2}}}).Solved, true)
}

func TestCompletions(t *testing.T) {
	// Called directly, there is no time limit for a busy machine to miss.
	for want, b := range map[outlook]pageBoard{
		{true, "4"}:  {Size: 8, Queens: []square{{0, 0}}},
		{false, "0"}: {Size: 4, Queens: []square{{0, 0}}},
		{true, ""}:   {Size: 30},
	} {
		got, err := completions(t.Context(), b, nil)
		if err != nil || got != want {
			t.Errorf("%v: got %v, %v", b, got, err)
		}
	}
	expired, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	if got, err := completions(expired, pageBoard{Size: 20}, nil); err != nil || got.Count != "" {
		t.Errorf("out of time, the outlook is %v, %v", got, err)
	}
}

func TestHints(t *testing.T) {
	s := serve(t, Options{})
	b := pageBoard{Size: 10, Queens: []square{{4, 4}}, Blocked: []square{{0, 1}, {9, 0}}}
	for range 9 {
		b.Queens = append(b.Queens, *ask[advice](s, "hint", b).Place)
	}
	wantEqual(t, ask[inspection](s, "inspect", b).Solved, true)
	wantEqual(t, ask[advice](s, "hint", b), advice{Remove: []square{}})

	wantEqual(t, ask[advice](s, "hint", pageBoard{Size: 4, Blocked: []square{{2, 0}, {2, 1}, {2, 2}}}).Place, &square{2, 3})
	for _, c := range []struct {
		size           int
		queens, remove []square
	}{
		{4, []square{{0, 0}, {1, 3}}, []square{{0, 0}}},
		{4, []square{{0, 1}, {0, 2}}, []square{{0, 2}}},
		{4, []square{{0, 2}, {1, 3}, {2, 0}}, []square{{0, 2}}},
		{4, []square{{0, 0}, {1, 3}, {3, 3}}, []square{{0, 0}, {3, 3}}},
		{3, []square{{0, 0}}, []square{}},
	} {
		wantEqual(t, ask[advice](s, "hint", pageBoard{Size: c.size, Queens: c.queens}), advice{Remove: c.remove})
	}
}

func TestRead(t *testing.T) {
	s := serve(t, Options{})
	for _, text := range []string{".Q..\n...Q\nQ...\n..Q.", "1 3 0 2", "b4 d3 a2 c1", "1Q2/3Q/Q3/2Q1", `[".Q..","...Q","Q...","..Q."]`} {
		wantEqual(t, ask[reading](s, "read", pasted{Text: text}).Board, forPage(board.Board{Size: 4, Queens: []board.Square{{Column: 1}, {Row: 1, Column: 3}, {Row: 2}, {Row: 3, Column: 2}}}))
	}
	s.wantError("read", pasted{Text: strings.Repeat(strings.Repeat(".", 33)+"\n", 33)}, http.StatusOK, "size 33")
	wantEqual(t, ask[reading](s, "read", `{"text":"2 4","size":5,"base":1,"by":"column"}`).Board.Size, 5)
	s.wantError("read", pasted{Text: "a1", Size: new(1000)}, http.StatusOK, "size 1000")
	if _, last := post[any](s, "read", pasted{Text: "no board here"}); last.Error == "" {
		t.Errorf("prose was read as %v", last.Answer)
	}
}

func TestGalleryHasEverySolutionOnce(t *testing.T) {
	s := serve(t, Options{})
	for size := range 9 {
		for _, classes := range []bool{false, true} {
			set, err := check.NewSet(t.Context(), size)
			if err != nil {
				t.Fatal(err)
			}
			for offset, more := 0, true; more; offset += 4 {
				page := ask[galleryPage](s, "gallery", selection{pageBoard{Size: size}, classes, offset, 4})
				if more = page.More; len(page.Groups) == 0 && offset > 0 {
					t.Errorf("n=%d: more was promised at %d, and there is none", size, offset)
				}
				for _, solution := range slices.Concat(page.Groups...) {
					b := board.Board{Size: size}
					for row, column := range solution {
						b.Queens = append(b.Queens, board.Square{Row: row, Column: column})
					}
					_ = set.Add(b) // the report counts the faults
				}
			}
			if report := set.Report(); !report.Complete() {
				t.Errorf("n=%d, classes %v: %+v", size, classes, report)
			}
		}
	}
	s.wantError("gallery", selection{Board: pageBoard{Size: 8}, Limit: maxPage + 1}, http.StatusBadRequest, "ask for 1 to")
	s.wantError("gallery", selection{Board: pageBoard{Size: 20}, Limit: 1, Offset: maxOffset + 1}, http.StatusOK, "queens list")
}

func TestDownload(t *testing.T) {
	s := serve(t, Options{})
	six := pageBoard{Size: 6}
	wantEqual(t, ask[string](s, "download", downloadQuestion{selection{Board: pageBoard{Size: 4}}, "columns"}), "1 3 0 2\n2 0 3 1\n")
	wantEqual(t, ask[string](s, "download", downloadQuestion{selection{Board: six, Classes: true}, "columns"}), "1 3 5 0 2 4\n")
	wantEqual(t, ask[string](s, "download", downloadQuestion{selection{Board: six, Offset: 1, Limit: 1}, "columns"}), "2 5 1 4 0 3\n")
	wantEqual(t, strings.TrimSpace(ask[string](s, "download", downloadQuestion{selection{Board: pageBoard{Size: 3}}, "json"})), "[]")
	s.wantError("download", downloadQuestion{selection{Board: six}, "gif"}, http.StatusBadRequest, "unknown format")
	if _, err := download(t.Context(), downloadQuestion{selection{Board: pageBoard{Size: 14}}, "grid"}, nil); err == nil || !strings.Contains(err.Error(), "more than") {
		t.Errorf("a download that would be cut short gave %v", err)
	}
}

func TestCount(t *testing.T) {
	s := serve(t, Options{})
	wantEqual(t, ask[totals](s, "count", pageBoard{Size: 8}), totals{"92", "12"})
	wantEqual(t, ask[totals](s, "count", pageBoard{Size: 8, Blocked: []square{{0, 0}}}), totals{All: "88"})
	s.wantError("count", pageBoard{Size: maxFreeRows + 2, Queens: []square{{0, 0}, {0, 1}}}, http.StatusOK, "queens count")
}

func TestRunAddsCases(t *testing.T) {
	testenv.Program(t, "python3", "python")
	s := serve(t, Options{})
	report := ask[judge.Report](s, "run", program{Language: "python", Source: "def totalNQueens(n):\n    return 1\n", Cases: []int{0, 1}})
	wantEqual(t, each(report.Cases, func(c judge.Case) int { return c.N }), []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9})
	wantEqual(t, report.Verdict, judge.WrongAnswer)
	both := program{Language: "python", Source: "def solveNQueens(n): return []\ndef totalNQueens(n): return 0\n", Problem: judge.Count}
	wantEqual(t, ask[judge.Report](s, "run", both).Problem, judge.Count)
	s.wantError("run", program{Language: "python", Source: "x = 1"}, http.StatusOK, "Run my main")
	s.wantError("run", program{Language: "cobol", Source: "x"}, http.StatusOK, "cobol")
}
