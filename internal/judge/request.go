package judge

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"example.com/queens/notation"
)

// A Problem is what a program is asked for.
type Problem string

// The problems, LeetCode's 51 and 52.
const (
	List  Problem = "list"  // solveNQueens returns every board
	Count Problem = "count" // totalNQueens returns how many there are
)

// The bounds of a request, and its defaults.
const (
	DefaultMaxN    = 9
	MaxListN       = 14 // the answer is then 88 MB of JSON
	MaxCountN      = 20
	MinN           = -1000
	MaxCases       = 32
	MaxSourceBytes = 1 << 20

	DefaultTime   = 10 * time.Second
	DefaultMemory = 1 << 30
	DefaultOutput = 256 << 20
)

// A Request is a program to judge: either Source or Command.
type Request struct {
	Source   string
	Language string // a name from [Languages]; if empty it is found from File, or else from the code
	File     string // the name of the source, for messages; it is never opened

	Command []string // a program and its arguments; n replaces {n}, or else is its standard input
	// Reading says how to read the boards that a command prints. Their size is always n.
	Reading notation.Options

	Problem Problem // if empty it is found from the code; a command then lists
	Cases   []int   // in any order; if empty, 1 to DefaultMaxN

	Main  bool     // run the program's own main, and no case
	Stdin *os.File // for that main; if nil, its input is empty

	AllBoards bool // keep every board in the report, not only the first few hundred of a case
	Limits    Limits
}

// Limits hold for each case, or for a main. A zero field means the default.
type Limits struct {
	Time   time.Duration // by the clock on the wall
	Memory int64         // bytes, of all the program's processes together
	Output int64         // bytes printed
}

// The reasons why a request cannot be judged. The error that wraps one says what to do.
var (
	ErrBadRequest      = errors.New("cannot judge this")
	ErrUnknownLanguage = errors.New("unknown language")
	ErrNoToolchain     = errors.New("missing toolchain")
	ErrNoFunction      = errors.New("no function to call")
)

// A refusal is one of the errors above, in words of its own.
type refusal struct {
	reason  error
	message string
}

func (r refusal) Error() string { return r.message }
func (r refusal) Unwrap() error { return r.reason }

func refuse(reason error, format string, args ...any) error {
	return refusal{reason, fmt.Sprintf(format, args...)}
}

// withDefaults checks all that can be checked without reading the code.
func (r Request) withDefaults() (Request, error) {
	switch {
	case len(r.Source) > MaxSourceBytes:
		return r, refuse(ErrBadRequest, "the source is larger than %s: is it the right file?", size(MaxSourceBytes))
	case len(r.Command) > 0 && (r.Source != "" || r.Main):
		return r, refuse(ErrBadRequest, "give source code or a command, not both")
	case r.Problem != "" && r.Problem != List && r.Problem != Count:
		return r, refuse(ErrBadRequest, "the problem is %q, but it must be list or count", r.Problem)
	case r.Limits.Time < 0 || r.Limits.Memory < 0 || r.Limits.Output < 0:
		return r, refuse(ErrBadRequest, "a limit cannot be negative")
	}
	r.Cases = slices.Compact(slices.Sorted(slices.Values(r.Cases)))
	if len(r.Cases) == 0 {
		r.Cases = UpTo(DefaultMaxN)
	}
	if len(r.Cases) > MaxCases {
		return r, refuse(ErrBadRequest, "that is %d cases, and the most is %d", len(r.Cases), MaxCases)
	}
	if r.Cases[0] < MinN {
		return r, refuse(ErrBadRequest, "n=%d is too small: the least is %d", r.Cases[0], MinN)
	}
	if r.Limits.Time == 0 {
		r.Limits.Time = DefaultTime
	}
	if r.Limits.Memory == 0 {
		r.Limits.Memory = DefaultMemory
	}
	if r.Limits.Output == 0 {
		r.Limits.Output = DefaultOutput
	}
	return r, nil
}

// UpTo lists the cases from 1 to n.
func UpTo(n int) []int {
	var cases []int
	for i := range n {
		cases = append(cases, i+1)
	}
	return cases
}

func (p Problem) admits(n int) error {
	switch {
	case p == List && n > MaxListN:
		return refuse(ErrBadRequest, "n=%d is too large: lists are judged up to n=%d, and counts up to n=%d", n, MaxListN, MaxCountN)
	case n > MaxCountN:
		return refuse(ErrBadRequest, "n=%d is too large: counts are judged up to n=%d", n, MaxCountN)
	}
	return nil
}

// function is the name that LeetCode calls.
func (p Problem) function() string {
	if p == Count {
		return "totalNQueens"
	}
	return "solveNQueens"
}
