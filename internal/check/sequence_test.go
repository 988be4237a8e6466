package check

import (
	"slices"
	"testing"

	"example.com/queens/board"
)

func TestSequenceAgreesWithSolution(t *testing.T) {
	for code := range 5 * 5 * 5 * 5 {
		s := board.Solution{code % 5, code / 5 % 5, code / 25 % 5, code / 125}
		got, want := Sequence(4, slices.All(s)), Solution(s)
		if (got == nil) != (want == nil) || got != nil && got.Kind != want.Kind {
			t.Errorf("%v: got %v, want %v", s, got, want)
		}
	}
	if fault := Sequence(4, slices.All([]int{1, 3, 0})); fault == nil || fault.Kind != board.EmptyRow || fault.Row != 3 {
		t.Errorf("a short sequence: got %v", fault)
	}
	if fault := Sequence(4, slices.Backward([]int{1, 3, 0, 2})); fault == nil || fault.Kind != board.EmptyRow || fault.Row != 0 {
		t.Errorf("rows out of order: got %v", fault)
	}
}
