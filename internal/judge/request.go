package judge

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"time"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/sandbox"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/judge/whole"
	"example.com/queens/internal/text/words"
	"example.com/queens/notation"
)

// The bounds of a request, and its defaults.
const (
	DefaultMaxN = 9
	MinN        = -1000
	MaxCases    = 32

	DefaultTime   = 10 * time.Second
	DefaultMemory = 1 << 30
	DefaultOutput = 256 << 20
)

// A Request is a program to judge: either Source or Command.
type Request struct {
	Source   string
	Language string // a name from [Languages]; if empty it is found from File, or else from the code
	File     string // the name of the source, for messages; it is never opened
	// Neighbours are the other files of the program, by their paths from its folder.
	Neighbours map[string]string

	Command []string // a program and its arguments; n replaces {n}, or else is its standard input
	// Reading says how to read the boards that a whole program prints. Their size is always n.
	Reading notation.Options

	Problem verdict.Problem // if empty it is found from the code; a command then lists
	Cases   []int           // in any order; if empty, 1 to DefaultMaxN, or 8 for Blocked

	// EveryCase refuses a verdict if one of them cannot be judged, as when the program turns it down.
	EveryCase bool
	// Input is all that a whole program or a main reads. For a whole program, {n} in it stands for the size.
	Input string

	Main  bool     // run the program's own main, and no case
	Stdin *os.File // for that main, in place of Input

	Trace int // after the verdict, record a run at this size; 0 for none

	// Repair searches for the faulty line of a program that fails. OnVerdict, if set, is given
	// the report as it stands when that search is about to start.
	Repair    bool
	OnVerdict func(*Report)

	Brief     bool // no one will see the cases, so run only those that a verdict and a hint need
	NoGrowth  bool // do not time the library beside an accepted program
	AllBoards bool // keep every board in the report, not only the first few hundred of a case
	Limits    verdict.Limits

	// NoSandbox runs a file with the user's rights and environment, as a Command always is.
	NoSandbox bool
	// Private is a folder that the program must not be able to read, such as that of its class.
	Private string

	// Machine runs the program, and is closed afterwards. If nil it is this computer.
	Machine contain.Machine

	isText      bool // Source is decoded already
	verdictOnly bool // look for no cause
	isLocal     bool // the Machine is this computer, so there can be more
}

func (r Request) localMachine() (contain.Machine, error) {
	return contain.Local(contain.Options{NoSandbox: r.NoSandbox, Private: r.Private})
}

func (r Request) readSource() (*lang.Source, error) {
	if r.isText {
		return lang.ReadText(r.File, r.Language, r.Source)
	}
	return lang.ReadSource(r.File, r.Language, r.Source)
}

// Check refuses a request that no program could be judged by.
func (r Request) Check() error {
	r, err := r.withDefaults()
	if err != nil {
		return err
	}
	return cmp.Or(r.Problem, First).Admits(slices.Max(r.Cases))
}

// CannotConfine says why programs on this computer run with the user's rights. It is nil if they need not.
func CannotConfine() error {
	if err := sandbox.Unavailable(); err != nil {
		return fmt.Errorf("programs cannot be confined here: %w", err)
	}
	return nil
}

// withDefaults checks all that can be checked without reading the code.
func (r Request) withDefaults() (Request, error) {
	switch {
	case len(r.Source) > lang.MaxBytes(r.File):
		return r, verdict.Refuse(verdict.ErrBadRequest, "the source is larger than %s: is it the right file?", words.Bytes(int64(lang.MaxBytes(r.File))))
	case len(r.Command) > 0 && (r.Source != "" || r.Main):
		return r, verdict.Refuse(verdict.ErrBadRequest, "give source code or a command, not both")
	case r.Problem != "" && verdict.MaxN[r.Problem] == 0:
		return r, verdict.Refuse(verdict.ErrBadRequest, "the problem is %q, but it must be list, count, first or blocked", r.Problem)
	case r.Limits.Time < 0 || r.Limits.Memory < 0 || r.Limits.Output < 0:
		return r, verdict.Refuse(verdict.ErrBadRequest, "a limit cannot be negative")
	}
	r.Cases = slices.Compact(slices.Sorted(slices.Values(r.Cases)))
	if len(r.Cases) == 0 && r.Problem == Blocked {
		r.Cases = []int{whole.BlockedSize}
	} else if len(r.Cases) == 0 {
		r.Cases = verdict.UpTo(DefaultMaxN)
	}
	if len(r.Cases) > MaxCases {
		return r, verdict.Refuse(verdict.ErrBadRequest, "that is %d cases, and the most is %d", len(r.Cases), MaxCases)
	}
	if r.Cases[0] < MinN {
		return r, verdict.Refuse(verdict.ErrBadRequest, "n=%d is too small: the least is %d", r.Cases[0], MinN)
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
	return r, r.checkTrace()
}

// What a front end needs of the packages below.
type (
	// A Report is all that the judge found.
	Report = verdict.Report
	// A Case is one line of a report.
	Case = verdict.Case
	// A Problem is what a program is asked for.
	Problem = verdict.Problem
	// An AbsentError says that the code has nothing to call or run.
	AbsentError = lang.AbsentError
)

// The problems and the verdicts that a front end names.
const (
	List        = verdict.List
	Count       = verdict.Count
	First       = verdict.First
	Blocked     = verdict.Blocked
	Accepted    = verdict.Accepted
	WrongAnswer = verdict.WrongAnswer
)

// UpTo lists the cases from 1 to n.
func UpTo(n int) []int { return verdict.UpTo(n) }
