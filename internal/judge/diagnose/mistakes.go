package diagnose

import (
	"slices"

	"example.com/queens/internal/judge/edit"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
)

// mistakes are the bugs that a hint can name from a program's answers.
var mistakes = []mistake{
	{
		cause:    verdict.CauseNoDiagonals,
		words:    "The diagonals are not checked, or the check never fires. Two queens share a diagonal when they are as many columns apart as rows.",
		variants: []model{pairwise(pair.column)},
	},
	{
		cause:    verdict.CauseOneDiagonal,
		words:    "Only one diagonal direction is checked. The rising one (/), where row + column stays the same, is not.",
		variants: []model{pairwise(pair.column, pair.falling)},
	},
	{
		cause:    verdict.CauseOneDiagonal,
		words:    "Only one diagonal direction is checked. The falling one (\\), where row - column stays the same, is not.",
		variants: []model{pairwise(pair.column, pair.rising)},
	},
	{
		cause:    verdict.CauseNoColumns,
		words:    "The {column} is not checked, or the check never fires: two queens may stand in the same {column}.",
		variants: []model{pairwise(pair.diagonal)},
	},
	{
		cause: verdict.CauseSkipsPrevious,
		words: "The check skips the previous {row}, the one just before the new queen. Does a loop stop one short, as with i < {row} - 1?",
		variants: []model{
			pairwise(func(p pair) bool { return p.down() > 1 && p.attacks() }),
			pairwise(pair.column, func(p pair) bool { return p.down() > 1 && p.diagonal() }),
		},
	},
	{
		cause:    verdict.CauseScanStopsShort,
		words:    "The diagonal scan stops before {column} 0, so it misses a queen there. Does a loop test > 0 where it should test >= 0?",
		variants: []model{pairwise(pair.column, pair.rising, func(p pair) bool { return p.earlier.Column > 0 && p.falling() })},
	},
	{
		cause:    verdict.CauseScanStopsShort,
		words:    "The diagonal scan stops before the last {column}, so it misses a queen there. Does a loop test < n - 1 where it should test < n?",
		variants: []model{pairwise(pair.column, pair.falling, func(p pair) bool { return p.earlier.Column < p.n-1 && p.rising() })},
	},
	{
		cause:       verdict.CauseScanStopsShort,
		words:       "The diagonal scan stops before {row} 0, so it misses the queen there. Does a loop test > 0 where it should test >= 0?",
		countsAlike: "leaves out a row, by ending at row == n - 1 or starting at row 1: the counts cannot tell which",
		variants: []model{
			pairwise(pair.column, func(p pair) bool { return p.earlier.Row > 0 && p.diagonal() }),
			pairwise(pair.column, pair.rising, func(p pair) bool { return p.earlier.Row > 0 && p.falling() }),
			pairwise(pair.column, pair.falling, func(p pair) bool { return p.earlier.Row > 0 && p.rising() }),
		},
	},
	{
		cause: verdict.CauseScanStopsShort,
		words: "The diagonal scan stops before row 0 and column 0, so it misses a queen there. Do the loops test > 0 where they should test >= 0?",
		variants: []model{
			pairwise(pair.column, func(p pair) bool { return p.earlier.Row > 0 && (p.rising() || p.earlier.Column > 0 && p.falling()) }),
			pairwise(pair.column, pair.rising, func(p pair) bool { return p.earlier.Row > 0 && p.earlier.Column > 0 && p.falling() }),
		},
	},
	{
		cause:    verdict.CauseScanStopsShort,
		words:    "The check never looks at {row} 0, so it misses the queen there. Does a loop start at 1, or test > 0 where it should test >= 0?",
		variants: []model{pairwise(func(p pair) bool { return p.earlier.Row > 0 && p.attacks() })},
	},
	{
		cause: verdict.CauseAbsoluteKey,
		words: "abs(row - column) is used as the key of a diagonal, but two different diagonals share each such key, so safe squares are refused. " +
			"Use row - column itself, with n added if it is an index.",
		variants: []model{pairwise(pair.column, pair.rising, func(p pair) bool { return abs(difference(p.earlier)) == abs(difference(p.later)) })},
	},
	{
		cause: verdict.CauseSharedSet,
		words: "One set holds both diagonal directions, so a row + column is mistaken for a row - column, and safe squares are refused. " +
			"Keep a set for each direction.",
		variants: slices.Concat(sharedSet(1), sharedSet(-1)),
	},
	{
		cause: verdict.CauseIndexWraps,
		words: "A diagonal's index wraps around, as a negative index does in Python, so two diagonals are taken for one and safe squares are refused. " +
			"row - column can be below 0: add n - 1 to it and keep 2n - 1 marks, or stop a scan at the edge.",
		variants: []model{pairwise(pair.column, pair.rising, func(p pair) bool { return (difference(p.earlier)-difference(p.later))%p.n == 0 })},
	},
	{
		cause: verdict.CauseNeverUndone,
		words: "Marks are never undone. When the recursive call returns, take the queen back: unmark its column and both of its diagonals. " + orReturnsEarly,
		variants: []model{
			forgetful(columnMarks | risingMarks | fallingMarks), forgetful(risingMarks | fallingMarks),
			forgetful(columnMarks), forgetful(risingMarks), forgetful(fallingMarks),
		},
		unless: undoesAll,
	},
	{
		cause:    verdict.CauseNeverUndone,
		words:    "A queen is never taken off the board: its mark is not undone. When the recursive call returns, set its square back to a dot.",
		variants: []model{forgetful(boardMarks), forgetful(boardMarks | columnMarks | risingMarks | fallingMarks), littered(false), littered(true)},
		unless:   undoesAll,
	},
	{
		cause:    verdict.CauseAdjacentOnly,
		words:    "Diagonals are checked against the adjacent {row} only. A queen attacks along the whole diagonal, so compare with every earlier {row}.",
		variants: []model{pairwise(pair.column, func(p pair) bool { return p.down() == 1 && p.diagonal() })},
	},
	{
		cause: verdict.CauseMiddleDoubled,
		words: "Mirroring doubles the middle {column}. When n is odd, the boards whose first queen is in the middle already include " +
			"their own mirror images: count those once.",
		variants: []model{mirrored(1)},
	},
	{
		cause:    verdict.CauseMiddleDropped,
		words:    "Mirroring drops the middle {column}. When n is odd, search with the first queen in the middle too, and count those boards once.",
		variants: []model{mirrored(0)},
	},
	{
		cause: verdict.CauseSharedAppend,
		words: "The result of append is stored without a copy. Slices made by append can share one array, so the search overwrites " +
			"boards that are already stored. Store slices.Clone of the board.",
		variants: []model{sharedAppend(func(int) int { return 0 }), sharedAppend(func(n int) int { return n })},
		onlyIf:   func(s *lang.Source) bool { return s.Language.Name == "go" },
	},
	{
		cause: verdict.CauseOffsetFromColumn,
		words: "The diagonal's offset is taken from the {column}, with no bounds check. It should be the distance between the two {row}s, " +
			"and {column} - offset and {column} + offset must be tested against the edges before they are used.",
		variants: offsetsFromColumn(),
		onlyIf:   subtractsRowFromColumn,
	},
	{
		cause:    verdict.CauseFirstOnly,
		words:    "The search stops at the first solution. Record it and carry on: do not return early when the recursive call succeeds. (If one is all that your task wants, judge the problem \"first\".)",
		variants: []model{firstOnly(false), firstOnly(true)},
	},
	{
		cause:    verdict.CauseUniqueOnly,
		words:    "Rotations and reflections are left out. Each of them counts as a solution of its own.",
		variants: []model{uniqueOnly},
	},
	{
		cause:    verdict.CauseAnyOrder,
		words:    "Each solution is found once for every order in which its queens can be placed. Give each call one row, and fill the rows in order.",
		variants: []model{anyOrder},
	},
}

func undoesAll(s *lang.Source) bool { return edit.Read(s.Language.Name, s.Text()).UndoesAll() }

// orReturnsEarly names a second way never to undo a mark, which gives the very same boards.
const orReturnsEarly = "If you do, check that the loop gets that far: it must not return after its first safe square."

// blurred is what can still be said when the evidence fits several forms of one cause.
var blurred = map[verdict.Cause]string{
	verdict.CauseOneDiagonal: "Only one diagonal direction is checked. There are two: along one row + column stays the same, and along the other row - column does.",
	verdict.CauseScanStopsShort: "A diagonal scan stops one square short of the edge: before the first or the last row or column. " +
		"Does a loop test > 0 for >= 0, or < n - 1 for < n?",
	verdict.CauseNeverUndone: "Marks are never undone. When the recursive call returns, take back all that placing the queen changed. " + orReturnsEarly,
}

// indexPair matches board[i][col and board.get(i).charAt(col.
var indexPair = lazy.Compile(`(\w+)[\])](?:\[|\.(?:charAt|get|at)\()\s*(\w+)`)

// subtractsRowFromColumn reports whether the code takes the difference of two variables
// that it uses as the first and the second index of a board.
func subtractsRowFromColumn(s *lang.Source) bool {
	return slices.ContainsFunc(indexPair().FindAllStringSubmatch(s.Code, 100), func(match []string) bool {
		row, column := match[1], match[2]
		return row != column && s.Has(`\b`+column+`\s*-\s*`+row+`\b|\b`+row+`\s*-\s*`+column+`\b`)
	})
}
