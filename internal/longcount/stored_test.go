package longcount

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/longcount/ledger"
)

// storedLedgers were written by the releases that they are named for, and must never change.
// Between them they have every kind of line that each wrote. The wrong run of node-9 was put in on purpose.
var storedLedgers = []struct {
	name            string
	board           board.Board
	done, confirmed int
	wrong           map[string]int
	total           string
}{
	{"483039f-shards", board.Board{Size: 12}, 20, 0, nil, "14200"},
	{"483039f-whole", board.Board{Size: 8, Blocked: []board.Square{{}}}, 16, 0, nil, "88"},
	{"fc08177-continued", board.Board{Size: 12}, 23, 4, nil, "14200"}, // begun by 483039f, with its short machine names
	{"fc08177-outvoted", board.Board{Size: 8}, 7, 7, map[string]int{"node-9": 1}, "92"},
	{"fc08177-merged", board.Board{Size: 8}, 7, 7, map[string]int{"node-9": 1}, "92"},
}

// statements are the lines of a ledger without their checksums, and with an outvoted run spelt as any other.
func statements(t *testing.T, path string) (all []string) {
	text, err := os.ReadFile(path)
	must(t, err)
	for line := range strings.Lines(string(text)) {
		all = append(all, strings.TrimPrefix(line[:strings.LastIndex(line, " ")], string(ledger.Overruled)))
	}
	slices.Sort(all)
	return all
}

func TestStoredLedgersOpenWhole(t *testing.T) {
	for _, stored := range storedLedgers {
		t.Run(stored.name, func(t *testing.T) {
			path := filepath.Join("testdata", stored.name+".ledger")
			record, err := Read(t.Context(), t.Errorf, path)
			must(t, err)
			confirmed := 0
			for unit := range record.Job.Units {
				if record.Trust(unit).Confirmed {
					confirmed++
				}
			}
			if record.Done() != stored.done || confirmed != stored.confirmed || !maps.Equal(record.Faults(), stored.wrong) {
				t.Errorf("%d units are done and %d confirmed, with the faults %v", record.Done(), confirmed, record.Faults())
			}

			merged := filepath.Join(t.TempDir(), "merged")
			_, err = Merge(t.Context(), t.Logf, merged, path)
			must(t, err)
			if got, want := statements(t, merged), statements(t, path); !slices.Equal(got, want) {
				t.Errorf("a merge keeps\n%q\nof\n%q", got, want)
			}
		})
	}
}

func TestStoredLedgersCanBeFinished(t *testing.T) {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS("testdata")))
	for _, stored := range storedLedgers {
		t.Run(stored.name, func(t *testing.T) {
			left := -1
			count, err := Plan(t.Context(), stored.board, Options{
				Ledger: filepath.Join(folder, stored.name+".ledger"), Note: t.Logf,
				Watch: func(s Stage) func(float64) {
					left = s.Units
					return nil
				},
			})
			must(t, err)
			total, err := count.Total(t.Context())
			if err != nil || total.String() != stored.total || left != count.Job().Units-stored.done {
				t.Errorf("got %v (%v) after counting %d more units", total, err, left)
			}
		})
	}
}
