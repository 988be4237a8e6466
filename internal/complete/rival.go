package complete

import (
	"context"

	"example.com/queens/internal/board"
)

// IsFasterThan guesses whether counting or listing b by this search beats a method that takes so many seconds.
func IsFasterThan(ctx context.Context, b board.Board, seconds float64) (bool, error) {
	if seconds < usualProbing/1e9 { // it would be over before the guess was
		return false, nil
	}
	cost, err := Estimate(ctx, b)
	return cost.Seconds < seconds, err
}
