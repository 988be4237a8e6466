// Package atomicfile writes a file so that its name always holds either all of the old
// contents or all of the new, whatever stops the program.
//
// The new contents go to a draft in the same folder, which is synced and then renamed over
// the file. A symbolic link is followed and stays a link; another hard link keeps the old
// contents. What cannot be replaced, such as /dev/null or a named pipe, is written directly.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
)

// A Mode says who may read the new file.
type Mode fs.FileMode

// The modes.
const (
	Ordinary Mode = 0o666 // as the file that it replaces, or for a new one as the umask allows
	Private  Mode = 0o600 // only its owner, from the first byte on
)

// A File is new contents on their way to a path. Discard may be called at any time, from any goroutine.
type File struct {
	file   *os.File
	path   string // as the caller spelled it, for errors
	target string // what Commit replaces; empty if file is the destination itself

	mu    sync.Mutex
	draft string // the draft's name, while it has one
	ended bool
}

// WriteFile replaces the file at path with data.
func WriteFile(path string, data []byte, mode Mode) error {
	f, err := Create(path, mode)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.Commit()
}

// Create begins to replace the file at path, which stays as it is until Commit.
// It fails if that file is one which could not be written in place.
func Create(path string, mode Mode) (*File, error) {
	f := &File{path: path}
	if err := f.open(mode); err != nil {
		f.Discard()
		return nil, f.explain(err)
	}
	return f, nil
}

func (f *File) open(mode Mode) error {
	old, err := os.Stat(f.path)
	switch {
	case err != nil && (!errors.Is(err, fs.ErrNotExist) || f.path == ""):
		return err
	case old != nil && old.IsDir():
		return syscall.EISDIR
	}
	if old == nil || old.Mode().IsRegular() {
		if f.target, err = follow(f.path); err != nil {
			return err
		}
	}
	if f.target == "" {
		f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
		return err
	}
	if old == nil {
		return f.openDraft(fs.FileMode(mode))
	}
	// A rename asks only the folder's leave, and would replace a write-protected file.
	probe, err := os.OpenFile(f.target, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_ = probe.Close() // nothing was written
	if err := f.openDraft(fs.FileMode(Private)); err != nil {
		return fmt.Errorf("its folder takes no new file, which a safe replacement needs: %w", cause(err))
	}
	if mode == Ordinary {
		// Both are best efforts: some file systems have no owners or modes, and a failure leaves the file private.
		keepOwner(f.file, old)
		_ = f.file.Chmod(old.Mode().Perm())
	}
	return nil
}

// follow returns the name at the end of path's symbolic links, which need not exist. It is
// empty if they lead to an open descriptor, as /dev/stdout does: its owner would not see a new file.
func follow(path string) (string, error) {
	const maxLinks = 255
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", err
		}
		if folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") {
			return "", nil
		}
		path = filepath.Join(folder, name)
		link, err := os.Readlink(path)
		if err != nil {
			return path, nil // it is no link
		}
		if path = link; !filepath.IsAbs(link) {
			// Join would cancel a ".." against a name that may itself be a link.
			path = folder + string(filepath.Separator) + link
		}
	}
	return "", syscall.ELOOP
}

func (f *File) openDraft(perm fs.FileMode) (err error) {
	if f.file, err = openNameless(filepath.Dir(f.target), perm); err == nil {
		return nil
	}
	name := f.newDraftName()
	if f.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm); err == nil {
		f.draft = name
	}
	return err
}

func (f *File) newDraftName() string {
	return filepath.Join(filepath.Dir(f.target), ".queens-"+rand.Text()+".tmp")
}

// Write adds to the new contents.
func (f *File) Write(data []byte) (int, error) {
	n, err := f.file.Write(data)
	return n, f.explain(err)
}

// Commit puts the new contents in place, durably. If it fails, the old ones remain.
func (f *File) Commit() error {
	defer f.Discard()
	if f.target == "" {
		return f.explain(f.file.Close())
	}
	// Some file systems report a full disk only now. This can take long, so Discard need not wait for it.
	if err := f.file.Sync(); err != nil {
		return f.explain(err)
	}
	return f.explain(f.replace())
}

func (f *File) replace() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.ended {
		return fs.ErrClosed
	}
	if f.draft == "" {
		name := f.newDraftName()
		if err := giveName(f.file, name); err != nil {
			return err
		}
		f.draft = name
	}
	if err := f.file.Close(); err != nil {
		return err
	}
	if err := os.Rename(f.draft, f.target); err != nil {
		return err
	}
	f.draft = ""
	// The rename has happened. Not every system can sync a folder, so a failure here is none of the write.
	if folder, err := os.Open(filepath.Dir(f.target)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// Discard drops the new contents, unless they have been committed. It suits a defer.
func (f *File) Discard() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.ended = true
	if f.file != nil {
		_ = f.file.Close() // its contents are not wanted
	}
	if f.draft != "" {
		_ = os.Remove(f.draft) // the caller has a better error to report
		f.draft = ""
	}
}

// explain names the caller's path in an error, in place of the draft's.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "cannot write", Path: f.path, Err: cause(err)}
}

func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err
	}
	return err
}
