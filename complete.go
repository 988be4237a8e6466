package queens

import (
	"context"
	"errors"
	"fmt"

	"example.com/queens/internal/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/complete"
	"example.com/queens/internal/construct"
	"example.com/queens/internal/remainder"
	"example.com/queens/internal/units"
)

// ErrNoSolution is the proven finding that a board has no solution. If the given queens
// themselves are the reason, the error also holds a [*Fault] that names them.
var ErrNoSolution = errors.New("no solution")

// ErrUndecided says that random placement found no solution of a board that
// has too many open rows for exact search. The board may well have one.
var ErrUndecided = errors.New("gave up")

// CompleteOptions adjust [Complete]. The zero value uses every core.
type CompleteOptions struct {
	// Threads is how many to use; 0 or less means every core. The solution does not depend on it.
	Threads int
	// Random asks for a solution chosen by Seed. Any may come, but not all equally often.
	Random bool
	// Seed counts only if Random is set.
	Seed uint64
}

// Complete returns one solution of b, or [ErrNoSolution] if there is none. The same board
// and options give the same solution on every platform, though a later release may give
// another. It has passed [CheckCompletion].
//
// The size is at most 100,000,000. With more than 30,000 rows to fill and tight
// constraints the result may be [ErrUndecided]. The problem is NP-complete, so give the
// context a deadline: if it ends first, Complete returns its error, which says nothing
// about the board.
func Complete(ctx context.Context, b Board, options CompleteOptions) (Solution, error) {
	if err := board.Validate(b, remainder.MaxSize); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if fault := check.Givens(b); fault != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoSolution, fault)
	}
	solution, err := findSolution(ctx, b, options)
	if err != nil {
		return nil, err
	}
	if solution == nil {
		return nil, ErrNoSolution
	}
	if fault := check.Completion(b, solution); fault != nil {
		// The fault is not wrapped, lest a caller take it for one of b.
		return nil, errors.New("internal error: the solver's board is wrong: " + fault.Error())
	}
	return solution, nil
}

// findSolution picks the method. With no error, nil means that there is no solution.
func findSolution(ctx context.Context, b Board, options CompleteOptions) (Solution, error) {
	if board.IsEmpty(b) && !options.Random && construct.HasClosedForm(b.Size) {
		solution := make(Solution, b.Size)
		for row, column := range construct.ClosedForm(b.Size) {
			solution[row] = column
		}
		return solution, nil
	}
	r := remainder.Of(b)
	// Only many closed diagonals can crowd a board, and then they would keep repair busy in vain.
	if r == nil || len(b.Queens)+len(b.Excluded) > b.Size/8 && r.Crowded() {
		return nil, nil
	}
	how := complete.Options{Threads: units.Threads(options.Threads)}
	var seed uint64
	if options.Random {
		seed, how.Shuffle = options.Seed, options.Seed<<1|1
	}
	how.Guess = func(ctx context.Context, attempt uint64, effort int64) Solution {
		return construct.Repair(ctx, r, seed, attempt, effort)
	}
	// Up to here exact search is as quick as repair, even on an easy board.
	const fewRows = 64
	if options.Random || r.Open > fewRows {
		if solution := how.Guess(ctx, 0, construct.UsualEffort(r.Open)); solution != nil {
			return solution, nil
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	solution, err := complete.First(ctx, r, how)
	if errors.Is(err, complete.ErrTooOpen) {
		return nil, fmt.Errorf("%w: random placement found no solution, and %s", ErrUndecided, err.Error())
	}
	return solution, err
}
