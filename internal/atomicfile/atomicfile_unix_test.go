//go:build unix

package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"testing"
)

func wantMode(t *testing.T, path string, want fs.FileMode) {
	t.Helper()
	info, err := os.Lstat(path)
	must(t, err)
	if info.Mode() != want {
		t.Errorf("%s has mode %v, want %v", path, info.Mode(), want)
	}
}

func TestModes(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	withEachDraft(t, func(t *testing.T) {
		must(t, WriteFile("out", nil, Ordinary))
		wantMode(t, "out", 0o640)
		must(t, os.Chmod("out", 0o766))
		must(t, WriteFile("out", nil, Ordinary))
		wantMode(t, "out", 0o766)
		for _, name := range []string{"out", "new"} {
			must(t, WriteFile(name, nil, Private))
			wantMode(t, name, 0o600)
		}
	})
}

// Root may write anything, and must not take a user's file from them. Anyone else must respect write protection.
func TestAnotherUsersFile(t *testing.T) {
	withEachDraft(t, func(t *testing.T) {
		must(t, os.WriteFile("out", []byte("old"), 0o444))
		if os.Geteuid() != 0 {
			if err := WriteFile("out", nil, Ordinary); !errors.Is(err, fs.ErrPermission) {
				t.Errorf("got %v", err)
			}
			wantText(t, "out", "old")
			return
		}
		must(t, os.Chown("out", 1234, 5678))
		must(t, WriteFile("out", nil, Ordinary))
		var stat syscall.Stat_t
		must(t, syscall.Stat("out", &stat))
		if stat.Uid != 1234 || stat.Gid != 5678 {
			t.Errorf("the owner is now %d:%d", stat.Uid, stat.Gid)
		}
	})
}

func TestLinksAreFollowed(t *testing.T) {
	withEachDraft(t, func(t *testing.T) {
		must(t, os.MkdirAll("a/b", 0o755))
		must(t, os.Symlink("a/b", "short"))
		must(t, os.Symlink("short/../second", "first")) // which is a/second
		must(t, os.Symlink("b/real", "a/second"))
		for _, text := range []string{"through a dangling link", "over the file"} {
			must(t, WriteFile("first", []byte(text), Ordinary))
			wantText(t, "a/b/real", text)
		}
		wantEntries(t, 3)

		must(t, os.Symlink("loop", "loop"))
		if err := WriteFile("loop", nil, Ordinary); !errors.Is(err, syscall.ELOOP) {
			t.Errorf("got %v", err)
		}
	})
}

func TestNamedPipeIsWrittenDirectly(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe", 0o600))
	reader, err := os.OpenFile("pipe", os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	must(t, WriteFile("pipe", []byte("new"), Ordinary))
	text := make([]byte, 3)
	if _, err := reader.Read(text); err != nil || string(text) != "new" {
		t.Errorf("read %q (%v)", text, err)
	}
	must(t, reader.Close())
	wantMode(t, "pipe", fs.ModeNamedPipe|0o600)
}

func TestOpenDescriptorIsAppendedTo(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	must(t, err)
	_, err = log.WriteString("old ")
	must(t, err)
	must(t, WriteFile(fmt.Sprintf("/dev/fd/%d", log.Fd()), []byte("new"), Ordinary))
	must(t, log.Close())
	wantText(t, "log", "old new")
}

func TestFullDevice(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has /dev/full")
	}
	// No Commit: if a fault took the device for a file, root would replace it.
	f, err := Create("/dev/full", Ordinary)
	must(t, err)
	defer f.Discard()
	if _, err := f.Write([]byte("new")); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
}
