package judge

// Choosing how to judge a file: by LeetCode's function, as a whole program, or by a lone function.

import (
	"context"
	"errors"
	"slices"

	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
)

func judgeFile(ctx context.Context, request Request) (*job, error) {
	s, err := request.readSource()
	if err != nil {
		return nil, err
	}
	if _, err := s.Language.FindTools(request.Machine.FindTool); err != nil {
		return nil, err
	}
	s.Neighbours = request.Neighbours
	if request.Main {
		if err := s.FindMain(); err != nil {
			return nil, err
		}
		return judgeSource(ctx, request, *s, (*job).runMain)
	}

	snippet, program, lone := *s, *s, *s
	program.Whole = true
	absent := s.NoFunction(request.Problem)
	if request.Input != "" {
		absent = verdict.Refuse(verdict.ErrNoFunction, "%s is not a program that prints an answer, and only such a one is given --input", s.File)
	}
	if request.Problem != First && request.Problem != Blocked && request.Input == "" {
		var problem Problem
		if problem, absent = snippet.FindFunction(request.Problem); absent == nil {
			return judgeKnownFunction(ctx, request, problem, snippet, program)
		}
	}
	var j *job
	if err = absent; s.IsProgram() {
		j, err = judgeSource(ctx, request, program, (*job).judgeWhole)
	}
	// With LeetCode's function for one problem, it is that which the user must be told of.
	isOthers := s.HasKnownFunction() && request.Problem != First
	hasNoAnswer := errors.Is(err, verdict.ErrNoFunction) || errors.Is(err, verdict.ErrUnreadable)
	needsInput := request.Problem == Blocked || request.Input != ""
	if !hasNoAnswer || isOthers || needsInput || !lone.FindLoneFunction() {
		return j, err
	}
	j, loneErr := judgeSource(ctx, request, lone, (*job).judgeWhole)
	// A program that we cannot read may have a helper of one integer, such as a row.
	if errors.Is(err, verdict.ErrUnreadable) && (loneErr != nil || j.report.Verdict != Accepted) {
		return nil, err
	} else if loneErr != nil {
		return nil, loneErr
	}
	// Calling it is a guess, unless it has given boards or a number.
	if j.whole != nil && !j.whole.Answers() && j.report.Verdict != Accepted {
		return nil, verdict.Refuse(verdict.ErrNoFunction, "no verdict: %s prints no answer, and its function %s gives none when it is called with n. "+
			"If that is the one to judge, call it solveNQueens for the boards, or totalNQueens for their number", s.File, lone.Function)
	}
	j.note("The judge called %s, the file's one function of one integer. LeetCode would want it called solveNQueens for the boards, or totalNQueens for their number.", lone.Function)
	return j, nil
}

// judgeKnownFunction judges the function, unless the file turns out to be a program that merely has one of that name.
func judgeKnownFunction(ctx context.Context, request Request, problem Problem, snippet, program lang.Source) (*job, error) {
	if program.IsProgram() && snippet.NamesAHelper() {
		if j, err := judgeSource(ctx, request, program, (*job).judgeWhole); !errors.Is(err, verdict.ErrNoFunction) {
			return j, err
		}
	}
	if err := problem.Admits(slices.Max(request.Cases)); err != nil {
		return nil, err
	}
	called, calledErr := judgeSource(ctx, request, snippet, func(j *job, ctx context.Context) error {
		j.report.Problem = problem
		return j.judgeCases(ctx, request.Cases)
	})
	hasVerdict, forLeetCode := calledErr == nil, snippet.IsForLeetCode()
	hasFailed := hasVerdict && called.report.Verdict != Accepted || errors.Is(calledErr, verdict.ErrNoFunction)
	inForm := hasVerdict && called.answersInForm()
	if !hasFailed || !program.IsProgram() || inForm && forLeetCode {
		return called, calledErr
	}
	mayBeSnippet := forLeetCode || inForm || hasVerdict && !called.isOutOfForm()
	ran, err := judgeSource(ctx, request, program, (*job).judgeWhole)
	switch {
	case errors.Is(err, verdict.ErrUnreadable) && !mayBeSnippet:
		return nil, err
	case err != nil:
		return called, calledErr
	case !hasVerdict:
		return ran, nil
	}
	// A main with a fixed size is most often the author's own test of the function.
	isTest := ran.report.FixedSize > 0 && (forLeetCode || inForm && called.report.Cause != verdict.CauseLeftoverState)
	isAccepted, answers := ran.report.Verdict == Accepted, ran.whole != nil && ran.whole.Answers()
	saysNoMore := !isAccepted && (inForm || mayBeSnippet && !answers)
	if isTest && isAccepted {
		called.note("The file's own main prints a right answer. The verdict is on %s, which is what LeetCode would call.", snippet.Function)
	}
	if isTest || saysNoMore {
		return called, nil
	}
	if isAccepted {
		ran.note("%s is not as LeetCode wants it, so the file was judged by what it prints. Called alone: %s", snippet.Function, called.report.Summary)
	}
	return ran, nil
}

// answersInForm reports whether the function has given an answer as LeetCode's does, and so was meant to be called.
func (j *job) answersInForm() bool {
	return slices.ContainsFunc(j.report.Cases, func(c Case) bool {
		hasBoard := len(c.Boards) > 0 && verdict.CheckRows(c.Boards[0], c.N, 1) == nil
		return c.Count != "" && c.Count != "0" && (j.report.Problem == Count || hasBoard)
	})
}

// isOutOfForm reports whether the function took or returned something other than LeetCode's does.
func (j *job) isOutOfForm() bool {
	r := j.report
	return r.Fault.Kind == verdict.FaultShape || r.Verdict == verdict.CompileError && r.Summary != doesNotCompile ||
		len(r.Errors) > 0 && cannotTakeN().MatchString(r.Errors[0].Message)
}

var cannotTakeN = lazy.Compile(`passes it n and nothing else`)

// judgeSource builds a source and has it judged. A failure to compile is a verdict.
func judgeSource(ctx context.Context, request Request, s lang.Source, judge func(*job, context.Context) error) (*job, error) {
	j := newJob(request)
	j.source, j.report.Language, j.report.File = &s, s.Language.Name, s.File
	built, err := lang.Build(ctx, request.Machine, request.Limits, &s)
	j.report.Notes = append(j.report.Notes, s.Notes...)
	if err == nil {
		j.built, built.Stdin, built.Input = built, request.Stdin, request.Input
		err = judge(j, ctx)
	} else if s.Function != "" && s.HasKnownFunction() {
		j.report.Problem, _ = new(s).FindFunction(request.Problem) // it has been found before
	}
	if failure, ok := errors.AsType[lang.CompileFailure](err); ok {
		err = j.failToCompile(failure)
	}
	return j, err
}

const doesNotCompile = "The program does not compile."

// blamesCode matches a complaint about the code, as against one about the compiler's own state.
var blamesCode = lazy.Compile(`(?i)solution\.|harness|undefined`)

func (j *job) failToCompile(failure lang.CompileFailure) error {
	if l := j.source.Language; failure.Summary == "" && !blamesCode().MatchString(failure.Output) {
		return verdict.Refuse(verdict.ErrNoToolchain, "the %s compiler does not work: %s\n%s", l.Title, l.Install, verdict.Abridge(failure.Output, 1000))
	}
	r := j.report
	r.Verdict, r.Summary = verdict.CompileError, doesNotCompile
	if failure.Summary != "" {
		r.Summary = failure.Summary
	}
	r.Fault = &verdict.Fault{Kind: verdict.FaultCompile, Message: r.Summary}
	r.Errors = j.source.CompileErrors(failure.Output)
	return nil
}
