package page

import (
	"context"
	"slices"

	"example.com/queens/board"
	"example.com/queens/internal/geometry"
)

// Advice has a queen to place, or pieces to take off, which are never a puzzle's clues. It has
// neither if the board is solved, or if it has no solution whatever is taken off.
type advice struct {
	Place  *square  `json:"place,omitempty"`
	Remove []square `json:"remove"`
	// Unblock are the player's blocks that leave no solution wherever the player's queens stand.
	Unblock []square `json:"unblock,omitempty"`
	// MaybeFewer says that time ran out before Remove was shown to be as short as can be.
	MaybeFewer bool `json:"maybeFewer,omitempty"`
}

func hint(ctx context.Context, p Board, out *Reply) (advice, error) {
	b, err := p.valid()
	if err != nil {
		return advice{}, err
	}
	solution, err := completion(ctx, b)
	if err != nil {
		return advice{}, err
	}
	if solution == nil {
		return obstacles(ctx, b, p.Clues, out)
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
