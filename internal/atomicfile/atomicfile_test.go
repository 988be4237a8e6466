package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// withEachDraft runs a test in a new working folder, with this system's best draft and with a named one.
func withEachDraft(t *testing.T, test func(t *testing.T)) {
	t.Run("best", func(t *testing.T) {
		t.Chdir(t.TempDir())
		test(t)
	})
	t.Run("named", func(t *testing.T) {
		best := openNameless
		t.Cleanup(func() { openNameless = best })
		openNameless = func(string, fs.FileMode) (*os.File, error) { return nil, errors.ErrUnsupported }
		t.Chdir(t.TempDir())
		test(t)
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func wantEntries(t *testing.T, want int) {
	t.Helper()
	if entries, err := os.ReadDir("."); err != nil || len(entries) != want {
		t.Errorf("the folder holds %v (%v), want %d entries", entries, err, want)
	}
}

// begin writes "new" on its way to a file that holds "old".
func begin(t *testing.T) *File {
	t.Helper()
	must(t, os.WriteFile("out", []byte("old"), 0o644))
	f, err := Create("out", Ordinary)
	must(t, err)
	_, err = f.Write([]byte("new"))
	must(t, err)
	return f
}

func TestOldContentsStayUntilCommit(t *testing.T) {
	withEachDraft(t, func(t *testing.T) {
		f := begin(t)
		wantText(t, "out", "old")
		must(t, f.Commit())
		f.Discard()
		wantText(t, "out", "new")
		wantEntries(t, 1)
	})
}

func TestDiscardLeavesNothing(t *testing.T) {
	withEachDraft(t, func(t *testing.T) {
		f := begin(t)
		f.Discard()
		if err := f.Commit(); !errors.Is(err, fs.ErrClosed) {
			t.Errorf("Commit after Discard: %v", err)
		}
		wantText(t, "out", "old")
		wantEntries(t, 1)
	})
}

func TestFailedCommitLeavesNothing(t *testing.T) {
	withEachDraft(t, func(t *testing.T) {
		f := begin(t)
		must(t, os.Remove("out"))
		must(t, os.MkdirAll("out/in the way", 0o755))
		if err := f.Commit(); err == nil || strings.Contains(err.Error(), ".tmp") {
			t.Errorf("got %v, want an error that does not name the draft", err)
		}
		wantEntries(t, 1)
	})
}

func TestLongestName(t *testing.T) {
	withEachDraft(t, func(t *testing.T) {
		name := strings.Repeat("q", 255)
		must(t, WriteFile(name, []byte("new"), Ordinary))
		wantText(t, name, "new")
	})
}

func TestErrorsNameThePath(t *testing.T) {
	withEachDraft(t, func(t *testing.T) {
		must(t, os.WriteFile("file", nil, 0o644))
		for _, path := range []string{"", ".", filepath.Join("no", "out"), "no/", filepath.Join("file", "out")} {
			if _, err := Create(path, Ordinary); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") {
				t.Errorf("%q: got %v", path, err)
			}
		}
		wantEntries(t, 1)
	})
}
