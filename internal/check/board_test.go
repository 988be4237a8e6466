package check

import (
	"errors"
	"flag"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/queens/board"
	"example.com/queens/internal/testenv"
)

// The seed is fixed, unless the command line gives another.
var _ = flag.Set("rapid.seed", "8")

func at(row, column int) board.Square { return board.Square{Row: row, Column: column} }

func position(columns ...int) board.Board {
	b := board.Board{Size: len(columns)}
	for row, column := range columns {
		b.Queens = append(b.Queens, at(row, column))
	}
	return b
}

func TestSentences(t *testing.T) {
	solved := position(1, 3, 0, 2).Queens
	for want, fault := range map[string]*board.Fault{
		"the queens at 0,1 (b4) and 0,3 (d4) attack each other along row 0":              Board(board.Board{Size: 4, Queens: []board.Square{at(0, 1), at(0, 3)}}),
		"the queens at 0,1 (b4) and 2,1 (b2) attack each other along column 1":           Solution(board.Solution{1, 3, 1, 2}),
		"the queens at 0,1 (b2) and 1,0 (a1) attack each other along a rising diagonal":  Solution(board.Solution{1, 0}),
		"the queens at 0,0 (a2) and 1,1 (b1) attack each other along a falling diagonal": Board(position(0, 1)),
		"the queens at 0,0 and 1,0 attack each other along column 0":                     Solution(make(board.Solution, 101)),
		"row 2 has no queen (rows count from 0 at the top)":                              Board(board.Board{Size: 4, Queens: solved[:2]}),
		"the queen at 1,4 is off the board of size 4 (rows and columns count from 0)":    Solution(board.Solution{1, 4, 0, 2}),
		"the queen at 1,3 (d3) stands on a blocked square":                               Board(board.Board{Size: 4, Queens: solved, Blocked: solved[1:2]}),
		"the queen at 2,0 (a2) stands on a rising diagonal that is excluded":             Board(board.Board{Size: 4, Queens: solved, Excluded: []board.Diagonal{{Index: 2, Rising: true}}}),
		"the queen at 0,1 (b4) stands on a falling diagonal that is excluded":            Board(board.Board{Size: 4, Queens: solved, Excluded: []board.Diagonal{{Index: 2}}}),
		"the given queen at 0,2 (c4) is missing":                                         Completion(board.Board{Size: 4, Queens: []board.Square{at(0, 2)}}, board.Solution{1, 3, 0, 2}),
		"the board has size 1, not 4":                                                    Completion(board.Board{Size: 4}, board.Solution{0}),
		"the board is no solution":                                                       {},
	} {
		if fault == nil || fault.Error() != want {
			t.Errorf("got %v, want %s", fault, want)
		} else if errors.Is(fault, board.ErrOffBoard) != (fault.Kind == board.OffBoard) {
			t.Errorf("%v: only a queen off the board should match ErrOffBoard", fault)
		}
	}
}

// everyPlacement visits all n^n ways to put a queen in each row.
func everyPlacement(n int, visit func(board.Solution)) {
	s := make(board.Solution, n)
	var fill func(row int)
	fill = func(row int) {
		if row == n {
			visit(s)
			return
		}
		for s[row] = 0; s[row] < n; s[row]++ {
			fill(row + 1)
		}
	}
	fill(0)
}

func TestAcceptsJustTheSolutions(t *testing.T) {
	for n, want := range []int{1, 1, 0, 0, 2, 10, 4} {
		accepted := 0
		everyPlacement(n, func(s board.Solution) {
			fault := Solution(s)
			if other := Board(position(s...)); !reflect.DeepEqual(fault, other) {
				t.Fatalf("%v: as a solution %v, as a board %v", s, fault, other)
			}
			if fault == nil {
				accepted++
			}
		})
		if accepted != want {
			t.Errorf("n=%d: accepted %d, want %d", n, accepted, want)
		}
	}
}

func sameLine(line board.Line, a, b board.Square) bool {
	return map[board.Line]bool{
		board.AlongRow: a.Row == b.Row, board.AlongColumn: a.Column == b.Column,
		board.AlongRising: a.Row+a.Column == b.Row+b.Column, board.AlongFalling: a.Row-a.Column == b.Row-b.Column,
	}[line]
}

// plainFaults lists the faults among the queens of b straight from the rules.
func plainFaults(b board.Board, nearestOnly bool) (faults []board.Fault) {
	queens := distinct(b.Queens)
	for i, q := range queens {
		for _, line := range allLines {
			for _, earlier := range slices.Backward(queens[:i]) {
				if sameLine(line, earlier, q) {
					faults = append(faults, board.Fault{Kind: board.Attack, Size: b.Size, Squares: []board.Square{earlier, q}, Line: line})
					if nearestOnly {
						break
					}
				}
			}
		}
		if slices.Contains(b.Blocked, q) {
			faults = append(faults, board.Fault{Kind: board.OnBlocked, Size: b.Size, Squares: []board.Square{q}})
		}
		if slices.Contains(b.Excluded, board.Diagonal{Index: q.Row + q.Column, Rising: true}) {
			faults = append(faults, board.Fault{Kind: board.OnExcluded, Size: b.Size, Squares: []board.Square{q}, Line: board.AlongRising})
		} else if slices.Contains(b.Excluded, board.Diagonal{Index: q.Row - q.Column + b.Size - 1}) {
			faults = append(faults, board.Fault{Kind: board.OnExcluded, Size: b.Size, Squares: []board.Square{q}, Line: board.AlongFalling})
		}
	}
	return faults
}

func anyBoard(t *rapid.T, n int) board.Board {
	square := rapid.Custom(func(t *rapid.T) board.Square {
		return at(rapid.IntRange(0, n-1).Draw(t, "row"), rapid.IntRange(0, n-1).Draw(t, "column"))
	})
	diagonal := rapid.Custom(func(t *rapid.T) board.Diagonal {
		return board.Diagonal{Index: rapid.IntRange(0, 2*n-2).Draw(t, "index"), Rising: rapid.Bool().Draw(t, "rising")}
	})
	return board.Board{
		Size:     n,
		Queens:   rapid.SliceOfN(square, 0, 4).Draw(t, "queens"),
		Blocked:  rapid.SliceOfN(square, 0, 3).Draw(t, "blocked"),
		Excluded: rapid.SliceOfN(diagonal, 0, 2).Draw(t, "excluded"),
	}
}

func TestGivensAndConflictsFollowTheRules(t *testing.T) {
	for _, n := range []int{1, 3, 5, 8, 85, 86, 200} {
		rapid.Check(t, func(t *rapid.T) {
			b := anyBoard(t, n)
			if got, want := Conflicts(b), plainFaults(b, true); !reflect.DeepEqual(got, want) {
				t.Fatalf("conflicts %v, want %v", got, want)
			}
			all, fault := plainFaults(b, false), Givens(b)
			if fault == nil {
				if len(all) > 0 {
					t.Fatalf("missed %v", &all[0])
				}
				return
			}
			fault.Squares = distinct(fault.Squares)
			if !slices.ContainsFunc(all, func(f board.Fault) bool { return reflect.DeepEqual(&f, fault) }) {
				t.Fatalf("made up %v", fault)
			}
		})
	}
}

func TestCompletionFollowsTheRules(t *testing.T) {
	solutions := testenv.Solutions(board.Board{Size: 5})
	rapid.Check(t, func(t *rapid.T) {
		b := anyBoard(t, 5)
		for _, s := range solutions {
			both := b
			both.Queens = append(position(s...).Queens, b.Queens...)
			if fault, want := Completion(b, s), plainFaults(both, false); (fault == nil) != (want == nil) {
				t.Fatalf("%v: got %v, want %v", s, fault, want)
			}
		}
	})
	if fault := Completion(board.Board{Size: 2}, board.Solution{0, 1}); fault == nil {
		t.Error("accepted an attack")
	}
	for _, size := range []int{4, 6} {
		if fault := Completion(board.Board{Size: size}, solutions[0]); fault == nil || fault.Kind != board.WrongSize || fault.Want != size {
			t.Errorf("a solution of size 5 for size %d: got %v", size, fault)
		}
	}
}

func TestEachEmptyRowIsFound(t *testing.T) {
	const n = 65
	for row := range n {
		b := position(knightsMoves(n, 2)...)
		b.Queens = slices.Delete(b.Queens, row, row+1)
		if fault := Board(b); fault == nil || fault.Kind != board.EmptyRow || fault.Row != row {
			t.Errorf("got %v, want row %d empty", fault, row)
		}
	}
}

func TestQueensOffTheBoard(t *testing.T) {
	for _, s := range []board.Square{at(-1, 0), at(0, -1), at(4, 0), at(0, 4)} {
		b := board.Board{Size: 4, Queens: []board.Square{s}, Blocked: []board.Square{s}, Excluded: []board.Diagonal{{Index: 999}}}
		if fault, all := Board(b), Conflicts(b); fault == nil || fault.Kind != board.OffBoard || !reflect.DeepEqual(all, []board.Fault{*fault}) {
			t.Errorf("%v: got %v and %v", s, fault, all)
		}
	}
	if fault := Solution(board.Solution{-1}); fault == nil || fault.Kind != board.OffBoard {
		t.Errorf("got %v", fault)
	}
}

// knightsMoves is a solution whenever n is prime to 6.
func knightsMoves(n, step int) board.Solution {
	s := make(board.Solution, n)
	for row := range s {
		s[row] = row * step % n
	}
	return s
}

func TestLargeBoards(t *testing.T) {
	const n = 100_003
	s := knightsMoves(n, 2)
	twice := position(s...)
	twice.Queens = append(twice.Queens, twice.Queens...)
	if Solution(s) != nil || Board(twice) != nil {
		t.Fatalf("refused a solution: %v, %v", Solution(s), Board(twice))
	}
	twice.Queens = slices.Delete(twice.Queens[:n], 640, 641)
	if fault := Board(twice); fault == nil || fault.Kind != board.EmptyRow || fault.Row != 640 {
		t.Errorf("got %v, want row 640 empty", fault)
	}
	s[n-1] = s[0]
	if fault := Solution(s); fault == nil || !sameLine(fault.Line, fault.Squares[0], at(n-1, 0)) {
		t.Errorf("got %v, want an attack on the last queen", fault)
	}
}

func TestSmallBoardsAllocateNothing(t *testing.T) {
	s := knightsMoves(29, 2)
	b := position(s...)
	if allocations := testing.AllocsPerRun(10, func() { _, _ = Solution(s), Board(b) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkSolution(b *testing.B) {
	s := knightsMoves(10_000_019, 3_819_660) // a prime, and a step that scatters the queens
	b.Run("n=10000019", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if fault := Solution(s); fault != nil {
				b.Fatal(fault)
			}
		}
	})
}
