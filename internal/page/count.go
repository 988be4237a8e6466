package page

import (
	"context"
	"fmt"

	"example.com/queens"
	"example.com/queens/board"
	"example.com/queens/internal/engine"
	"example.com/queens/internal/geometry"
)

// maxFreeRows is the most rows without a given queen in a count: more would take hours.
const maxFreeRows = 22

// Totals are decimal strings, since they pass 2^53.
type totals struct {
	All     string `json:"all"`
	Classes string `json:"classes,omitempty"` // only of an empty board
}

// count tells what fraction of the work is done as it goes.
func count(ctx context.Context, p Board, out *Reply) (totals, error) {
	b, err := p.valid()
	if err != nil {
		return totals{}, err
	}
	if freeRows(b) > maxFreeRows {
		return totals{}, setbackf("the page counts boards with up to %d queens still to place: for more, use queens count, which can stop and resume", maxFreeRows)
	}
	options := queens.CountOptions{Device: "cpu", Progress: func(done float64) { out.Progress(done) }}
	if geometry.IsEmpty(b) {
		classes, err := queens.CountUnique(ctx, b, options)
		if err != nil {
			return totals{}, err
		}
		return totals{classes.All.String(), classes.Unique.String()}, nil
	}
	all, err := queens.Count(ctx, b, options)
	if err != nil {
		return totals{}, err
	}
	return totals{All: all.String()}, nil
}

func freeRows(b board.Board) int {
	var given geometry.ColumnSet
	for _, queen := range b.Queens {
		given |= 1 << queen.Row
	}
	return b.Size - given.Len()
}

// A forecast is what to know before asking for a count.
type forecast struct {
	Command string  `json:"command"`           // counts the same board, with no limit
	TooLong bool    `json:"tooLong"`           // the page would not finish it
	Seconds float64 `json:"seconds,omitempty"` // absent until it is known
}

// foretell first tells what it knows at once, and then samples the count for some seconds.
func foretell(ctx context.Context, p Board, out *Reply) (forecast, error) {
	b, err := p.valid()
	if err != nil {
		return forecast{}, err
	}
	f := forecast{Command: countCommand(b), TooLong: freeRows(b) > maxFreeRows}
	out.Progress(f)
	out.atLeast(f)
	choice, err := engine.Choose(ctx, b, "")
	if err != nil || choice.Method != engine.Colour {
		f.Seconds = choice.RoughSeconds // too rough to refuse by
		return f, err
	}
	estimate, err := queens.EstimateCount(ctx, b, queens.Shard{Of: 1}, queens.CountOptions{Device: "cpu"})
	f.Seconds = estimate.Seconds
	f.TooLong = f.TooLong || f.Seconds > countTime.Seconds()
	return f, err
}

func countCommand(b board.Board) string {
	command := fmt.Sprint("queens count ", b.Size)
	for _, queen := range b.Queens {
		command += " --queen " + queen.String()
	}
	// The command has no flag for a diagonal, so its squares are blocked one by one.
	for row, open := range geometry.OpenSquares(board.Board{Size: b.Size, Blocked: b.Blocked, Excluded: b.Excluded}) {
		for column := range b.Size {
			if !open.Has(column) {
				command += " --block " + board.Square{Row: row, Column: column}.String()
			}
		}
	}
	return command
}
