package cli

import (
	"fmt"

	"example.com/queens/board"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/draw"
)

// trace writes what a trace showed, and its first wrong step with the board and the variables.
func (j *judgement) trace() {
	if j.Watch == nil {
		return
	}
	j.paragraph(faint, "Trace:", j.Watch.Summary)
	wrong := j.Watch.Wrong
	if wrong == nil {
		return
	}
	j.paragraph(yellow, "First wrong step:", wrong.Message)
	step, position := j.Trace[wrong.Step], board.Board{Size: j.Watch.N}
	for _, queen := range step.Queens {
		position.Queens = append(position.Queens, board.Square{Row: queen[0], Column: queen[1]})
	}
	look := j.look
	switch look.Fault = new(board.Fault); wrong.Kind { // with a fault, the squares are numbered as in the message
	case verdict.WrongAttacked:
		_, look.Fault = (&verdict.Fault{Board: verdict.Draw(position)}).Position()
	case verdict.WrongUntried:
		look.Fault = &board.Fault{Kind: board.MissingGiven, Squares: []board.Square{{Row: wrong.Square[0], Column: wrong.Square[1]}}}
	}
	if j.Watch.Variable != "" {
		j.gap()
		j.indented("  ", draw.Board(position, look))
	}
	j.diagnostic(verdict.Diagnostic{Message: fmt.Sprintf("step %d of %d", wrong.Step+1, len(j.Trace)), Place: wrong.Place})
	for _, v := range step.Variables {
		j.indented("  ", harmless(verdict.Abridge(v.Name+" = "+v.Value, proseWidth)))
	}
}
