package page

import (
	"context"
	"errors"
	"slices"

	"example.com/queens"
	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/geometry"
)

// An inspection is what can be seen on a board without a search.
type inspection struct {
	Attacked  []square   `json:"attacked"` // the empty squares that a queen attacks
	Conflicts []conflict `json:"conflicts"`
	Solved    bool       `json:"solved"`
}

// A conflict is two queens on one line, or one queen where none may stand.
type conflict struct {
	Squares []square `json:"squares"`
	Message string   `json:"message"`
}

func inspect(_ context.Context, p Board, _ *Reply) (inspection, error) {
	b, err := p.valid()
	if err != nil {
		return inspection{}, err
	}
	var attacked []board.Square
	for row, open := range geometry.OpenSquares(board.Board{Size: b.Size, Queens: b.Queens}) {
		for column := range b.Size {
			if s := (board.Square{Row: row, Column: column}); !open.Has(column) && !slices.Contains(b.Queens, s) {
				attacked = append(attacked, s)
			}
		}
	}
	return inspection{
		Attacked:  squares(attacked),
		Conflicts: each(check.Conflicts(b), func(f board.Fault) conflict { return conflict{squares(f.Squares), f.Error()} }),
		Solved:    check.Board(b) == nil,
	}, nil
}

// An outlook is as much as a glance could find out about the completions of a board.
type outlook struct {
	Possible bool    `json:"possible"`        // a completion was found; false alone proves nothing
	Count    string  `json:"count,omitempty"` // absent if time ran out
	Why      *reason `json:"why,omitempty"`   // there is none, though no queens clash
}

// completions looks for one completion, which is quick, and then tries to count them all.
func completions(ctx context.Context, p Board, out *Reply) (outlook, error) {
	b, err := p.valid()
	if err != nil {
		return outlook{}, err
	}
	out.atLeast(outlook{})
	switch solution, err := completion(ctx, b); {
	case err != nil:
		return outlook{}, err
	case solution == nil && len(check.Conflicts(b)) > 0:
		return outlook{Count: "0"}, nil
	case solution == nil:
		why, err := whyNot(ctx, b, out)
		return outlook{Count: "0", Why: why}, err
	case freeRows(b) > maxFreeRows:
		return outlook{Possible: true}, nil
	}
	out.atLeast(outlook{Possible: true})
	total, err := queens.Count(ctx, b, queens.CountOptions{Device: "cpu"})
	return outlook{Possible: true, Count: total.String()}, err
}

// completion returns nil, and no error, if b has none.
func completion(ctx context.Context, b board.Board) (board.Solution, error) {
	solution, err := queens.Complete(ctx, b, queens.CompleteOptions{})
	if errors.Is(err, queens.ErrNoSolution) {
		return nil, nil
	}
	return solution, err
}
