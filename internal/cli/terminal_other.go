//go:build !windows

package cli

import (
	"errors"
	"syscall"
)

func enableEscapes() (restore func()) { return func() {} }

func isBrokenPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
