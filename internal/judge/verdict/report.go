// Package verdict holds answers against the library's, and has the types of a report. It runs nothing.
package verdict

import (
	"fmt"
	"strings"

	"example.com/queens/board"
)

// A Verdict is the judge's finding on a program, or on one case.
type Verdict string

// The verdicts of a program.
const (
	Accepted     Verdict = "accepted"
	WrongAnswer  Verdict = "wrong-answer"
	RuntimeError Verdict = "runtime-error"
	CompileError Verdict = "compile-error"
	TimeLimit    Verdict = "time-limit"
)

// Headline is as in "Wrong answer at n=4".
func (v Verdict) Headline(failingN *int) string {
	headline := strings.ToUpper(string(v[:1])) + strings.ReplaceAll(string(v[1:]), "-", " ")
	if failingN != nil {
		headline += fmt.Sprint(" at n=", *failingN)
	}
	return headline
}

// Two more that only a case can have.
const (
	Unjudged Verdict = "unjudged" // conventions differ: n is 0 or less, or is below 4 and the program refuses it
	NotRun   Verdict = "not-run"  // the judge stopped after an earlier failure
)

// A Report is all that the judge found. Its JSON is the output of queens judge --json.
// Any text in it may come from the program, and must be shown as text.
type Report struct {
	Verdict  Verdict `json:"verdict"`
	FailingN *int    `json:"failing_n"` // the smallest n that failed, if a case did
	Summary  string  `json:"summary"`   // what happened, in a sentence or two

	Language string  `json:"language,omitempty"` // empty for a command
	File     string  `json:"file,omitempty"`     // the name of the source, for messages
	Problem  Problem `json:"problem,omitempty"`  // empty if the program's own main was run

	// Whole is set if the file was run as a whole program, and FixedSize if that takes no n.
	Whole     bool `json:"whole,omitempty"`
	FixedSize int  `json:"fixed_size,omitempty"`

	Fault    *Fault       `json:"fault,omitempty"` // set unless the verdict is Accepted
	Errors   []Diagnostic `json:"errors"`
	Cause    Cause        `json:"cause,omitempty"`     // names the hint
	Hint     string       `json:"hint,omitempty"`      // the likely bug, if the evidence fits one
	Repair   *Repair      `json:"repair,omitempty"`    // if one was sought and found
	NoRepair string       `json:"no_repair,omitempty"` // how a search that found none ended
	Notes    []string     `json:"notes"`

	Output string   `json:"output"` // printed outside any case: on loading, or by the program's own main
	Cases  []Case   `json:"cases"`
	Growth []Timing `json:"growth,omitempty"` // of an accepted program

	// Watch is set if a trace was asked for, and Trace if there was anything to record.
	Watch *Watch `json:"watch,omitempty"`
	Trace []Step `json:"trace,omitempty"`
}

// A Case is one call of the program.
type Case struct {
	N        int      `json:"n"`
	Verdict  Verdict  `json:"verdict"`
	Input    []string `json:"input,omitempty"`    // the rows of a Blocked case
	Message  string   `json:"message,omitempty"`  // what went wrong
	Expected string   `json:"expected,omitempty"` // the number of solutions, in decimal
	Count    string   `json:"count,omitempty"`    // how many boards came back, or the number that did
	// Returned is the start of the value as JSON, or of a command's output.
	// It is empty if the call did not return.
	Returned string `json:"returned,omitempty"`
	// Boards are the first boards returned, if the value was a list of lists of strings.
	Boards  [][]string `json:"boards,omitempty"`
	Prints  string     `json:"prints"` // standard output and error; a long middle is left out
	Seconds float64    `json:"seconds"`
}

// A FaultKind says in what way a program failed.
type FaultKind string

// The kinds of fault.
const (
	FaultAttack   FaultKind = "attack"   // two queens of Board attack each other
	FaultQueens   FaultKind = "queens"   // Board has too few queens
	FaultMissing  FaultKind = "missing"  // Board is a solution that was not returned
	FaultRepeated FaultKind = "repeated" // Board was returned before
	FaultShape    FaultKind = "shape"    // the value is not of the form that was asked for
	FaultCount    FaultKind = "count"    // the number is wrong
	FaultCompile  FaultKind = "compile"
	FaultCrash    FaultKind = "crash"
	FaultExit     FaultKind = "exit" // the program ended itself before it had answered
	FaultStack    FaultKind = "stack"
	FaultMemory   FaultKind = "memory"
	FaultTime     FaultKind = "time"
	FaultOutput   FaultKind = "output"
)

// Verdict is what a fault of this kind earns.
func (k FaultKind) Verdict() Verdict {
	switch k {
	case FaultCompile:
		return CompileError
	case FaultCrash, FaultExit, FaultStack, FaultMemory:
		return RuntimeError
	case FaultTime, FaultOutput:
		// Endless printing meets one limit or the other, by the speed of the machine.
		return TimeLimit
	}
	return WrongAnswer
}

// A Fault is the first thing wrong with the failing case.
type Fault struct {
	Kind    FaultKind `json:"kind"`
	Message string    `json:"message"`
	Board   []string  `json:"board,omitempty"`  // n rows of n characters: Q, a dot, or * for a blocked square
	Number  int       `json:"number,omitempty"` // the place of the faulty board in the answer, from 1
	Attack  *Attack   `json:"attack,omitempty"`
}

// An Attack is two queens on one line.
type Attack struct {
	Line board.Line `json:"line"` // row, column, rising-diagonal or falling-diagonal
	From Square     `json:"from"`
	To   Square     `json:"to"`
}

// A Square is counted from 0 at the top left.
type Square struct {
	Row    int `json:"row"`
	Column int `json:"column"`
}

// A Diagnostic is an error from the compiler or the running program.
type Diagnostic struct {
	Message string `json:"message"`
	Place
	Callers []Place `json:"callers,omitempty"` // innermost first, each line once
}

// A Place is in the user's own source.
type Place struct {
	Line   int    `json:"line,omitempty"`   // from 1; 0 if it is not known
	Column int    `json:"column,omitempty"` // in characters, from 1; 0 if it is not known
	Source string `json:"source,omitempty"` // the text of that line
}

// A Timing sets the program's time for one n beside the library's.
type Timing struct {
	N       int     `json:"n"`
	Seconds float64 `json:"seconds"`
	// Factor is Seconds over the time for n-1, or 0 if that is too short to mean anything.
	Factor float64 `json:"factor,omitempty"`
	// Ladder has the seconds that each method takes to count on one thread.
	// A method that would keep the user waiting is left out.
	Ladder map[string]float64 `json:"ladder"`
}

// String gives the message, with its line if that is known.
func (d Diagnostic) String() string {
	message, _, _ := strings.Cut(d.Message, "\n")
	if d.Line == 0 {
		return message
	}
	return fmt.Sprintf("line %d: %s", d.Line, message)
}
