package counting

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"example.com/queens/internal/backtrack"
	"example.com/queens/internal/units"
)

// ErrNotEmpty refuses a job up to symmetry on a board with constraints.
var ErrNotEmpty = errors.New("solutions up to symmetry are defined only on the empty board: " +
	"given queens, blocked squares and excluded diagonals do not turn with it")

// Classes counts the solutions up to rotation and reflection.
type Classes struct {
	Unique                 *big.Int
	OfTwo, OfFour, OfEight *big.Int // classes with so many members
}

// Survivors counts the solutions of the empty board that a turn leaves unchanged.
func Survivors(ctx context.Context, size int, turn backtrack.Turn, options units.Options) (*big.Int, error) {
	return units.Total(ctx, backtrack.NewTurnJob(size, turn), options)
}

// Classify sorts all the solutions of the empty board into classes, given their number.
// A class has 2 members if they survive a quarter turn, 4 if only a half turn, and
// otherwise 8. The lone solution of size 0 or 1 is a class of its own.
func Classify(ctx context.Context, size int, all *big.Int, threads int) (Classes, error) {
	c := Classes{new(big.Int), new(big.Int), new(big.Int), new(big.Int)}
	if size <= 1 {
		c.Unique.Set(all)
		return c, nil
	}
	half, err := Survivors(ctx, size, backtrack.HalfTurn, units.Options{Threads: threads})
	if err != nil {
		return Classes{}, err
	}
	quarter, err := Survivors(ctx, size, backtrack.QuarterTurn, units.Options{Threads: threads})
	if err != nil {
		return Classes{}, err
	}
	c.OfTwo.Rsh(quarter, 1)
	c.OfFour.Rsh(c.OfFour.Sub(half, quarter), 2)
	if _, left := c.OfEight.QuoRem(c.OfEight.Sub(all, half), big.NewInt(8), new(big.Int)); left.Sign() != 0 {
		return Classes{}, fmt.Errorf("the total %v is wrong: less the %v solutions that survive a half turn, it must be a multiple of 8", all, half)
	}
	c.Unique.Add(c.OfTwo, c.OfFour).Add(c.Unique, c.OfEight)
	return c, nil
}
