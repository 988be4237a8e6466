package judge

// A Cause names a hint, for programs that read reports.
type Cause string

// The causes that a model of the mistake shows.
const (
	causeNoDiagonals      Cause = "no-diagonal-check"
	causeOneDiagonal      Cause = "one-diagonal-only"
	causeNoColumns        Cause = "no-column-check"
	causeSkipsPrevious    Cause = "previous-row-skipped"
	causeScanStopsShort   Cause = "scan-stops-short"
	causeAbsoluteKey      Cause = "abs-as-diagonal-key"
	causeSharedSet        Cause = "one-set-for-both-diagonals"
	causeIndexWraps       Cause = "index-wraps"
	causeNeverUndone      Cause = "marks-never-undone"
	causeAdjacentOnly     Cause = "adjacent-row-only"
	causeMiddleDoubled    Cause = "mirror-doubles-middle"
	causeMiddleDropped    Cause = "mirror-drops-middle"
	causeSharedAppend     Cause = "append-without-copy"
	causeOffsetFromColumn Cause = "offset-from-column"
	causeFirstOnly        Cause = "first-solution-only"
	causeUniqueOnly       Cause = "unique-only"
	causeAnyOrder         Cause = "queens-in-any-order"
)

// The causes that show in the answers, the errors or the code.
const (
	causeLeftoverState    Cause = "leftover-state"
	causeLiveBoard        Cause = "live-board-stored"
	causeNoQueenWritten   Cause = "queen-not-written"
	causeSharedRows       Cause = "rows-shared"
	causeRowLeftOut       Cause = "row-left-out"
	causeSeparators       Cause = "separators-in-rows"
	causeUnfilled         Cause = "board-not-filled"
	causeCharacterRows    Cause = "rows-as-lists"
	causeColumnNumbers    Cause = "rows-as-numbers"
	causeFlatList         Cause = "boards-not-nested"
	causeNoReturn         Cause = "nothing-returned"
	causePrints           Cause = "prints-instead-of-returning"
	causePassedByValue    Cause = "result-passed-by-value"
	causeCountNotList     Cause = "count-printed-for-list"
	causeTooSlow          Cause = "too-slow"
	causeStuck            Cause = "stuck"
	causeFixedSize        Cause = "fixed-size"
	causeTable            Cause = "table-of-answers"
	causeReadsInput       Cause = "reads-input"
	causeEndlessRecursion Cause = "endless-recursion"
)

// A hint is the likely bug. The zero value is none.
type hint struct {
	cause Cause
	text  string
}

func (t *trial) hint(h hint) bool {
	t.report.Cause, t.report.Hint = h.cause, h.text
	return h.cause != ""
}
