package whole

// Reading the answer to one case from what the program printed.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/judge/whole/printed"
	"example.com/queens/internal/text/lazy"
)

// ask runs one case and checks its answer.
func (p *Program) ask(ctx context.Context, q question, h *verdict.Series) (*verdict.Outcome, error) {
	limit := h.Allowance
	if p.isResized(q.n) && q.n < printed.Telling {
		limit /= verdict.EvidenceShare // a search by chance never ends where there is no solution
	}
	e, err := p.execute(ctx, p.settled.way, q, limit)
	if err != nil {
		return nil, err
	}
	o := new(e.Outcome)
	o.N, o.Blocked = q.n, q.blocked
	h.NoteChildren(e.End.Children && e.End.OK())
	var unread error
	ranToItsEnd := e.Fault == nil || e.Stray
	if ranToItsEnd {
		if unread = p.readAnswer(ctx, o, e, h); unread != nil && !errors.Is(unread, verdict.ErrUnreadable) {
			return nil, unread
		}
	}
	isTiny := q.n > 0 && q.n < printed.Telling && p.Problem != verdict.Blocked
	isRight, showsBoard := o.Answer != nil && o.Fault == nil, o.Answer != nil && len(o.Answer.Boards) > 0
	refusesTiny := isTiny && p.refuses(e)
	switch {
	case isRight && (showsBoard || !refusesTiny):
		if isStarved(e) {
			h.Note("After its answer the program asks for more input, and fails when there is none.")
		} else if e.Stray && !p.settled.stray && o.Expected == "0" {
			h.Note("Where there is no solution the exit status is not 0. The answer stands, but many judges count that as a runtime error.")
		} else if e.Stray {
			h.Note("The answer stands, but the exit status was not 0, which many judges count as a runtime error. Does main end with return 0?")
		}
	case refusesTiny:
		o.Skipped = "the program refuses this size"
		h.Note("The program refuses n below 4, as some assignments ask, so those sizes were not judged. n=1 does have a solution.")
	case q.n > 6 && !showsBoard && ranToItsEnd && p.saysNo(e):
		o.Skipped = "the program refuses this size"
		h.Note("The program refuses larger sizes, so those were not judged.")
	case isStarved(e) && q.n > 0:
		return nil, p.wantsMore(e.Stdout)
	case o.Answer != nil:
	case e.Fault != nil && (unread == nil || !p.settled.isUnderstood()):
		// What it wrote is no answer, but may say what went wrong.
		o.Prints = verdict.Abridge(e.Stdout, 4<<10) + o.Prints
	case q.n < printed.Telling && p.Problem != verdict.Blocked:
		o.Skipped = "the output is not in the form that the program has for larger sizes"
		h.Note("The output for n=%d cannot be read, so that size was not judged.", q.n)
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
func (p *Program) saysNo(e *lang.Execution) bool {
	times := func(text string) int { return len(refusal().FindAllString(text, -1)) }
	return len(p.settled.samples) > 0 && times(excerpt(e.Stdout)+e.Prints) > times(excerpt(p.settled.samples[0].Text))
}

// refuses reports whether a program that answers for larger sizes turns a tiny one down on purpose.
func (p *Program) refuses(e *lang.Execution) bool {
	switch says := p.saysNo(e); {
	case len(p.settled.samples) == 0:
		return false
	case isStarved(e): // it asks again
		return says || !p.settled.starved
	case e.Fault == nil, e.Fault.Kind == verdict.FaultOutput: // it may ask again without end
		return says
	case e.Stray:
		return says || !p.settled.stray && e.Prints == "" && strings.HasPrefix(p.settled.samples[0].Text, e.Stdout)
	case p.task.Source == nil:
		return says && e.Fault.Kind == verdict.FaultExit
	}
	return e.Fault.Kind == verdict.FaultCrash && len(e.Errors) > 0 && onPurpose().MatchString(e.Errors[0].Source)
}

// readAnswer sets the answer of an outcome and its fault, unless there is no answer to read.
func (p *Program) readAnswer(ctx context.Context, o *verdict.Outcome, e *lang.Execution, h *verdict.Series) error {
	problem, style := p.Problem, p.settled.style
	expected, err := o.Expect(ctx, problem)
	if err != nil {
		return err
	}
	r := style.Read(e.Stdout, o.N, expected+verdict.SurplusBoards)
	wantsBoards := problem == verdict.List || problem == verdict.First
	isSilent := len(r.Boards) == 0 && r.Total == "" && !r.SaysNone
	if e.Stray && isSilent && (expected > 0 || !wantsBoards) {
		return nil // it failed, and said so by its status
	}
	if p.showsTries && len(r.Boards) > 0 {
		// That is a guess, so it cannot convict. Where there is no solution, every board is a try.
		r.Boards = r.Boards[len(r.Boards)-1:]
		if check.Board(r.Boards[0]) != nil {
			return verdict.Refuse(verdict.ErrUnreadable, "no verdict: for n=%d the last board is no solution, and may be only a try. Print the answer alone", o.N)
		}
	}
	a := &verdict.Answer{Text: excerpt(e.Stdout), More: r.More}
	var unread printed.Line
	if wantsBoards {
		unread = p.takeBoards(a, r, o.N, expected, h)
	} else {
		unread = p.takeCount(a, r, o.N)
	}
	if unread.Number > 0 && o.N > 0 {
		return verdict.Refuse(verdict.ErrUnreadable, "no verdict: in the output for n=%d, %s", o.N, style.Why(e.Stdout, o.N, unread, wantsBoards))
	}
	o.Answer, o.Fault, o.Errors = a, nil, nil
	switch {
	case p.FixedSize > 0 && p.commandNamesN() && len(p.task.Cases) > 1:
		o.Fault = &verdict.Fault{Kind: verdict.FaultShape, Message: fmt.Sprintf("The command is given n, but its answer is always for n=%d.", o.N)}
	case r.OffBoard.Number > 0 && wantsBoards && style.Solutions > 0:
		o.Fault = &verdict.Fault{Kind: verdict.FaultShape, Message: fmt.Sprintf("Line %d of the output has a queen off the board: %.80q.", r.OffBoard.Number, r.OffBoard.Text)}
	case a.Count == "" && !a.More:
		o.Fault = &verdict.Fault{Kind: verdict.FaultShape, Message: "Nothing came on standard output, where the number of solutions should be."}
	default:
		if err := o.Compare(ctx, problem, expected); err != nil || o.Fault != nil || p.second == nil || o.N < printed.Telling {
			return err
		}
		return p.checkSecond(ctx, o, e.Stdout, r, expected)
	}
	return nil
}

// checkSecond looks for a fault in the other form of boards that are right in the first.
func (p *Program) checkSecond(ctx context.Context, o *verdict.Outcome, output string, r printed.Reading, expected int) error {
	boards, line := p.second.Read(output, o.N, expected+verdict.SurplusBoards)
	if len(boards) == 0 {
		return nil
	}
	problem := p.Problem
	if r.SaysSome {
		problem = verdict.First // an example may be shown twice
	}
	// A program may stop drawing after so many boards.
	other := verdict.Outcome{N: o.N, Answer: &verdict.Answer{Some: o.Answer.Some || !p.second.Each || len(boards) < expected-1}}
	place(other.Answer, boards)
	if err := other.Compare(ctx, problem, min(expected, len(boards))); err != nil || other.Fault == nil {
		return err
	}
	shown, _, _ := strings.Cut(line.Text, "\n")
	if p.second.Doubtful {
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
func (p *Program) takeCount(a *verdict.Answer, r printed.Reading, n int) (unread printed.Line) {
	style := p.settled.style
	showsOnlyBoards := len(r.Boards) > 0 && !style.HasTotal()
	switch {
	case r.Total != "":
		a.Count = verdict.Abridge(r.Total, 40)
	case style.HasBoards() && p.Problem == verdict.Count && (showsOnlyBoards || n < printed.Telling):
		a.Count = strconv.Itoa(len(r.Boards))
	case r.SaysNone:
		a.Count = "0"
	default:
		return r.Text
	}
	return printed.Line{}
}

// takeBoards fills in an answer, or returns the line that is in the way.
func (p *Program) takeBoards(a *verdict.Answer, r printed.Reading, n, expected int, h *verdict.Series) (unread printed.Line) {
	if style := p.settled.style; n == 1 && r.Total != "" && !style.HasBoards() && !style.HasTotal() {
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
	if right && r.SaysSome && shown == expected+1 && p.Problem == verdict.List {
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
	mayShowFew := p.task.Problem == "" && p.task.Source != nil && n >= printed.Telling
	showsFew := mayShowFew && right && (r.SaysSome || shown <= 1)
	a.Some = p.Problem == verdict.List && shown < expected && (shown+r.Omitted == expected || showsFew)
	if a.Some {
		a.Count = strconv.Itoa(expected)
		h.Note("Not every board is printed, so the judge checked those that are, and their number.")
	}
	if r.Steps {
		h.Note("Boards with too few queens were taken for steps of the search, and passed over.")
	}
	return printed.Line{}
}

// LooksRight reads an edited copy's output in whatever style fits it, since the faulty program may have shown none.
// It is quick and loose, and only sifts.
func (p *Program) LooksRight(ctx context.Context, n int, output string, needsTotal bool) (bool, error) {
	expected, err := verdict.SolutionCount(ctx, min(n, countedFixedSize))
	// Learning a style is slow, and most wrong outputs are far too long.
	if err != nil || len(output) > 1000+25*n*n*expected {
		return false, err
	}
	style := printed.Learn([]printed.Sample{{N: n, Text: output, Solutions: expected}}, p.task.Reading)
	r := style.Read(output, n, expected+1)
	hasTotal, hasAll := r.Total == strconv.Itoa(expected), style.Solutions == expected
	switch mayBeFirst := p.Problem == verdict.First || p.task.Problem == "" && !p.Answers(); {
	case p.Problem == verdict.Count || !style.HasBoards():
		return hasTotal || hasAll, nil
	case len(r.Boards) > style.Solutions+1, needsTotal && !hasTotal:
		return false, nil
	default:
		return style.Solutions > 0 && (hasAll || hasTotal || mayBeFirst), nil
	}
}
