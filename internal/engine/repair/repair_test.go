package repair

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/engine/residual"
)

func TestClosedForm(t *testing.T) {
	for n := range 1000 {
		if !HasClosedForm(n) {
			continue
		}
		s := board.Solution{}
		for row, column := range ClosedForm(n) {
			if row != len(s) {
				t.Fatalf("n=%d: row %d comes in place %d", n, row, len(s))
			}
			s = append(s, column)
		}
		if fault := check.Completion(board.Board{Size: n}, s); fault != nil {
			t.Fatalf("n=%d: %v", n, fault)
		}
	}
}

// constrained has so many givens from one solution, blocked squares and excluded diagonals.
func constrained(seed uint64, n, givens, blocks, diagonals int) board.Board {
	random := rand.New(rand.NewPCG(seed, 0))
	b := board.Board{Size: n}
	planted := Repair(context.Background(), residual.Of(b), seed, 99, 1e9)
	for _, row := range random.Perm(n)[:givens] {
		b.Queens = append(b.Queens, board.Square{Row: row, Column: planted[row]})
	}
	for len(b.Blocked) < blocks {
		if s := (board.Square{Row: random.IntN(n), Column: random.IntN(n)}); s.Column != planted[s.Row] {
			b.Blocked = append(b.Blocked, s)
		}
	}
	for len(b.Excluded) < diagonals {
		d := board.Diagonal{Index: random.IntN(2*n - 1), Rising: random.IntN(2) == 0}
		if check.Givens(board.Board{Size: n, Queens: b.Queens, Excluded: []board.Diagonal{d}}) == nil {
			b.Excluded = append(b.Excluded, d)
		}
	}
	return b
}

func TestRepairHonoursEveryConstraint(t *testing.T) {
	for _, c := range []struct{ n, givens, blocks, diagonals int }{
		{8, 2, 10, 0},
		{30, 30, 0, 0},
		{200, 0, 80_000, 0}, // about 27 free squares a row
		{200, 0, 0, 140},
		{1000, 900, 0, 0},
		{2000, 500, 100_000, 500},
		{20_000, 10, 50_000, 100}, // its blocks are in a map
	} {
		for seed := range uint64(3) {
			b := constrained(seed, c.n, c.givens, c.blocks, c.diagonals)
			var s board.Solution
			for attempt := uint64(0); s == nil && attempt < 5; attempt++ {
				s = Repair(t.Context(), residual.Of(b), seed, attempt, 1e8)
			}
			if fault := check.Completion(b, s); fault != nil {
				t.Errorf("%+v, seed %d: %v", c, seed, fault)
			}
		}
	}
}

// With no effort to spare, nothing is ejected.
func TestSwapsAloneSolveAnOpenBoard(t *testing.T) {
	b := board.Board{Size: 5000}
	for seed := range uint64(20) {
		if fault := check.Completion(b, Repair(t.Context(), residual.Of(b), seed, 0, 0)); fault != nil {
			t.Errorf("seed %d: %v", seed, fault)
		}
	}
}

func TestRepairFailsWhereThereIsNoSolution(t *testing.T) {
	for _, b := range []board.Board{
		{Size: 2}, {Size: 3},
		{Size: 1, Blocked: []board.Square{{}}},
		{Size: 6, Queens: []board.Square{{}}},
	} {
		if s := Repair(t.Context(), residual.Of(b), 1, 0, 1e6); s != nil {
			t.Errorf("%+v: got %v", b, s)
		}
	}
}

func TestRepairStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, n := range []int{3, 100} {
		if s := Repair(ctx, residual.Of(board.Board{Size: n}), 1, 0, 1<<62); s != nil {
			t.Errorf("n=%d: got %v", n, s)
		}
	}
}

func BenchmarkRepair(b *testing.B) {
	for _, n := range []int{1000, 1_000_000} {
		b.Run(fmt.Sprintf("n=%d", n), func(b *testing.B) {
			r := residual.Of(board.Board{Size: n})
			for b.Loop() {
				Repair(b.Context(), r, 1, 0, UsualEffort(n))
			}
		})
	}
}
