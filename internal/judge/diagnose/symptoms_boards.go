package diagnose

// Hints that need no model: the cause shows in the form of every board.

import (
	"fmt"
	"slices"
	"strings"

	"example.com/queens/internal/check"
	"example.com/queens/internal/judge/verdict"
)

// everyBoard reports whether some board of several rows was returned, and all such pass a test.
// The test also gets the first board of the same answer.
func everyBoard(evidence []*verdict.Outcome, test func(rows, first []string) bool) bool {
	some := false
	for _, o := range evidence {
		if o.Answer == nil || o.Answer.Misshapen && o.Answer.Cause != verdict.CauseCharacterRows {
			return false
		}
		for _, rows := range o.Answer.Boards {
			if len(rows) != o.N || o.N > 1 && !test(rows, o.Answer.Boards[0]) {
				return false
			}
			some = some || o.N > 1
		}
	}
	return some
}

func countsAreRight(evidence []*verdict.Outcome) bool {
	return !slices.ContainsFunc(evidence, func(o *verdict.Outcome) bool { return o.Answer == nil || o.Answer.Count != o.Expected })
}

func isBlank(rows, _ []string) bool { return strings.Trim(strings.Join(rows, ""), ".") == "" }

func (d *diagnosis) hintFromBlankBoards(evidence []*verdict.Outcome) Hint {
	const symptom = "The number of boards is right, but all of them are empty. "
	hasRows := func(o *verdict.Outcome) bool { return o.Expected != "0" && !strings.HasPrefix(o.Answer.Text, "[[]") }
	switch {
	case !countsAreRight(evidence) || !everyBoard(evidence, isBlank) && slices.ContainsFunc(evidence, hasRows):
		return Hint{}
	case d.Source != nil && d.Source.Language.Name == "cpp": // a vector is copied whenever it is stored
		return Hint{verdict.CauseNoQueenWritten, symptom + "Check that the Q is really written to the board that is stored, and not to a copy of it."}
	}
	return Hint{verdict.CauseLiveBoard, symptom + "That happens when the live board is stored, not a copy: backtracking then takes every queen off it again. " +
		"Store a copy of each solution. (If you do, check that the Q is really written to it.)"}
}

func hintFromEqualBoards(evidence []*verdict.Outcome) Hint {
	if !countsAreRight(evidence) || !everyBoard(evidence, slices.Equal) {
		return Hint{}
	}
	return Hint{verdict.CauseLiveBoard, "The number of boards is right, but they are all the same. That happens when the live board is stored, not a copy: " +
		"the search then goes on changing it. Store a copy of each solution."}
}

// hintFromSharedRows notices that a queen shows in every row.
func hintFromSharedRows(evidence []*verdict.Outcome) Hint {
	shows := countsAreRight(evidence) && everyBoard(evidence, func(rows, _ []string) bool {
		return !isBlank(rows, nil) && len(slices.Compact(slices.Clone(rows))) == 1
	})
	if shows {
		return Hint{verdict.CauseSharedRows, "The rows of the board are all one list, so a queen placed in one row shows in every row. " +
			"[row] * n and Array(n).fill(row) do that. Make a new list for each row."}
	}
	return Hint{}
}

// hintFromLeftOutRow notices boards that are right but for an empty row at one end.
func hintFromLeftOutRow(evidence []*verdict.Outcome) Hint {
	lacksOnly := func(end func(n int) int) bool {
		return len(evidence) >= leastEvidence && everyBoard(evidence, func(rows, _ []string) bool {
			b := verdict.Position(rows)
			return !strings.Contains(rows[end(b.Size)], "Q") && len(b.Queens) == b.Size-1 && len(check.Conflicts(b)) == 0
		})
	}
	switch {
	case lacksOnly(func(n int) int { return n - 1 }):
		return Hint{verdict.CauseRowLeftOut, "The last row never gets its queen. Is the board stored at row == n - 1? " +
			"Store it at row == n, once the last queen has been placed."}
	case lacksOnly(func(int) int { return 0 }):
		return Hint{verdict.CauseRowLeftOut, "The first row never gets its queen. Does the search start at row 1? Rows count from 0."}
	}
	return Hint{}
}

// hintFromStrayCharacters notices boards that would be right with other characters in their rows.
func hintFromStrayCharacters(evidence []*verdict.Outcome) Hint {
	isRightWith := func(changes ...string) bool {
		mend := strings.NewReplacer(changes...)
		changed := false
		return everyBoard(evidence, func(rows, _ []string) bool {
			mended := make([]string, len(rows))
			for i, row := range rows {
				mended[i] = mend.Replace(row)
			}
			changed = changed || !slices.Equal(mended, rows)
			return isSolution(mended)
		}) && changed
	}
	switch {
	case isRightWith(",", "", " ", "", "[", "", "]", "", "'", ""):
		return Hint{verdict.CauseSeparators, `The queens are right, but each row has more in it than its squares. Join them with nothing between, as with join("").`}
	case isRightWith("\x00", "."):
		return Hint{verdict.CauseUnfilled, "The queens are right, but squares that were never written still hold the character 0. Fill the new board with dots."}
	}
	return Hint{}
}

func isSolution(rows []string) bool {
	return verdict.CheckRows(rows, len(rows), 1) == nil && check.Board(verdict.Position(rows)) == nil
}

// hintFromFixedSize notices the same solutions of one size, whatever n is.
func hintFromFixedSize(evidence []*verdict.Outcome) Hint {
	if len(evidence) < leastEvidence || !ignoresN(evidence) || len(evidence[0].Answer.Boards) == 0 {
		return Hint{}
	}
	rows := evidence[0].Answer.Boards[0]
	if len(rows) < 2 || !isSolution(rows) {
		return Hint{}
	}
	return Hint{verdict.CauseFixedSize, fmt.Sprintf("The boards have size %d whatever n is. Is the size a constant, where it should be n?", len(rows))}
}

// hintFromShape needs every misshapen answer to show the same habit: at n=1, many look alike.
func hintFromShape(failed *verdict.Outcome, evidence []*verdict.Outcome) Hint {
	differs := func(o *verdict.Outcome) bool {
		return o.Answer != nil && o.Answer.Misshapen && o.Answer.Cause != failed.Answer.Cause
	}
	if failed.Answer == nil || slices.ContainsFunc(evidence, differs) {
		return Hint{}
	}
	return Hint{failed.Answer.Cause, shapeHints[failed.Answer.Cause]}
}

// shapeHints go with the causes that the shape of an answer shows by itself.
var shapeHints = map[verdict.Cause]string{
	verdict.CauseCharacterRows: "Each row is a list of characters. Join them into one string when you store the board.",
	verdict.CauseColumnNumbers: "Each row is a number, perhaps the column of its queen. Draw it as a string of dots with one Q when you store the board.",
	verdict.CauseFlatList:      "The answer is a list of rows, but it should be a list of boards, each a list of rows, even when there is only one board.",
	verdict.CauseNoReturn:      "No value is returned. Check that every way through the function ends in a return, even when there is no solution.",
}
