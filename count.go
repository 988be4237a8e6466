package queens

import (
	"context"
	"math/big"

	"example.com/queens/internal/backtrack"
	"example.com/queens/internal/board"
	"example.com/queens/internal/counting"
	"example.com/queens/internal/units"
)

// A Method is a way of counting. All give the same number.
type Method string

// The methods, from the plainest to the fastest.
const (
	Scan    Method = counting.Scan    // keeps a board of characters and looks along each line of attack
	Columns Method = counting.Columns // keeps the column of each row and compares with every row above
	Bitmask Method = counting.Bitmask // keeps the attacked squares as three bit sets
	Colour  Method = counting.Colour  // counts light and dark squares apart, and joins the counts
)

// ErrUnknownMethod marks a [Method] that is none of the constants.
var ErrUnknownMethod = counting.ErrUnknownMethod

// CountOptions adjust [Count] and [CountUnique]. The zero value is the fastest.
type CountOptions struct {
	// Method forces a method. Without one, the fastest for the board is chosen.
	Method Method
	// Threads is how many to use; 0 or less means every core.
	Threads int
	// Progress, if set, hears about ten times a second what fraction of the work is
	// done, from 0 to 1. It is called on the caller's goroutine.
	Progress func(done float64)
}

// Count returns the number of solutions of b. If the context ends first, it returns
// the context's error and no number.
//
// An empty board is at most 32 wide, and so is any board whose method is forced.
// One with constraints may be wider, up to [ErrTooOpen]; its solutions are then visited one by one.
func Count(ctx context.Context, b Board, options CountOptions) (*big.Int, error) {
	choice, err := counting.Choose(ctx, b, string(options.Method))
	if err != nil {
		return nil, err
	}
	return units.Total(ctx, choice.Job, units.Options{Threads: options.Threads, Progress: options.Progress})
}

// Classes counts solutions up to rotation and reflection.
type Classes struct {
	All    *big.Int // the number of solutions
	Unique *big.Int // the number of classes

	// How many classes have 2, 4 and 8 members. The lone solution of size 0 or 1 is in none of these.
	OfTwo, OfFour, OfEight *big.Int
}

// CountUnique counts the solutions of b and their classes. It takes little longer than
// [Count]. It needs an empty board, and is otherwise [ErrNotEmpty].
func CountUnique(ctx context.Context, b Board, options CountOptions) (Classes, error) {
	if !board.IsEmpty(b) {
		return Classes{}, ErrNotEmpty
	}
	all, err := Count(ctx, b, options)
	if err != nil {
		return Classes{}, err
	}
	c, err := counting.Classify(b.Size, all, func(turn backtrack.Turn) (*big.Int, error) {
		return counting.Survivors(ctx, b.Size, turn, units.Options{Threads: options.Threads})
	})
	if err != nil {
		return Classes{}, err
	}
	return Classes{All: all, Unique: c.Unique, OfTwo: c.OfTwo, OfFour: c.OfFour, OfEight: c.OfEight}, nil
}
