package ledger

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"syscall"
)

// ErrLocked refuses a second writer.
var ErrLocked = errors.New("in use by another process")

var errMoved = errors.New("it was removed or replaced")

// Tests put the faults of a network's file system in place of these.
var (
	lockFile = lock
	statPath = os.Stat
)

// openLocked opens a file to read and write it, and locks it until it is closed or the process dies.
// The lock is on the very descriptor that writes, so it holds under every name of the file.
func openLocked(path string, flag int) (file *os.File, err error) {
	// Its last holder may replace the file while we open it. NFS then calls our handle stale.
	const attempts = 3
	for range attempts {
		file, err = openLockedOnce(path, flag)
		if !errors.Is(err, errMoved) && !errors.Is(err, syscall.ESTALE) {
			break
		}
	}
	return file, err
}

func openLockedOnce(path string, flag int) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is %w: it is not a regular file", path, ErrNotLedger)
	}
	file, err := os.OpenFile(path, os.O_RDWR|flag, 0o666)
	if err != nil {
		return nil, err
	}
	err = lockFile(file)
	if err == nil {
		err = requireStillNamed(file)
	}
	if err == nil {
		return file, nil
	}
	_ = file.Close() // nothing was written
	switch {
	case errors.Is(err, ErrLocked):
		return nil, fmt.Errorf("%s is %w: a ledger has one writer at a time", path, err)
	case errors.Is(err, errors.ErrUnsupported):
		return nil, fmt.Errorf("cannot lock %s, so put it on a file system that has locks: %w", path, err)
	}
	return nil, fmt.Errorf("cannot lock %s: %w", path, err)
}

// requireStillNamed fails with errMoved if the file's name is gone, or is now another file's.
func requireStillNamed(file *os.File) error {
	held, err := file.Stat()
	if err != nil {
		return err
	}
	named, err := statPath(file.Name())
	if errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(held, named) {
		return errMoved
	}
	return err
}

// unlink removes or replaces a locked file by the given action, and closes it.
func unlink(file *os.File, action func() error) error {
	if runtime.GOOS == "windows" {
		// There no open file can be unlinked, which protects a writer that gets in between.
		_ = file.Close() // its contents are no longer wanted
		return action()
	}
	defer file.Close() //nolint:errcheck // its contents are no longer wanted
	return action()
}
