package check

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/testenv"
)

func reportOn(t *testing.T, size int, solutions []board.Solution) Report {
	t.Helper()
	set, err := NewSet(t.Context(), size)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range solutions {
		if fault := set.Add(position(s...)); (fault == nil) != (len(s) == size && Solution(s) == nil) {
			t.Fatalf("%v: got %v", s, fault)
		}
	}
	return set.Report()
}

func TestWholeSetsInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 11 {
		all := testenv.Solutions(board.Board{Size: n})
		random.Shuffle(len(all), reflect.Swapper(all))
		want := Report{Size: n, Boards: len(all), Solutions: len(all)}
		if got := reportOn(t, n, all); !reflect.DeepEqual(got, want) || !got.Complete() {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestEachSolutionIsMissedWhenLeftOut(t *testing.T) {
	for _, n := range []int{0, 1, 4, 5, 7} {
		all := testenv.Solutions(board.Board{Size: n})
		for i, s := range all {
			got := reportOn(t, n, slices.Concat(all[:i], all[i+1:]))
			if got.Complete() || got.Missing != 1 || !slices.Equal(got.FirstMissing, s) || got.Unique != (n == 4) {
				t.Errorf("without %v: %+v", s, got)
			}
		}
	}
}

func TestMissingRepeatedAndWrong(t *testing.T) {
	all := testenv.Solutions(board.Board{Size: 8})
	got := reportOn(t, 8, slices.Concat(all[:5], all[8:], all[40:42], all[40:41], []board.Solution{{0}, make(board.Solution, 8)}))
	want := Report{
		Size: 8, Boards: 94, Solutions: 92, Wrong: 2, Repeated: 3, Missing: 3,
		FirstRepeated: all[40], FirstRepeatedAt: 90, FirstMissing: all[5],
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for _, extra := range []board.Solution{all[0], {0}} {
		if reportOn(t, 8, append(slices.Clone(all), extra)).Complete() {
			t.Errorf("complete with %v added", extra)
		}
	}
}

// images are the eight rotations and reflections of s.
func images(s board.Solution) (all []board.Solution) {
	for range 4 {
		transposed := make(board.Solution, len(s))
		for row, column := range s {
			transposed[column] = row
		}
		s = slices.Clone(transposed)
		slices.Reverse(s)
		all = append(all, transposed, s)
	}
	return all
}

func TestUniqueWithAnyRepresentatives(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for n := 4; n <= 10; n++ {
		var chosen []board.Solution
		for _, s := range testenv.Solutions(board.Board{Size: n}) {
			if slices.Equal(s, slices.MinFunc(images(s), slices.Compare)) {
				chosen = append(chosen, images(s)[random.IntN(8)])
			}
		}
		if got := reportOn(t, n, chosen); !got.Unique || got.Complete() {
			t.Errorf("n=%d: %+v", n, got)
		}
		mirror := slices.Clone(chosen[0])
		slices.Reverse(mirror)
		others := map[string][]board.Solution{
			"a class missing": chosen[1:],
			"a repeat":        append(slices.Clone(chosen), chosen[0]),
			"a wrong board":   append(slices.Clone(chosen), make(board.Solution, n)),
			"a class twice":   append(slices.Clone(chosen), mirror),
		}
		if n >= 8 { // the first two classes are both of eight, so the members still add up
			others["one class for another"] = slices.Concat(chosen[:1], []board.Solution{mirror}, chosen[2:])
		}
		for name, boards := range others {
			if reportOn(t, n, boards).Unique {
				t.Errorf("n=%d: unique with %s", n, name)
			}
		}
	}
}

func TestReferenceAtLargerSizes(t *testing.T) {
	for n, want := range map[int]int{11: 2680, 12: 14200, 13: 73712} {
		if got := reportOn(t, n, nil); got.Solutions != want || got.Missing != want {
			t.Errorf("n=%d: %+v", n, got)
		}
	}
	// At size 16 every bit of a packed board is in use: one shelf and its mirror stand for the rest.
	all := make([][]packed, shelves)
	(&search{size: 16}).fill(all, 0x024<<52)
	for _, shelf := range [][]packed{all[0x024], all[0xfdb]} {
		if len(shelf) == 0 || !slices.IsSorted(shelf) || slices.ContainsFunc(shelf, func(p packed) bool { return Solution(p.unpack(16)) != nil }) {
			t.Errorf("a shelf of %d boards is empty, out of order or wrong", len(shelf))
		}
	}
}

func TestNewSetRefuses(t *testing.T) {
	for _, size := range []int{-1, 17} {
		if _, err := NewSet(t.Context(), size); !errors.As(err, new(*board.SizeError)) {
			t.Errorf("size %d: got %v", size, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewSet(ctx, 16); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAMisshapenBoardSpoilsAWholeSet(t *testing.T) {
	s, err := NewSet(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	if fault := s.Add(position(0)); fault != nil {
		t.Fatal(fault)
	}
	s.AddMisshapen(2)
	if r := s.Report(); r.Complete() || r.Boards != 3 || r.Wrong != 2 || r.Missing != 0 {
		t.Errorf("got %+v", r)
	}
}
