package diagnose

import (
	"slices"

	"example.com/queens/internal/judge/verdict"
)

// mistakes are the bugs that a hint can name from a program's answers. They are those that may take
// more than one edit to mend: the search for a faulty line explains the others.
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
		cause: verdict.CauseAbsoluteKey,
		words: "abs(row - column) is used as the key of a diagonal, but two different diagonals share each such key, so safe squares are refused. " +
			"Use row - column itself, with n added if it is an index.",
		variants: []model{pairwise(pair.attacks, func(p pair) bool { return difference(p.earlier) == -difference(p.later) })},
	},
	{
		cause: verdict.CauseSharedSet,
		words: "One set holds both diagonal directions, so a row + column is mistaken for a row - column, and safe squares are refused. " +
			"Keep a set for each direction.",
		variants: slices.Concat(sharedSet(1), sharedSet(-1)),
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
		cause:    verdict.CauseFirstOnly,
		words:    "The search stops at the first solution. Record it and carry on: do not return early when the recursive call succeeds. If one is all that your task wants, give --problem first.",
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

// eitherDiagonal is what can be said when the evidence fits both directions, as counts do.
const eitherDiagonal = "Only one diagonal direction is checked. There are two: along one row + column stays the same, and along the other row - column does."
