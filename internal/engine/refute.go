package engine

import (
	"context"
	"fmt"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/engine/moments"
	"example.com/queens/internal/engine/residual"
	"example.com/queens/internal/engine/weights"
	"example.com/queens/internal/geometry"
)

// Refute returns a readable proof that b has no solution, which the checker has passed, or else nil.
func Refute(ctx context.Context, b board.Board) (*board.Proof, error) {
	if err := geometry.Validate(b, residual.MaxSize); err != nil {
		return nil, err
	}
	r := residual.Of(b)
	if r == nil {
		return nil, ctx.Err()
	}
	// The effort is a fraction of a second, and then in step with the size of the input.
	proof := weights.Explain(ctx, r, 200e6+1000*int64(r.Open+len(b.Blocked)))
	if proof == nil {
		return nil, ctx.Err()
	}
	if err := verify(b, proof); err != nil {
		return nil, err
	}
	return proof, nil
}

// refuted reports whether counting shows, in about so much effort, that a position of b has no solution.
func refuted(ctx context.Context, b board.Board, r *residual.Board, effort int64) bool {
	b.Queens = r.Givens
	if proof := weights.Refute(ctx, r, effort); proof != nil && verify(b, proof) == nil {
		return true
	}
	return moments.Refute(ctx, r, effort)
}

func verify(b board.Board, proof *board.Proof) error {
	if flaw := check.Proof(b, proof); flaw != nil {
		return fmt.Errorf("internal error: the solver's proof is wrong: %w", flaw)
	}
	return nil
}
