// Package exact is exact search on a constrained board: one solution, their
// number, or all of them in order.
//
// Every open row and every open column needs exactly one queen, so the search may branch
// on any of them. It takes a short one, and places forced queens at once. Two engines
// hold the position. The wide one (wide.go) takes any board, at a cost per move that is
// linear in the open rows. As soon as few squares are left they are handed to the packed
// one (packed.go), where a move is a few dozen word operations.
//
// Each choice depends on the position alone, never on what was searched before it. So
// a board has one fixed tree, a path names a subtree, and threads can share the tree
// out without changing which solution comes first.
package exact

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/queens/internal/engine/residual"
)

// MaxOpen is the most rows without a given queen. Reaching the first leaf
// takes time quadratic in them: seconds, at this limit.
const MaxOpen = 30_000

// ErrTooOpen refuses a board with more than MaxOpen rows to fill.
var ErrTooOpen = errors.New("exact search has too many rows to fill")

// A problem is what the threads of a search share. None writes to it.
// Its lines are the open rows, numbered from 0, and then the open columns.
type problem struct {
	*residual.Board
	rows, columns []int    // the open ones, in order
	columnLine    []uint16 // for each open column of the board, its line
	packLimit     int      // the most squares to hand to the packed engine
}

// A Tree is the search of one board, ready to be estimated, counted or listed.
type Tree struct {
	root *wide     // nil if the board plainly has no solution
	size *estimate // once it is known
}

// NewTree takes a board as residual.Of gives it, which may be nil.
func NewTree(ctx context.Context, r *residual.Board) (*Tree, error) {
	if r == nil {
		return &Tree{}, nil
	}
	root, err := newRoot(ctx, r)
	if err != nil {
		return nil, err
	}
	return &Tree{root: root}, nil
}

// CheckOpen refuses more rows than MaxOpen.
func CheckOpen(open int) error {
	if open > MaxOpen {
		return fmt.Errorf("%w: %d, where its limit is %d", ErrTooOpen, open, MaxOpen)
	}
	return nil
}

func newRoot(ctx context.Context, r *residual.Board) (*wide, error) {
	if err := CheckOpen(r.Open); err != nil {
		return nil, err
	}
	p := &problem{
		Board: r, rows: slices.Collect(r.Closed.OpenRows()), columns: slices.Collect(r.Closed.OpenColumns()),
		columnLine: make([]uint16, r.Size), packLimit: maxPackedSquares,
	}
	for j, column := range p.columns {
		p.columnLine[column] = uint16(r.Open + j)
	}
	w := &wide{problem: p, closed: r.Closed.Clone(), lengths: make([]int32, 2*r.Open), chosen: make([]int, r.Open)}
	for i, row := range p.rows {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for j, column := range p.columns {
			if r.Allows(&r.Closed, row, column) {
				w.lengths[i]++
				w.lengths[r.Open+j]++
			}
		}
		w.live += int(w.lengths[i])
	}
	return w, nil
}
