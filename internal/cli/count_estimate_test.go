package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"example.com/queens/internal/board"
	"example.com/queens/internal/counting"
	"example.com/queens/internal/estimate"
	"example.com/queens/internal/ledger"
)

func TestEstimateOfAShardIsItsShare(t *testing.T) {
	b := board.Board{Size: 12}
	choice, err := counting.Choose(t.Context(), b, counting.Colour)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	cmd, c := new(cobra.Command), countCommand{threads: 1, shard: ledger.Shard{Index: 1, Of: 3}}
	cmd.SetOut(&out)
	err = c.printEstimate(cmd, b, choice, func(*cobra.Command, counting.Choice, int, estimate.Budget) (estimate.Estimate, error) {
		return estimate.Estimate{Seconds: 90, Error: 6}, nil
	})
	if want := "30 s ± 2 s on 1 thread for shard 1/3\n"; err != nil || out.String() != want {
		t.Errorf("got %q (%v), want %q", &out, err, want)
	}
}
