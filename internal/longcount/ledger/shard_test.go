package ledger

import (
	"math"
	"slices"
	"testing"

	"example.com/queens/internal/engine/units"
)

// These come from the formula in docs/ledger-format.md, worked in another language.
func TestShardsAreAsTheFormatSays(t *testing.T) {
	for _, c := range [][3]int{{2, 3, 2}, {3, 3, 1}, {11, 3, 1}, {1000, 7, 4}, {1499999, 1000, 431}, {268435455, 1000000, 68563}, {268435455, 2, 1}} {
		if got := shardOf(c[0], c[1]); got != c[2] {
			t.Errorf("unit %d is in shard %d of %d, want %d", c[0], got, c[1], c[2])
		}
	}
}

func TestShardsAreBalanced(t *testing.T) {
	const count = 20_011
	costs := map[string]func(unit int) float64{
		"even":       func(int) float64 { return 1 },
		"rising":     func(unit int) float64 { return float64(unit * unit) },
		"period 2":   func(unit int) float64 { return float64(unit % 2) },
		"period 16":  func(unit int) float64 { return float64(unit % 16) },
		"period 100": func(unit int) float64 { return float64(unit % 100) },
	}
	for name, cost := range costs {
		for _, k := range []int{2, 3, 8, 16, 100} {
			work := make([]float64, k)
			for unit := range count {
				work[shardOf(unit, k)] += cost(unit)
			}
			// Smaller shards even out less.
			if least, most := slices.Min(work), slices.Max(work); most > (1+0.015*math.Sqrt(float64(k)))*least || name == "even" && most-least > 1 {
				t.Errorf("%s costs in %d shards range from %v to %v", name, k, least, most)
			}
		}
	}
}

func TestTodoIsSpreadOverTheJob(t *testing.T) {
	record := NewRecord((&toy{units: 10_000}).job())
	if !slices.Equal(record.Todo(Whole), units.Shuffled(10_000)) {
		t.Error("a new job is not taken in the shuffled order")
	}
	for _, unit := range record.Todo(Whole)[:3000] {
		record.Add(toyEntry(unit))
	}
	for _, shard := range []Shard{Whole, {2, 3}} {
		todo, sum := record.Todo(shard), 0
		for _, unit := range todo[:100] {
			sum += unit
		}
		if done, of := record.Progress(shard); len(todo) != of-done || math.Abs(float64(sum)/100-5000) > 250 {
			t.Errorf("shard %v: %d units to do of %d, and the first hundred average %d", shard, len(todo), of-done, sum/100)
		}
	}
}

func TestParseShard(t *testing.T) {
	if got, err := ParseShard("7/8"); err != nil || got != (Shard{7, 8}) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{"", "3", "8/8", "-1/8", "0/0", "1/2/3", "a/b", "0/1000001"} {
		if _, err := ParseShard(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
