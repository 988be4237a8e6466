package whole

// A guess may acquit, but never convict. A program that fails on input which the judge made up gets no verdict.

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/judge/whole/printed"
)

// checkGuess refuses a verdict on a failed case, unless the program was asked as it expects.
func (p *Program) checkGuess(ctx context.Context, failed *verdict.Outcome) error {
	a, s := p.settled, p.task.Source
	if s == nil || s.Reads() == 0 || p.task.Input != "" {
		return nil
	}
	e, err := p.execute(ctx, a.way, question{n: failed.N}, p.task.Limits.Time)
	switch {
	case err != nil:
		return err
	case a.way.isGuess && p.plain.answersLike(a): // it asks only afterwards, as in "Press Enter"
		return nil
	case a.way.isGuess:
		return p.wantsMore(commonStart(p.plain.output(), a.output()))
	case p.FixedSize > 0 && a.varies(): // so what it took from us was not a size
		return p.wantsMore(commonStart(a.samples[0].Text, a.samples[1].Text))
	case a.way.input == "":
		return nil
	}
	return p.checkQuietRead(ctx, failed, e)
}

// checkQuietRead is for C, C++ and Go above all, where a read fails quietly. More input shows whether the answer hangs on one.
func (p *Program) checkQuietRead(ctx context.Context, failed *verdict.Outcome, e *lang.Execution) (err error) {
	limit := p.task.Limits.Time
	if timedOut(failed) {
		limit /= verdict.EvidenceShare
	}
	runWith := func(more string) *lang.Execution {
		how := p.settled.way
		how.input += more
		run, runErr := p.execute(ctx, how, question{n: failed.N}, limit)
		err = cmp.Or(err, runErr)
		return cmp.Or(run, e)
	}
	says := func(run *lang.Execution) string { return printed.Timeless(run.Stdout) }
	fed := runWith("2\n2\n")
	goesOn := strings.HasPrefix(says(fed), says(e))
	mendsIt := e.Fault != nil && !e.Stray && fed.Fault == nil
	if goesOn && !mendsIt || timedOut(&fed.Outcome) {
		return err
	}
	// With one read, the output may also differ because that takes all the input for n, or by chance.
	if p.task.Source.Reads() == 1 && (says(runWith("1\n1\n")) == says(fed) || says(runWith("\n")) != says(e)) {
		return err
	}
	return cmp.Or(err, p.wantsMore(commonStart(e.Stdout, fed.Stdout)))
}

// answersLike reports whether two ways of asking have got the same answers, and not merely none.
func (a *attempt) answersLike(other *attempt) bool {
	isAlike := func(r, s printed.Reading) bool { return r.Total == s.Total && reflect.DeepEqual(r.Boards, s.Boards) }
	return a.varies() && (a.style.HasBoards() || a.style.HasTotal()) && slices.EqualFunc(a.readings, other.readings, isAlike)
}

func commonStart(a, b string) string {
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return a[:length]
}

// wantsMore quotes the end of what the program had printed when it asked.
func (p *Program) wantsMore(output string) error {
	const longest = 120
	output = strings.TrimSpace(output)
	prompt := output[strings.LastIndexByte(output, '\n')+1:]
	asks := "prints no prompt for it"
	if prompt != "" {
		asks = "had printed " + strconv.Quote(prompt[max(len(prompt)-longest, 0):])
	}
	return verdict.Refuse(verdict.ErrWantsInput, "no verdict: %s wants other input than %s, and %s. "+
		`Give all that it reads with --input, in which {n} stands for the size, such as --input '{n}\n0'`, p.task.Source.File, p.plain.way.words, asks)
}
