package ledger

import (
	"errors"
	"fmt"
	"os"
	"runtime"
)

// ErrLocked refuses a second writer.
var ErrLocked = errors.New("in use by another process")

// openLocked opens a file to read and write it, and locks it until it is closed or the process dies.
// The lock is on the very descriptor that writes, so it holds under every name of the file.
func openLocked(path string, flag int) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is %w: it is not a regular file", path, ErrNotLedger)
	}
	file, err := os.OpenFile(path, os.O_RDWR|flag, 0o666)
	if err != nil {
		return nil, err
	}
	switch err = lock(file); {
	case errors.Is(err, ErrLocked), err == nil && !stillAt(file, path):
		err = fmt.Errorf("%s is %w: a ledger has one writer at a time", path, ErrLocked)
	case err != nil:
		err = fmt.Errorf("cannot lock %s, so put it on a file system that has locks: %w", path, err)
	default:
		return file, nil
	}
	_ = file.Close() // nothing was written
	return nil, err
}

// stillAt catches a file that its last holder removed or replaced while we were opening it.
func stillAt(file *os.File, path string) bool {
	held, heldErr := file.Stat()
	named, namedErr := os.Stat(path)
	return heldErr == nil && namedErr == nil && os.SameFile(held, named)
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
