package ledger

import (
	"errors"
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// A file that is opened to append cannot have a torn line cut off here.
const appendFlag = 0

// lock takes a byte far past the end of the file, since a lock on Windows also keeps readers out.
func lock(file *os.File) error {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: math.MaxInt32})
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return ErrLocked
	}
	return err
}
