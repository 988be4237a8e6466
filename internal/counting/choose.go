// Package counting chooses the engine for a count, and derives the counts up to
// symmetry. The library and the command both count through it.
package counting

import (
	"context"
	"errors"
	"fmt"

	"example.com/queens/internal/backtrack"
	"example.com/queens/internal/board"
	"example.com/queens/internal/colour"
	"example.com/queens/internal/complete"
	"example.com/queens/internal/kernel"
	"example.com/queens/internal/units"
)

// The names of the methods.
const (
	Scan    = "scan"
	Columns = "columns"
	Bitmask = "bitmask"
	Colour  = "colour"
	// Search is the exact search of package complete. It is chosen, never asked for.
	Search = "search"
)

var rungs = map[string]backtrack.Rung{Scan: backtrack.Scan, Columns: backtrack.Columns, Bitmask: backtrack.Bitmask}

// ErrUnknownMethod marks a method's name that is none of ours.
var ErrUnknownMethod = errors.New("unknown method")

// A Choice is a planned count, and what will compute it.
type Choice struct {
	Job    units.Job // a *colour.Plan if Method is Colour
	Method string
	Kernel string
}

// Choose plans the count of b by the named method, or by the fastest if none is named.
func Choose(ctx context.Context, b board.Board, method string) (Choice, error) {
	if method != "" && method != Colour && rungs[method] == nil {
		return Choice{}, fmt.Errorf("%w %q: choose scan, columns, bitmask or colour", ErrUnknownMethod, method)
	}
	k, err := kernel.Chosen()
	if err != nil {
		return Choice{}, err
	}
	mayUseSearch := method == "" && !board.IsEmpty(b)
	if mayUseSearch && b.Size > board.MaxNarrow {
		return chooseSearch(ctx, b)
	}
	if err := board.Validate(b, board.MaxNarrow); err != nil {
		return Choice{}, err
	}
	open := board.OpenSquares(b)
	if rung := rungs[method]; rung != nil {
		return Choice{backtrack.NewJob(rung, open), method, "go"}, nil
	}
	plan := colour.NewPlan(open, k)
	if mayUseSearch {
		if faster, err := complete.IsFasterThan(ctx, b, plan.RoughSeconds()); err != nil {
			return Choice{}, err
		} else if faster {
			return chooseSearch(ctx, b)
		}
	}
	return Choice{plan, Colour, k.Name}, nil
}

func chooseSearch(ctx context.Context, b board.Board) (Choice, error) {
	job, err := complete.NewJob(ctx, b)
	return Choice{job, Search, "go"}, err
}
