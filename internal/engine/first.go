package engine

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/engine/exact"
	"example.com/queens/internal/engine/repair"
	"example.com/queens/internal/engine/residual"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
)

// The two ways to end without a solution. Only the first says anything of the board.
var (
	ErrNoSolution = errors.New("no solution")
	ErrUndecided  = errors.New("gave up")
)

// FirstOptions are queens.CompleteOptions, and a way to follow a long search.
type FirstOptions struct {
	Threads int
	Random  bool
	Seed    uint64
	Watch   func(doing string, done float64) // as in exact.Options
}

// First returns one solution of b, which the checker has passed.
func First(ctx context.Context, b board.Board, options FirstOptions) (board.Solution, error) {
	if err := geometry.Validate(b, residual.MaxSize); err != nil {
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
		return nil, solverError(fault)
	}
	return solution, nil
}

// repairEffort is a variable so that a test need not wait for repair to fail.
var repairEffort = repair.UsualEffort

// findSolution picks the method. With no error, nil means that there is no solution.
func findSolution(ctx context.Context, b board.Board, options FirstOptions) (board.Solution, error) {
	if HasFormula(b, options) {
		solution := make(board.Solution, b.Size)
		for row, column := range repair.ClosedForm(b.Size) {
			solution[row] = column
		}
		return solution, nil
	}
	r := residual.Of(b)
	// Only many closed diagonals can crowd a board, and then they would keep repair busy in vain.
	if r == nil || len(b.Queens)+len(b.Excluded) > b.Size/8 && r.Crowded() {
		return nil, nil
	}
	var seed, shuffle uint64
	if options.Random {
		seed, shuffle = options.Seed, options.Seed<<1|1
	}
	how := aided(b, units.Threads(options.Threads), seed)
	how.Shuffle, how.Watch = shuffle, options.Watch
	// Up to fewRows, exact search is as quick as repair, even on an easy board. From manyRows
	// on, repair is slow to fail, so the weights first look at any lines that blocks have cut short.
	const fewRows, manyRows = 64, 1000
	if r.Open > manyRows && len(b.Blocked) > r.Open/2 && how.Refute(ctx, r, 20e6+1000*int64(r.Open)) {
		return nil, nil
	}
	if options.Random || r.Open > fewRows {
		how.Report("placing queens at random", 0)
		if solution := how.Guess(ctx, r, 0, repairEffort(r.Open)); solution != nil {
			return solution, nil
		}
	}
	if r.Open > exact.MaxOpen && how.Refute(ctx, r, exact.RefuteEffort(r.Open)) {
		return nil, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	solution, err := exact.First(ctx, r, how)
	if errors.Is(err, exact.ErrTooOpen) {
		return nil, fmt.Errorf("%w: random placement found no solution, and %s", ErrUndecided, err.Error())
	}
	return solution, err
}

// HasFormula reports whether First would answer by Formula.
func HasFormula(b board.Board, options FirstOptions) bool {
	return geometry.IsEmpty(b) && !options.Random && repair.HasClosedForm(b.Size)
}

// Formula is First for a board that HasFormula, row by row and without holding it in memory.
func Formula(size int) (iter.Seq2[int, int], error) {
	if fault := check.Sequence(size, repair.ClosedForm(size)); fault != nil {
		return nil, solverError(fault)
	}
	return repair.ClosedForm(size), nil
}

// solverError does not wrap the fault, lest a caller take it for one of the board.
func solverError(fault *board.Fault) error {
	return errors.New("internal error: the solver's board is wrong: " + fault.Error())
}
