package engine

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/engine/belief"
	"example.com/queens/internal/engine/exact"
	"example.com/queens/internal/engine/moments"
	"example.com/queens/internal/engine/repair"
	"example.com/queens/internal/engine/residual"
	"example.com/queens/internal/engine/weights"
	"example.com/queens/internal/testenv"
)

var (
	twelve   = []int{0, 2, 4, 7, 9, 11, 5, 10, 1, 6, 8, 3}
	eighteen = []int{7, 15, 12, 14, 16, 8, 5, 2, 4, 13, 0, 17, 9, 11, 1, 3, 10, 6}
)

// cutRows leaves the top rows only the leftmost columns.
func cutRows(size, rows, columns int) board.Board {
	b := board.Board{Size: size}
	for i := range rows * (size - columns) {
		b.Blocked = append(b.Blocked, board.Square{Row: i % rows, Column: columns + i/rows})
	}
	return b
}

// Search alone would not end on any of these.
func TestCountingRefutesWithoutSearch(t *testing.T) {
	where := func(free func(row, column int) bool) board.Board { return testenv.BoardWhere(60, free) }
	outer := func(offset int) bool { return offset*offset > 64 }
	blockedColumn := board.Board{Size: 50_000}
	for row := range blockedColumn.Size {
		blockedColumn.Blocked = append(blockedColumn.Blocked, board.Square{Row: row, Column: 49_999})
	}
	for name, b := range map[string]board.Board{
		"a quarter blocked":               testenv.BoardWhere(30, func(row, column int) bool { return row >= 15 || column >= 15 }),
		"odd squares blocked":             testenv.BoardWhere(30, func(row, column int) bool { return row%2 == 0 || column%2 == 0 }),
		"a blocked row":                   cutRows(50_000, 1, 0),
		"a blocked column":                blockedColumn,
		"5 rows in 4 columns":             cutRows(40_000, 5, 4),
		"12 in a corner of 36":            testenv.Corner(36, twelve...),
		"12 in a corner of 40":            testenv.Corner(40, twelve...),
		"25 rows in 24 columns":           cutRows(60, 25, 24),
		"25 rows on 24 rising diagonals":  where(func(row, column int) bool { return row >= 25 || row+column >= 30 && row+column < 54 }),
		"25 rows on 24 falling diagonals": where(func(row, column int) bool { return row >= 25 || column-row >= 5 && column-row < 29 }),
		"25 columns on 24 rising":         where(func(row, column int) bool { return column >= 25 || row+column >= 30 && row+column < 54 }),
		"25 columns on 24 falling":        where(func(row, column int) bool { return column >= 25 || row-column >= 5 && row-column < 29 }),
		"no central diagonals":            where(func(row, column int) bool { return outer(row-column) && outer(row+column-59) }),
	} {
		ctx, stop := context.WithCancel(t.Context())
		_, err := First(ctx, b, FirstOptions{Watch: func(doing string, _ float64) {
			if strings.HasPrefix(doing, "guessing") {
				stop()
			}
		}})
		if stop(); !errors.Is(err, ErrNoSolution) {
			t.Errorf("%s: got %v", name, err)
		}
		if b.Size < exact.MaxOpen {
			if choice, err := Choose(t.Context(), b, ""); err != nil || choice.Method != Search || choice.Job.Units() != 0 {
				t.Errorf("%s: the count has work to do (%v)", name, err)
			}
		}
	}
}

// tightBoard excludes diagonals, inner ones above all, until solutions are few or none.
func tightBoard(random *rand.Rand) board.Board {
	b := board.Board{Size: 6 + random.IntN(4)}
	for range 1 + random.IntN(5) {
		b.Excluded = append(b.Excluded, board.Diagonal{Index: random.IntN(b.Size) + random.IntN(b.Size), Rising: random.IntN(3) == 0})
	}
	for range random.IntN(2) {
		b.Queens = append(b.Queens, board.Square{Row: random.IntN(b.Size), Column: random.IntN(b.Size)})
	}
	return b
}

func TestNoRefuterRefutesABoardWithASolution(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	refutations := map[string]int{}
	for i := range 2000 {
		b := tightBoard(random)
		if i%4 == 0 {
			b = testenv.PatternedBoard(random, b.Size-1)
		}
		r := residual.Of(b)
		if r == nil {
			continue
		}
		proof := weights.Refute(t.Context(), r, int64(1000<<(i%16))) // the least efforts see only the shortest lines
		if proof != nil {
			if err := verify(b, proof); err != nil {
				t.Fatalf("%+v: %v", b, err)
			}
		}
		byMoments := moments.Refute(t.Context(), r, 1e9)
		for name, refuted := range map[string]bool{
			"weights": proof != nil, "crowding": r.Crowded(), "moments": byMoments,
			"moments alone": byMoments && weights.Refute(t.Context(), r, 1e9) == nil,
		} {
			if !refuted {
				continue
			}
			if refutations[name]++; len(testenv.Solutions(b)) > 0 {
				t.Fatalf("%s refuted %+v", name, b)
			}
		}
	}
	if len(refutations) < 4 {
		t.Errorf("some refuter is untested: %v", refutations)
	}
}

// Only one choice of diagonals adds up on this board, and it holds a solution.
func TestMomentsSpareTheTightestCorner(t *testing.T) {
	b := testenv.Corner(39, twelve...)
	if moments.Refute(t.Context(), residual.Of(b), 1e9) {
		t.Error("refuted")
	}
	if _, err := First(t.Context(), testenv.Corner(39, append(twelve, 31, 24, 30, 23, 33, 35, 28, 34, 27, 15, 36, 32)...), FirstOptions{}); err != nil {
		t.Error(err)
	}
}

// The solution, first found on one thread, is a signature: it shows that all platforms round alike.
func TestDivesSolveACornerAlikeEverywhere(t *testing.T) {
	want := board.Solution{7, 15, 12, 14, 16, 8, 5, 2, 4, 13, 0, 17, 9, 11, 1, 3, 10, 6, 45, 40, 44, 39, 48, 52, 49, 55, 35, 50, 43, 29, 32, 59, 33, 53, 47, 57, 20, 54, 19, 58, 56, 46, 24, 51, 23, 31, 37, 22, 41, 25, 18, 21, 30, 26, 34, 38, 28, 42, 27, 36}
	if got, err := First(t.Context(), testenv.Corner(60, eighteen...), FirstOptions{Threads: 2}); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestADiveKeepsToTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	solved := 0
	for seed := range uint64(60) {
		b := testenv.PatternedBoard(random, 20+random.IntN(10))
		if r := residual.Of(b); r != nil {
			if s := belief.Dive(t.Context(), r, seed, 2e6, exact.Finish); s != nil {
				if solved++; check.Completion(b, s) != nil {
					t.Errorf("%+v: %v", b, check.Completion(b, s))
				}
			}
		}
	}
	if solved < 10 {
		t.Errorf("only %d were solved", solved)
	}
}

func TestGivingUpIsNotNoSolution(t *testing.T) {
	// Three queens do not fit in a corner of three by three, though fractions of queens do.
	b := cutRows(exact.MaxOpen+1, 3, 3)
	for _, patience := range []time.Duration{0, 100 * time.Millisecond} {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		_, err := First(ctx, b, FirstOptions{})
		if cancel(); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("after %v: got %v", patience, err)
		}
	}
	repairEffort = func(int) int64 { return 0 }
	defer func() { repairEffort = repair.UsualEffort }()
	if _, err := First(t.Context(), b, FirstOptions{}); !errors.Is(err, ErrUndecided) || errors.Is(err, ErrNoSolution) {
		t.Errorf("past the reach of exact search: got %v", err)
	}
}

// Exact search takes the board that has a constraint, and backtracking the empty one.
func TestListSkipsOnlyDeadEnds(t *testing.T) {
	var lists [2][]board.Solution
	for i, b := range []board.Board{{Size: 26}, {Size: 26, Blocked: []board.Square{{Row: 0, Column: 25}}}} {
		keep := func(s board.Solution) bool {
			lists[i] = append(lists[i], slices.Clone(s))
			return len(lists[i]) < 300
		}
		var err error
		if i == 0 {
			err = List(t.Context(), b, 1, false, keep)
		} else if tree, _ := newTree(t.Context(), b); tree != nil {
			err = tree.List(t.Context(), aided(b, 2, 0), keep)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(lists[0]) != 300 || !slices.EqualFunc(lists[0], lists[1], slices.Equal) {
		t.Errorf("the lists differ: %v and %v", lists[0], lists[1])
	}
}
