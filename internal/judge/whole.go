package judge

// A whole program is started anew for each case, and judged by what it prints.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/queens/board"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/printed"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
)

// A whole is such a program: a command, a file with a main, or a function in no form of LeetCode's.
type whole struct {
	*job
	program *lang.Program
	settled *attempt                   // how it is asked, and how it prints
	second  *printed.Second            // another form of its boards, or nil
	runs    map[string]*lang.Execution // of the small sizes, so that none is run twice
	ranOut  bool                       // of time, in some attempt
}

// smallOutput is plenty for a size up to 6, and ends an endless prompt at once.
const smallOutput = 16 << 20

func (j *job) judgeWhole(ctx context.Context, program *lang.Program) error {
	w := &whole{job: j, program: program, runs: map[string]*lang.Execution{}}
	j.program, j.report.Problem, j.report.Whole = w, cmp.Or(j.request.Problem, List), j.source != nil && j.source.Whole
	if j.request.Problem == Blocked {
		return w.judgeBlocked(ctx)
	}
	// Until it has run, a file may turn out to count.
	widest := j.report.Problem
	if j.request.Problem == "" && j.source != nil {
		widest = Count
	}
	if err := widest.Admits(slices.Max(j.request.Cases)); err != nil {
		return err
	}
	if err := w.findWay(ctx); err != nil {
		return err
	}
	if j.request.Problem == "" && j.source != nil {
		if err := w.findProblem(ctx); err != nil {
			return err
		}
	}
	if err := w.checkAsked(); err != nil {
		return err
	}
	cases := j.request.Cases
	if n := j.report.FixedSize; n > 0 {
		cases = []int{n}
		j.note("The program has a fixed size, so it was judged at n=%d alone. Read n from standard input, and it will be judged at other sizes too.", n)
	} else if j.report.Whole && w.settled.isUnderstood() {
		j.note("It was run as a whole program, with %s.", w.settled.way.words)
	}
	if err := j.report.Problem.Admits(slices.Max(cases)); err != nil {
		return err
	}
	if j.report.Problem != Count {
		w.second = w.settled.style.FindSecond(w.settled.samples)
	}
	j.answered = w.settled.style.HasBoards() || w.settled.style.HasTotal()
	return j.judgeCases(ctx, cases)
}

// findProblem tells from the samples what a program was written to do.
func (w *whole) findProblem(ctx context.Context) error {
	a := w.settled
	if !a.isUnderstood() && !a.varies() && w.report.FixedSize == 0 && w.source.Whole && w.source.Reads() > 0 {
		attempts, err := w.tryWays(ctx, Blocked, blockedCases(blockedSize)[:2]...)
		if err != nil {
			return err
		} else if likeliest(attempts).isUnderstood() {
			return verdict.Refuse(verdict.ErrUnreadable, "no verdict: %s reads a board with blocked squares, and not n: give --problem blocked", w.source.File)
		}
	}
	switch {
	case a.style.Solutions > 0 && a.always(func(_ printed.Sample, r printed.Reading) bool { return len(r.Boards) == 1 && r.Total == "" }):
		return verdict.Refuse(verdict.ErrUnreadable, "no verdict: %s prints one solution for n=%d, of several. Give --problem first if its task wants one, or --problem list if it wants all",
			w.source.File, a.samples[0].N)
	case !a.style.HasBoards() && a.style.HasTotal() && a.always(func(_ printed.Sample, r printed.Reading) bool { return r.Odd.Number == 0 }):
		w.report.Problem = Count
		w.note("It gives a number and no boards, so it was judged on the count.")
	}
	return nil
}

func (w *whole) execute(ctx context.Context, how way, q question, limit time.Duration) (*lang.Execution, error) {
	if w.report.FixedSize > 0 {
		q.n = 5 // any will do, and this has been run
	}
	arguments, input := how.put(q)
	key := fmt.Sprintf("%q", append(arguments, input))
	if e := w.runs[key]; e != nil {
		return e, nil
	}
	limits := w.request.Limits
	if limits.Time = limit; q.n <= 6 && w.source != nil && w.source.Reads() > 0 {
		limits.Output = min(limits.Output, smallOutput)
	}
	e, err := w.program.Execute(ctx, arguments, input, limits)
	if err == nil && isStarved(e) {
		e.Stray = true // it may have answered already, and asked whether to go on
	}
	// One that ran out of less than the whole limit deserves another try.
	if err == nil && q.n <= DefaultMaxN && (e.Fault == nil || e.Fault.Kind != verdict.FaultTime || limit >= w.request.Limits.Time) {
		w.runs[key] = e
	}
	return e, err
}

var endOfInput = lazy.Compile(`EOFError|NoSuchElementException(?s:.*)java\.util\.Scanner`)

func isStarved(e *lang.Execution) bool { return endOfInput().MatchString(e.Trace) }

// Call implements program.
func (w *whole) Call(ctx context.Context, cases []int, h *verdict.Series) error {
	for i, n := range cases {
		o, err := w.ask(ctx, question{n: n}, h)
		if errors.Is(err, verdict.ErrUnreadable) && (h.Failure != nil || w.report.Fault != nil) {
			return nil // the verdict stands, and this was only for its cause
		} else if err != nil {
			return err
		}
		if h.Add(o); o.Answer == nil || !h.Wants(cases[i+1:]) {
			break
		}
	}
	return nil
}

// ask runs one case and checks its answer.
func (w *whole) ask(ctx context.Context, q question, h *verdict.Series) (*verdict.Outcome, error) {
	e, err := w.execute(ctx, w.settled.way, q, h.Allowance)
	if err != nil {
		return nil, err
	}
	o := new(e.Outcome)
	o.N, o.Blocked = q.n, q.blocked
	h.NoteChildren(e.End.Children && e.End.OK())
	unread := error(nil)
	if e.Fault == nil || e.Stray {
		if unread = w.check(ctx, o, e); unread != nil && !errors.Is(unread, verdict.ErrUnreadable) {
			return nil, unread
		}
	}
	isTiny := q.n > 0 && q.n < printed.Telling && w.report.Problem != Blocked
	switch {
	case o.Answer != nil && o.Fault == nil && (len(o.Answer.Boards) > 0 || !isTiny || !w.refuses(e)):
		if isStarved(e) {
			w.note("After its answer the program asks for more input, and fails when there is none.")
		} else if e.Stray && !w.settled.stray && o.Expected == "0" {
			w.note("Where there is no solution the exit status is not 0. The answer stands, but many judges count that as a runtime error.")
		} else if e.Stray {
			w.note("The answer stands, but the exit status was not 0, which many judges count as a runtime error. Does main end with return 0?")
		}
	case isTiny && w.refuses(e):
		o.Skipped = "the program refuses this size"
		w.note("The program refuses n below 4, as some assignments ask, so those sizes were not judged. n=1 does have a solution.")
	case q.n > 6 && (o.Answer == nil || len(o.Answer.Boards) == 0) && (e.Fault == nil || e.Stray) && w.saysNo(e):
		o.Skipped = "the program refuses this size"
		w.note("The program refuses larger sizes, so those were not judged.")
	case isStarved(e) && q.n > 0:
		return nil, w.wantsMore(e.Stdout)
	case o.Answer != nil:
	case e.Fault != nil && (unread == nil || !w.settled.isUnderstood()):
		// What it wrote is no answer, but may say what went wrong.
		o.Prints = verdict.Abridge(e.Stdout, 4<<10) + o.Prints
	case q.n < printed.Telling && w.report.Problem != Blocked:
		o.Skipped = "the output is not in the form that the program has for larger sizes"
		w.note("The output for n=%d cannot be read, so that size was not judged.", q.n)
	default:
		return nil, unread
	}
	if o.Skipped != "" {
		o.Answer, o.Fault, o.Errors = &verdict.Answer{Text: excerpt(e.Stdout)}, nil, nil
	}
	return o, nil
}

func excerpt(output string) string {
	return strings.TrimRight(verdict.Abridge(output, verdict.ReturnedBytes), "\r\n")
}

var (
	wantsInput = lazy.Compile(`EOFError|NoSuchElementException|InputMismatchException|invalid literal for int|NumberFormatException|not enough values to unpack`)
	refusal    = lazy.Compile(`(?i)\b(?:must|should|invalid|at least|at most|too (?:small|large|big)|minimum|maximum|(?:greater|less|larger|bigger|smaller|more) than|below|between|not (?:allowed|supported|valid))\b|[<>≥]=? ?[34]\b|\b4 (?:or|and)\b`)
	onPurpose  = lazy.Compile(`^\s*(?:if\b.*)?\b(?:raise|throw|assert|panic)\b`)
)

// saysNo reports whether a run has words of refusal, beyond any that the prompt has for every size.
func (w *whole) saysNo(e *lang.Execution) bool {
	times := func(text string) int { return len(refusal().FindAllString(text, -1)) }
	return len(w.settled.samples) > 0 && times(excerpt(e.Stdout)+e.Prints) > times(excerpt(w.settled.samples[0].Text))
}

// refuses reports whether a program that answers for larger sizes turns a tiny one down on purpose.
func (w *whole) refuses(e *lang.Execution) bool {
	switch says := w.saysNo(e); {
	case len(w.settled.samples) == 0:
		return false
	case isStarved(e): // it asks again
		return says || !w.settled.starved
	case e.Fault == nil, e.Fault.Kind == verdict.FaultOutput: // it may ask again without end
		return says
	case e.Stray:
		return says || !w.settled.stray && e.Prints == "" && strings.HasPrefix(w.settled.samples[0].Text, e.Stdout)
	case w.source == nil:
		return says && e.Fault.Kind == verdict.FaultExit
	}
	return e.Fault.Kind == verdict.FaultCrash && len(e.Errors) > 0 && onPurpose().MatchString(e.Errors[0].Source)
}

// check sets the answer of an outcome and its fault, unless there is no answer to read.
func (w *whole) check(ctx context.Context, o *verdict.Outcome, e *lang.Execution) error {
	problem, style := w.report.Problem, w.settled.style
	expected, err := o.Expect(ctx, problem)
	if err != nil {
		return err
	}
	r := style.Read(e.Stdout, o.N, expected+verdict.SurplusBoards)
	if e.Stray && len(r.Boards) == 0 && r.Total == "" && !r.SaysNone && (expected > 0 || problem != List && problem != First) {
		return nil // it failed, and said so by its status
	}
	a := &verdict.Answer{Text: excerpt(e.Stdout), More: r.More}
	var unread printed.Line
	if problem == Count || problem == Blocked {
		unread = w.takeCount(a, r, o.N)
	} else {
		unread = w.takeBoards(a, r, o.N, expected)
	}
	if unread.Number > 0 && o.N > 0 {
		return verdict.Refuse(verdict.ErrUnreadable, "no verdict: in the output for n=%d, %s", o.N, style.Why(e.Stdout, o.N, unread, problem == List || problem == First))
	}
	o.Answer, o.Fault, o.Errors = a, nil, nil
	switch {
	case w.report.FixedSize > 0 && w.commandNamesN() && len(w.request.Cases) > 1:
		o.Fault = &verdict.Fault{Kind: verdict.FaultShape, Message: fmt.Sprintf("The command is given n, but its answer is always for n=%d.", o.N)}
	case r.OffBoard.Number > 0 && (problem == List || problem == First) && style.Solutions > 0:
		o.Fault = &verdict.Fault{Kind: verdict.FaultShape, Message: fmt.Sprintf("Line %d of the output has a queen off the board: %.80q.", r.OffBoard.Number, r.OffBoard.Text)}
	case a.Count == "" && !a.More:
		o.Fault = &verdict.Fault{Kind: verdict.FaultShape, Message: "Nothing came on standard output, where the number of solutions should be."}
	default:
		if err := o.Compare(ctx, problem, expected); err != nil || o.Fault != nil || w.second == nil || o.N < printed.Telling {
			return err
		}
		return w.checkSecond(ctx, o, e.Stdout, r, expected)
	}
	return nil
}

// checkSecond looks for a fault in the other form of boards that are right in the first.
func (w *whole) checkSecond(ctx context.Context, o *verdict.Outcome, output string, r printed.Reading, expected int) error {
	boards, line := w.second.Read(output, o.N, expected+verdict.SurplusBoards)
	if len(boards) == 0 {
		return nil
	}
	problem := w.report.Problem
	if r.SaysSome {
		problem = First // an example may be shown twice
	}
	// A program may stop drawing after so many boards.
	other := verdict.Outcome{N: o.N, Answer: &verdict.Answer{Some: o.Answer.Some || !w.second.Each || len(boards) < expected-1}}
	place(other.Answer, boards)
	if err := other.Compare(ctx, problem, min(expected, len(boards))); err != nil || other.Fault == nil {
		return err
	}
	shown, _, _ := strings.Cut(line.Text, "\n")
	if w.second.Doubtful {
		o.Answer = nil
		return verdict.Refuse(verdict.ErrUnreadable, "no verdict: the boards for n=%d are right, but what looks like a second form of them, from line %d on, is not: %.80q. "+
			"If that is something else, name the form to judge with --from", o.N, line.Number, shown)
	}
	o.Fault = other.Fault
	o.Fault.Message = fmt.Sprintf("The boards are printed in two forms, and the one from line %d on (%.40q) is wrong. %s", line.Number, shown, o.Fault.Message)
	return nil
}

func place(a *verdict.Answer, boards []board.Board) {
	a.Placed = boards
	for _, b := range boards {
		if rows := verdict.Draw(b); rows != nil {
			a.Boards = append(a.Boards, rows)
		}
	}
}

// takeCount fills in an answer, or returns the line that is in the way.
func (w *whole) takeCount(a *verdict.Answer, r printed.Reading, n int) (unread printed.Line) {
	switch style := w.settled.style; {
	case r.Total != "":
		a.Count = verdict.Abridge(r.Total, 40)
	case style.HasBoards() && w.report.Problem == Count && (len(r.Boards) > 0 && !style.HasTotal() || n < printed.Telling):
		a.Count = strconv.Itoa(len(r.Boards))
	case r.SaysNone:
		a.Count = "0"
	default:
		return r.Text
	}
	return printed.Line{}
}

// takeBoards fills in an answer, or returns the line that is in the way.
func (w *whole) takeBoards(a *verdict.Answer, r printed.Reading, n, expected int) (unread printed.Line) {
	if style := w.settled.style; n == 1 && r.Total != "" && !style.HasBoards() && !style.HasTotal() {
		return r.TotalAt // no larger size has shown whether this number is a total or the board
	}
	shown, right := len(r.Boards), r.Total == strconv.Itoa(expected)
	if shown < expected && r.Omitted == 0 {
		// Boards seem to be missing. They may only be unread.
		if unread = r.Broken; shown == 0 && !r.SaysNone && r.Total != "0" {
			unread = cmp.Or(r.Odd, unread, r.OffBoard)
			if r.Total == "" {
				unread = cmp.Or(unread, r.Text)
			}
		}
		if unread.Number > 0 {
			return unread
		}
	}
	if right && r.SaysSome && shown == expected+1 && w.report.Problem == List {
		// One of them is shown again, as an example.
		seen := map[string]bool{}
		r.Boards = slices.DeleteFunc(r.Boards, func(b board.Board) bool {
			key := fmt.Sprint(b.Queens)
			defer func() { seen[key] = true }()
			return seen[key]
		})
	}
	a.Total = r.Total
	place(a, r.Boards)
	if !r.More {
		a.Count = strconv.Itoa(len(r.Boards) + r.Omitted)
	}
	chosen := w.request.Problem == "" && w.source != nil && right && (r.SaysSome || shown <= 1)
	if a.Some = w.report.Problem == List && shown < expected && (shown+r.Omitted == expected || chosen && n >= printed.Telling); a.Some {
		a.Count = strconv.Itoa(expected)
		w.note("Not every board is printed, so the judge checked those that are, and their number.")
	}
	if r.Steps {
		w.note("Boards with too few queens were taken for steps of the search, and passed over.")
	}
	return printed.Line{}
}
