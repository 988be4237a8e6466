package judge

import (
	"fmt"
	"regexp"
	"strings"

	"example.com/queens/internal/judge/contain"
)

// What the runtimes call the same few troubles.
var (
	outOfStack  = regexp.MustCompile(`RecursionError|StackOverflowError|Maximum call stack|stack[ -]overflow`)
	outOfMemory = regexp.MustCompile(`MemoryError|out[ -]of[ -]memory|bad_alloc|allocation-size-too-big|invalid size error|[Aa]llocation failed`)
	calledExit  = regexp.MustCompile(`^(SystemExit|Exit:)`)
	outOfRange  = regexp.MustCompile(`IndexError|IndexOutOfBounds|out of range|out_of_range|buffer-overflow`)
	readInput   = regexp.MustCompile(`EOFError|java\.util\.Scanner\.`)
)

func describeEnd(end contain.End) string {
	if end.Signal != "" {
		return "signal: " + end.Signal
	}
	return fmt.Sprint("exit status ", end.Status)
}

// explainEnd says why a program did not answer. The source is nil for a command.
func (o *outcome) explainEnd(end contain.End, limits Limits, s *source, printed int64) {
	var crash Diagnostic
	if o.trace != "" {
		crash = s.crash(o.trace)
	}
	fail := func(kind FaultKind, format string, args ...any) {
		o.fault = &Fault{Kind: kind, Message: fmt.Sprintf(format, args...)}
	}
	switch {
	case end.Stopped == contain.Time:
		fail(FaultTime, "The program was still running after %v, and was stopped.", limits.Time)
		if printed > 1<<20 {
			o.fault.Message += " It had printed " + size(printed) + ", and printing is slow."
		}
		if crash.Message = ""; crash.Line > 0 {
			crash.Message = "it was here when the time ran out"
		}
	case end.Stopped == contain.Output:
		fail(FaultOutput, "The program printed more than %s, and was stopped. Is a print inside a loop that never ends?", size(limits.Output))
		crash = Diagnostic{}
	case end.Stopped == contain.Memory || outOfMemory.MatchString(crash.Message):
		fail(FaultMemory, "The program ran out of memory: the limit is %s. Does something grow without end?", size(limits.Memory))
	case outOfStack.MatchString(crash.Message):
		fail(FaultStack, "The calls went deeper and deeper until the stack overflowed.")
	case calledExit.MatchString(crash.Message) && s.function != "":
		fail(FaultExit, "The program ended itself instead of returning an answer.")
		crash.Message = "this ends the whole program"
	case crash.Message != "":
		fail(FaultCrash, "The program stopped with an error.")
	case end.Signal != "" || end.Status > 255: // on Windows a crash is a large status
		fail(FaultCrash, "The program crashed (%s).", describeEnd(end))
	case s == nil || s.function == "":
		fail(FaultExit, "The program failed, with %s.", describeEnd(end))
	default:
		fail(FaultExit, "The program ended itself (%s) instead of returning an answer.", describeEnd(end))
		if place, ok := s.onlyExit(); ok {
			crash = Diagnostic{Message: "this ends the whole program", Place: place}
		}
	}
	if crash.Message != "" {
		o.errors = []Diagnostic{crash}
	}
}

// String gives the message, with its line if that is known.
func (d Diagnostic) String() string {
	message, _, _ := strings.Cut(d.Message, "\n")
	if d.Line == 0 {
		return message
	}
	return fmt.Sprintf("line %d: %s", d.Line, message)
}
