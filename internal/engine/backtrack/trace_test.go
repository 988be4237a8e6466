package backtrack

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/queens/board"
	"example.com/queens/internal/geometry"
)

// traceAll returns every step, and the position before each and after the last.
func traceAll(t rapid.TB, b board.Board) (steps []board.Step, positions []Position) {
	tracer, err := NewTracer(b, Position{})
	if err != nil {
		t.Fatal(err)
	}
	for {
		positions = append(positions, tracer.Position())
		step, ok := tracer.Next()
		if !ok {
			return steps, positions
		}
		steps = append(steps, step)
	}
}

func TestTraceTallies(t *testing.T) {
	for size, want := range map[int]Tally{
		0: {Solutions: 1},
		1: {Placements: 1, Backtracks: 1, Solutions: 1},
		2: {Placements: 2, Rejections: 4, Backtracks: 2},
		4: {Placements: 16, Rejections: 44, Backtracks: 16, Solutions: 2},
		8: {Placements: 2056, Rejections: 15720 - 2056, Backtracks: 2056, Solutions: 92},
	} {
		steps, _ := traceAll(t, board.Board{Size: size})
		var got Tally
		for _, step := range steps {
			got.Add(step.Kind)
		}
		if got != want || got.Steps() != int64(len(steps)) {
			t.Errorf("n=%d: %+v in %d steps, want %+v", size, got, len(steps), want)
		}
	}
}

func drawTracedBoard(t *rapid.T) board.Board {
	n := rapid.IntRange(1, 6).Draw(t, "size")
	square := rapid.Custom(func(t *rapid.T) board.Square {
		return board.Square{Row: rapid.IntRange(0, n-1).Draw(t, "row"), Column: rapid.IntRange(0, n-1).Draw(t, "column")}
	})
	diagonal := rapid.Custom(func(t *rapid.T) board.Diagonal {
		return board.Diagonal{Index: rapid.IntRange(0, 2*n-2).Draw(t, "index"), Rising: rapid.Bool().Draw(t, "rising")}
	})
	return board.Board{
		Size:     n,
		Queens:   rapid.SliceOfN(square, 0, 2).Draw(t, "queens"),
		Blocked:  rapid.SliceOfN(square, 0, 3).Draw(t, "blocked"),
		Excluded: rapid.SliceOfN(diagonal, 0, 1).Draw(t, "excluded"),
	}
}

// The trace must be what the recursive search does: the same squares in the same order.
func TestTraceFollowsThePlainSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := drawTracedBoard(t)
		plain := &columns{&search{open: geometry.OpenSquares(b)}, make([]int, b.Size)}
		steps, _ := traceAll(t, b)
		expect := func(kind board.StepKind, square board.Square) board.Step {
			if len(steps) == 0 || steps[0].Kind != kind || steps[0].Square != square {
				t.Fatalf("want %s %v, got %v", kind, square, steps[:min(1, len(steps))])
			}
			step := steps[0]
			steps = steps[1:]
			if kind != board.Solved && step.Given != (kind != board.Reject && slices.Contains(b.Queens, square)) {
				t.Fatalf("%+v is wrong about being given", step)
			}
			return step
		}
		var walk func(row int)
		walk = func(row int) {
			if row == b.Size {
				if step := expect(board.Solved, board.Square{}); !slices.Equal(step.Columns, plain.queens) {
					t.Fatalf("solution %v, want %v", step.Columns, plain.queens)
				}
				return
			}
			for column := range b.Size {
				square := board.Square{Row: row, Column: column}
				if !plain.allows(square) || !plain.isSafe(row, column) {
					checkRejection(t, b, plain.queens[:row], expect(board.Reject, square))
					continue
				}
				plain.queens[row] = column
				expect(board.Place, square)
				walk(row + 1)
				expect(board.Backtrack, square)
			}
		}
		walk(0)
		if len(steps) > 0 {
			t.Fatalf("steps after the end: %v", steps)
		}
	})
}

func checkRejection(t *rapid.T, b board.Board, above []int, step board.Step) {
	s, by := step.Square, step.By
	var holds bool
	switch step.Reason {
	case board.OnBlocked:
		holds = slices.Contains(b.Blocked, s)
	case board.OnExcluded:
		holds = slices.Contains(b.Excluded, board.Diagonal{Index: s.Row + s.Column, Rising: true}) ||
			slices.Contains(b.Excluded, board.Diagonal{Index: s.Row - s.Column + b.Size - 1})
	case board.Attack:
		stands := slices.Contains(b.Queens, by) || by.Row < len(above) && above[by.Row] == by.Column
		down, right := s.Row-by.Row, s.Column-by.Column
		holds = stands && by != s && map[string]bool{
			"row": down == 0, "column": right == 0, "rising-diagonal": down == -right, "falling-diagonal": down == right,
		}[string(step.Line)]
	}
	if !holds {
		t.Fatalf("%+v is untrue", step)
	}
}

func TestTraceResumesAndReversesAnywhere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := drawTracedBoard(t)
		steps, positions := traceAll(t, b)
		for i, position := range positions {
			tracer, err := NewTracer(b, position)
			if err != nil {
				t.Fatalf("%v: %v", position, err)
			}
			if step, ok := tracer.Back(); ok != (i > 0) {
				t.Fatalf("Back at step %d reports %v", i, ok)
			} else if !ok {
				continue
			} else if !reflect.DeepEqual(step, steps[i-1]) || !reflect.DeepEqual(tracer.Position(), positions[i-1]) {
				t.Fatalf("Back undid %+v to %v, want %+v to %v", step, tracer.Position(), steps[i-1], positions[i-1])
			}
			if step, _ := tracer.Next(); !reflect.DeepEqual(step, steps[i-1]) {
				t.Fatalf("Next took %+v, want %+v", step, steps[i-1])
			}
		}
	})
}

func TestTraceRefusesUnreachablePositions(t *testing.T) {
	b := board.Board{Size: 4, Blocked: []board.Square{{Row: 0, Column: 3}}}
	for _, position := range []Position{
		{Next: -1}, {Next: 5}, {Columns: []int{-1}}, {Columns: []int{4}}, {Columns: []int{3}}, {Columns: []int{0, 1}},
		{Columns: []int{1, 3, 0, 2}, Next: 2}, {Columns: []int{1, 3, 0, 2, 0}},
	} {
		if _, err := NewTracer(b, position); !errors.Is(err, ErrUnreachable) {
			t.Errorf("%v: got %v", position, err)
		}
	}
}
