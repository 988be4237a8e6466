package web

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

func inspect(_ context.Context, p pageBoard, _ *reply) (inspection, error) {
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
	Possible bool   `json:"possible"`        // a completion was found; false alone proves nothing
	Count    string `json:"count,omitempty"` // absent if time ran out
}

// completions looks for one completion, which is quick, and then tries to count them all.
func completions(ctx context.Context, p pageBoard, _ *reply) (outlook, error) {
	b, err := p.valid()
	if err != nil {
		return outlook{}, err
	}
	var found outlook
	solution, err := completion(ctx, b)
	if err == nil && solution == nil {
		return outlook{Count: "0"}, nil
	}
	if found.Possible = err == nil; found.Possible && freeRows(b) <= maxFreeRows {
		total, countErr := queens.Count(ctx, b, queens.CountOptions{})
		if err = countErr; err == nil {
			found.Count = total.String()
		}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = nil
	}
	return found, err
}

// completion returns nil, and no error, if b has none.
func completion(ctx context.Context, b board.Board) (board.Solution, error) {
	solution, err := queens.Complete(ctx, b, queens.CompleteOptions{})
	if errors.Is(err, queens.ErrNoSolution) {
		return nil, nil
	}
	return solution, err
}

// Advice has a queen to place, or queens to take off. It has neither if the board is
// solved, or if its blocks leave no solution at all.
type advice struct {
	Place  *square  `json:"place,omitempty"`
	Remove []square `json:"remove"`
}

func hint(ctx context.Context, p pageBoard, _ *reply) (advice, error) {
	b, err := p.valid()
	if err != nil {
		return advice{}, err
	}
	solution, err := completion(ctx, b)
	if err != nil {
		return advice{}, err
	}
	if solution == nil {
		remove, err := obstacles(ctx, b)
		return advice{Remove: squares(remove)}, err
	}
	return advice{Place: tightestMove(b, solution), Remove: squares(nil)}, nil
}

// tightestMove takes from a completion the queen of the row with the fewest safe
// squares, which is the row that a good player would look at next.
func tightestMove(b board.Board, solution board.Solution) (move *square) {
	open := geometry.OpenSquares(b)
	for row, column := range solution {
		isNew := !slices.Contains(b.Queens, board.Square{Row: row, Column: column})
		if isNew && (move == nil || open[row].Len() < open[move.Row].Len()) {
			move = &square{row, column}
		}
	}
	return move
}

// obstacles returns queens without which b can be completed: one if that is enough,
// and otherwise each that cannot join those kept before it.
func obstacles(ctx context.Context, b board.Board) (remove []board.Square, err error) {
	placed := b.Queens
	isPossibleWith := func(kept []board.Square) bool {
		if err != nil {
			return false
		}
		var solution board.Solution
		b.Queens = kept
		solution, err = completion(ctx, b)
		return solution != nil
	}
	if !isPossibleWith(nil) {
		return nil, err
	}
	for i, queen := range slices.Backward(placed) {
		if isPossibleWith(slices.Concat(placed[:i], placed[i+1:])) {
			return []board.Square{queen}, nil
		}
	}
	var kept []board.Square
	for _, queen := range placed {
		if isPossibleWith(append(kept, queen)) {
			kept = append(kept, queen)
		} else {
			remove = append(remove, queen)
		}
	}
	return remove, err
}
