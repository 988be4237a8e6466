// Package whole runs a program anew for each case, and judges what it prints. That is a command, a file
// with a main, or a function in no form of LeetCode's.
//
// [Probe] finds out by trying how the program takes n (ask.go), or else how to change the size in its
// source (resize.go). Two rules keep the trying honest. A guess may acquit, but never convict (guess.go).
// And a size is judged only if the program has been shown to answer for it.
package whole

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/judge/whole/printed"
	"example.com/queens/internal/text/lazy"
	"example.com/queens/notation"
)

// A Task is what a program is to be judged on.
type Task struct {
	Source  *lang.Source // nil for a command
	Command []string
	Input   string          // its standard input, with {n} for the size; if empty, that is found out
	Problem verdict.Problem // if empty, that is found out too
	Cases   []int           // ascending
	Reading notation.Options
	Limits  verdict.Limits
}

// A Program is one that has been probed.
type Program struct {
	Problem   verdict.Problem
	Cases     []int // those to judge
	FixedSize int   // the size in its source, if it takes none
	Notes     []string

	task       Task
	built      *lang.Program
	text       string          // of the source, at its own size
	resize     resize          // nil unless the program follows a change of that size
	convicts   bool            // a wrong answer after that change is the program's own
	plain      *attempt        // the first way in which it was asked
	settled    *attempt        // how it is asked, and how it prints
	second     *printed.Second // another form of its boards, or nil
	runs       map[string]*lang.Execution
	showsTries bool // its last board is its answer, and the others are tries
	ranOut     bool // of time, in some attempt
	failed     bool // its verdict is known, so any more cases are only for the cause
}

// Probe finds out how to ask a program, what it was written to do, and how it prints.
func Probe(ctx context.Context, built *lang.Program, task Task) (*Program, error) {
	p := &Program{Problem: cmp.Or(task.Problem, verdict.List), Cases: task.Cases, task: task, built: built, runs: map[string]*lang.Execution{}}
	if task.Source != nil {
		p.text = task.Source.Text()
	}
	if task.Problem == verdict.Blocked {
		return p, p.probeBlocked(ctx)
	}
	// Until it has run, a file may turn out to print one board, for which the sizes go furthest.
	widest, findsProblem := p.Problem, task.Problem == "" && task.Source != nil
	if findsProblem {
		widest = verdict.First
	}
	if err := widest.Admits(slices.Max(task.Cases)); err != nil {
		return nil, err
	}
	if err := p.findWay(ctx); err != nil {
		return nil, err
	}
	mayBeFirst := findsProblem || p.Problem == verdict.First
	p.showsTries = mayBeFirst && p.settled.showsTries()
	if p.showsTries {
		p.Problem = verdict.First
		p.note("It prints the boards that it tries, so only its last was judged, as the one solution that it finds.")
	} else if findsProblem {
		if err := p.findProblem(ctx); err != nil {
			return nil, err
		}
	}
	if err := p.checkAsked(); err != nil {
		return nil, err
	}
	if p.Problem != verdict.Count && !p.showsTries {
		p.second = p.settled.style.FindSecond(p.settled.samples)
	}
	if p.FixedSize > 0 {
		if err := p.findResize(ctx); err != nil {
			return nil, err
		}
	} else if task.Source != nil && task.Source.Whole && p.settled.isUnderstood() {
		p.note("It was run as a whole program, with %s.", p.settled.way.words)
	}
	if p.onlyCounts() {
		p.note("It prints the number of solutions, and no boards. If the number is all that your task wants, give --problem count.")
	}
	if p.isTakenForFirst() {
		p.note("It prints no more than one board, so it was judged on the problem \"first\". If its task wants every board, choose the problem \"list\".")
	}
	return p, p.Problem.Admits(slices.Max(p.Cases))
}

// onlyCounts reports whether a file that is asked for boards prints the right totals in their place.
func (p *Program) onlyCounts() bool {
	a := p.settled
	if p.task.Source == nil || p.Problem == verdict.Count || a.style.HasBoards() {
		return false
	}
	isRight := func(s printed.Sample, r printed.Reading) bool { return r.Total == strconv.Itoa(s.Solutions) }
	return a.style.HasTotal() && a.always(isRight)
}

func (p *Program) isTakenForFirst() bool {
	return p.Problem == verdict.First && p.task.Problem == "" && !p.showsTries
}

func (p *Program) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// findProblem tells from the samples what a program was written to do.
func (p *Program) findProblem(ctx context.Context) error {
	a, s := p.settled, p.task.Source
	missesN := !a.isUnderstood() && !a.varies() && p.FixedSize == 0
	if missesN && s.Whole && s.Reads() > 0 {
		attempts, err := p.tryWays(ctx, verdict.Blocked, blockedCases(BlockedSize)[:2]...)
		if err != nil {
			return err
		} else if likeliest(attempts).isUnderstood() {
			return verdict.Refuse(verdict.ErrUnreadable, "no verdict: %s reads a board with blocked squares, and not n: give --problem blocked", s.File)
		}
	}
	hasOneAtMost := func(_ printed.Sample, r printed.Reading) bool { return len(r.Boards) <= 1 && r.Total == "" }
	hasNoOddLine := func(_ printed.Sample, r printed.Reading) bool { return r.Odd.Number == 0 }
	switch {
	case a.style.HasBoards() && a.always(hasOneAtMost):
		p.Problem = verdict.First
	case !a.style.HasBoards() && a.style.HasTotal() && a.always(hasNoOddLine):
		p.Problem = verdict.Count
		p.note("It gives a number and no boards, so it was judged on the count.")
	}
	return nil
}

// Answers reports whether the program prints boards or a total.
func (p *Program) Answers() bool { return p.settled.style.HasBoards() || p.settled.style.HasTotal() }

// Unchecked is a line with a number that may be a total, and that was not checked; or else empty.
func (p *Program) Unchecked() string { return p.settled.style.Unchecked }

// Call puts the cases to the program in order, until the series has had enough.
func (p *Program) Call(ctx context.Context, cases []int, h *verdict.Series) error {
	for i, n := range cases {
		o, err := p.askSize(ctx, n, h)
		switch isUnread := errors.Is(err, verdict.ErrUnreadable); {
		case isUnread && p.failed:
			return nil
		case isUnread:
			return cmp.Or(p.checkGuess(ctx, &verdict.Outcome{N: n}), err)
		case err != nil:
			return err
		}
		if o.Fault != nil && n > 0 && !p.failed {
			if err := p.checkGuess(ctx, o); err != nil {
				return err
			}
			p.failed = true
		}
		h.Add(o)
		if o.Answer == nil || !h.Wants(cases[i+1:]) {
			break
		}
	}
	return nil
}

// WithText returns the program with another source. The two share a folder, so this one is not to be run again.
func (p *Program) WithText(text string) *Program {
	changed := *p
	changed.text, changed.failed = text, true
	return &changed
}

// Put gives what makes the program answer for a size: its source, its arguments and its input.
// The source is made from a text that is the program's own, or an edited copy.
func (p *Program) Put(text string, n int) (source string, arguments []string, input string) {
	return p.put(text, p.settled.way, question{n: n})
}

func (p *Program) put(text string, how way, q question) (source string, arguments []string, input string) {
	if p.isResized(q.n) {
		text = p.resize(text, q.n)
	}
	if p.FixedSize > 0 {
		q.n = firstSample // any will do, and this has been run
	}
	arguments, input = how.put(q)
	return text, arguments, input
}

// smallOutput is plenty for a size up to 6, and ends an endless prompt at once.
const smallOutput = 16 << 20

// execute runs the program, unless that has been done: the runs of the small sizes are kept.
func (p *Program) execute(ctx context.Context, how way, q question, limit time.Duration) (*lang.Execution, error) {
	text, arguments, input := p.put(p.text, how, q)
	key := runKey(text, arguments, input)
	if e := p.runs[key]; e != nil {
		return e, nil
	}
	limits := p.task.Limits
	limits.Time = limit
	if s := p.task.Source; s != nil {
		if q.n <= 6 && s.Reads() > 0 {
			limits.Output = min(limits.Output, smallOutput)
		}
		if err := p.built.Rebuild(ctx, text); err != nil {
			return nil, err
		}
	}
	e, err := p.built.Execute(ctx, arguments, input, limits)
	if err != nil {
		return nil, err
	}
	if isStarved(e) {
		e.Stray = true // it may have answered already, and asked whether to go on
	}
	deservesAnotherTry := timedOut(&e.Outcome) && limit < p.task.Limits.Time
	if (q.n <= verdict.EvidenceMaxN || q.n == p.FixedSize) && !deservesAnotherTry {
		p.runs[key] = e
	}
	return e, nil
}

func runKey(text string, arguments []string, input string) string {
	return fmt.Sprintf("%q %q %s", arguments, input, text)
}

func timedOut(o *verdict.Outcome) bool { return o.Fault != nil && o.Fault.Kind == verdict.FaultTime }

var endOfInput = lazy.Compile(`EOFError|NoSuchElementException(?s:.*)java\.util\.Scanner`)

func isStarved(e *lang.Execution) bool { return endOfInput().MatchString(e.Trace) }
