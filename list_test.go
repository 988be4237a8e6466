package queens_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/queens"
	"example.com/queens/internal/testenv"
)

func collect(t *testing.T, b queens.Board, options queens.ListOptions) (found []queens.Solution, err error) {
	for solution, err := range queens.Solutions(t.Context(), b, options) {
		if err != nil {
			return found, err
		}
		found = append(found, slices.Clone(solution))
	}
	return found, nil
}

func TestSolve(t *testing.T) {
	for n, want := range map[int][][]string{0: {{}}, 1: {{"Q"}}, 2: {}, 3: {}} {
		if got, err := queens.Solve(n); err != nil || got == nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("Solve(%d) = %q, %v", n, got, err)
		}
	}
	var sizeError *queens.SizeError
	for _, n := range []int{-1, 16} {
		if _, err := queens.Solve(n); !errors.As(err, &sizeError) || sizeError.Max != 15 {
			t.Errorf("Solve(%d) gave %v", n, err)
		}
	}
}

func TestSolutionsAgreeWithTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for i := range 100 {
		b := testenv.RandomBoard(random, i%10)
		if got, err := collect(t, b, queens.ListOptions{}); err != nil || !slices.EqualFunc(got, testenv.Solutions(b), slices.Equal) {
			t.Fatalf("%+v gave %v, %v", b, got, err)
		}
	}
}

// Tight and wide boards go to other engines than the empty one, and all must agree.
func TestNearlyFullBoardsOfAnySize(t *testing.T) {
	for _, size := range []int{24, 32, 33, 70} {
		whole, err := queens.Complete(t.Context(), queens.Board{Size: size}, queens.CompleteOptions{Random: true, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		b := queens.Board{Size: size}
		for _, row := range rand.New(rand.NewPCG(1, 1)).Perm(size)[14:] {
			b.Queens = append(b.Queens, queens.Square{Row: row, Column: whole[row]})
		}
		found, err := collect(t, b, queens.ListOptions{})
		if _, has := slices.BinarySearchFunc(found, whole, slices.Compare); err != nil || !has || !slices.IsSortedFunc(found, slices.Compare) {
			t.Errorf("n=%d: the list lacks the board that it came from, or is out of order (%v)", size, err)
		}
		if total, err := queens.Count(t.Context(), b, queens.CountOptions{}); err != nil || total.Int64() != int64(len(found)) {
			t.Errorf("n=%d: counted %v, %v, and listed %d", size, total, err, len(found))
		}
	}
}

func TestSolutionsDoNotAllocateEach(t *testing.T) {
	for _, threads := range []int{1, 2} {
		allocations := testing.AllocsPerRun(1, func() {
			for _, err := range queens.Solutions(t.Context(), queens.Board{Size: 13}, queens.ListOptions{Threads: threads}) {
				if err != nil {
					t.Fatal(err)
				}
			}
		})
		if allocations > 1000 {
			t.Errorf("%d threads: %v allocations for 73,712 solutions", threads, allocations)
		}
	}
}

func TestSolutionsRefuseBadInput(t *testing.T) {
	var sizeError *queens.SizeError
	if _, err := collect(t, queens.Board{Size: 30_001}, queens.ListOptions{}); !errors.As(err, &sizeError) || sizeError.Max != 30_000 {
		t.Errorf("size 30,001 gave %v", err)
	}
	if _, err := collect(t, queens.Board{Size: 8, Queens: []queens.Square{{}}}, queens.ListOptions{Unique: true}); !errors.Is(err, queens.ErrNotEmpty) {
		t.Errorf("classes with a given queen gave %v", err)
	}
}

func TestTooManyOpenRowsAreRefused(t *testing.T) {
	b := queens.Board{Size: 30_001, Blocked: []queens.Square{{}}}
	_, countErr := queens.Count(t.Context(), b, queens.CountOptions{})
	var listErr error
	for _, listErr = range queens.Solutions(t.Context(), b, queens.ListOptions{}) {
		break
	}
	if !errors.Is(countErr, queens.ErrTooOpen) || !errors.Is(listErr, queens.ErrTooOpen) {
		t.Errorf("count: %v\nlist: %v", countErr, listErr)
	}
}
