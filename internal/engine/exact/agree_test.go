package exact

import (
	"slices"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/engine/residual"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/testenv"
)

func equalSolutions(a, b []board.Solution) bool { return slices.EqualFunc(a, b, slices.Equal) }

func keep(all *[]board.Solution) func(board.Solution) bool {
	return func(s board.Solution) bool {
		*all = append(*all, slices.Clone(s))
		clear(s) // which a caller is free to do
		return true
	}
}

func walkAll(t *testing.T, s *search, nodes ...path) (all []board.Solution) {
	t.Helper()
	for _, node := range nodes {
		if err := s.walk(t.Context(), node, unlimited, func(e engine) error {
			solution := make(board.Solution, s.root.Size)
			s.root.WriteGivens(solution)
			e.write(solution)
			all = append(all, solution)
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

// agree requires the solver, the counter and the lister to find what is wanted.
func agree(t *testing.T, b board.Board, threads int, want []board.Solution) {
	t.Helper()
	var first board.Solution
	if r := residual.Of(b); r != nil {
		var err error
		if first, err = First(t.Context(), r, Options{Threads: threads}); err != nil {
			t.Fatal(err)
		}
	}
	if _, found := slices.BinarySearchFunc(want, first, slices.Compare); (first == nil) != (want == nil) || first != nil && !found {
		t.Fatalf("%+v: solved as %v, with %d solutions", b, first, len(want))
	}
	job, err := planCount(t.Context(), b)
	if err != nil {
		t.Fatal(err)
	}
	if count, err := units.Total(t.Context(), job, units.Options{Threads: threads}); err != nil || count.Int64() != int64(len(want)) {
		t.Fatalf("%+v: counted %v (%v), want %d", b, count, err, len(want))
	}
	var listed []board.Solution
	if err := listAll(t.Context(), b, threads, keep(&listed)); err != nil || !equalSolutions(listed, want) {
		t.Fatalf("%+v: listed %d solutions (%v) that are not the %d wanted, in order", b, len(listed), err, len(want))
	}
}

// agreeInside does the same for the ways that small boards would not take by themselves:
// the wide engine, a late handover, a shuffle, a split tree, a batch that overflows, and a tree that is taken for large.
func agreeInside(t *testing.T, b board.Board, seed int, want []board.Solution) {
	t.Helper()
	r := residual.Of(b)
	if r == nil {
		return
	}
	for _, packLimit := range []int{0, 3 * b.Size, maxPackedSquares} {
		root, err := newRoot(t.Context(), r)
		if err != nil {
			t.Fatal(err)
		}
		root.packLimit = packLimit
		s := &search{root: root, shuffle: uint64(seed % 3)}
		whole := walkAll(t, s, nil)
		if parts := walkAll(t, s, s.split(t.Context(), estimate{effort: 1e9}, 20)...); !equalSolutions(parts, whole) {
			t.Fatalf("%+v, limit %d: the parts differ from the whole", b, packLimit)
		}
		if packLimit == maxPackedSquares && len(whole) > 0 {
			if first := s.exhaust(t.Context(), Options{Threads: 2}, estimate{effort: 3}); !slices.Equal(first, whole[0]) {
				t.Fatalf("%+v: the parts gave %v first, and the whole %v", b, first, whole[0])
			}
		}
		if slices.SortFunc(whole, slices.Compare); !equalSolutions(whole, want) {
			t.Fatalf("%+v, limit %d: found %d solutions that are not the %d wanted", b, packLimit, len(whole), len(want))
		}
		small := float64(smallTree)
		if seed%8 == 0 && len(want) < 20 && packLimit == maxPackedSquares {
			small = 0
		}
		var listed []board.Solution
		if err := list(t.Context(), root, Options{Threads: 1 + seed%2}, 1+len(want)/7, small, keep(&listed)); err != nil || !equalSolutions(listed, want) {
			t.Fatalf("%+v, limit %d: small batches gave %d solutions (%v) that are not the %d wanted", b, packLimit, len(listed), err, len(want))
		}
	}
}

func agreeOnBoards(t *testing.T, boards int, generate func(seed int) board.Board) {
	t.Helper()
	none, several := 0, 0
	for seed := range boards {
		b := generate(seed)
		want := testenv.Solutions(b)
		agree(t, b, 1+seed%3, want)
		agreeInside(t, b, seed, want)
		if len(want) == 0 {
			none++
		} else if len(want) > 1 {
			several++
		}
	}
	if none == 0 || several == 0 {
		t.Errorf("the boards are too alike: %d have no solution and %d have several", none, several)
	}
}

func TestSmallBoardsAgreeWithBruteForce(t *testing.T) { agreeOnBoards(t, 600, smallBoard) }

func TestSparseBoardsAgreeWithBruteForce(t *testing.T) {
	agreeOnBoards(t, 30, func(seed int) board.Board { return sparseBoard(seed, 14+seed%5, 6) })
}

func TestWideBoardsAgreeWithBruteForce(t *testing.T) {
	sizes := []int{64, 65, 66, 67, 130, 131}
	agreeOnBoards(t, 3*len(sizes), func(seed int) board.Board { return bandedBoard(seed, sizes[seed/3]) })
}

// Open boards have long lines, so they are packed anew on the way down, and fill whole batches.
func TestOpenBoardAgreesWithBruteForce(t *testing.T) {
	b := board.Board{Size: 11, Blocked: []board.Square{{Row: 3, Column: 4}}}
	want := testenv.Solutions(b)
	if len(want) <= firstBatch {
		t.Fatalf("%d solutions do not overflow a batch", len(want))
	}
	agree(t, b, 3, want)
}
