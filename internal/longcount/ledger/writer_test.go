package ledger

import (
	"context"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestResumesFromEveryPrefix(t *testing.T) {
	whole := ledgerText((&toy{units: 4}).job(), toyEntries(2, 0, 3, 1)...)
	path := fileWith(t, "")
	for length := range len(whole) + 1 {
		prefix, j := whole[:length], &toy{units: 4}
		must(t, os.WriteFile(path, []byte(prefix), 0o600))
		var n notes
		expectTotal(t, countInto(t, path, j, Whole, n.add), j.total())

		lines := strings.Count(prefix, "\n")
		if got, want := int(j.counted.Load()), 4-max(lines-1, 0); got != want {
			t.Errorf("%q: counted %d units, want %d", prefix, got, want)
		}
		if torn := !strings.HasSuffix(prefix, "\n"); lines > 0 && torn != strings.Contains(n.String(), "is torn") {
			t.Errorf("%q: the notes are %q", prefix, &n)
		}
		again, err := Read(t.Context(), func(format string, args ...any) { t.Errorf(format, args...) }, path)
		must(t, err)
		expectTotal(t, again, j.total())
	}
}

func TestLongTornTailIsRemoved(t *testing.T) {
	j := &toy{units: 1}
	path := fileWith(t, ledgerText(j.job())+strings.Repeat("\x00", 200_000))
	countInto(t, path, j, Whole, quiet)
	if got, want := contents(t, path), ledgerText(j.job(), toyEntry(0)); !strings.HasPrefix(got, want) || strings.Contains(got, "\x00") {
		t.Errorf("the ledger is %.200q, want %q", got, want)
	}
}

func TestNoChangedByteChangesTheTotal(t *testing.T) {
	job := (&toy{units: 4}).job()
	whole, path := ledgerText(job, toyEntries(2, 0, 3, 1)...), fileWith(t, "")
	for at := range len(whole) - 1 {
		damaged := []byte(whole)
		damaged[at] ^= 1
		must(t, os.WriteFile(path, damaged, 0o600))
		if at <= len(job.Header()) {
			if _, err := Open(t.Context(), quiet, path, job); !errors.Is(err, ErrNotLedger) || contents(t, path) != string(damaged) {
				t.Fatalf("%q: got %v, and the file is %q", damaged, err, contents(t, path))
			}
			continue
		}
		var n notes
		j := &toy{units: 4}
		expectTotal(t, countInto(t, path, j, Whole, n.add), j.total())
		n.expect(t, "line "+string(rune('1'+strings.Count(whole[:at], "\n")))+" is damaged")
		if redone := j.counted.Load(); redone != 1 && (redone != 2 || whole[at] != '\n') {
			t.Errorf("%q: %d units were redone", damaged, redone)
		}
	}
}

func TestRefusedFilesAreUntouched(t *testing.T) {
	job := (&toy{units: 4}).job()
	changed := func(change func(*Job)) string {
		other := job
		change(&other)
		return ledgerText(other, toyEntry(0)) + "1 torn"
	}
	for name, c := range map[string]struct {
		text string
		want error
	}{
		"size":         {changed(func(j *Job) { j.Size = 9 }), ErrOtherJob},
		"squares":      {changed(func(j *Job) { j.Open = "ff,ff,ff,ff,ff,ff,ff,fe" }), ErrOtherJob},
		"scheme":       {changed(func(j *Job) { j.Scheme = "toy-2" }), ErrOtherScheme},
		"units":        {changed(func(j *Job) { j.Units++ }), ErrOtherScheme},
		"scale":        {changed(func(j *Job) { j.Scale++ }), ErrOtherScheme},
		"vast":         {changed(func(j *Job) { j.Units = maxUnits + 1 }), ErrNotLedger},
		"no scale":     {changed(func(j *Job) { j.Scale = 0 }), ErrNotLedger},
		"escape":       {changed(func(j *Job) { j.Scheme = "\x1b[2J" }), ErrNotLedger},
		"off board":    {changed(func(j *Job) { j.Open = "1ff,ff,ff,ff,ff,ff,ff,fe" }), ErrNotLedger},
		"newer":        {"queens-ledger 2 whatever\n", ErrNewerFormat},
		"prose":        {"dear diary\n", ErrNotLedger},
		"unended":      {"dear diary", ErrNotLedger},
		"blank":        {"\n", ErrNotLedger},
		"one big line": {strings.Repeat("x", 100_000), ErrNotLedger},
	} {
		path := fileWith(t, c.text)
		if _, err := Open(t.Context(), quiet, path, job); !errors.Is(err, c.want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
		if contents(t, path) != c.text {
			t.Errorf("%s: the file was changed", name)
		}
	}
	if _, err := Open(t.Context(), quiet, t.TempDir(), job); !errors.Is(err, ErrNotLedger) {
		t.Errorf("a folder: got %v", err)
	}
}

func TestOneWriterAtATime(t *testing.T) {
	job, path := (&toy{units: 4}).job(), fileWith(t, "")
	first, err := Open(t.Context(), quiet, path, job)
	must(t, err)
	alias := filepath.Join(filepath.Dir(path), "alias")
	must(t, os.Link(path, alias))
	for _, name := range []string{path, alias} {
		if _, err := Open(t.Context(), quiet, name, job); !errors.Is(err, ErrLocked) {
			t.Errorf("a second writer of %s got %v", name, err)
		}
	}
	must(t, first.Append(toyEntry(1)))
	if r, err := Read(t.Context(), quiet, path); err != nil || !r.Has(1) {
		t.Errorf("a reader does not see the unit at once: %v", err)
	}
	must(t, first.Close())
	second, err := Open(t.Context(), quiet, path, job)
	must(t, err)
	must(t, second.Close())
}

func TestConflictOutlivesTheRun(t *testing.T) {
	job, path := (&toy{units: 4}).job(), fileWith(t, "")
	w, err := Open(t.Context(), quiet, path, job)
	must(t, err)
	must(t, w.Append(toyEntry(1)))
	must(t, w.Append(toyEntry(1)))
	if w.Done() != 1 || contents(t, path) != ledgerText(job, toyEntry(1)) {
		t.Errorf("a repeat was recorded: %q", contents(t, path))
	}
	must(t, w.Append(Entry{Unit: 1, Subtotal: big.NewInt(15), By: "faulty"}))
	must(t, w.Close())
	again, err := Read(t.Context(), quiet, path)
	must(t, err)
	for _, record := range []*Record{w.Record, again} {
		if _, err := record.Total(); err == nil || !strings.Contains(err.Error(), "12 by toy/dev/0000 and 15 by faulty") {
			t.Errorf("got %v, want a conflict", err)
		}
	}
}

// A smallDisk takes so many more bytes, and tells of each sync.
type smallDisk struct {
	disk
	room int
	sync func() error
}

func (d *smallDisk) Write(data []byte) (int, error) {
	n, err := d.disk.Write(data[:min(len(data), d.room)])
	if d.room -= n; err == nil && n < len(data) {
		err, d.room = syscall.ENOSPC, 1000 // room that comes too late must not be used
	}
	return n, err
}

func (d *smallDisk) Sync() error { return d.sync() }

func TestFullDiskStopsTheCount(t *testing.T) {
	j, path := &toy{units: 10}, fileWith(t, "")
	w, err := Open(t.Context(), quiet, path, j.job())
	must(t, err)
	w.disk = &smallDisk{w.disk, 100, func() error { return nil }}
	for _, err := range []error{w.Count(t.Context(), j.run(), Whole), w.Append(toyEntry(9)), w.Sync(), w.Close()} {
		if !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("got %v, want a full disk", err)
		}
	}
	resumed := countInto(t, path, j, Whole, quiet)
	expectTotal(t, resumed, j.total())
	if resumed.Damaged != 0 {
		t.Errorf("something was written after the failure: %q", contents(t, path))
	}
}

// The second unit never ends, so only a sync that comes by itself can stop this count.
func TestSyncsWhileAUnitLasts(t *testing.T) {
	j := &toy{units: 2}
	j.before = func(ctx context.Context, unit int) error {
		if unit == 1 {
			<-ctx.Done()
		}
		return ctx.Err()
	}
	w, err := Open(t.Context(), quiet, fileWith(t, ""), j.job())
	must(t, err)
	w.disk = &smallDisk{w.disk, 1000, func() error { return syscall.EIO }}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for _, err := range []error{w.Count(ctx, j.run(), Whole), w.Close()} {
		if !errors.Is(err, syscall.EIO) {
			t.Errorf("got %v, want the failed sync", err)
		}
	}
}

func TestProgressIncludesEarlierRuns(t *testing.T) {
	j := &toy{units: 4, before: func(ctx context.Context, _ int) error { <-ctx.Done(); return ctx.Err() }}
	w, err := Open(t.Context(), quiet, fileWith(t, ledgerText(j.job(), toyEntries(0, 1, 3)...)), j.job())
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	run, heard := j.run(), 0.0
	run.Progress = func(done float64) { heard = done; cancel() }
	if err := w.Count(ctx, run, Whole); !errors.Is(err, context.Canceled) || heard != 0.75 {
		t.Errorf("got %v at %v, want an interruption at 0.75", err, heard)
	}
	if total, err := w.Total(); !errors.Is(err, ErrIncomplete) || total != nil {
		t.Errorf("a part has the total %v (%v)", total, err)
	}
	must(t, w.Close())
}

func TestOpenAndCloseSync(t *testing.T) {
	job := (&toy{units: 4}).job()
	w, err := Open(t.Context(), quiet, fileWith(t, ledgerText(job, toyEntry(0))), job)
	must(t, err)
	if w.syncedAt.IsZero() {
		t.Error("what an earlier writer left was not synced")
	}
	w.disk = &smallDisk{w.disk, 1000, func() error { return syscall.EIO }}
	must(t, w.Append(toyEntry(1)))
	if err := w.Close(); !errors.Is(err, syscall.EIO) {
		t.Errorf("got %v, want the failed sync", err)
	}
}

// Were it to go on from a part, an interrupted Open would cut off the rest as a torn line.
func TestInterruptedOpenChangesNothing(t *testing.T) {
	job := (&toy{units: 4}).job()
	text := ledgerText(job, toyEntries(0, 1)...)
	path := fileWith(t, text)
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	if _, err := Open(ctx, quiet, path, job); !errors.Is(err, context.Canceled) || contents(t, path) != text {
		t.Errorf("got %v, and the file is %q", err, contents(t, path))
	}
}

// Otherwise a shard would be called done, with its work in no file.
func TestDisturbedFileStopsTheCount(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be removed or replaced here")
	}
	for name, disturb := range map[string]func(path string) error{
		"removed":   os.Remove,
		"replaced":  func(path string) error { return os.Rename(fileWith(t, contents(t, path)), path) },
		"emptied":   func(path string) error { return os.Truncate(path, 0) },
		"added to":  func(path string) error { return os.WriteFile(path, []byte(contents(t, path)+"# mine\n"), 0o666) },
		"retyped":   func(path string) error { return os.WriteFile(path, []byte(strings.ToUpper(contents(t, path))), 0o666) },
		"made long": func(path string) error { return os.Truncate(path, 1000) },
	} {
		j, path := &toy{units: 4}, fileWith(t, "")
		w, err := Open(t.Context(), quiet, path, j.job())
		must(t, err)
		must(t, disturb(path))
		for _, err := range []error{w.Count(t.Context(), j.run(), Whole), w.Close()} {
			if !errors.Is(err, ErrDisturbed) {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}
