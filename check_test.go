package queens_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/queens"
)

func ExampleCheck() {
	fmt.Println(queens.Check(queens.Solution{1, 3, 0, 2}))
	fmt.Println(queens.Check(queens.Solution{1, 3, 2, 0}))
	// Output:
	// <nil>
	// the queens at 1,3 (d3) and 2,2 (c2) attack each other along a rising diagonal
}

func ExampleFault() {
	err := queens.Check(queens.Solution{1, 3, 1, 2})
	if fault, ok := errors.AsType[*queens.Fault](err); ok && fault.Kind == queens.Attack {
		fmt.Println(fault.Squares, fault.Line == queens.AlongColumn)
	}
	// Output: [0,1 2,1] true
}

func ExampleCheckBoard() {
	b := queens.Board{Size: 4, Queens: []queens.Square{{Row: 0, Column: 1}, {Row: 1, Column: 3}, {Row: 3, Column: 2}}}
	fmt.Println(queens.CheckBoard(b))
	b.Queens = append(b.Queens, queens.Square{Row: 2, Column: 0})
	fmt.Println(queens.CheckBoard(b))
	// Output:
	// row 2 has no queen (rows count from 0 at the top)
	// <nil>
}

func ExampleCheckCompletion() {
	puzzle := queens.Board{Size: 4, Blocked: []queens.Square{{Row: 0, Column: 1}}}
	fmt.Println(queens.CheckCompletion(puzzle, queens.Solution{1, 3, 0, 2}))
	fmt.Println(queens.CheckCompletion(puzzle, queens.Solution{2, 0, 3, 1}))
	// Output:
	// the queen at 0,1 (b4) stands on a blocked square
	// <nil>
}

func ExampleChecklist() {
	puzzle := queens.Board{Size: 5, Queens: []queens.Square{{Row: 0, Column: 0}}}
	list, err := queens.NewChecklist(context.Background(), puzzle)
	if err != nil {
		panic(err)
	}
	fmt.Println(list.Add(queens.Solution{0, 2, 4, 1, 3}))
	fmt.Println(list.Add(queens.Solution{0, 2, 4, 1, 3}))
	fmt.Println(list.Add(queens.Solution{1, 3, 0, 2, 4}))
	report := list.Report()
	fmt.Println(report.Complete(), report.Missing, "of", report.Solutions, report.FirstMissing)
	// Output:
	// <nil>
	// the solution repeats an earlier one
	// the given queen at 0,0 (a5) is missing
	// false 1 of 2 [0 3 1 4 2]
}

func TestChecklistAgreesWithSolutions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{4, 7, 9, 17, 23, 40, 64} {
		whole, err := queens.Complete(t.Context(), queens.Board{Size: n}, queens.CompleteOptions{Random: true, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		puzzle := queens.Board{Size: n, Excluded: []queens.Diagonal{{Index: 0, Rising: whole[0] != 0}}}
		for i, row := range random.Perm(n) {
			if i >= 10+n/5 {
				puzzle.Queens = append(puzzle.Queens, queens.Square{Row: row, Column: whole[row]})
			}
			puzzle.Blocked = append(puzzle.Blocked, queens.Square{Row: row, Column: (whole[row] + 1 + random.IntN(n-1)) % n})
		}
		list, err := queens.NewChecklist(t.Context(), puzzle)
		if err != nil {
			t.Fatal(err)
		}
		for s, err := range queens.Solutions(t.Context(), puzzle, queens.ListOptions{}) {
			if next := list.Report().FirstMissing; err != nil || !slices.Equal(next, s) || list.Add(s) != nil {
				t.Fatalf("n=%d: listed %v, %v, but the first missing is %v", n, s, err, next)
			}
		}
		if report := list.Report(); !report.Complete() || report.Solutions == 0 {
			t.Errorf("n=%d: %+v", n, report)
		}
	}
	for most, b := range map[int]queens.Board{16: {Size: 17}, 64: {Size: 65, Queens: []queens.Square{{}}}} {
		_, err := queens.NewChecklist(t.Context(), b)
		if size, ok := errors.AsType[*queens.SizeError](err); !ok || size.Max != most {
			t.Errorf("size %d: %v", b.Size, err)
		}
	}
}

func TestChecksRefuseInvalidBoards(t *testing.T) {
	checks := []func(queens.Board) error{queens.CheckBoard, func(b queens.Board) error { return queens.CheckCompletion(b, queens.Solution{0}) }}
	for _, check := range checks {
		for _, size := range []int{-1, math.MaxInt} {
			if err := check(queens.Board{Size: size}); !errors.As(err, new(*queens.SizeError)) {
				t.Errorf("size %d: got %v", size, err)
			}
		}
		if err := check(queens.Board{Size: 1, Blocked: []queens.Square{{Row: 1}}}); !errors.Is(err, queens.ErrOffBoard) {
			t.Errorf("got %v", err)
		}
	}
}
