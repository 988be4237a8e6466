package page

// Why a board has no completion, in a form that a learner can check on the board.
//
// The shortest reason is a count: some rows need more queens than the lines through their free
// squares can hold. Failing that, the reason goes by cases. The tightest row needs a queen, so each
// of its free squares is tried, and the queens that this forces are placed, until a row or a column
// has no free square or another row has to be split. That tree can be exponential, so a case that
// takes more than casesFollowed is only said to fail.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/queens"
	"example.com/queens/board"
	"example.com/queens/internal/geometry"
)

// The most that a reader can follow.
const (
	linesFollowed = 12 // in a count
	casesFollowed = 24 // under one square of the tightest row
)

// A reason explains a dead end, or one case of it.
type reason struct {
	Message string   `json:"message"`
	Queens  []square `json:"queens,omitempty"` // of a case: the queen that is tried, and those that she forces
	Need    []line   `json:"need,omitempty"`   // lines that each need a queen; none if the case is too long to tell
	Hold    []line   `json:"hold,omitempty"`   // fewer lines, which hold all their free squares
	Cases   []reason `json:"cases,omitempty"`  // or else one for each free square of the row in Need
}

type line struct {
	Line  board.Line `json:"line"`
	Index int        `json:"index"`
}

func (l line) String() string { return fmt.Sprint(l.Line, " ", l.Index) }

// whyNot explains a board whose queens are at peace, and which has no completion.
func whyNot(ctx context.Context, b board.Board, out *Reply) (*reason, error) {
	cases := byCases(b)
	out.atLeast(outlook{Count: "0", Why: &cases})
	if len(cases.Cases) == 0 {
		return &cases, nil
	}
	proof, err := queens.Refute(ctx, b)
	if proof == nil || !isPlainCount(proof) {
		return &cases, err
	}
	isLong := len(proof.Need)+len(proof.Hold) > linesFollowed
	isUntold := func(c reason) bool { return c.Need == nil }
	if isLong && !slices.ContainsFunc(cases.Cases, isUntold) {
		return &cases, nil
	}
	toLine := func(l board.WeightedLine) line { return line{l.Line, l.Index} }
	return &reason{Message: proof.String(), Need: each(proof.Need, toLine), Hold: each(proof.Hold, toLine)}, nil
}

// isPlainCount reports whether a proof convinces without its weights. One that needs both rows and
// columns does not, since a queen can serve one of each.
func isPlainCount(proof *board.Proof) bool {
	isWeighted := func(l board.WeightedLine) bool { return l.Weight != 1 }
	crosses := func(l board.WeightedLine) bool { return l.Line != proof.Need[0].Line }
	return !slices.ContainsFunc(slices.Concat(proof.Need, proof.Hold), isWeighted) && !slices.ContainsFunc(proof.Need, crosses)
}

func byCases(b board.Board) reason {
	need, free := tightest(b, 0)
	why := reason{Message: describeNeed(need, free), Need: []line{need}}
	for _, queen := range free {
		budget := casesFollowed
		told, fits := tryQueen(b, queen, &budget)
		if !fits {
			told = reason{Message: fmt.Sprintf("a queen on (%v) fails only after a longer search", queen), Queens: []square{square(queen)}}
		}
		why.Cases = append(why.Cases, told)
	}
	return why
}

// tryQueen says how a queen on a free square fails, if that takes no more cases than the budget has left.
func tryQueen(b board.Board, queen board.Square, budget *int) (why reason, fits bool) {
	if *budget == 0 {
		return reason{}, false
	}
	*budget--
	before := len(b.Queens)
	b.Queens = append(slices.Clip(b.Queens), queen)
	var forced []string
	need, free := tightest(b, 1)
	for len(free) == 1 {
		b.Queens = append(b.Queens, free[0])
		forced = append(forced, fmt.Sprintf("%v must use (%v), ", need, free[0]))
		need, free = tightest(b, 1)
	}
	why = reason{Queens: squares(b.Queens[before:]), Need: []line{need}}
	why.Message = fmt.Sprintf("with a queen on (%v), %s", queen, strings.Join(append(forced, describeNeed(need, free)), "then "))
	for _, next := range free {
		told, fits := tryQueen(b, next, budget)
		if !fits {
			return reason{}, false
		}
		why.Cases = append(why.Cases, told)
	}
	return why, true
}

// tightest finds the line without a queen that has the fewest free squares. Learners think in rows,
// so a column counts only if it has fewer than any row, and no more than mostInColumn.
func tightest(b board.Board, mostInColumn int) (need line, free []board.Square) {
	open := geometry.OpenSquares(b)
	var rows, columns [maxSize][]board.Square
	for row := range b.Size {
		for column := range b.Size {
			if open[row].Has(column) {
				s := board.Square{Row: row, Column: column}
				rows[row], columns[column] = append(rows[row], s), append(columns[column], s)
			}
		}
	}
	fewest := b.Size + 1
	consider := func(l line, on []board.Square) {
		if len(on) < fewest && !overlap(on, b.Queens) {
			need, free, fewest = l, on, len(on)
		}
	}
	for row := range b.Size {
		consider(line{board.AlongRow, row}, rows[row])
	}
	fewest = min(fewest, mostInColumn+1)
	for column := range b.Size {
		consider(line{board.AlongColumn, column}, columns[column])
	}
	return need, free
}

func describeNeed(need line, free []board.Square) string {
	switch len(free) {
	case 0:
		return fmt.Sprintf("%v has no free square", need)
	case 1:
		return fmt.Sprintf("%v has 1 free square, and it fails", need)
	}
	return fmt.Sprintf("%v has %d free squares, and each fails", need, len(free))
}
