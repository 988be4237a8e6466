package verdict

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"example.com/queens"
	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/text/words"
)

// SurplusBoards is how many boards are read beyond the right number. One would be enough
// to find a fault; the rest are evidence of its cause.
const SurplusBoards = 10_000

// ErrNotJSON marks an answer that no harness wrote.
var ErrNotJSON = errors.New("the answer is not whole JSON")

// Check reads the JSON that a harness wrote, and holds it against the library's answer.
// The spelling, if any, turns JSON's words into the language's.
func (o *Outcome) Check(ctx context.Context, problem Problem, r io.Reader, spelling *strings.Replacer) error {
	expected, err := o.Expect(ctx, problem)
	if err != nil {
		return err
	}
	if o.Answer, err = decodeJSON(r, problem, o.N, expected+SurplusBoards, spelling); err != nil {
		return fmt.Errorf("%w: %w", ErrNotJSON, err)
	}
	return o.Compare(ctx, problem, expected)
}

// Compare finds the fault of the answer, if it has one.
func (o *Outcome) Compare(ctx context.Context, problem Problem, expected int) (err error) {
	switch a := o.Answer; {
	case o.N <= 0:
	case a.fault != nil:
		o.Fault = a.fault
	case problem == First:
		o.Fault = checkFirst(a.Placed, expected)
	case problem == List:
		if o.Fault, err = checkBoards(ctx, o.N, a); o.Fault == nil && a.Total != "" && a.Total != o.Expected {
			a.Cause = CauseWrongTotal
			o.Fault = &Fault{Kind: FaultCount, Message: fmt.Sprintf("The boards are right, but the printed total is %s, and %s.", a.Total, thereAre(expected))}
		}
	case a.Count != o.Expected:
		o.Fault = &Fault{Kind: FaultCount, Message: fmt.Sprintf("The answer was %s, but %s.", a.Count, thereAre(expected))}
	}
	return err
}

// Expect asks the library how many solutions the case wants.
func (o *Outcome) Expect(ctx context.Context, problem Problem) (expected int, err error) {
	switch {
	case o.N <= 0:
		return 0, nil
	case problem == First:
		if _, err = queens.Complete(ctx, queens.Board{Size: o.N}, queens.CompleteOptions{}); err == nil {
			expected = 1
		} else if errors.Is(err, queens.ErrNoSolution) {
			err = nil
		}
	default:
		expected, err = SolutionCount(ctx, o.N, o.Blocked...)
	}
	o.Expected = strconv.Itoa(expected)
	return expected, err
}

func checkFirst(boards []board.Board, expected int) *Fault {
	for i, b := range boards {
		if fault := check.Board(b); fault != nil {
			return explainFault(fault, b, i+1)
		}
	}
	if len(boards) < expected {
		return &Fault{Kind: FaultMissing, Message: "The program gave no board, but there is a solution."}
	}
	return nil
}

// emptyCounts spare a class from counting the same boards for each submission.
var emptyCounts sync.Map

// SolutionCount asks the library.
func SolutionCount(ctx context.Context, n int, blocked ...board.Square) (int, error) {
	if known, ok := emptyCounts.Load(n); ok && len(blocked) == 0 {
		return known.(int), nil
	}
	total, err := queens.Count(ctx, queens.Board{Size: n, Blocked: blocked}, queens.CountOptions{Device: "cpu"})
	if err != nil {
		return 0, err
	}
	if len(blocked) == 0 {
		emptyCounts.Store(n, int(total.Int64()))
	}
	return int(total.Int64()), nil
}

func thereAre(solutions int) string {
	switch solutions {
	case 0:
		return "there is no solution"
	case 1:
		return "there is 1 solution"
	}
	return fmt.Sprintf("there are %d solutions", solutions)
}

// checkBoards finds the first wrong board, or else a repeated one, or else a missing one.
func checkBoards(ctx context.Context, n int, a *Answer) (*Fault, error) {
	set, err := check.NewSet(ctx, n)
	if err != nil {
		return nil, err
	}
	for i, rows := range a.Boards {
		if fault := CheckRows(rows, n, i+1); fault != nil {
			return fault, nil
		}
		if fault := set.Add(Position(rows)); fault != nil {
			return explainFault(fault, Position(rows), i+1), nil
		}
	}
	r := set.Report()
	boards := words.Count(r.Boards, "board")
	if a.More {
		boards = "more than " + boards
	}
	tally := fmt.Sprintf("The answer has %s, but %s.", boards, thereAre(r.Solutions))
	if r.Boards == r.Solutions {
		tally = fmt.Sprintf("So of the %s, not all are different.", boards)
	}
	switch {
	case r.Repeated > 0:
		return &Fault{Kind: FaultRepeated, Board: RowsOf(r.FirstRepeated), Number: r.FirstRepeatedAt,
			Message: fmt.Sprintf("Board %d is the same as an earlier one. %s", r.FirstRepeatedAt, tally)}, nil
	case r.Missing > 0 && !a.Some:
		which := "This one is missing."
		if r.Missing > 1 {
			which = fmt.Sprintf("This is one of the %d that are missing.", r.Missing)
		}
		return &Fault{Kind: FaultMissing, Board: RowsOf(r.FirstMissing), Message: tally + " " + which}, nil
	}
	return nil, nil
}

// CheckRows makes sure that a board is n rows of n queens and dots.
func CheckRows(rows []string, n, number int) *Fault {
	shape := func(format string, args ...any) *Fault {
		return &Fault{Kind: FaultShape, Number: number, Message: fmt.Sprintf(format, args...)}
	}
	if len(rows) != n {
		return shape("Board %d has %s, but it should have %d. It is %s.", number, words.Count(len(rows), "row"), n, quoteRows(rows))
	}
	for i, row := range rows {
		if stray := []rune(strings.Trim(row, "Q.")); len(stray) > 0 {
			return shape("Row %d of board %d is %q, but a row has only Q for a queen and . for an empty square, not %q.", i, number, Abridge(row, 60), stray[0])
		}
		if len(row) != n {
			return shape("Row %d of board %d is %q, which has %s, but it should have %d.", i, number, Abridge(row, 60), words.Count(len(row), "character"), n)
		}
	}
	return nil
}

func quoteRows(rows []string) string {
	return Abridge(strings.ReplaceAll(fmt.Sprintf("%q", rows), `" "`, `","`), 200)
}

// Position is the board that rows of Q and dots show.
func Position(rows []string) board.Board {
	b := board.Board{Size: len(rows), Queens: make([]board.Square, 0, len(rows))}
	for row, squares := range rows {
		for column := range len(squares) {
			switch squares[column] {
			case 'Q':
				b.Queens = append(b.Queens, board.Square{Row: row, Column: column})
			case '*':
				b.Blocked = append(b.Blocked, board.Square{Row: row, Column: column})
			}
		}
	}
	return b
}

// Draw gives the rows of a board, or nil if it is too large to show.
func Draw(b board.Board) []string {
	const largest = 64
	if b.Size > largest {
		return nil
	}
	squares := bytes.Repeat([]byte{'.'}, b.Size*b.Size)
	for _, square := range b.Blocked {
		squares[square.Row*b.Size+square.Column] = '*'
	}
	for _, queen := range b.Queens {
		squares[queen.Row*b.Size+queen.Column] = 'Q'
	}
	rows, text := make([]string, b.Size), string(squares)
	for row := range rows {
		rows[row] = text[row*b.Size:][:b.Size]
	}
	return rows
}

// RowsOf draws a solution.
func RowsOf(s board.Solution) []string {
	rows := make([]string, len(s))
	for row, column := range s {
		rows[row] = strings.Repeat(".", column) + "Q" + strings.Repeat(".", len(s)-1-column)
	}
	return rows
}

func explainFault(fault *board.Fault, b board.Board, number int) *Fault {
	f := &Fault{Kind: FaultQueens, Board: Draw(b), Number: number, Message: fmt.Sprintf("On board %d, %v.", number, fault)}
	if fault.Kind == board.Attack {
		f.Kind, f.Attack = FaultAttack, &Attack{Line: fault.Line, From: Square(fault.Squares[0]), To: Square(fault.Squares[1])}
	} else if len(b.Queens) == 0 {
		f.Message = fmt.Sprintf("Board %d is empty: it should have %s.", number, words.Count(b.Size, "queen"))
	}
	return f
}

// Position is the faulty board, and the reason why it is no solution if it is not.
func (f *Fault) Position() (board.Board, *board.Fault) {
	b := Position(f.Board)
	if f.Kind == FaultCount {
		return b, nil // it is the question, not an answer
	}
	return b, check.Board(b)
}
