package diagnose

import (
	"slices"

	"example.com/queens/internal/judge/edit"
	"example.com/queens/internal/judge/verdict"
)

// Agrees reports whether a hint may stand beside a repair. A model shows only that the answers are
// those of some mistake, and other faults can give the same. So its hint stands only if the repair
// is in the part of the search that it accuses.
func Agrees(cause verdict.Cause, slip edit.Slip, part edit.Part) bool {
	switch cause {
	case verdict.CauseNeverUndone:
		return slip == edit.MissingUndo || part == edit.Ascent && slip != edit.Flow
	case verdict.CauseFirstOnly:
		return slip == edit.Flow || part == edit.Descent
	case verdict.CauseSharedAppend, verdict.CauseLiveBoard, verdict.CauseSharedRows, verdict.CausePassedByValue:
		return slip == edit.Sharing
	case verdict.CauseRowLeftOut:
		return part == edit.Base || slip == edit.OffByOne
	case verdict.CauseMiddleDoubled, verdict.CauseMiddleDropped, verdict.CauseUniqueOnly, verdict.CauseAnyOrder:
		return part != edit.Ascent
	}
	return part == edit.Elsewhere || !slices.ContainsFunc(mistakes, func(m mistake) bool { return m.cause == cause })
}
