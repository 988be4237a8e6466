package exact

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/engine/residual"
	"example.com/queens/internal/engine/units"
)

func prepare(ctx context.Context, b board.Board) (*wide, error) {
	tree, err := NewTree(ctx, residual.Of(b))
	if err != nil {
		return nil, err
	}
	return tree.root, nil
}

func listAll(ctx context.Context, b board.Board, threads int, yield func(board.Solution) bool) error {
	tree, err := NewTree(ctx, residual.Of(b))
	if err != nil {
		return err
	}
	return tree.List(ctx, Options{Threads: threads}, yield)
}

func planCount(ctx context.Context, b board.Board) (units.Job, error) {
	tree, err := NewTree(ctx, residual.Of(b))
	if err != nil {
		return nil, err
	}
	return tree.Job(ctx)
}

func mustPrepare(t testing.TB, b board.Board) *wide {
	t.Helper()
	root, err := prepare(t.Context(), b)
	if root == nil {
		t.Fatalf("the board has no tree (%v)", err)
	}
	return root
}

// Hard boards are past brute force, so here the two engines, which share no rule, vouch for each other.
func TestHardBoardsAreTheSameOnAnyThreads(t *testing.T) {
	solvable := 0
	const boards = 10
	for seed := range boards {
		b := sparseBoard(seed, 28, 6.8)
		root, err := newRoot(t.Context(), residual.Of(b))
		if err != nil {
			t.Fatal(err)
		}
		root.packLimit = 0
		want := walkAll(t, &search{root: root}, nil)
		slices.SortFunc(want, slices.Compare)
		agree(t, b, 3, want)

		var firsts []board.Solution
		for _, threads := range []int{1, 2, 7} {
			first, err := First(t.Context(), residual.Of(b), Options{Threads: threads, Shuffle: uint64(seed % 2)})
			if firsts = append(firsts, first); err != nil || !slices.Equal(first, firsts[0]) {
				t.Fatalf("seed %d: %d threads gave %v (%v), and one gave %v", seed, threads, first, err, firsts[0])
			}
		}
		if len(want) > 0 {
			solvable++
		}
	}
	if solvable == 0 || solvable == boards {
		t.Errorf("%d of %d boards are solvable, so one answer is untested", solvable, boards)
	}
}

func TestTheFirstWinnerInOrderWinsTheRace(t *testing.T) {
	s := &search{root: mustPrepare(t, board.Board{Size: 4})}
	thirdStopped := make(chan struct{})
	thirdStarted := make(chan struct{})
	winner := s.race(t.Context(), 3, 100, func(ctx context.Context, _ *search, task int) bool {
		switch task {
		case 0:
			<-thirdStopped
			return ctx.Err() == nil
		case 1:
			<-thirdStarted
		case 2:
			close(thirdStarted)
			<-ctx.Done()
			close(thirdStopped)
		default:
			t.Errorf("task %d was started after an earlier one had won", task)
		}
		return true
	})
	if winner != 0 {
		t.Errorf("task %d won", winner)
	}
}

// outlastsGambles reports whether the gambles are too short to reach the board's first solution.
func outlastsGambles(t *testing.T, s *search) bool {
	t.Helper()
	_, err := s.first(t.Context(), nil, int64(s.root.estimate(t.Context(), usualProbing).effort/8))
	return errors.Is(err, errSpent)
}

func TestTheWholeSearchFindsTheFirstSolutionOfTheTree(t *testing.T) {
	compared := 0
	for seed := range 12 {
		b := sparseBoard(seed, 36, 7.2)
		root, err := prepare(t.Context(), b)
		if err != nil || root == nil {
			continue
		}
		s := &search{root: root, shuffle: uint64(seed % 2 * seed)}
		want, err := s.first(t.Context(), nil, unlimited)
		if err != nil || want == nil || !outlastsGambles(t, s) {
			continue
		}
		compared++
		for _, threads := range []int{1, 2, 5} {
			if got := s.exhaust(t.Context(), Options{Threads: threads}, estimate{effort: 1e9}); !slices.Equal(got, want) {
				t.Errorf("seed %d, %d threads: got %v, want %v", seed, threads, got, want)
			}
		}
		if got, err := First(t.Context(), root.Board, Options{Threads: 2, Shuffle: s.shuffle}); check.Completion(b, got) != nil {
			t.Errorf("seed %d: got %v, %v", seed, got, err)
		}
	}
	if compared < 3 {
		t.Errorf("only %d boards were hard enough", compared)
	}
}

func TestGamblesSearchElsewhereAndAlikeOnAnyThreads(t *testing.T) {
	b := sparseBoard(1, 60, 11)
	s := &search{root: mustPrepare(t, b)}
	usual, err := s.first(t.Context(), nil, unlimited)
	if err != nil {
		t.Fatal(err)
	}
	// The first gambles are too short to get to the bottom of the tree.
	one, _ := s.gamble(t.Context(), Options{Threads: 1}, 1000, 0, 1e12)
	three, decided := s.gamble(t.Context(), Options{Threads: 3}, 1000, 0, 1e12)
	if !decided || check.Completion(b, one) != nil || !slices.Equal(one, three) || slices.Equal(one, usual) {
		t.Errorf("one thread gave %v, three gave %v, and the usual order gives %v", one, three, usual)
	}
}

func TestAGuessIsTakenAndAFailedOneProvesNothing(t *testing.T) {
	guess := board.Solution{-1}
	s, err := First(t.Context(), residual.Of(hopelessBoard()), Options{Threads: 2, Guess: func(_ context.Context, _ *residual.Board, attempt uint64, _ int64) board.Solution {
		if attempt < 3 {
			return nil
		}
		return guess
	}})
	if err != nil || !slices.Equal(s, guess) {
		t.Errorf("got %v, %v", s, err)
	}
}

// hopelessBoard has six free squares in each row and column. That is too few for a solution to
// be likely, and far too many to search.
func hopelessBoard() board.Board {
	const n = 200
	random := seeded(1)
	rows, columns := random.Perm(n), random.Perm(n)
	return boardWhere(n, func(row, column int) bool {
		return slices.Contains([]int{0, 1, 3, 17, 45, 111}, (rows[row]+columns[column])%n)
	})
}

func TestAnEndedContextIsAnErrorAndNoAnswer(t *testing.T) {
	b := hopelessBoard()
	for _, threads := range []int{1, 3} {
		for name, run := range map[string]func(ctx context.Context) error{
			"solve": func(ctx context.Context) error {
				_, err := First(ctx, residual.Of(b), Options{Threads: threads})
				return err
			},
			"list": func(ctx context.Context) error { return listAll(ctx, b, threads, keep(new([]board.Solution))) },
			"count": func(ctx context.Context) error {
				job, err := planCount(ctx, b)
				if err == nil {
					_, err = units.Total(ctx, job, units.Options{Threads: threads})
				}
				return err
			},
		} {
			for _, patience := range []time.Duration{0, 200 * time.Microsecond, 3 * time.Millisecond, 40 * time.Millisecond} {
				ctx, cancel := context.WithTimeout(t.Context(), patience)
				if err := run(ctx); !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("%s on %d threads, after %v: got %v", name, threads, patience, err)
				}
				cancel()
			}
		}
	}
}

func TestListStopsWhenAsked(t *testing.T) {
	var got []board.Solution
	err := listAll(t.Context(), board.Board{Size: 20}, 2, func(s board.Solution) bool { return keep(&got)(s) && len(got) < 2 })
	smallest := board.Solution{0, 2, 4, 1, 3, 12, 14, 11, 17, 19, 16, 8, 15, 18, 7, 9, 6, 13, 5, 10}
	if err != nil || len(got) != 2 || !slices.Equal(got[0], smallest) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestEstimateIsNearTheTruth(t *testing.T) {
	b := board.Board{Size: 12, Blocked: []board.Square{{Row: 1, Column: 1}}}
	s := &search{root: mustPrepare(t, b)}
	solutions := float64(len(walkAll(t, s, nil)))
	cost := (&Tree{root: mustPrepare(t, b)}).estimate(t.Context())
	for name, ratio := range map[string]float64{"effort": cost.effort / float64(s.spent), "solutions": cost.solutions / solutions} {
		if ratio < 0.7 || ratio > 1.4 {
			t.Errorf("the estimate of the %s is %.2f times the truth", name, ratio)
		}
	}
}

func TestLimits(t *testing.T) {
	if _, err := planCount(t.Context(), board.Board{Size: MaxOpen + 1}); !errors.Is(err, ErrTooOpen) {
		t.Errorf("too many open rows: got %v", err)
	}
}

// The effort of a whole search is a signature of its tree. It changes with any choice of line
// or handover, so it shows that a refactor changed nothing, and that all platforms agree.
func TestSignature(t *testing.T) {
	s := &search{root: mustPrepare(t, sparseBoard(1, 36, 7.5))}
	if solutions := len(walkAll(t, s, nil)); solutions != 73 || s.spent != 43_707_600 {
		t.Errorf("%d solutions, for an effort of %d", solutions, s.spent)
	}
}

func BenchmarkWalk(b *testing.B) {
	for name, problem := range map[string]board.Board{"sparse/n=40": sparseBoard(1, 40, 7.5), "open/n=13": {Size: 13}} {
		b.Run(name, func(b *testing.B) {
			s := &search{root: mustPrepare(b, problem)}
			for b.Loop() {
				if err := s.walk(b.Context(), nil, unlimited, func(engine) error { return nil }); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
