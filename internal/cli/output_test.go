package cli

import (
	"context"
	"os"
	"testing"

	"github.com/spf13/cobra"

	"example.com/queens/internal/board"
	"example.com/queens/notation"
)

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
		err := newBoardSink(&cobra.Command{}, null, notation.JSON).fill(b.Context(), func(_ context.Context, sink *boardSink) error {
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
