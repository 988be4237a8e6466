package judge

// Hints that need no model: the cause shows in the form of every board.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/queens/internal/check"
)

// everyBoard reports whether some board of several rows was returned, and all such pass a test.
// The test also gets the first board of the same answer.
func everyBoard(evidence []*outcome, test func(rows, first []string) bool) bool {
	some := false
	for _, o := range evidence {
		if o.answer == nil || o.answer.misshapen && o.answer.cause != causeCharacterRows {
			return false
		}
		for _, rows := range o.answer.boards {
			if len(rows) != o.n || o.n > 1 && !test(rows, o.answer.boards[0]) {
				return false
			}
			some = some || o.n > 1
		}
	}
	return some
}

func countsAreRight(evidence []*outcome) bool {
	return !slices.ContainsFunc(evidence, func(o *outcome) bool { return o.answer == nil || o.answer.count != o.expected })
}

func isBlank(rows, _ []string) bool { return strings.Trim(strings.Join(rows, ""), ".") == "" }

func (t *trial) hintFromBlankBoards(evidence []*outcome) hint {
	const symptom = "The number of boards is right, but all of them are empty. "
	switch {
	case !countsAreRight(evidence) || !everyBoard(evidence, isBlank):
		return hint{}
	case t.report.Language == "cpp": // a vector is copied whenever it is stored
		return hint{causeNoQueenWritten, symptom + "Check that the Q is really written to the board that is stored, and not to a copy of it."}
	}
	return hint{causeLiveBoard, symptom + "That happens when the live board is stored, not a copy: backtracking then takes every queen off it again. " +
		"Store a copy of each solution. (If you do, check that the Q is really written to it.)"}
}

func hintFromEqualBoards(evidence []*outcome) hint {
	if !countsAreRight(evidence) || !everyBoard(evidence, slices.Equal) {
		return hint{}
	}
	return hint{causeLiveBoard, "The number of boards is right, but they are all the same. That happens when the live board is stored, not a copy: " +
		"the search then goes on changing it. Store a copy of each solution."}
}

// repeatsRow matches a board that is one row n times: in Python, then in JavaScript.
var repeatsRow = regexp.MustCompile(`\[\s*\[[^\[\]]*\]\s*\*\s*[\w.]+\s*\]\s*\*` +
	`|\.fill\(\s*(?:new\s+)?Array\([^()]*\)(?:\.fill\([^()]*\))?\s*\)\s*[^.\s]`)

// hintFromSharedRows notices that a queen shows in every row. A search that looks for attackers
// on such a board finds nothing after n=1, and then only the code can tell.
func (t *trial) hintFromSharedRows(evidence []*outcome) hint {
	shows := countsAreRight(evidence) && everyBoard(evidence, func(rows, _ []string) bool {
		return !isBlank(rows, nil) && len(slices.Compact(slices.Clone(rows))) == 1
	})
	written := t.source != nil && repeatsRow.MatchString(t.source.code) && t.source.has(`\]\s*\[[^\[\]]+\]\s*=[^=]`)
	if shows || written && evidence[0].fault == nil && findsNothing(evidence[1:]) {
		return hint{causeSharedRows, "The rows of the board are all one list, so a queen placed in one row shows in every row. " +
			"[row] * n and Array(n).fill(row) do that. Make a new list for each row."}
	}
	return hint{}
}

// hintFromLeftOutRow notices boards that are right but for an empty row at one end.
func hintFromLeftOutRow(evidence []*outcome) hint {
	lacksOnly := func(end func(n int) int) bool {
		return len(evidence) >= leastEvidence && everyBoard(evidence, func(rows, _ []string) bool {
			b := position(rows)
			return !strings.Contains(rows[end(b.Size)], "Q") && len(b.Queens) == b.Size-1 && len(check.Conflicts(b)) == 0
		})
	}
	switch {
	case lacksOnly(func(n int) int { return n - 1 }):
		return hint{causeRowLeftOut, "The last row never gets its queen. Is the board stored at row == n - 1? " +
			"Store it at row == n, once the last queen has been placed."}
	case lacksOnly(func(int) int { return 0 }):
		return hint{causeRowLeftOut, "The first row never gets its queen. Does the search start at row 1? Rows count from 0."}
	}
	return hint{}
}

// hintFromStrayCharacters notices boards that would be right with other characters in their rows.
func hintFromStrayCharacters(evidence []*outcome) hint {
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
		return hint{causeSeparators, `The queens are right, but each row has more in it than its squares. Join them with nothing between, as with join("").`}
	case isRightWith("\x00", "."):
		return hint{causeUnfilled, "The queens are right, but squares that were never written still hold the character 0. Fill the new board with dots."}
	}
	return hint{}
}

func isSolution(rows []string) bool {
	return examineRows(rows, len(rows), 1) == nil && check.Board(position(rows)) == nil
}

// hintFromFixedSize notices the same solutions of one size, whatever n is.
func hintFromFixedSize(evidence []*outcome) hint {
	if len(evidence) < leastEvidence || !ignoresN(evidence) || len(evidence[0].answer.boards) == 0 {
		return hint{}
	}
	rows := evidence[0].answer.boards[0]
	if len(rows) < 2 || !isSolution(rows) {
		return hint{}
	}
	return hint{causeFixedSize, fmt.Sprintf("The boards have size %d whatever n is. Is the size a constant, where it should be n?", len(rows))}
}

// hintFromShape needs every misshapen answer to show the same habit: at n=1, many look alike.
func hintFromShape(failed *outcome, evidence []*outcome) hint {
	differs := func(o *outcome) bool {
		return o.answer != nil && o.answer.misshapen && o.answer.cause != failed.answer.cause
	}
	if failed.answer == nil || slices.ContainsFunc(evidence, differs) {
		return hint{}
	}
	return hint{failed.answer.cause, shapeHints[failed.answer.cause]}
}

// shapeHints go with the causes that the shape of an answer shows by itself.
var shapeHints = map[Cause]string{
	causeCharacterRows: "Each row is a list of characters. Join them into one string when you store the board.",
	causeColumnNumbers: "Each row is a number, perhaps the column of its queen. Draw it as a string of dots with one Q when you store the board.",
	causeFlatList:      "The answer is a list of rows, but it should be a list of boards, each a list of rows, even when there is only one board.",
	causeNoReturn:      "No value is returned. Check that every way through the function ends in a return, even when there is no solution.",
}
