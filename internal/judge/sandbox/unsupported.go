//go:build !linux || !(amd64 || arm64)

package sandbox

import (
	"errors"
	"os/exec"
)

// Unavailable says why no program can be confined here.
func Unavailable() error { return errors.New("that needs Linux on amd64 or arm64") }

// Start starts a command, and can apply no policy.
func Start(cmd *exec.Cmd, policy *Policy) (release func(), err error) {
	if policy != nil {
		return nil, Unavailable()
	}
	return func() {}, cmd.Start()
}
