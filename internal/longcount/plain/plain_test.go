package plain

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"
	"time"

	"example.com/queens/board"
	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/testenv"
)

// both returns our job and the engine's, once they agree on how many units there are.
func both(t testing.TB, b board.Board) (ours, theirs units.Job) {
	t.Helper()
	open := geometry.OpenSquares(b)
	ours = New(open)
	theirs = colour.NewPlan(open, kernel.Available()[0])
	if ours.Units() != theirs.Units() || ours.Scale() != theirs.Scale() {
		t.Fatalf("%+v: %d units in scale %d, but the engine has %d in scale %d", b, ours.Units(), ours.Scale(), theirs.Units(), theirs.Scale())
	}
	return ours, theirs
}

// compare counts some units both ways, and returns their sum.
func compare(t *testing.T, b board.Board, pick func(order []int) []int) (sum int64) {
	t.Helper()
	ours, theirs := both(t, b)
	counters := [2]units.Counter{ours.NewCounter(), theirs.NewCounter()}
	for _, unit := range pick(units.Shuffled(ours.Units())) {
		var subtotals [2]*big.Int
		for way, counter := range counters {
			var err error
			if subtotals[way], err = counter.Count(t.Context(), unit, func(float64) {}); err != nil {
				t.Fatal(err)
			}
		}
		if subtotals[0].Cmp(subtotals[1]) != 0 {
			t.Fatalf("%+v: unit %d is %v, but %v by the engine", b, unit, subtotals[0], subtotals[1])
		}
		sum += subtotals[0].Int64()
	}
	return sum / int64(ours.Scale())
}

func all(order []int) []int { return order }
func two(order []int) []int { return order[1:3] }

func TestEmptyBoards(t *testing.T) {
	for n := range geometry.MaxNarrow + 1 {
		switch b := (board.Board{Size: n}); {
		case n <= 15:
			if total := compare(t, b, all); total != testenv.Known[n].All {
				t.Errorf("Q(%d) = %d", n, total)
			}
		case n <= 18 || n == 20: // runs of Q begin at 17, and 20 has partners too
			compare(t, b, two)
		default:
			both(t, b)
		}
	}
}

func TestOtherBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 0))
	for range 300 {
		b := testenv.RandomBoard(random, 1+random.IntN(10))
		if total := compare(t, b, all); total != int64(len(testenv.Solutions(b))) {
			t.Errorf("%+v has %d solutions", b, total)
		}
	}
	compare(t, board.Board{Size: 16, Blocked: []board.Square{{Row: 3, Column: 4}}}, two) // here a p has several units
}

// Most queens of a solution are given, so that the widest boards and the tallest blocks cost little.
func TestWideBoards(t *testing.T) {
	for _, n := range []int{28, 29, 31} {
		b := board.Board{Size: n}
		for row := range n - 9 {
			b.Queens = append(b.Queens, board.Square{Row: row, Column: (2*row + 1) % (n | 1)})
		}
		if total := compare(t, b, all); total == 0 {
			t.Errorf("n=%d has no solution", n)
		}
	}
}

func TestStopsWithinAUnit(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	job := New(geometry.OpenSquares(board.Board{Size: 32}))
	if subtotal, err := job.NewCounter().Count(ctx, 0, func(float64) {}); subtotal != nil || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, %v", subtotal, err)
	}
}

// BenchmarkUnit times one unit from its definition and by the engine.
func BenchmarkUnit(b *testing.B) {
	for _, c := range []struct{ size, unit int }{{21, 900}, {26, 12924}} {
		ours, theirs := both(b, board.Board{Size: c.size})
		for method, job := range map[string]units.Job{"plain": ours, "engine": theirs} {
			b.Run(fmt.Sprintf("n=%d/method=%s", c.size, method), func(b *testing.B) {
				for b.Loop() {
					if _, err := job.NewCounter().Count(b.Context(), c.unit, func(float64) {}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
