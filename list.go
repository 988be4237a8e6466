package queens

import (
	"context"
	"iter"
	"strings"

	"example.com/queens/internal/engine"
	"example.com/queens/internal/geometry"
)

// maxSolveSize keeps the answer of Solve within about 600 MB.
const maxSolveSize = 15

// Solve returns every way to place n queens, in lexicographic order of the column of
// each row. A board is its rows, top first, with Q for a queen and a dot for an empty
// square. The whole answer is held in memory, so n is at most 15; [Solutions] goes further.
func Solve(n int) ([][]string, error) {
	b := Board{Size: n}
	if err := geometry.Validate(b, maxSolveSize); err != nil {
		return nil, err
	}
	rowWithQueenAt := make([]string, n)
	for column := range n {
		rowWithQueenAt[column] = strings.Repeat(".", column) + "Q" + strings.Repeat(".", n-1-column)
	}
	boards := [][]string{}
	for solution, err := range Solutions(context.Background(), b, ListOptions{}) {
		if err != nil {
			return nil, err
		}
		rows := make([]string, n)
		for row, column := range solution {
			rows[row] = rowWithQueenAt[column]
		}
		boards = append(boards, rows)
	}
	return boards, nil
}

// ListOptions adjust [Solutions]. The zero value lists everything, on every core.
type ListOptions struct {
	// Threads is how many to use; 0 or less means every core. The order does not depend on it.
	Threads int
	// Unique keeps only the smallest solution of each class of rotations and
	// reflections. It needs an empty board, and is otherwise [ErrNotEmpty].
	Unique bool
}

// Solutions streams the solutions of b in lexicographic order, in constant memory.
// The search stops when the caller's loop does. An empty board is at most 30,000 wide;
// one with given queens may be wider, up to [ErrTooOpen]. On a wide board with many
// solutions the first in this order can take very long; [Complete] finds some other at once.
//
// Each Solution is overwritten by the next: clone it to keep it. If b is invalid or
// the context ends, the last pair holds the error and no Solution.
func Solutions(ctx context.Context, b Board, options ListOptions) iter.Seq2[Solution, error] {
	return func(yield func(Solution, error) bool) {
		wanted := true
		err := engine.List(ctx, b, options.Threads, options.Unique, func(s Solution) bool {
			wanted = yield(s, nil)
			return wanted
		})
		if err != nil && wanted {
			yield(nil, err)
		}
	}
}
