package cli

import (
	"context"
	"time"

	"example.com/queens/internal/board"
	"example.com/queens/internal/complete"
	"example.com/queens/internal/counting"
	"example.com/queens/internal/ledger"
)

// warnIfLong hears the progress of a count by a method that keeps no ledger. It moves the bar,
// and warns once if the first seconds show that the count is long: in a log it would seem to hang.
func (c *countCommand) warnIfLong(ctx context.Context, bar *progressBar, b board.Board, choice counting.Choice) func(done float64) {
	advice, judged := "--method colour keeps one", false
	if b.Size > board.MaxNarrow {
		advice = "'queens solve' finds a single solution"
	}
	return func(done float64) {
		bar.update(done)
		elapsed := time.Since(bar.start)
		if judged || elapsed < ledger.SettlingTime {
			return
		}
		judged = true
		if seconds := c.roughSeconds(ctx, b, choice, elapsed, done); seconds > ledger.LongCount.Seconds() {
			bar.note("warning: the method %q visits every solution, may take %s or far longer, and keeps no ledger to resume from: %s",
				choice.Method, spellSeconds(seconds), advice)
		}
	}
}

// roughSeconds guesses the length of a count from its start.
func (c *countCommand) roughSeconds(ctx context.Context, b board.Board, choice counting.Choice, elapsed time.Duration, done float64) float64 {
	threads := float64(c.usefulThreads(choice.Job.Units()))
	switch {
	case done > 0:
		return elapsed.Seconds() / done
	case choice.Method == counting.Search:
		cost, _ := complete.Estimate(ctx, b) // the board is valid, and an interrupted count needs no warning
		return cost.Seconds / threads
	}
	// No unit is finished, so the best case is that each thread is about to finish one.
	return elapsed.Seconds() * float64(choice.Job.Units()) / threads
}
