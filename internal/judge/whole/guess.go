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
	switch {
	case a.way.isGuess && p.plain.answersLike(a): // it asks only afterwards, as in "Press Enter"
		return nil
	case a.way.isGuess:
		return p.wantsMore(commonStart(p.plain.output(), a.output()))
	case p.FixedSize > 0 && a.varies(): // so what it took from us was not a size
		return p.wantsMore(commonStart(a.samples[0].Text, a.samples[1].Text))
	case a.way.input == "":
		return nil
	}
	return p.checkQuietRead(ctx, failed)
}

// checkQuietRead is for C, C++ and Go above all, where a read fails quietly. More input shows whether the answer hangs on one.
func (p *Program) checkQuietRead(ctx context.Context, failed *verdict.Outcome) (err error) {
	// On a smaller board other input may well give the same answer: at n=5, every first square has two solutions.
	n := max(failed.N, 6)
	if timedOut(failed) {
		n = failed.N
	}
	runWith := func(more string) *lang.Execution {
		how := p.settled.way
		how.input += more
		run, runErr := p.execute(ctx, how, question{n: n}, p.task.Limits.Time/verdict.EvidenceShare)
		err = cmp.Or(err, runErr)
		return cmp.Or(run, &lang.Execution{})
	}
	says := func(run *lang.Execution) string { return printed.Timeless(run.Stdout) }
	plain := runWith("")
	var changed *lang.Execution
	outputs := map[string]bool{}
	for _, more := range []string{"1\n1\n", "2\n2\n", "3\n3\n"} {
		fed := runWith(more)
		if timedOut(&fed.Outcome) {
			return err
		}
		mendsIt := plain.Fault != nil && !plain.Stray && fed.Fault == nil
		if mendsIt || !strings.HasPrefix(says(fed), says(plain)) {
			changed = fed
		}
		outputs[says(fed)] = true
	}
	// With one read, the output may also change because a script takes all of its input for n, or by chance.
	s := p.task.Source
	takesAll := !s.Language.IsCompiled() && len(outputs) == 1
	if changed == nil || s.Reads() == 1 && (takesAll || says(runWith("\n")) != says(plain)) {
		return err
	}
	return cmp.Or(err, p.wantsMore(commonStart(plain.Stdout, changed.Stdout)))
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
	form := `{n} stands for the size, such as --input '{n}\n0'`
	if p.Problem == verdict.Blocked {
		form = `{board} stands for the board's rows, such as --input '{board}\n0'`
	}
	return verdict.Refuse(verdict.ErrWantsInput, "no verdict: %s wants other input than %s, and %s. Give all that it reads with --input, in which %s",
		p.task.Source.File, p.plain.way.words, asks, form)
}
