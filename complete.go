package queens

import (
	"context"

	"example.com/queens/internal/engine"
)

// ErrNoSolution is the proven finding that a board has no solution. If the given queens
// themselves are the reason, the error also holds a [*Fault] that names them. For other reasons, see [Refute].
var ErrNoSolution = engine.ErrNoSolution

// ErrUndecided says that random placement found no solution of a board that
// has too many open rows for exact search. The board may well have one.
var ErrUndecided = engine.ErrUndecided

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
	return engine.First(ctx, b, engine.FirstOptions{Threads: options.Threads, Random: options.Random, Seed: options.Seed})
}

// Refute looks for the reason why b has no solution: lines that need more queens than others
// can hold. The proof has as few lines and as small weights as a short search finds, and has
// passed a checker that shares no code with the solver.
//
// A nil Proof says nothing about the board, since many boards take a search to refute, and
// given queens that clash are a [Fault]. [Complete] decides.
func Refute(ctx context.Context, b Board) (*Proof, error) { return engine.Refute(ctx, b) }
