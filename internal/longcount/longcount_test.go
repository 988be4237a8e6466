package longcount

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/queens/board"
	"example.com/queens/internal/longcount/ledger"
)

func TestWorkOutlivesItsDeletedLedger(t *testing.T) {
	path, job := filepath.Join(t.TempDir(), "q.ledger"), ledger.Job{Size: 8, Open: "all", Scheme: "toy", Units: 2, Scale: 1}
	_, err := WithLedger(t.Context(), t.Logf, path, job, ledger.Whole, func(w *ledger.Writer) error {
		return errors.Join(w.Append(ledger.Entry{Unit: 1, Subtotal: big.NewInt(7), By: "toy"}), os.Truncate(path, 0))
	})
	if !errors.Is(err, ledger.ErrDisturbed) {
		t.Errorf("got %v", err)
	}
	if record, err := ledger.Read(t.Context(), t.Logf, path+".rescued"); err != nil || !record.Has(1) {
		t.Errorf("the finished unit was lost (%v)", err)
	}
}

var (
	firstSeed   = flag.Uint64("seed", 0, "the first seed of BenchmarkEstimate")
	boardToTime = flag.Int("size", 22, "the board of BenchmarkEstimate")
)

// BenchmarkEstimate times a count between ten estimates and ten more, and says how many of their bars hold its time.
func BenchmarkEstimate(b *testing.B) {
	c, err := Plan(b.Context(), board.Board{Size: *boardToTime}, Options{Device: "cpu", Note: b.Logf, Watch: func(Stage) func(float64) { return nil }})
	if err != nil {
		b.Fatal(err)
	}
	const runs = 20
	var bars, held, width, ratio float64
	for seed := *firstSeed; b.Loop(); seed += runs {
		var forecasts []Forecast
		var took float64
		for i := range uint64(runs) {
			if i == runs/2 {
				start := time.Now()
				if _, err := c.Total(b.Context()); err != nil {
					b.Fatal(err)
				}
				took = time.Since(start).Seconds()
			}
			f, err := c.Estimate(b.Context(), ledger.Whole, (seed+i)<<32)
			if err != nil {
				b.Fatal(err)
			}
			forecasts = append(forecasts, f)
		}
		for _, f := range forecasts {
			fmt.Printf("%.2f ± %.2f s from %d samples, and the count took %.2f s\n", f.Seconds, f.Error, f.Samples, took)
			if math.Abs(f.Seconds-took) <= f.Error {
				held++
			}
			bars, width, ratio = bars+1, width+f.Error/f.Seconds, ratio+f.Seconds/took
		}
	}
	b.ReportMetric(held, "held")
	b.ReportMetric(bars, "bars")
	b.ReportMetric(100*width/bars, "±%")
	b.ReportMetric(ratio/bars, "estimate/time")
}
