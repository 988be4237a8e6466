package queens_test

import (
	"errors"
	"fmt"
	"math"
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
