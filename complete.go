package queens

import (
	"context"
	"errors"
	"fmt"

	"example.com/queens/internal/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/complete"
)

// ErrNoSolution is the proven finding that a board has no solution. If the given queens
// themselves are the reason, the error also holds a [*Fault] that names them.
var ErrNoSolution = errors.New("no solution")

// CompleteOptions adjust [Complete]. The zero value uses every core.
type CompleteOptions struct {
	// Threads is how many to use; 0 means every core. The solution does not depend on it.
	Threads int
}

// Complete returns one solution of b, or [ErrNoSolution] if there is none. If the context
// ends first it returns the context's error, which says nothing about the board.
func Complete(ctx context.Context, b Board, _ CompleteOptions) (Solution, error) {
	if err := board.Validate(b, complete.MaxSize); err != nil {
		return nil, err
	}
	if fault := check.Givens(b); fault != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoSolution, fault)
	}
	solution, err := complete.First(ctx, b)
	if err != nil {
		return nil, err
	}
	if solution == nil {
		return nil, ErrNoSolution
	}
	if fault := check.Completion(b, solution); fault != nil {
		return nil, fmt.Errorf("internal error: the solver's board is wrong: %s", fault.Error())
	}
	return solution, nil
}
