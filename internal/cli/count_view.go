package cli

import (
	"github.com/spf13/cobra"

	"example.com/queens"
	"example.com/queens/internal/engine/device"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/longcount"
)

// A countView shows each stage of a count on a progress bar of its own.
type countView struct {
	cmd     *cobra.Command
	board   queens.Board
	part    queens.Shard
	threads int

	stage queens.Stage // the latest
	bar   *progressBar
}

func (v *countView) clear()           { v.bar.clear() }
func (v *countView) note(text string) { v.bar.note("%s", text) }

func (v *countView) watch(stage queens.Stage) func(done float64) {
	// Units differ widely in cost, and from this size on it takes minutes or hours to
	// finish enough of them to tell the pace. So an estimate counts as so many finished ones.
	const slowStart, worthInUnits = 24, 64
	var first queens.Estimate
	isJoin := stage.Name == longcount.Counting && stage.Method == queens.Colour && stage.Units > 0
	startsSlowly := v.board.Size >= slowStart && geometry.IsEmpty(v.board) && stage.Kernel != device.Kernel
	if isJoin && startsSlowly && v.bar.visible() {
		// Whatever stops the sampling stops the count too, which then reports it.
		first, _ = queens.EstimateCount(v.cmd.Context(), v.board, v.part, queens.CountOptions{Threads: v.threads, Device: device.CPU, Watch: v.watch})
	}
	v.clear()
	v.stage, v.bar = stage, newProgressBar(v.cmd, stage.Name)
	if first.Units > 0 {
		share := worthInUnits / float64(first.Units)
		v.bar.expect(share, first.Seconds*share)
	}
	if stage.Name == longcount.Sampling {
		return func(done float64) { v.bar.show(done, "") }
	}
	return v.bar.update
}
