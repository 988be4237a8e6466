package draw

import (
	"testing"

	"example.com/queens/board"
)

func TestStepForms(t *testing.T) {
	square := board.Square{Row: 1, Column: 2}
	for _, c := range []struct {
		step       board.Step
		line, json string
	}{
		{board.Step{Kind: board.Place, Square: square}, "  place 1,2", `{"step":"place","row":1,"column":2}`},
		{board.Step{Kind: board.Backtrack, Square: square, Given: true}, "  backtrack 1,2 (given)", `{"step":"backtrack","row":1,"column":2,"given":true}`},
		{board.Step{Kind: board.Reject, Square: square, Reason: board.OnBlocked}, "  reject 1,2: blocked", `{"step":"reject","row":1,"column":2,"reason":"blocked"}`},
		{board.Step{Kind: board.Reject, Square: square, Reason: board.OnExcluded}, "  reject 1,2: on an excluded diagonal", `{"step":"reject","row":1,"column":2,"reason":"excluded"}`},
		{
			board.Step{Kind: board.Reject, Square: square, Reason: board.Attack, By: board.Square{Column: 3}, Line: board.AlongRising},
			"  reject 1,2: attacked by 0,3 along the rising diagonal",
			`{"step":"reject","row":1,"column":2,"reason":"attacked","by":{"row":0,"column":3},"line":"rising-diagonal"}`,
		},
		{board.Step{Kind: board.Solved, Columns: []int{1, 3, 0, 2}}, "        solution 1 3 0 2", `{"step":"solution","columns":[1,3,0,2]}`},
		{board.Step{Kind: board.Solved}, "solution", `{"step":"solution","columns":[]}`},
	} {
		if got := string(AppendStep(nil, c.step)); got != c.line {
			t.Errorf("got %q, want %q", got, c.line)
		}
		if got := string(AppendStepJSON(nil, c.step)); got != c.json {
			t.Errorf("got %s, want %s", got, c.json)
		}
	}
}
