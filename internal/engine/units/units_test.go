package units

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"testing"
)

// A testJob's subtotal is whatever count says.
type testJob struct {
	units, scale int
	count        func(ctx context.Context, unit int, report func(float64)) (int64, error)
}

func (j testJob) Units() int          { return j.units }
func (j testJob) Scale() int          { return j.scale }
func (j testJob) NewCounter() Counter { return j }

func (j testJob) Count(ctx context.Context, unit int, report func(float64)) (*big.Int, error) {
	subtotal, err := j.count(ctx, unit, report)
	return big.NewInt(subtotal), err
}

func itself(_ context.Context, unit int, _ func(float64)) (int64, error) { return int64(unit), nil }

func TestShuffledHasEachUnitOnce(t *testing.T) {
	for count := range 300 {
		for i, unit := range slices.Sorted(slices.Values(Shuffled(count))) {
			if unit != i {
				t.Fatalf("Shuffled(%d) lacks %d", count, i)
			}
		}
	}
	var inFifth [5]int
	for _, unit := range Shuffled(100_000)[:100] {
		inFifth[unit/20_000]++
	}
	if slices.Min(inFifth[:]) < 18 {
		t.Errorf("the first units fall unevenly: %v", inFifth)
	}
}

func TestTotal(t *testing.T) {
	for _, threads := range []int{0, 1, 7, 2000} {
		if total, err := Total(t.Context(), testJob{1000, 3, itself}, Options{Threads: threads}); err != nil || total.Int64() != 166500 {
			t.Errorf("%d threads: got %v, %v", threads, total, err)
		}
	}
	if total, err := Total(t.Context(), testJob{0, 1, itself}, Options{}); err != nil || total.Sign() != 0 {
		t.Errorf("no units: got %v, %v", total, err)
	}
	if total, err := Total(t.Context(), testJob{5, 3, itself}, Options{}); err == nil {
		t.Errorf("a sum of 10 in thirds gave %v", total)
	}
}

func TestAPartialSumIsNeverATotal(t *testing.T) {
	broken := errors.New("broken")
	failing := func(_ context.Context, unit int, _ func(float64)) (int64, error) {
		return 1, map[int]error{77: broken}[unit]
	}
	if total, err := Total(t.Context(), testJob{100, 1, failing}, Options{Threads: 3}); total != nil || !errors.Is(err, broken) {
		t.Errorf("a failing unit gave %v, %v", total, err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	heedless := func(context.Context, int, func(float64)) (int64, error) { cancel(); return 1, nil }
	if total, err := Total(ctx, testJob{100, 1, heedless}, Options{Threads: 3}); total != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped count gave %v, %v", total, err)
	}

	calls := 0
	err := Run(t.Context(), testJob{1, 1, itself}, []int{0, 0, 0}, Options{}, func(Result) error { calls++; return broken })
	if !errors.Is(err, broken) || calls != 1 {
		t.Errorf("a failing record gave %v after %d calls", err, calls)
	}
}

func TestEnoughLosesNoUnitUnderWay(t *testing.T) {
	began, said := make(chan struct{}), make(chan struct{})
	count := func(ctx context.Context, unit int, _ func(float64)) (int64, error) {
		switch unit {
		case 0:
			<-began
		case 1:
			close(began)
			fallthrough
		default:
			<-said
		}
		return 0, ctx.Err()
	}
	var recorded []int
	enough := Options{Threads: 2, Progress: func(float64) {
		if len(recorded) == 1 {
			recorded = append(recorded, -1)
			close(said)
		}
	}}
	err := Run(t.Context(), testJob{9, 1, count}, []int{0, 1, 2, 3, 4, 5}, enough, func(r Result) error {
		recorded = append(recorded, r.Unit)
		return ErrEnough
	})
	if !errors.Is(err, ErrEnough) || !slices.Contains(recorded, 1) || slices.Contains(recorded, 3) {
		t.Errorf("recorded %v, and got %v", recorded, err)
	}
}

func TestProgressCountsUnitsUnderWay(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	halfway := func(ctx context.Context, unit int, report func(float64)) (int64, error) {
		if unit == 1 {
			report(0.5)
			<-ctx.Done()
		}
		return 0, ctx.Err()
	}
	progress := func(done float64) {
		if done > 0.75 {
			t.Errorf("progress is %v, want at most 0.75", done)
		}
		if done >= 0.75 {
			cancel()
		}
	}
	if _, err := Total(ctx, testJob{2, 1, halfway}, Options{Threads: 1, Progress: progress}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
