package queens

import (
	"context"
	"errors"
	"slices"

	"example.com/queens/internal/check"
	"example.com/queens/internal/geometry"
)

// Check returns nil if no two queens of s attack each other, and otherwise a [*Fault].
// It takes linear time and under a byte a queen, and shares no code with the solvers.
func Check(s Solution) error { return asError(check.Solution(s)) }

// CheckBoard returns nil if the queens of b already solve it: one in each row, at peace, and
// on no blocked square or excluded diagonal. Otherwise it returns a [*Fault], or for an
// invalid board a [*SizeError] or [ErrOffBoard]. The size is at most 1,000,000,000.
func CheckBoard(b Board) error {
	if err := geometry.Validate(b, check.MaxSize); err != nil {
		return err
	}
	return asError(check.Board(b))
}

// CheckCompletion returns nil if s is a solution of b, with a queen on each given square and on
// no blocked square or excluded diagonal. Its errors are those of [CheckBoard].
func CheckCompletion(b Board, s Solution) error {
	if err := geometry.Validate(b, check.MaxSize); err != nil {
		return err
	}
	return asError(check.Completion(b, s))
}

// A Checklist tells whether some boards are every solution of a puzzle, once each. They may
// come in any order, and its memory does not grow with them. It finds the solutions by a plain
// search of its own, so it can vouch for [Solutions] too. It is not safe for concurrent use.
type Checklist struct{ set *check.Set }

// A ChecklistReport says how the boards of a [Checklist] differ from all the solutions.
type ChecklistReport struct {
	// Solutions is how many the puzzle has.
	Solutions int
	// Missing is how many of them were never added.
	Missing int
	// Repeated is how many boards were a solution that had been added before.
	Repeated int
	// Wrong is how many boards were no solution of the puzzle.
	Wrong int
	// FirstMissing is the first missing solution in lexicographic order, or nil.
	FirstMissing Solution
	// Unique is set if the puzzle is an empty board, and the boards are not all its solutions
	// but exactly one from each class of rotations and reflections.
	Unique bool
}

// Complete reports whether the boards were every solution, once each, and nothing else.
func (r ChecklistReport) Complete() bool { return r.Missing+r.Repeated+r.Wrong == 0 }

// ErrRepeated marks a solution that a [Checklist] already has.
var ErrRepeated = errors.New("the solution repeats an earlier one")

// NewChecklist searches the whole puzzle, which takes seconds at size 16. An empty board may be
// that large, and one with constraints up to size 64 if it has at most 1,000,000 solutions.
// An invalid board is a [*SizeError] or [ErrOffBoard].
func NewChecklist(ctx context.Context, puzzle Board) (*Checklist, error) {
	if err := geometry.Validate(puzzle, check.SetLimit(puzzle)); err != nil {
		return nil, err
	}
	puzzle.Queens, puzzle.Blocked, puzzle.Excluded = slices.Clone(puzzle.Queens), slices.Clone(puzzle.Blocked), slices.Clone(puzzle.Excluded)
	set, err := check.NewPuzzleSet(ctx, puzzle)
	if err != nil {
		return nil, err
	}
	return &Checklist{set}, nil
}

// Add ticks off s, which it does not keep. It returns a [*Fault] if s is no solution of the
// puzzle, and [ErrRepeated] if s was added before. The report counts both.
func (c *Checklist) Add(s Solution) error {
	repeated, fault := c.set.AddSolution(s)
	if repeated {
		return ErrRepeated
	}
	return asError(fault)
}

// Report sums up the boards added so far.
func (c *Checklist) Report() ChecklistReport {
	r := c.set.Report()
	return ChecklistReport{r.Solutions, r.Missing, r.Repeated, r.Wrong, r.FirstMissing, r.Unique}
}

// asError keeps a nil pointer from becoming an error that is not nil.
func asError(fault *Fault) error {
	if fault == nil {
		return nil
	}
	return fault
}
