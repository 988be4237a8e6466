package engine

import (
	"errors"
	"math/big"
)

// ErrNotEmpty refuses a job up to symmetry on a board with constraints.
var ErrNotEmpty = errors.New("solutions up to symmetry are defined only on the empty board: " +
	"given queens, blocked squares and excluded diagonals do not turn with it")

// Classes counts the solutions up to rotation and reflection.
type Classes struct {
	Unique                 *big.Int
	OfTwo, OfFour, OfEight *big.Int // classes with so many members
}

// Classify sorts all the solutions of the empty board into classes, given how many survive a half
// and a quarter turn. A class has 2 members if they survive a quarter turn, 4 if only
// a half turn, and otherwise 8. The lone solution of size 0 or 1 is a class of its own.
func Classify(size int, all, half, quarter *big.Int) Classes {
	c := Classes{new(big.Int), new(big.Int), new(big.Int), new(big.Int)}
	if size <= 1 {
		c.Unique.Set(all)
		return c
	}
	c.OfTwo.Rsh(quarter, 1)
	c.OfFour.Rsh(c.OfFour.Sub(half, quarter), 2)
	c.OfEight.Rsh(c.OfEight.Sub(all, half), 3)
	c.Unique.Add(c.OfTwo, c.OfFour).Add(c.Unique, c.OfEight)
	return c
}
