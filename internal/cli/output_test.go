package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"example.com/queens/board"
	"example.com/queens/notation"
)

func TestBoardAppearsWhileTheNextIsSought(t *testing.T) {
	reader, writer := io.Pipe()
	err := newBoardSink(&cobra.Command{}, writer, notation.Columns, 0).fill(t.Context(), func(_ context.Context, sink *boardSink) error {
		for range 2 {
			line := make([]byte, len("0\n"))
			if err := sink.solution(board.Solution{0}); err != nil {
				return err
			}
			if _, err := io.ReadFull(reader, line); err != nil || string(line) != "0\n" {
				t.Errorf("read %q, %v", line, err)
			}
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}

func TestOutputSparesALedgerBegunMeanwhile(t *testing.T) {
	output := boardOutput{path: filepath.Join(t.TempDir(), "q")}
	cmd := &cobra.Command{}
	cmd.SetContext(t.Context())
	err := output.write(cmd, func(context.Context, *boardSink) error {
		runInProcess(t, "count", "8", "--ledger", output.path)
		return nil
	})
	if status, _, stderr := runInProcess(t, "ledger", "verify", output.path); err == nil || status != exitDone {
		t.Errorf("the output gave %v, and the ledger %s", err, stderr)
	}
}

func TestFailedOutputEndsTheSearch(t *testing.T) {
	reader, writer := io.Pipe()
	gone := errors.New("gone")
	reader.CloseWithError(gone)
	err := newBoardSink(&cobra.Command{}, writer, notation.Columns, 0).fill(t.Context(), func(ctx context.Context, sink *boardSink) error {
		_ = sink.solution(board.Solution{0}) // it only reaches the buffer
		<-ctx.Done()
		return ctx.Err()
	})
	if !errors.Is(err, gone) {
		t.Errorf("got %v", err)
	}
}

// outputCommand is a command with only the output flags, and the means to interrupt it.
func outputCommand(t *testing.T, flags ...string) (*cobra.Command, *boardOutput, context.CancelFunc) {
	t.Helper()
	cmd, output := &cobra.Command{}, &boardOutput{}
	output.addTo(cmd)
	if err := cmd.ParseFlags(flags); err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	cmd.SetContext(ctx)
	return cmd, output, interrupt
}

func TestInterruptionKeepsTheOldFile(t *testing.T) {
	for name, isStuck := range map[string]bool{"stuck": true, "returns as if done": false} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			path := filepath.Join(folder, "out")
			if err := os.WriteFile(path, []byte("old"), 0o644); err != nil {
				t.Fatal(err)
			}
			cmd, output, interrupt := outputCommand(t, "-o", path)
			err := output.write(cmd, func(_ context.Context, sink *boardSink) error {
				err := sink.solution(board.Solution{0})
				if interrupt(); isStuck {
					<-t.Context().Done()
				}
				return err
			})
			text, _ := os.ReadFile(path)
			entries, _ := os.ReadDir(folder)
			if !errors.Is(err, context.Canceled) || string(text) != "old" || len(entries) != 1 {
				t.Errorf("got %v, with %q in the file and %v in the folder", err, text, entries)
			}
		})
	}
}

func TestFailureLeavesJSONOpen(t *testing.T) {
	var out strings.Builder
	failure := errors.New("failure")
	err := newBoardSink(&cobra.Command{}, &out, notation.JSON, 0).fill(t.Context(), func(_ context.Context, sink *boardSink) error {
		return errors.Join(sink.solution(board.Solution{0}), failure)
	})
	if !errors.Is(err, failure) || out.String() != `[["Q"]` {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestLargeSolutionsDefaultToColumns(t *testing.T) {
	for _, c := range []struct {
		size  int
		flags []string
		start string
		notes int
	}{{100, nil, "Q...", 0}, {101, nil, "0 0 ", 1}, {101, []string{"--format", "grid"}, "Q...", 0}} {
		var out, notes strings.Builder
		cmd, output, _ := outputCommand(t, c.flags...)
		cmd.SetOut(&out)
		cmd.SetErr(&notes)
		err := output.write(cmd, func(_ context.Context, sink *boardSink) error {
			return errors.Join(sink.solution(make(board.Solution, c.size)), sink.solution(make(board.Solution, c.size)))
		})
		if err != nil || !strings.HasPrefix(out.String(), c.start) || strings.Count(notes.String(), "too large to draw") != c.notes {
			t.Errorf("%+v: got %.10q, %q, %v", c, out.String(), notes.String(), err)
		}
	}
}

// BenchmarkSink is all that list does with a board once it is found, system calls included.
func BenchmarkSink(b *testing.B) {
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = null.Close() })
	solution := board.Solution{0, 2, 4, 1, 9, 11, 13, 3, 12, 8, 5, 14, 6, 10, 7}
	b.Run("n=15/format=json", func(b *testing.B) {
		b.ReportAllocs()
		err := newBoardSink(&cobra.Command{}, null, notation.JSON, 0).fill(b.Context(), func(_ context.Context, sink *boardSink) error {
			for b.Loop() {
				if err := sink.solution(solution); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			b.Fatal(err)
		}
	})
}
