package engine

import (
	"context"
	"errors"
	"fmt"

	"example.com/queens/board"
	"example.com/queens/internal/engine/backtrack"
	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
)

// The names of the methods.
const (
	Scan    = "scan"
	Columns = "columns"
	Bitmask = "bitmask"
	Colour  = "colour"
	// Search is the exact search of package exact. It is chosen, never asked for.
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
	// RoughSeconds is what Search expects to take on one core. The other methods leave it 0.
	RoughSeconds float64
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
	var plan *colour.Plan
	colourSeconds := func(open []geometry.ColumnSet) float64 {
		plan = colour.NewPlan(open, k)
		return plan.RoughSeconds()
	}
	// Exact search visits every solution, and an empty board past the colour join has far too many.
	if method != "" || geometry.IsEmpty(b) {
		colourSeconds = nil
	}
	switch r, err := newRoute(ctx, b, colourSeconds); {
	case err != nil:
		return Choice{}, err
	case r.tree != nil:
		job, err := r.tree.Job(ctx)
		return Choice{Job: job, Method: Search, Kernel: "go", RoughSeconds: r.tree.Seconds(ctx)}, err
	case rungs[method] != nil:
		return Choice{Job: backtrack.NewJob(rungs[method], r.open), Method: method, Kernel: "go"}, nil
	case plan == nil:
		plan = colour.NewPlan(r.open, k)
	}
	return Choice{Job: plan, Method: Colour, Kernel: k.Name}, nil
}
