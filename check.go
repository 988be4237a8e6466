package queens

import (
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

// asError keeps a nil pointer from becoming an error that is not nil.
func asError(fault *Fault) error {
	if fault == nil {
		return nil
	}
	return fault
}
