package lang

import (
	"fmt"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
	"example.com/queens/internal/text/words"
)

// What the runtimes call the same few troubles.
var (
	outOfStack  = lazy.Compile(`RecursionError|StackOverflowError|Maximum call stack|stack[ -]overflow`)
	outOfMemory = lazy.Compile(`MemoryError|out[ -]of[ -]memory|bad_alloc|allocation-size-too-big|invalid size error|[Aa]llocation failed`)
	calledExit  = lazy.Compile(`^(SystemExit|Exit:)`)
)

func describeEnd(end contain.End) string {
	if end.Signal != "" {
		return "signal: " + end.Signal
	}
	return fmt.Sprint("exit status ", end.Status)
}

// explainEnd says why a program did not answer. The source is nil for a command.
func explainEnd(o *verdict.Outcome, end contain.End, limits verdict.Limits, s *Source, printed int64) {
	var crash verdict.Diagnostic
	if o.Trace != "" {
		crash = s.crash(o.Trace)
	}
	fail := func(kind verdict.FaultKind, format string, args ...any) {
		o.Fault = &verdict.Fault{Kind: kind, Message: fmt.Sprintf(format, args...)}
	}
	switch {
	case end.Stopped == contain.Time:
		fail(verdict.FaultTime, "The program was still running after %v, and was stopped.", limits.Time)
		if printed > 1<<20 {
			o.Fault.Message += " It had printed " + words.Bytes(printed) + ", and printing is slow."
		}
		if crash.Message = ""; crash.Line > 0 {
			crash.Message = "it was here when the time ran out"
		}
	case end.Stopped == contain.Output:
		fail(verdict.FaultOutput, "The program printed more than %s, and was stopped. Is a print inside a loop that never ends?", words.Bytes(limits.Output))
		crash = verdict.Diagnostic{}
	case end.Stopped == contain.Memory || outOfMemory().MatchString(crash.Message):
		fail(verdict.FaultMemory, "The program ran out of memory: the limit is %s. Does something grow without end?", words.Bytes(limits.Memory))
	case outOfStack().MatchString(crash.Message):
		fail(verdict.FaultStack, "The calls went deeper and deeper until the stack overflowed.")
	case calledExit().MatchString(crash.Message) && s.Function != "":
		fail(verdict.FaultExit, "The program ended itself instead of returning an answer.")
		crash.Message = "this ends the whole program"
	case crash.Message != "":
		fail(verdict.FaultCrash, "The program stopped with an error.")
	case end.Signal != "" || end.Status > 255: // on Windows a crash is a large status
		fail(verdict.FaultCrash, "The program crashed (%s).", describeEnd(end))
	case s == nil || s.Function == "":
		fail(verdict.FaultExit, "The program failed, with %s.", describeEnd(end))
	default:
		fail(verdict.FaultExit, "The program ended itself (%s) instead of returning an answer.", describeEnd(end))
		if place, ok := s.onlyExit(); ok {
			crash = verdict.Diagnostic{Message: "this ends the whole program", Place: place}
		}
	}
	if crash.Message != "" {
		o.Errors = []verdict.Diagnostic{crash}
	}
}

// spoiltAnswer is the fault of a program whose answer is not as our harness leaves it.
func spoiltAnswer() *verdict.Fault {
	return &verdict.Fault{Kind: verdict.FaultCrash, Message: "The program removed or changed a file through which the judge reads its answer."}
}
