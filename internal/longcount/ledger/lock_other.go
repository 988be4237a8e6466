//go:build !unix && !windows

package ledger

import (
	"errors"
	"os"
)

func lock(*os.File) error { return errors.ErrUnsupported }
