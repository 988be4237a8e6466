package queens_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"example.com/queens"
	"example.com/queens/internal/testenv"
)

func TestAPuzzleHasOneAnswerAndNoClueToSpare(t *testing.T) {
	for seed := range uint64(60) {
		for puzzle, err := range queens.Puzzles(t.Context(), 4+int(seed%5), queens.PuzzleOptions{Blocks: seed%2 == 0, Seed: seed}) {
			b := puzzle.Board
			if all := testenv.Solutions(b); err != nil || len(all) != 1 || !slices.Equal(all[0], puzzle.Answer) {
				t.Fatalf("%+v (%v) has the solutions %v", puzzle, err, all)
			}
			clues := &b.Queens
			if seed%2 == 0 {
				clues = &b.Blocked
			}
			all := *clues
			if len(all) != len(b.Queens)+len(b.Blocked) {
				t.Errorf("%+v has clues of the wrong kind", b)
			}
			for i := range all {
				if *clues = slices.Concat(all[:i], all[i+1:]); len(testenv.Solutions(b)) == 1 {
					t.Errorf("%+v does not need %v", puzzle, all[i])
				}
			}
			break
		}
	}
}

func TestSmallSizesRunOutOfPuzzles(t *testing.T) {
	for size, want := range map[int]int{0: 1, 1: 1, 4: 8} {
		seen, dealt := map[string]bool{}, 0
		for puzzle, err := range queens.Puzzles(t.Context(), size, queens.PuzzleOptions{}) {
			if seen[fmt.Sprint(puzzle)], dealt = true, dealt+1; err != nil {
				t.Fatal(err)
			}
		}
		if len(seen) != want || dealt != want {
			t.Errorf("size %d: dealt %d puzzles, %d of them different; want %d", size, dealt, len(seen), want)
		}
	}
}

func TestPuzzlesThatCannotBeDealt(t *testing.T) {
	failure := func(ctx context.Context, size int, blocks bool) error {
		for _, err := range queens.Puzzles(ctx, size, queens.PuzzleOptions{Blocks: blocks}) {
			return err
		}
		return nil
	}
	for size, blocks := range map[int]bool{-1: false, 101: false, 41: true} {
		if err := failure(t.Context(), size, blocks); !errors.As(err, new(*queens.SizeError)) {
			t.Errorf("size %d: got %v", size, err)
		}
	}
	if err := failure(t.Context(), 3, false); !errors.Is(err, queens.ErrNoSolution) {
		t.Errorf("size 3: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := failure(ctx, 8, true); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context: got %v", err)
	}
}
