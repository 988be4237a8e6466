package backtrack

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"example.com/queens/board"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/testenv"
)

var ladder = map[string]Rung{"scan": Scan, "columns": Columns, "bitmask": Bitmask}

func openOfSize(n int) []geometry.ColumnSet { return geometry.OpenSquares(board.Board{Size: n}) }

func totalOf(t *testing.T, job units.Job) int64 {
	t.Helper()
	total, err := units.Total(t.Context(), job, units.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return total.Int64()
}

func TestEveryRung(t *testing.T) {
	for name, rung := range ladder {
		for n := range 12 {
			if got := totalOf(t, NewJob(rung, openOfSize(n))); got != testenv.Known[n].All {
				t.Errorf("%s: Q(%d) = %d, want %d", name, n, got, testenv.Known[n].All)
			}
		}
		random := rand.New(rand.NewPCG(1, 2))
		for i := range 66 {
			b := testenv.RandomBoard(random, i%11)
			if got, want := totalOf(t, NewJob(rung, geometry.OpenSquares(b))), len(testenv.Solutions(b)); got != int64(want) {
				t.Errorf("%s: %+v has %d solutions, want %d", name, b, got, want)
			}
		}
	}
}

func TestTurns(t *testing.T) {
	for n, known := range testenv.Known[:19] {
		half, quarter := totalOf(t, NewTurnJob(n, HalfTurn)), totalOf(t, NewTurnJob(n, QuarterTurn))
		if half != known.HalfTurn || quarter != known.QuarterTurn {
			t.Errorf("n=%d: %d and %d survive, want %d and %d", n, half, quarter, known.HalfTurn, known.QuarterTurn)
		}
	}
	if got := totalOf(t, NewTurnJob(28, QuarterTurn)); got != 32896 {
		t.Errorf("n=28: %d survive a quarter turn, want 32896", got)
	}
}

func TestAStoppedCountGivesNoNumber(t *testing.T) {
	jobs := []units.Job{NewTurnJob(32, HalfTurn)}
	for _, rung := range ladder {
		jobs = append(jobs, NewJob(rung, openOfSize(32)))
	}
	for i, job := range jobs {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		if total, err := units.Total(ctx, job, units.Options{}); total != nil || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("job %d gave %v, %v", i, total, err)
		}
		// A ledger records single units, so one that was cut short must not pass for whole.
		if subtotal, err := job.NewCounter().Count(ctx, 2, nil); subtotal != nil || err == nil {
			t.Errorf("a unit of job %d gave %v, %v", i, subtotal, err)
		}
		cancel()
	}
}
