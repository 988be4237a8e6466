//go:build unix

package cli

import (
	"bufio"
	"io"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"
)

func TestHangUp(t *testing.T) {
	for script, want := range map[string]int{
		"exec queens list 12":              exitInterrupted,
		"trap '' HUP; exec queens list 12": exitDone, // as nohup does
	} {
		if want == exitInterrupted && signal.Ignored(syscall.SIGHUP) {
			continue // the tests themselves run under nohup, and a shell cannot undo that
		}
		cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
		out, err := cmd.StdoutPipe()
		if err == nil {
			err = cmd.Start()
		}
		if err == nil {
			// The list is longer than a pipe, so the command is now under way and cannot finish.
			_, err = bufio.NewReader(out).ReadByte()
		}
		if err == nil {
			err = cmd.Process.Signal(syscall.SIGHUP)
		}
		if err == nil && want == exitDone {
			_, err = io.Copy(io.Discard, out)
		}
		if err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != want {
			t.Errorf("%s: %v, want status %d", script, err, want)
		}
	}
}
