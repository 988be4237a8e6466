package backtrack

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/testenv"
)

func listed(t *testing.T, open []geometry.ColumnSet, options ListOptions, limit int) (found []board.Solution) {
	t.Helper()
	err := List(t.Context(), open, options, func(s board.Solution) bool {
		found = append(found, slices.Clone(s))
		return len(found) != limit
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// inOrder lists the first solutions by the plainest bitmask search.
func inOrder(open []geometry.ColumnSet, limit int) (found []board.Solution) {
	queens := make(board.Solution, len(open))
	var fill func(row int, down, left, right geometry.ColumnSet)
	fill = func(row int, down, left, right geometry.ColumnSet) {
		if row == len(open) {
			found = append(found, slices.Clone(queens))
			return
		}
		for safe := open[row] &^ (down | left | right); safe != 0 && len(found) != limit; safe = safe.Rest() {
			queens[row] = safe.First()
			fill(row+1, down|safe.Lowest(), (left|safe.Lowest())>>1, (right|safe.Lowest())<<1)
		}
	}
	fill(0, 0, 0, 0)
	return found
}

func requireList(t *testing.T, open []geometry.ColumnSet, unique bool, limit int, want []board.Solution) {
	t.Helper()
	for _, k := range kernel.Available() {
		for _, threads := range []int{1, 3} {
			got := listed(t, open, ListOptions{Kernel: k, Threads: threads, Unique: unique}, limit)
			if !slices.EqualFunc(got, want, slices.Equal) {
				t.Fatalf("%b, kernel %s, %d threads: %d solutions, which differ from the %d wanted", open, k.Name, threads, len(got), len(want))
			}
		}
	}
}

func TestListsEverySolutionInOrder(t *testing.T) {
	for n := range 14 {
		want := inOrder(openOfSize(n), -1)
		if int64(len(want)) != testenv.Known[n].All {
			t.Fatalf("the plain search finds %d solutions of size %d", len(want), n)
		}
		requireList(t, openOfSize(n), false, -1, want)
	}
}

func TestListsTheFirstSolutionsOfLargeBoards(t *testing.T) {
	for _, n := range []int{15, 17, 20, 25} {
		requireList(t, openOfSize(n), false, 3000, inOrder(openOfSize(n), 3000))
	}
	// The top rows of a known solution bring the widest board within reach.
	open := openOfSize(32)
	for row, column := range []int{0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 17, 23, 25, 29} {
		open[row] = 1 << column
	}
	requireList(t, open, false, 5, inOrder(open, 5))
}

func TestListsRandomBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for i := range 60 {
		open := geometry.OpenSquares(testenv.RandomBoard(random, i%15))
		requireList(t, open, false, -1, inOrder(open, -1))
	}
}

func TestListsTheSmallestOfEachClass(t *testing.T) {
	for n := range 14 {
		want := slices.DeleteFunc(inOrder(openOfSize(n), -1), func(s board.Solution) bool {
			image := slices.Clone(s)
			for turn := range 8 { // transposing and reversing by turns visits all eight images
				if before := slices.Clone(image); turn%2 == 0 {
					for row, column := range before {
						image[column] = row
					}
				} else {
					slices.Reverse(image)
				}
				if slices.Compare(image, s) < 0 {
					return true
				}
			}
			return false
		})
		if int64(len(want)) != testenv.Known[n].Unique {
			t.Fatalf("the plain filter keeps %d solutions of size %d", len(want), n)
		}
		requireList(t, openOfSize(n), true, -1, want)
	}
}

func TestAStoppedListSaysSo(t *testing.T) {
	for _, threads := range []int{1, 4} {
		ctx, cancel := context.WithCancel(t.Context())
		err := List(ctx, openOfSize(20), ListOptions{Kernel: kernel.Available()[0], Threads: threads}, func(board.Solution) bool {
			cancel()
			return true
		})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%d threads: got %v", threads, err)
		}
		cancel()
	}
}

func TestListSecondsIsNearTheTreeSize(t *testing.T) {
	const placementsAtTwelve = 856188
	if ratio := ListSeconds(openOfSize(12)) / (placementsAtTwelve * secondsPerQueen); ratio < 0.7 || ratio > 1.4 {
		t.Errorf("the guess is %v times the truth", ratio)
	}
}

func BenchmarkList(b *testing.B) {
	for _, k := range kernel.Available() {
		b.Run(fmt.Sprintf("n=14/kernel=%s", k.Name), func(b *testing.B) {
			for b.Loop() {
				if err := List(b.Context(), openOfSize(14), ListOptions{Kernel: k}, func(board.Solution) bool { return true }); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
