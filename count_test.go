package queens_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"example.com/queens"
	"example.com/queens/internal/testenv"
)

var methods = []queens.Method{"", queens.Scan, queens.Columns, queens.Bitmask, queens.Colour}

func TestCountUnique(t *testing.T) {
	for n, known := range testenv.Known[:18] {
		c, err := queens.CountUnique(t.Context(), queens.Board{Size: n}, queens.CountOptions{})
		if err != nil || c.All.Int64() != known.All || c.Unique.Int64() != known.Unique {
			t.Fatalf("n=%d: got %+v, %v; want %+v", n, c, err, known)
		}
		if members := 2*c.OfTwo.Int64() + 4*c.OfFour.Int64() + 8*c.OfEight.Int64(); n > 1 && members != known.All {
			t.Errorf("n=%d: the classes %+v have %d members", n, c, members)
		}
	}
}

func TestEveryMethodAgreesWithTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	for i := range 100 {
		b := testenv.RandomBoard(random, i%10)
		want := int64(len(testenv.Solutions(b)))
		for _, method := range methods {
			if got, err := queens.Count(t.Context(), b, queens.CountOptions{Method: method}); err != nil || got.Int64() != want {
				t.Fatalf("method %q: %+v gave %v, %v; want %d", method, b, got, err, want)
			}
		}
	}
}

func TestCountReportsProgressAndStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	total, err := queens.Count(ctx, queens.Board{Size: 26}, queens.CountOptions{Progress: func(done float64) {
		if done < 0 || done > 0.01 {
			t.Errorf("progress is %v", done)
		}
		if done > 0 {
			cancel()
		}
	}})
	if total != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", total, err)
	}
}

func TestCountRefusesBadInput(t *testing.T) {
	var sizeError *queens.SizeError
	for _, method := range methods {
		for _, size := range []int{-1, 33} {
			if _, err := queens.Count(t.Context(), queens.Board{Size: size}, queens.CountOptions{Method: method}); !errors.As(err, &sizeError) {
				t.Errorf("method %q, size %d: got %v", method, size, err)
			}
		}
		for _, size := range []int{-1, 8, 40} {
			off := queens.Board{Size: size, Blocked: []queens.Square{{Row: 40}}}
			if _, err := queens.Count(t.Context(), off, queens.CountOptions{Method: method}); !errors.Is(err, queens.ErrOffBoard) && !errors.As(err, &sizeError) {
				t.Errorf("method %q, size %d, a square off the board: got %v", method, size, err)
			}
		}
	}
	if _, err := queens.Count(t.Context(), queens.Board{Size: 8}, queens.CountOptions{Method: "search"}); !errors.Is(err, queens.ErrUnknownMethod) {
		t.Errorf("an unknown method gave %v", err)
	}
	blocked := queens.Board{Size: 8, Blocked: []queens.Square{{}}}
	if _, err := queens.CountUnique(t.Context(), blocked, queens.CountOptions{}); !errors.Is(err, queens.ErrNotEmpty) {
		t.Errorf("classes of a blocked board gave %v", err)
	}
}

func BenchmarkCount20(b *testing.B) {
	for _, c := range []struct {
		threads int
		ledger  bool
	}{{1, false}, {2, false}, {2, true}} {
		b.Run(fmt.Sprintf("threads=%d/ledger=%v", c.threads, c.ledger), func(b *testing.B) {
			for b.Loop() {
				options := queens.CountOptions{Threads: c.threads}
				if c.ledger {
					options.Ledger = filepath.Join(b.TempDir(), "ledger")
				}
				if _, err := queens.Count(b.Context(), queens.Board{Size: 20}, options); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
