package ledger

import (
	"context"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// A trial is an automatic count of a toy, in a state folder of its own.
type trial struct {
	Automatic
	notes
	toy    *toy
	folder string
	path   string
}

// newTrial takes every count for a long one.
func newTrial(t *testing.T) *trial {
	c := &trial{toy: &toy{units: 10}, folder: filepath.Join(t.TempDir(), "state", "queens")}
	c.Automatic = Automatic{Folder: func() (string, error) { return c.folder, nil }, Note: c.add}
	c.path = filepath.Join(c.folder, "n8-"+c.toy.job().ID()+".ledger")
	return c
}

func (c *trial) leave(t *testing.T, text string) {
	must(t, os.MkdirAll(c.folder, 0o700))
	must(t, os.WriteFile(c.path, []byte(text), 0o600))
}

// count holds the fifth unit until the count has reported progress, and then calls midway.
func (c *trial) count(ctx context.Context, midway func()) (*big.Int, error) {
	release, released := make(chan struct{}), false
	c.toy.counted.Store(0)
	c.toy.before = func(ctx context.Context, _ int) error {
		if c.toy.counted.Load() == 4 {
			<-release
		}
		return ctx.Err()
	}
	run := c.toy.run()
	run.Progress = func(done float64) {
		if !released && done >= 0.4 && c.toy.counted.Load() == 4 {
			released = true
			midway()
			close(release)
		}
	}
	var total *big.Int
	err := c.Keep(ctx, c.toy.job(), func(sum Sum) (err error) {
		total, err = sum(run)
		return err
	})
	return total, err
}

func (c *trial) finish(t *testing.T, wantCounted int64, midway func()) {
	t.Helper()
	total, err := c.count(t.Context(), midway)
	if err != nil || total.Int64() != c.toy.total() || c.toy.counted.Load() != wantCounted {
		t.Fatalf("got %v (%v) from %d units, want %d from %d", total, err, c.toy.counted.Load(), c.toy.total(), wantCounted)
	}
}

func TestShortCountLeavesNoTrace(t *testing.T) {
	for _, shorten := range []func(*trial){func(c *trial) { c.Long = time.Hour }, func(c *trial) { c.Settle = time.Hour }} {
		c := newTrial(t)
		shorten(c)
		c.finish(t, 10, func() {})
		if exists(filepath.Dir(c.folder)) || c.Len() > 0 {
			t.Errorf("a short count made a folder, or said %q", &c.notes)
		}
	}
}

func TestLongCountResumesAndCleansUp(t *testing.T) {
	c := newTrial(t)
	ctx, interrupt := context.WithCancel(t.Context())
	if _, err := c.count(ctx, interrupt); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want an interruption", err)
	}
	c.expect(t, "keeps a ledger in "+c.path)

	c.Long = time.Hour // what is left may be short
	c.finish(t, 6, func() {})
	c.expect(t, "resuming from "+c.path+", which has 4 of 10")
	if exists(c.path) {
		t.Error("the ledger outlived the count")
	}
}

func TestFinishedLedgerNeverStandsIn(t *testing.T) {
	c := newTrial(t)
	var wrong []Entry
	for unit := range c.toy.units {
		wrong = append(wrong, Entry{Unit: unit, Subtotal: big.NewInt(3), By: "planted"})
	}
	c.leave(t, ledgerText(c.toy.job(), wrong...))
	c.finish(t, 10, func() {
		if !exists(c.path) {
			t.Error("the new count has no ledger")
		}
	})
}

func TestHalfTurnsResumeWithTheirCount(t *testing.T) {
	c, turns, part := newTrial(t), &toy{units: 64}, toyEntry(5)
	c.Turns, part.Kind = true, HalfTurn
	c.leave(t, ledgerText(c.toy.job(), toyEntries(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)...)+string(part.lines(c.toy.job().seed())))
	must(t, c.Keep(t.Context(), c.toy.job(), func(sum Sum) error {
		_, err := sum(c.toy.run())
		must(t, err)
		half, err := sum(Run{Kind: HalfTurn, Plan: turns, By: "toy"})
		if err == nil && 3*turns.total() != half.Int64() {
			t.Errorf("the half turns add up to %v", half)
		}
		return err
	}))
	if c.toy.counted.Load() != 0 || turns.counted.Load() != 63 || exists(c.path) {
		t.Errorf("%d units and %d half turns were counted, or the ledger stayed", c.toy.counted.Load(), turns.counted.Load())
	}
}

func TestCountGoesOnWithoutALedger(t *testing.T) {
	for name, obstruct := range map[string]func(*testing.T, *trial){
		"no home":     func(_ *testing.T, c *trial) { c.Folder = func() (string, error) { return "", errors.New("no home") } },
		"unwritable":  func(t *testing.T, c *trial) { must(t, os.WriteFile(filepath.Dir(c.folder), nil, 0o600)) },
		"not its own": func(t *testing.T, c *trial) { c.leave(t, "dear diary\n") },
		"locked": func(t *testing.T, c *trial) {
			c.leave(t, "")
			w, err := Open(t.Context(), quiet, c.path, c.toy.job())
			must(t, err)
			t.Cleanup(func() { must(t, w.Close()) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newTrial(t)
			obstruct(t, c)
			existed := exists(c.path)
			c.finish(t, 10, func() {})
			c.expect(t, "warning: counting on without a ledger")
			if exists(c.path) != existed {
				t.Error("another's file was removed")
			}
		})
	}
}

func TestAutomaticLedgerMayFillTheDisk(t *testing.T) {
	c := newTrial(t)
	k := &keeper{Automatic: c.Automatic, record: NewRecord(c.toy.job())}
	k.tick(t.Context(), 0)
	k.ledger.disk = &smallDisk{k.ledger.disk, 50, func() error { return nil }}
	k.keep(toyEntry(0))
	for unit := range c.toy.units {
		k.keep(toyEntry(unit))
	}
	expectTotal(t, k.record, c.toy.total())
	c.expect(t, "no space left")
}

func TestAutomaticLedgerIsSynced(t *testing.T) {
	c := newTrial(t)
	k := &keeper{Automatic: c.Automatic, record: NewRecord(c.toy.job())}
	k.tick(t.Context(), 0)
	k.ledger.disk = &smallDisk{k.ledger.disk, 1000, func() error { return errors.New("the sync was tried") }}
	k.keep(toyEntry(0))
	k.ledger.syncedAt = time.Now().Add(-syncInterval)
	k.tick(t.Context(), 0)
	c.expect(t, "the sync was tried")
}

func TestStateFolderFollowsXDG(t *testing.T) {
	state := t.TempDir()
	t.Setenv("XDG_STATE_HOME", state)
	if got, err := stateFolder(); err != nil || got != filepath.Join(state, "queens") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestLongIsForetold(t *testing.T) {
	for _, c := range []struct {
		seconds time.Duration
		done    float64
		want    bool
	}{{1, 0, false}, {3, 0, true}, {3, 0.04, true}, {3, 0.06, false}, {55, 0.99, false}, {61, 0.99, true}} {
		if got := NewAutomatic(quiet).provesLong(c.seconds*time.Second, c.done); got != c.want {
			t.Errorf("%v done in %d s: got %v", c.done, c.seconds, got)
		}
	}
}
