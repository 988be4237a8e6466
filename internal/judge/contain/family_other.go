//go:build unix && !linux

package contain

import (
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"example.com/queens/internal/judge/sandbox"
)

// pollInterval is long because each poll starts a process.
const pollInterval = 100 * time.Millisecond

// A family on macOS and the BSDs is the process group.
type family struct{ group }

func startFamily(cmd *exec.Cmd, _ *sandbox.Policy, _ int64) (*family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &family{group{cmd.Process.Pid}}, nil
}

// memory asks ps, since without cgo there is no supported call that gives it.
func (f *family) memory() int64 {
	table, _ := exec.Command("/bin/ps", "-A", "-o", "pgid=", "-o", "rss=").Output() // without ps there is no limit
	var total int64
	for line := range strings.Lines(string(table)) {
		var leader int
		var kibibytes int64
		if _, err := fmt.Sscan(line, &leader, &kibibytes); err == nil && leader == f.leader {
			total += kibibytes << 10
		}
	}
	return total
}

func (f *family) kill() { f.killGroup() }

// release ends what is left once the leader has gone, and reports whether there was any.
func (f *family) release() bool { return f.killGroup() }

func (*family) processorTime() (used time.Duration, isKnown bool) { return 0, false }
