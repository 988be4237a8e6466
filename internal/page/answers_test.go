package page

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/engine/backtrack"
)

func wantEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func unheard() *Reply { return &Reply{Send: func(Line) {}} }

// lastLine takes a question that is a string for JSON already.
func lastLine(ctx context.Context, route string, question any) (last []byte, err error) {
	text, _ := json.Marshal(question)
	if written, ok := question.(string); ok {
		text = []byte(written)
	}
	work, err := Routes[route].Read(text)
	if err == nil {
		err = work(ctx, &Reply{Send: func(line Line) { last, _ = json.Marshal(line) }})
	}
	return last, err
}

func ask[A any](t *testing.T, route string, question any) A {
	t.Helper()
	var last struct{ Answer *A }
	text, err := lastLine(t.Context(), route, question)
	if err != nil || json.Unmarshal(text, &last) != nil || last.Answer == nil {
		t.Fatalf("%s %v: %s %v", route, question, text, err)
	}
	return *last.Answer
}

// A question with no answer is one or the other.
const fair, bad = true, false

func wantError(t *testing.T, route string, question any, isFair bool, words string) {
	t.Helper()
	text, err := lastLine(t.Context(), route, question)
	if got := fmt.Sprintf("%s %v", text, err); strings.HasPrefix(got, `{"answer"`) || (err == nil) != isFair || !strings.Contains(got, words) {
		t.Errorf("%s: got %.200s, want %q", route, got, words)
	}
}

func TestTraceWindows(t *testing.T) {
	type window struct {
		At            backtrack.Position
		Skipped       backtrack.Tally
		Before, After []json.RawMessage
	}
	six := Board{Size: 6}
	whole := ask[window](t, "trace", traceQuestion{Board: six, Before: 5, After: maxSteps})
	wantEqual(t, [2]int{len(whole.Before), len(whole.After)}, [2]int{0, 894 + 152 + 4})

	var at window
	taken := 0
	for _, solutions := range []int64{1, 1, 1, 1, 0} {
		at = ask[window](t, "trace", traceQuestion{Board: six, From: at.At, ToSolution: true, Before: 7, After: 3})
		taken += int(at.Skipped.Steps())
		wantEqual(t, at.Skipped.Solutions, solutions)
		wantEqual(t, at.Before, whole.After[taken-7:taken])
		wantEqual(t, at.After, whole.After[taken:min(taken+3, len(whole.After))])
	}
	wantEqual(t, taken, len(whole.After))

	wantError(t, "trace", traceQuestion{Board: six, After: maxSteps + 1}, bad, "steps at a time")
	wantError(t, "trace", traceQuestion{Board: six, Before: -1}, bad, "steps at a time")
	wantError(t, "trace", traceQuestion{Board: six, From: backtrack.Position{Columns: []int{0, 0}}}, bad, "never reaches")
}

func TestInspect(t *testing.T) {
	wantEqual(t, ask[inspection](t, "inspect", Board{Size: 3, Queens: []square{{0, 0}}, Blocked: []square{{1, 1}, {1, 2}}}),
		inspection{Attacked: []square{{0, 1}, {0, 2}, {1, 0}, {1, 1}, {2, 0}, {2, 2}}, Conflicts: []conflict{}})
	clash := ask[inspection](t, "inspect", Board{Size: 2, Queens: []square{{0, 0}, {1, 1}}})
	if len(clash.Conflicts) != 1 || !slices.Equal(clash.Conflicts[0].Squares, []square{{0, 0}, {1, 1}}) || clash.Solved {
		t.Errorf("got %+v", clash)
	}
	wantEqual(t, ask[inspection](t, "inspect", Board{Size: 4, Queens: []square{{0, 1}, {1, 3}, {2, 0}, {3, 2}}}).Solved, true)
}

func TestCompletions(t *testing.T) {
	// Called directly, there is no time limit for a busy machine to miss.
	for want, b := range map[outlook]Board{
		{Possible: true, Count: "4"}: {Size: 8, Queens: []square{{0, 0}}},
		{Count: "0"}:                 {Size: 4, Queens: []square{{0, 0}}},
		{Possible: true}:             {Size: 30},
	} {
		got, err := completions(t.Context(), b, unheard())
		if got.Why = nil; err != nil || got != want {
			t.Errorf("%v: got %v, %v", b, got, err)
		}
	}
}

func TestHints(t *testing.T) {
	b := Board{Size: 10, Queens: []square{{4, 4}}, Blocked: []square{{0, 1}, {9, 0}}}
	for range 9 {
		b.Queens = append(b.Queens, *ask[advice](t, "hint", b).Place)
	}
	wantEqual(t, ask[inspection](t, "inspect", b).Solved, true)
	wantEqual(t, ask[advice](t, "hint", b), advice{Remove: []square{}})

	wantEqual(t, ask[advice](t, "hint", Board{Size: 4, Blocked: []square{{2, 0}, {2, 1}, {2, 2}}}).Place, &square{2, 3})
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
		wantEqual(t, ask[advice](t, "hint", Board{Size: c.size, Queens: c.queens}), advice{Remove: c.remove})
	}
}

func TestRead(t *testing.T) {
	for _, text := range []string{".Q..\n...Q\nQ...\n..Q.", "1 3 0 2", "b4 d3 a2 c1", "1Q2/3Q/Q3/2Q1", `[".Q..","...Q","Q...","..Q."]`} {
		wantEqual(t, ask[reading](t, "read", pasted{Text: text}).Board, forPage(board.Board{Size: 4, Queens: []board.Square{{Column: 1}, {Row: 1, Column: 3}, {Row: 2}, {Row: 3, Column: 2}}}))
	}
	wantError(t, "read", pasted{Text: strings.Repeat(strings.Repeat(".", 33)+"\n", 33)}, fair, "size 33")
	wantEqual(t, ask[reading](t, "read", `{"text":"2 4","from":"columns","size":5,"base":1,"by":"column"}`).Board.Size, 5)
	wantError(t, "read", pasted{Text: "a1", Size: new(1000)}, fair, "size 1000")
	wantError(t, "read", pasted{Text: "no board here", OnScreen: 8}, fair, "")
	for text, words := range map[string]string{"b4 d9": "d9 is off", "1,3 2,5": "--base", "1,3 2,9": "9 is off", "1 3": "--from"} {
		wantError(t, "read", pasted{Text: text, OnScreen: 8}, fair, "8×8")
		wantError(t, "read", pasted{Text: text, OnScreen: 8}, fair, words)
	}
	wantError(t, "read", pasted{Text: "n = 5\nqueens: a9", OnScreen: 8}, fair, "size 5")
	for text, want := range map[string][2]int{
		"b4 b4": {8, 1}, "0,0 0,0": {8, 1}, "b4 d5": {8, 2}, "a1": {8, 1}, "a1 b2": {8, 2}, "a2 b4 c1 d3": {4, 4}, "[1,3,0,2]": {4, 4}, "6": {6, 0}, "Q..\n...\n...": {3, 1}, "1Q2/4/4/4": {4, 1},
	} {
		if b := ask[reading](t, "read", pasted{Text: text, OnScreen: 8}).Board; [2]int{b.Size, len(b.Queens)} != want {
			t.Errorf("%q onto a board of size 8 gave %v", text, b)
		}
	}
}

func TestGalleryHasEverySolutionOnce(t *testing.T) {
	for size := range 9 {
		for _, classes := range []bool{false, true} {
			set, err := check.NewSet(t.Context(), size)
			if err != nil {
				t.Fatal(err)
			}
			for offset, more := 0, true; more; offset += 4 {
				page := ask[galleryPage](t, "gallery", selection{Board{Size: size}, classes, offset, 4})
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
	wantError(t, "gallery", selection{Board: Board{Size: 8}, Limit: maxPage + 1}, bad, "ask for 1 to")
	wantError(t, "gallery", selection{Board: Board{Size: 20}, Limit: 1, Offset: maxOffset + 1}, fair, "queens list")
}

func TestDownload(t *testing.T) {
	six := Board{Size: 6}
	wantEqual(t, ask[string](t, "download", downloadQuestion{selection{Board: Board{Size: 4}}, "columns"}), "1 3 0 2\n2 0 3 1\n")
	wantEqual(t, ask[string](t, "download", downloadQuestion{selection{Board: six, Classes: true}, "columns"}), "1 3 5 0 2 4\n")
	wantEqual(t, ask[string](t, "download", downloadQuestion{selection{Board: six, Offset: 1, Limit: 1}, "columns"}), "2 5 1 4 0 3\n")
	wantError(t, "download", downloadQuestion{selection{Board: Board{Size: 3}}, "json"}, fair, "empty")
	wantError(t, "download", downloadQuestion{selection{Board: six, Offset: 24, Limit: 24}, "svg"}, fair, "empty")
	wantError(t, "download", downloadQuestion{selection{Board: six}, "gif"}, bad, "unknown format")
	if _, err := download(t.Context(), downloadQuestion{selection{Board: Board{Size: 14}}, "grid"}, unheard()); err == nil || !strings.Contains(err.Error(), "more than") {
		t.Errorf("a download that would be cut short gave %v", err)
	}
}

func TestCount(t *testing.T) {
	wantEqual(t, ask[totals](t, "count", Board{Size: 8}), totals{"92", "12"})
	wantEqual(t, ask[totals](t, "count", Board{Size: 8, Blocked: []square{{0, 0}}}), totals{All: "88"})
	wantError(t, "count", Board{Size: maxFreeRows + 2, Queens: []square{{0, 0}, {0, 1}}}, fair, "queens count")
}

func TestEveryRouteRefusesBadBoards(t *testing.T) {
	for words, b := range map[string]Board{
		"size is 33":    {Size: 33},
		"size is -1":    {Size: -1},
		"off the board": {Size: 4, Queens: []square{{-1, 0}}},
		"diagonal 7":    {Size: 4, Excluded: []diagonal{{Index: 7}}},
		"at most 1024":  {Size: 4, Blocked: make([]square, 1025)},
	} {
		for _, route := range []string{"inspect", "completions", "hint", "count", "forecast"} {
			wantError(t, route, b, bad, words)
		}
		wantError(t, "trace", traceQuestion{Board: b}, bad, words)
		wantError(t, "gallery", selection{Board: b, Limit: 1}, bad, words)
		wantError(t, "download", downloadQuestion{selection{Board: b}, "grid"}, bad, words)
	}
}

func TestEverySearchHeedsItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	b := Board{Size: 20}
	errorOf := func(_ any, err error) error { return err }
	for name, err := range map[string]error{
		"trace":    errorOf(trace(ctx, traceQuestion{Board: b, ToSolution: true}, unheard())),
		"race":     errorOf(race(ctx, struct{}{}, unheard())),
		"gallery":  errorOf(gallery(ctx, selection{Board: b, Limit: 1, Offset: maxOffset}, unheard())),
		"download": errorOf(download(ctx, downloadQuestion{selection{Board: b}, "grid"}, unheard())),
	} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTimeRunsOut(t *testing.T) {
	expired, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	for route, want := range map[string]string{"completions": `{"answer":{"possible":false}}`, "count": `{"error":"gave up after 900 seconds`} {
		if got, err := lastLine(expired, route, Board{Size: 20}); err != nil || !strings.HasPrefix(string(got), want) {
			t.Errorf("%s: got %s, %v", route, got, err)
		}
	}
}

func TestAHintSparesThePuzzle(t *testing.T) {
	for seed := range uint64(8) {
		dealt := ask[Board](t, "puzzle", puzzleQuestion{Size: 8, Seed: seed})
		wantEqual(t, ask[outlook](t, "completions", dealt).Count, "1")
		clues := dealt.Queens
		dealt.Queens = append(dealt.Queens, []square{{0, 1}, {1, 3}, {2, 5}, {3, 7}, {4, 2}, {5, 0}, {6, 6}, {7, 4}}...)
		for _, queen := range ask[advice](t, "hint", dealt).Remove {
			wantEqual(t, slices.Contains(clues, queen), false)
		}
	}
	wantError(t, "puzzle", puzzleQuestion{Size: 3}, fair, "4 or more")
	wantError(t, "puzzle", puzzleQuestion{Size: 21, Blocks: true}, fair, "queens puzzle")
	wantError(t, "hint", Board{Size: 4, Clues: [2]int{1}}, bad, "more clues")
}

func TestAHintTakesOffTheBlocksThatSpoilAPuzzle(t *testing.T) {
	b := Board{Size: 8, Queens: []square{{0, 1}, {2, 6}, {4, 2}}, Blocked: []square{{7, 7}, {1, 4}}, Clues: [2]int{3, 0}}
	wantEqual(t, ask[advice](t, "hint", b), advice{Remove: []square{}, Unblock: []square{{1, 4}}})
	b.Queens = append(b.Queens, square{1, 3})
	wantEqual(t, ask[advice](t, "hint", b), advice{Remove: []square{{1, 3}}, Unblock: []square{{1, 4}}})
	b.Clues[1] = 2
	wantEqual(t, ask[advice](t, "hint", b), advice{Remove: []square{}})
	b.Clues[1] = 3
	wantError(t, "hint", b, bad, "more clues")
}

func TestCountCommand(t *testing.T) {
	b := board.Board{Size: 4, Queens: []board.Square{{Row: 1, Column: 3}}, Blocked: []board.Square{{Row: 3}}, Excluded: []board.Diagonal{{Index: 1, Rising: true}}}
	wantEqual(t, countCommand(b), "queens count 4 --queen 1,3 --block 0,1 --block 1,0 --block 3,0")
}

func TestHintTakesOffTheFewestQueens(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(4, 8).Draw(t, "size")
		anySquare := rapid.Map(rapid.IntRange(0, size*size-1), func(i int) square { return square{i / size, i % size} })
		b := Board{Size: size, Queens: rapid.SliceOfN(anySquare, 0, 12).Draw(t, "queens"), Blocked: rapid.SliceOfN(anySquare, 0, 1).Draw(t, "blocked")}
		got, err := hint(t.Context(), b, unheard())
		if err != nil || got.MaybeFewer {
			t.Fatal(got, err)
		}
		fewest, leadsOn := len(b.Queens), false
		all, _, _ := selection{Board: Board{Size: size, Blocked: b.Blocked}, Limit: maxPage}.list(t.Context(), maxPage)
		for _, solution := range all {
			strays := map[square]bool{}
			for _, queen := range b.Queens {
				if solution[queen.Row] != queen.Column {
					strays[queen] = true
				}
			}
			fewest = min(fewest, len(strays))
			leadsOn = leadsOn || len(strays) == len(got.Remove) && !slices.ContainsFunc(got.Remove, func(s square) bool { return !strays[s] })
		}
		if len(got.Remove) != fewest || !leadsOn {
			t.Fatalf("got %v, and the fewest is %d", got.Remove, fewest)
		}
	})
}
