package queens

import (
	"iter"

	"example.com/queens/board"
	"example.com/queens/internal/engine/backtrack"
)

// Trace yields each step of the backtracking search of b, for as long as the caller's loop
// goes on. In each row every column is tried in order. Given queens attack from the start,
// upward too, and their rows are tried like any other. The size is at most 32.
func Trace(b Board) (iter.Seq[board.Step], error) {
	start, err := backtrack.NewTracer(b, backtrack.Position{})
	if err != nil {
		return nil, err
	}
	return start.Steps, nil
}
