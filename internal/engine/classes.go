package engine

import (
	"errors"
	"fmt"
	"math/big"

	"example.com/queens/internal/engine/backtrack"
)

// ErrNotEmpty refuses a job up to symmetry on a board with constraints.
var ErrNotEmpty = errors.New("solutions up to symmetry are defined only on the empty board: " +
	"given queens, blocked squares and excluded diagonals do not turn with it")

// Classes counts the solutions up to rotation and reflection.
type Classes struct {
	Unique                 *big.Int
	OfTwo, OfFour, OfEight *big.Int // classes with so many members
}

// Classify sorts all the solutions of the empty board into classes, given their number and
// a way to count those that survive a turn. A class has 2 members if they survive a quarter turn, 4 if only
// a half turn, and otherwise 8. The lone solution of size 0 or 1 is a class of its own.
func Classify(size int, all *big.Int, survivors func(backtrack.Turn) (*big.Int, error)) (Classes, error) {
	c := Classes{new(big.Int), new(big.Int), new(big.Int), new(big.Int)}
	if size <= 1 {
		c.Unique.Set(all)
		return c, nil
	}
	half, err := survivors(backtrack.HalfTurn)
	if err != nil {
		return Classes{}, err
	}
	if new(big.Int).Sub(all, half).Uint64()%8 != 0 {
		return Classes{}, fmt.Errorf("the total %v is wrong: less the %v solutions that survive a half turn, it must be a multiple of 8", all, half)
	}
	quarter, err := survivors(backtrack.QuarterTurn)
	if err != nil {
		return Classes{}, err
	}
	c.OfTwo.Rsh(quarter, 1)
	c.OfFour.Rsh(c.OfFour.Sub(half, quarter), 2)
	c.OfEight.Rsh(c.OfEight.Sub(all, half), 3)
	c.Unique.Add(c.OfTwo, c.OfFour).Add(c.Unique, c.OfEight)
	return c, nil
}
