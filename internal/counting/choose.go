// Package counting chooses the engine for a count, and derives the counts up to
// symmetry. The library and the command both count through it.
package counting

import (
	"errors"
	"fmt"

	"example.com/queens/internal/backtrack"
	"example.com/queens/internal/board"
	"example.com/queens/internal/colour"
	"example.com/queens/internal/kernel"
	"example.com/queens/internal/units"
)

// The names of the methods.
const (
	Scan    = "scan"
	Columns = "columns"
	Bitmask = "bitmask"
	Colour  = "colour"
)

// ErrUnknownMethod marks a method's name that is none of ours.
var ErrUnknownMethod = errors.New("unknown method")

// A Choice is a planned count, and what will compute it.
type Choice struct {
	Job    units.Job // a *colour.Plan if Method is Colour
	Method string
	Kernel string
}

// Choose plans the count of b by the named method, or by the fastest if none is named.
func Choose(b board.Board, method string) (Choice, error) {
	if err := board.Validate(b, board.MaxNarrow); err != nil {
		return Choice{}, err
	}
	k, err := kernel.Chosen()
	if err != nil {
		return Choice{}, err
	}
	open := board.OpenSquares(b)
	if method == "" || method == Colour {
		return Choice{colour.NewPlan(open, k), Colour, k.Name}, nil
	}
	rung := map[string]backtrack.Rung{Scan: backtrack.Scan, Columns: backtrack.Columns, Bitmask: backtrack.Bitmask}[method]
	if rung == nil {
		return Choice{}, fmt.Errorf("%w %q: choose scan, columns, bitmask or colour", ErrUnknownMethod, method)
	}
	return Choice{backtrack.NewJob(rung, open), method, "go"}, nil
}
