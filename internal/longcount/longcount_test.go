package longcount

import (
	"context"
	"errors"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/longcount/estimate"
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

func TestEstimateOfAShardIsItsShare(t *testing.T) {
	c, err := Plan(t.Context(), board.Board{Size: 12}, Options{Threads: 1, Watch: func(Stage) func(float64) { return nil }})
	if err != nil {
		t.Fatal(err)
	}
	got, err := c.estimate(t.Context(), ledger.Shard{Index: 1, Of: 3}, func(context.Context, int) (estimate.Estimate, error) {
		return estimate.Estimate{Seconds: 90, Error: 6}, nil
	})
	if err != nil || math.Abs(got.Seconds-30) > 1 || math.Abs(got.Error-2) > 0.1 {
		t.Errorf("got %+v, %v", got, err)
	}
}
