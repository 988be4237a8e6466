package queens_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/queens"
	"example.com/queens/internal/testenv"
	"example.com/queens/notation"
)

// completes reports whether Complete finds a solution, which must be right.
func completes(t *testing.T, b queens.Board, options queens.CompleteOptions) bool {
	t.Helper()
	s, err := queens.Complete(t.Context(), b, options)
	if errors.Is(err, queens.ErrNoSolution) {
		return false
	}
	if err == nil {
		err = queens.CheckCompletion(b, s)
	}
	if err != nil {
		t.Fatalf("size %d, %+v: %v", b.Size, options, err)
	}
	return true
}

func TestCompleteEmptyBoards(t *testing.T) {
	for n := range 150 {
		for _, random := range []bool{false, true} {
			if got := completes(t, queens.Board{Size: n}, queens.CompleteOptions{Random: random, Seed: uint64(n)}); got != (n != 2 && n != 3) {
				t.Errorf("n=%d, random %v: solvable is %v", n, random, got)
			}
		}
	}
}

func TestCompleteAgreesWithCount(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(400) {
		n := 4 + random.IntN(6)
		b := queens.Board{Size: n}
		for range random.IntN(3) {
			b.Queens = append(b.Queens, queens.Square{Row: random.IntN(n), Column: random.IntN(n)})
			b.Excluded = append(b.Excluded, queens.Diagonal{Index: random.IntN(2*n - 1), Rising: seed%2 == 0})
		}
		for range random.IntN(3 * n) {
			b.Blocked = append(b.Blocked, queens.Square{Row: random.IntN(n), Column: random.IntN(n)})
		}
		count, err := queens.Count(t.Context(), b, queens.CountOptions{Method: queens.Scan})
		if err != nil {
			t.Fatal(err)
		}
		if got := completes(t, b, queens.CompleteOptions{Random: seed%3 == 0, Seed: seed}); got != (count.Sign() > 0) {
			t.Errorf("%+v: solvable is %v, with %v solutions", b, got, count)
		}
	}
}

func TestSeedsReachEverySolution(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(1500) {
		s, err := queens.Complete(t.Context(), queens.Board{Size: 8}, queens.CompleteOptions{Random: true, Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		seen[fmt.Sprint(s)] = true
	}
	if len(seen) != 92 {
		t.Errorf("reached %d of the 92", len(seen))
	}
}

// withRowsCut leaves the first rows of a board only so many columns each, the same ones.
func withRowsCut(n, rows, columns int) queens.Board {
	b := queens.Board{Size: n}
	for row := range rows {
		for column := range n {
			if column%10 != 0 || column >= 10*columns {
				b.Blocked = append(b.Blocked, queens.Square{Row: row, Column: column})
			}
		}
	}
	return b
}

func TestAFailedRepairHandsOver(t *testing.T) {
	for _, random := range []bool{false, true} {
		options := queens.CompleteOptions{Random: random}
		if !completes(t, withRowsCut(400, 30, 30), options) {
			t.Error("30 rows in 30 columns have no solution")
		}
		if completes(t, withRowsCut(400, 30, 29), options) || completes(t, withRowsCut(400, 3, 2), options) {
			t.Error("more rows than columns have a solution")
		}
	}
}

func TestCompleteIsTheSameOnAnyThreads(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	b := queens.Board{Size: 100}
	for _, square := range random.Perm(100 * 100)[1100:] {
		b.Blocked = append(b.Blocked, queens.Square{Row: square / 100, Column: square % 100})
	}
	var all []queens.Solution
	for _, threads := range []int{1, 2, 5} {
		s, err := queens.Complete(t.Context(), b, queens.CompleteOptions{Threads: threads})
		if all = append(all, s); err != nil || !slices.Equal(s, all[0]) {
			t.Errorf("%d threads gave %v (%v), and one gave %v", threads, s, err, all[0])
		}
	}
}

func TestCompleteRefusesBadBoards(t *testing.T) {
	for _, n := range []int{-1, 100_000_001} {
		var size *queens.SizeError
		if _, err := queens.Complete(t.Context(), queens.Board{Size: n}, queens.CompleteOptions{}); !errors.As(err, &size) {
			t.Errorf("size %d: got %v", n, err)
		}
	}
	b := queens.Board{Size: 8, Blocked: []queens.Square{{Row: 8}}}
	if _, err := queens.Complete(t.Context(), b, queens.CompleteOptions{}); !errors.Is(err, queens.ErrOffBoard) {
		t.Errorf("a square off the board: got %v", err)
	}
}

func TestPublishedInstances(t *testing.T) {
	folder := testenv.Instances(t)
	answers, err := os.ReadFile(filepath.Join(folder, "answers.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(answers)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		text, err := os.ReadFile(filepath.Join(folder, fields[0]))
		if err != nil {
			t.Fatal(err)
		}
		options := notation.Options{Problem: true}
		if diagonals, err := strconv.Atoi(fields[1]); err == nil {
			options.Diagonals = &diagonals
		}
		b, _, err := notation.ReadBoard(strings.NewReader(string(text)), options)
		if err != nil {
			t.Fatal(err)
		}
		if got := completes(t, b, queens.CompleteOptions{}); got != (fields[2] == "solvable") {
			t.Errorf("%s is %s, but solvable is %v", fields[0], fields[2], got)
		}
	}
}
