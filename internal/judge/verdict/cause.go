package verdict

// A Cause names a hint, for programs that read reports.
type Cause string

// The causes that a model of the mistake shows.
const (
	CauseNoDiagonals   Cause = "no-diagonal-check"
	CauseOneDiagonal   Cause = "one-diagonal-only"
	CauseNoColumns     Cause = "no-column-check"
	CauseAbsoluteKey   Cause = "abs-as-diagonal-key"
	CauseSharedSet     Cause = "one-set-for-both-diagonals"
	CauseAdjacentOnly  Cause = "adjacent-row-only"
	CauseMiddleDoubled Cause = "mirror-doubles-middle"
	CauseMiddleDropped Cause = "mirror-drops-middle"
	CauseFirstOnly     Cause = "first-solution-only"
	CauseUniqueOnly    Cause = "unique-only"
	CauseAnyOrder      Cause = "queens-in-any-order"
)

// The causes that show in the answers or the errors.
const (
	CauseLeftoverState    Cause = "leftover-state"
	CauseLiveBoard        Cause = "live-board-stored"
	CauseNoQueenWritten   Cause = "queen-not-written"
	CauseSharedRows       Cause = "rows-shared"
	CauseRowLeftOut       Cause = "row-left-out"
	CauseSeparators       Cause = "separators-in-rows"
	CauseUnfilled         Cause = "board-not-filled"
	CauseCharacterRows    Cause = "rows-as-lists"
	CauseColumnNumbers    Cause = "rows-as-numbers"
	CauseFlatList         Cause = "boards-not-nested"
	CauseNoReturn         Cause = "nothing-returned"
	CausePrints           Cause = "prints-instead-of-returning"
	CauseCountNotList     Cause = "count-printed-for-list"
	CauseTooSlow          Cause = "too-slow"
	CauseStuck            Cause = "stuck"
	CauseFixedSize        Cause = "fixed-size"
	CauseTable            Cause = "table-of-answers"
	CauseReadsInput       Cause = "reads-input"
	CauseWrongTotal       Cause = "wrong-total"
	CauseEndlessRecursion Cause = "endless-recursion"
)

// CauseConfined says that the program stopped at something that the sandbox refused.
const CauseConfined Cause = "confined"
