//go:build !unix && !windows

package ledger

import (
	"errors"
	"os"
)

const appendFlag = os.O_APPEND

func lock(*os.File) error { return errors.ErrUnsupported }
