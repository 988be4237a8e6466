package whole

// A program that takes no n is judged at other sizes by changing the number in a copy of its source.
// The change is a guess, so a right answer counts and a wrong one mostly does not. The exception is a
// program with one such number, and no other that could hang on it, which is right at some other size.

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/repair/edit"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/judge/whole/printed"
)

// A resize changes the size in a source.
type resize func(text string, n int) string

// mostSingles bounds the places at which the size is changed alone.
const mostSingles = 4

// resizes lists the changes to try, the likeliest first.
func resizes(language, text string, size int) (all []resize) {
	renumbering := func(change func(index, value, n int) int) resize {
		return func(text string, n int) string {
			return edit.Read(language, text).Renumber(func(index, value int) int { return change(index, value, n) })
		}
	}
	only := func(wanted func(index int) bool) resize {
		return renumbering(func(index, value, n int) int {
			if value == size && wanted(index) {
				return n
			}
			return value
		})
	}
	all = append(all, only(func(int) bool { return true }))
	// The last index, the length of an array that counts from 1, and the diagonals go with the size.
	all = append(all, renumbering(func(_, value, n int) int {
		switch {
		case size-1 <= value && value <= size+1:
			return value + n - size
		case 2*size-2 <= value && value <= 2*size+1:
			return value + 2*(n-size)
		}
		return value
	}))
	for i, value := range edit.Read(language, text).Numbers() {
		if value == size && len(all) < 2+mostSingles {
			all = append(all, only(func(index int) bool { return index == i }))
		}
	}
	// It may print the answers for many sizes as it is.
	return append(all, func(text string, _ int) string { return text })
}

// hasOneSize reports whether the size stands once in the code, with nothing that may have been worked out from it.
func hasOneSize(code *edit.Program, size int) bool {
	mayFollow := func(value int) bool {
		isNear := 3 <= value && value <= 2*size+1
		return isNear || slices.Contains([]int{size*size - 1, size * size, 1<<size - 1, 1 << size}, value)
	}
	numbers := slices.DeleteFunc(code.Numbers(), func(value int) bool { return !mayFollow(value) })
	return slices.Equal(numbers, []int{size}) && !code.HasListOf(size)
}

func (p *Program) isResized(n int) bool { return p.resize != nil && n != p.FixedSize }

// Follows reports whether a program with a fixed size is judged at other sizes too.
func (p *Program) Follows() bool { return p.resize != nil }

// findResize settles the cases of a program that has a fixed size.
func (p *Program) findResize(ctx context.Context) (err error) {
	size, s := p.FixedSize, p.task.Source
	p.Cases = []int{size}
	if err := p.Problem.Admits(size); err != nil {
		return err
	}
	if isRight, err := p.isRightAt(ctx, size); !isRight || s == nil {
		return err // the one case will say what is wrong
	}
	other := firstSample
	if size == other {
		other++
	}
	changes, follows := resizes(s.Language.Name, p.text, size), false
	var texts []string
	for _, change := range changes {
		texts = append(texts, change(p.text, other))
	}
	err = p.preview(ctx, append(texts, p.textsFor(changes[0])...))
	for i := 0; i < len(changes) && !follows && err == nil; i++ {
		p.resize = changes[i]
		follows, err = p.isRightAt(ctx, other)
	}
	hasOne := hasOneSize(edit.Read(s.Language.Name, p.text), size)
	if hasOne && !follows && err == nil {
		p.resize = changes[0]
		follows, err = p.isWrongOnItsOwn(ctx, other)
	}
	if !follows {
		p.resize = nil
		p.note("The size is fixed in the source, and the program does not follow a change of it. Read n from standard input, and it will be judged at other sizes too.")
		return err
	}
	// One board at its own size may be all that a faulty list finds there.
	if o, _ := p.answerAt(ctx, other); p.isTakenForFirst() && o != nil && len(o.Answer.Boards) > 1 { // that run is kept, so it cannot fail
		p.Problem, p.resize = verdict.List, nil
		return err
	}
	p.convicts, p.Cases = hasOne, p.task.Cases
	if size > verdict.EvidenceMaxN && slices.Equal(p.Cases, verdict.UpTo(verdict.EvidenceMaxN)) {
		p.Cases = append(slices.Clone(p.Cases), size)
	}
	if p.resize(p.text, other) != p.text {
		p.note("The size is fixed at %d in the source, so for each other size the judge changed it in a copy.", size)
	}
	return cmp.Or(err, p.preview(ctx, p.textsFor(p.resize)))
}

// textsFor has the source at each small size that is to be judged.
func (p *Program) textsFor(change resize) (texts []string) {
	for _, n := range p.task.Cases {
		if 0 < n && n <= verdict.EvidenceMaxN {
			texts = append(texts, change(p.text, n))
		}
	}
	return texts
}

// answerAt is nil if the program cannot be built or read at a size.
func (p *Program) answerAt(ctx context.Context, n int) (*verdict.Outcome, error) {
	limit := p.task.Limits.Time
	o, err := p.ask(ctx, question{n: n}, verdict.NewSeries(p.Problem, limit, limit))
	if isInconclusive(err) {
		return nil, nil
	}
	return o, err
}

func isInconclusive(err error) bool {
	return errors.Is(err, verdict.ErrUnreadable) || errors.As(err, new(lang.CompileFailure))
}

func (p *Program) isRightAt(ctx context.Context, n int) (bool, error) {
	o, err := p.answerAt(ctx, n)
	return o != nil && o.Fault == nil && o.Skipped == "", err
}

// isWrongOnItsOwn reports whether a program that is wrong at a size follows the change all the same.
func (p *Program) isWrongOnItsOwn(ctx context.Context, n int) (bool, error) {
	if o, err := p.answerAt(ctx, n); o == nil || !isWrongSearch(o) {
		return false, err
	}
	for _, other := range []int{1, 4, 6, 7} {
		if other == p.FixedSize {
			continue
		}
		if isRight, err := p.isRightAt(ctx, other); isRight || err != nil {
			return isRight, err
		}
	}
	return false, nil
}

// isWrongSearch leaves out what a change of size brings about by itself: a crash, a misshapen board, a wrong n=1.
func isWrongSearch(o *verdict.Outcome) bool {
	kinds := []verdict.FaultKind{verdict.FaultAttack, verdict.FaultMissing, verdict.FaultRepeated, verdict.FaultCount}
	return o.N >= printed.Telling && o.Fault != nil && slices.Contains(kinds, o.Fault.Kind)
}

// askSize leaves a case unjudged if its failure may come from our change.
func (p *Program) askSize(ctx context.Context, n int, h *verdict.Series) (*verdict.Outcome, error) {
	if !p.isResized(n) {
		return p.ask(ctx, question{n: n}, h)
	}
	o, err := p.askResized(ctx, n, h)
	switch {
	case isInconclusive(err):
	case err != nil, o.Fault == nil, p.convicts && isWrongSearch(o):
		return o, err
	}
	return &verdict.Outcome{N: n, Answer: &verdict.Answer{}, Skipped: "the program does not follow a change to this size"}, nil
}
