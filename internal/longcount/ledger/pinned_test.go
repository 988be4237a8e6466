package ledger

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/geometry"
)

// pinned are ledgers that were begun once, and that every release must be able to finish.
var pinned = []struct {
	name  string
	board board.Board
	shard Shard
	total int64 // 0 if the test does not finish it
}{
	{"n12-corner", board.Board{Size: 12, Queens: []board.Square{{}}}, Shard{0, 2}, 500},
	{"n13-blocked", board.Board{Size: 13, Blocked: []board.Square{{}}}, Shard{0, 2}, 73712 - 2760},
	{"n14", board.Board{Size: 14}, Shard{1, 2}, 365596},
	{"n15", board.Board{Size: 15}, Shard{1, 2}, 2279184},
	{"n16", board.Board{Size: 16}, Shard{0, 2}, 14772512},
	{"n20", board.Board{Size: 20}, Shard{7, 200}, 0},
	{"n21", board.Board{Size: 21}, Shard{7, 1000}, 0},
}

func planOf(b board.Board, k *kernel.Kernel) (Job, Run) {
	open := geometry.OpenSquares(b)
	plan := colour.NewPlan(open, k)
	return Describe(plan), Run{Plan: plan, By: Source(k.Name + "/pinned/0000")}
}

func TestPinnedLedgers(t *testing.T) {
	for _, p := range pinned {
		t.Run(p.name, func(t *testing.T) {
			job, run := planOf(p.board, kernel.Available()[0])
			path := filepath.Join("testdata", p.name+".ledger")
			w, err := Open(t.Context(), t.Errorf, fileWith(t, contents(t, path)), job)
			must(t, err)
			defer func() { must(t, w.Close()) }()
			if done, of := w.Progress(p.shard); done != of || done != w.Done() || done == 0 {
				t.Fatalf("the ledger has %d units, %d of them in shard %v, which has %d", w.Done(), done, p.shard, of)
			}
			for _, k := range kernel.Available() {
				_, again := planOf(p.board, k)
				must(t, again.Do(t.Context(), w.Sample(w.Done(), 0), w.Done(), w.Append, func(float64) error { return nil }))
				if changed := w.Mismatches(); len(changed) > 0 {
					t.Fatalf("kernel %s: the units have changed: %v", k.Name, changed)
				}
			}
			if p.total != 0 {
				must(t, w.Count(t.Context(), run, Whole))
				expectTotal(t, w.Record, p.total)
			}
		})
	}
}

// The sizes that matter most are too large to count here, but their headers still pin how they are cut.
func TestPinnedHeaders(t *testing.T) {
	var headers strings.Builder
	for size := range geometry.MaxNarrow + 1 {
		job, _ := planOf(board.Board{Size: size}, kernel.Available()[0])
		if parsed, err := ParseHeader(job.Header()); err != nil || parsed != job {
			t.Errorf("%s reads back as %v (%v)", job.Header(), parsed, err)
		}
		headers.WriteString(job.Header() + "\n")
	}
	path := filepath.Join("testdata", "headers.txt")
	if want := strings.ReplaceAll(contents(t, path), "\r", ""); headers.String() != want {
		t.Errorf("the headers are\n%s\nbut were\n%s", &headers, want)
	}
}
