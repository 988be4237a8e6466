package verdict

import (
	"errors"
	"fmt"
)

// The reasons why a request cannot be judged. The error that wraps one says what to do.
var (
	ErrBadRequest      = errors.New("cannot judge this")
	ErrUnknownLanguage = errors.New("unknown language")
	ErrNoToolchain     = errors.New("missing toolchain")
	ErrUnreadable      = errors.New("the output cannot be read")
	ErrNoFunction      = errors.New("no function to call")
	ErrTable           = errors.New("the answers are stored")

	// These two say why the output is no answer.
	ErrWantsInput = fmt.Errorf("%w: the program wants more input", ErrUnreadable)
	ErrNotShown   = fmt.Errorf("%w: the program does not answer for a size", ErrUnreadable)
)

// A refusal is one of the errors above, in words of its own.
type refusal struct {
	reason  error
	message string
}

func (r refusal) Error() string { return r.message }
func (r refusal) Unwrap() error { return r.reason }

// Refuse gives one of the reasons in words of its own.
func Refuse(reason error, format string, args ...any) error {
	return refusal{reason, fmt.Sprintf(format, args...)}
}
