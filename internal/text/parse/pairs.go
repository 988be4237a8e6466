package parse

import "slices"

// A pairStyle is how two numbers were held together.
type pairStyle int

const (
	bare      pairStyle = iota // 1 3, or [1, 3] on its own
	nested                     // within other brackets
	roundPair                  // (1, 3) on its own
)

// A pairReader gathers lists of two numbers: the squares of one board, or else boards of size 2.
type pairReader struct {
	r              *Reader
	kinds          [ignored + 1]part // by their meaning, since queens and blocks may come mixed
	line, lastLine int
	style          pairStyle
}

func (p *pairReader) count() (n int) {
	for i := range p.kinds {
		n += len(p.kinds[i].numbers) / 2
	}
	return n
}

func (p *pairReader) add(under *label, pair []int32, line int, style pairStyle) {
	if p.r.pending != p {
		p.r.turnTo(p)
		p.line, p.style = line, style
	}
	kind := &p.kinds[under.meaning]
	if len(kind.numbers) == 0 {
		kind.label, kind.form, kind.line = under, Pairs, line
	}
	p.r.allows(len(kind.numbers)/2+1, line)
	kind.numbers, p.lastLine = append(roomy(kind.numbers), pair[0], pair[1]), line
}

// endLine ends a board at the end of its line, unless its pairs have a line each or go on.
func (p *pairReader) endLine() {
	if p.r.pending == p && !p.r.brackets.goesOn && p.count() > p.lastLine-p.line+1 {
		p.r.endRun()
	}
}

func (p *pairReader) end() {
	all := p.count()
	if plain, odd := &p.kinds[unlabelled], &p.kinds[unknown]; len(odd.numbers) > 0 && len(plain.numbers)+len(odd.numbers) == 2*all && odd.title {
		odd.numbers, odd.line, plain.numbers = append(plain.numbers, odd.numbers...), p.line, nil // some have a remark
	} else if said := &p.kinds[queens]; len(said.numbers) > 0 && len(plain.numbers) > 0 {
		said.numbers, said.line, plain.numbers = append(plain.numbers, said.numbers...), p.line, nil
	}
	for i := range p.kinds {
		kind := p.kinds[i]
		if rest := kind.numbers[min(2, len(kind.numbers)):]; p.style == bare && p.r.draft.boards == 0 && len(rest) > 7 && kind.numbers[0] == 0 && kind.numbers[1] == 1 &&
			slices.Min(rest) == 0 && p.r.draft.sizeFor(0) < kind.count() && (&part{form: Pairs, numbers: rest}).solves() {
			p.r.notes.skip(kind.line, []byte("0,1")) // the header that pandas writes
			kind.numbers = rest
		}
		switch p.kinds[i].numbers = recycled(kind.numbers); {
		case len(kind.numbers) == 0:
		case kind.count() < all || kind.meaning == blocked || kind.key && kind.meaning == unknown || !p.areLists(kind.numbers):
			p.r.draft.add(kind)
		default:
			for i := range kind.count() {
				p.r.draft.add(part{label: kind.label, form: Columns, line: min(p.line+i, p.lastLine), numbers: kind.numbers[2*i : 2*i+2]})
			}
		}
	}
}

// areLists takes the form that fits the size, and failing that lists before pairs.
func (p *pairReader) areLists(numbers []int32) bool {
	r, single := p.r, len(numbers) == 2
	fitTwo := within(numbers, 0, 1) || within(numbers, 1, 2)
	switch size := r.draft.sizeFor(0); {
	case r.options.From == Pairs, p.style == roundPair && (size != 2 || !single):
		return false
	case size == 2:
		return fitTwo
	case single && p.style == bare && size != 1:
		return true
	case size != Unset, !fitTwo, len(r.brackets.open) > 0 && r.brackets.open[0].hasKeys && r.options.Problem: // its size may follow
		return false
	case single && numbers[0] == numbers[1] && numbers[0] <= 1:
		r.notes.add("read the pair on line %d as the one queen of a board of size 1 (--from columns reads a board of size 2)", p.line)
		return false
	}
	r.notes.add("read each two numbers as a board of size 2 (--from pairs or --from grid reads them otherwise)")
	return true
}
