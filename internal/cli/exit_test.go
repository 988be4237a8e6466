package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// closedPipe returns a pipe whose reader has left.
func closedPipe(t *testing.T) *os.File {
	t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = writer.Close() })
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}
	return writer
}

// closedOutputError is what this system would say if standard output were such a pipe.
func closedOutputError(t *testing.T) *fs.PathError {
	t.Helper()
	_, err := closedPipe(t).WriteString("x")
	return &fs.PathError{Op: "write", Path: os.Stdout.Name(), Err: errors.Unwrap(err)}
}

func TestOnlyStandardOutputMayClose(t *testing.T) {
	closed := closedOutputError(t)
	for err, want := range map[error]int{
		closed:                            exitDone,
		fmt.Errorf("writing: %w", closed): exitDone,
		&fs.PathError{Op: "write", Path: "fifo", Err: closed.Err}:            exitError,
		&fs.PathError{Op: "write", Path: closed.Path, Err: fs.ErrPermission}: exitError,
		&net.OpError{Op: "write", Net: "tcp", Err: closed.Err}:               exitError,
	} {
		if got := report(t.Context(), io.Discard, err); got != want {
			t.Errorf("%v: exit status %d, want %d", err, got, want)
		}
	}
}

func TestClosedOutputIsQuietAndKeepsTheStatus(t *testing.T) {
	folder := t.TempDir()
	for _, c := range []struct {
		args, input string
		status      int
	}{
		{"--help", "", exitDone},
		{"list 20", "", exitDone},
		{"count 8", "", exitDone},
		{"solve 100000 --format columns", "", exitDone},
		{"trace 20", "", exitDone},
		{"show", "1 3 0 2", exitDone},
		{"check", "1 3 0 2", exitDone},
		{"check", "1 3 2 0", exitNo},
		{"judge --timeout 5m --n 4 -- queens list {n}", "", exitDone},
		{"judge --timeout 5m --n 4 -- queens list {n} --unique", "", exitNo},
		{"count 12 --shard 1/2 --ledger half", "", exitDone},
		{"ledger merge half -o whole --json", "", exitGaveUp},
		{"ledger verify half", "", exitGaveUp},
	} {
		var said strings.Builder
		cmd := exec.CommandContext(t.Context(), "queens", strings.Fields(c.args)...)
		cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = folder, strings.NewReader(c.input), closedPipe(t), &said
		if err := cmd.Run(); cmd.ProcessState.ExitCode() != c.status || strings.Contains(said.String(), "pipe") {
			t.Errorf("queens %s: %v, saying %q; want status %d", c.args, err, said.String(), c.status)
		}
	}
}

func TestControlCharactersNeverReachTheTerminal(t *testing.T) {
	var out strings.Builder
	report(t.Context(), &out, cannotRead("é\x1b]0;x\a\r\n\u009b\u202e\xff.txt", fs.ErrNotExist))
	if want := `queens: cannot read é\x1b]0;x\a\r\n\u009b\u202e\xff.txt: file does not exist` + "\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
