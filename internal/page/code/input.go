package code

import (
	"regexp"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
)

// causeNoInput has the page go to its field for input.
const causeNoInput verdict.Cause = "no-input"

// endOfInput is how Python and Java's Scanner fail when there is no more to read.
var endOfInput = regexp.MustCompile(`EOFError|NoSuchElementException`)

// excuseLackOfInput keeps a line from being blamed for input that it was not given.
func excuseLackOfInput(report *judge.Report, p Program) {
	source, err := lang.ReadSource("", p.Language, p.Source)
	if err != nil || source.Reads() == 0 || report.Verdict == verdict.CompileError {
		return
	}
	const advice = "Type it into “Input”, one line for each answer, and run it again."
	ending := report.Summary
	if len(report.Errors) > 0 {
		ending = report.Errors[0].String()
	}
	hasFailed := report.Verdict != judge.Accepted && report.Verdict != verdict.Unjudged
	switch {
	case p.Input == "" && hasFailed:
		report.Summary = "The program reads input, and was given none. " + advice
	case p.Input == "":
		report.Notes = append(report.Notes, "The program seems to read input, and was given none. "+advice)
		return
	case endOfInput.MatchString(ending):
		report.Summary = "The program wants more input than it was given. " + advice
	default:
		return
	}
	report.Verdict, report.Errors = verdict.Unjudged, []verdict.Diagnostic{}
	report.Cause, report.Hint = causeNoInput, ""
	report.Notes = append(report.Notes, "This is how it ended: "+ending)
}

// mayReadInput is false for code that is judged by a call of its function. The page keeps the text
// under Input from one program to the next, and the judge calls no function if it is given any.
func mayReadInput(p Program) bool {
	source, err := lang.ReadSource("", p.Language, p.Source)
	if err != nil || source.Reads() > 0 {
		return true
	}
	return source.IsProgram() && !source.HasKnownFunction()
}

// noteLackOfArguments explains the failure of a main that looks for n among its arguments.
func noteLackOfArguments(report *judge.Report, p Program) {
	source, err := lang.ReadSource("", p.Language, p.Source)
	if err == nil && source.TakesArguments() && report.Verdict == verdict.RuntimeError {
		report.Notes = append(report.Notes, "The program looks at its arguments, and Run my main gives it none. Run Code gives it n as one.")
	}
}
