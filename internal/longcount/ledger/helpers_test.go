package ledger

import (
	"context"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/queens/internal/engine/units"
)

// A toy is a job whose unit u has the subtotal 3(u+1)², so any lost or doubled unit shows.
type toy struct {
	units   int
	counted atomic.Int64
	before  func(ctx context.Context, unit int) error
}

func (j *toy) Units() int                { return j.units }
func (j *toy) Scale() int                { return 3 }
func (j *toy) NewCounter() units.Counter { return j }
func (j *toy) job() Job                  { return Job{8, allOpen, "toy", j.units, 3} }
func (j *toy) run() Run                  { return Run{Plan: j, By: "toy/dev/0000", Threads: 1} }
func (j *toy) total() int64              { n := int64(j.units); return n * (n + 1) * (2*n + 1) / 6 }

func (j *toy) Count(ctx context.Context, unit int, _ func(float64)) (*big.Int, error) {
	if j.before != nil {
		if err := j.before(ctx, unit); err != nil {
			return nil, err
		}
	}
	j.counted.Add(1)
	return toyEntry(unit).Subtotal, nil
}

func toyEntry(unit int) Entry {
	return Entry{Unit: unit, Subtotal: big.NewInt(3 * int64(unit+1) * int64(unit+1)), By: "toy/dev/0000"}
}

// notes collects what the user would be told.
type notes struct{ strings.Builder }

func (n *notes) add(format string, args ...any) { fmt.Fprintf(n, format+"\n", args...) }

func (n *notes) expect(t *testing.T, part string) {
	t.Helper()
	if !strings.Contains(n.String(), part) {
		t.Errorf("the notes lack %q:\n%s", part, n)
	}
}

func quiet(string, ...any) {}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "ledger")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// ledgerText is a ledger of the job with these entries.
func ledgerText(job Job, entries ...Entry) string {
	text := job.Header() + "\n"
	for _, e := range entries {
		text += string(seal(job.seed(), e.String()))
	}
	return text
}

func toyEntries(units ...int) (entries []Entry) {
	for _, unit := range units {
		entries = append(entries, toyEntry(unit))
	}
	return entries
}

// countInto runs a shard of the toy to its end.
func countInto(t *testing.T, path string, j *toy, shard Shard, note Note) *Record {
	t.Helper()
	w, err := Open(t.Context(), note, path, j.job())
	must(t, err)
	must(t, w.Count(t.Context(), j.run(), shard))
	must(t, w.Close())
	return w.Record
}

func expectTotal(t *testing.T, r *Record, want int64) {
	t.Helper()
	if total, err := r.Total(); err != nil || total.Cmp(big.NewInt(want)) != 0 {
		t.Fatalf("the total is %v (%v), want %d", total, err, want)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
