package parse

// Squares under an unknown label are queens only where they could hardly be anything else:
// they are a whole board, and nothing else claims to be. Beside a whole board, a list of numbers
// is a statistic. Anything else is refused, since "walls" and "fixed" look the same to us.

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/queens/board"
	"example.com/queens/internal/check"
)

// looksLikeBoard reports whether a part in running text can be taken as a board at once.
func (d *draft) looksLikeBoard(p *part) bool {
	isLike := p.form != Columns || p.says&queenWord != 0 || p.name == d.trusted || isArrangement(p.numbers)
	if p.key || !isLike || !d.standsAlone(p) {
		return false
	}
	d.trusted = p.name
	return true
}

func (d *draft) standsAlone(p *part) bool {
	isStated, isProblem := d.size != Unset, d.r.options.Problem
	fills := p.count() >= d.sizeFor(0)
	switch {
	case p.isDrawn():
		return !isProblem && (p.title || p.isFull()) || p.solves()
	case p.form == Columns && p.count() != 2 && isProblem:
		return fills && (!isStated || slices.Contains(p.numbers, noQueen) || p.title && isArrangement(p.numbers))
	case p.form == Columns && !isProblem:
		return fills || !isStated && (p.count() > 2 || p.title)
	case isProblem:
		return fills && !isStated && p.count() > 3 && p.solves()
	}
	return fills && int(slices.Max(p.numbers)) <= p.count() && (!isStated || p.solves())
}

func (p *part) isFull() bool {
	return len(p.drawn.Queens) >= p.drawn.Size && !slices.Contains(p.numbers, noQueen)
}

// solves reports whether the part is a solution, whichever way it is counted.
func (p *part) solves() bool {
	if len(p.numbers) == 0 {
		return p.isDrawn() && check.Board(p.drawn) == nil
	}
	b, step := board.Board{Size: p.count()}, len(p.numbers)/p.count()
	least := [2]int32{huge, huge}
	for i, number := range p.numbers {
		least[i%step] = min(least[i%step], number)
	}
	for i := range b.Size {
		square := board.Square{Row: i, Column: int(p.numbers[step*i] - least[0])}
		if step == 2 {
			square.Row = int(p.numbers[2*i+1] - least[1])
		}
		b.Queens = append(b.Queens, square)
	}
	return least[0] >= 0 && least[0] <= 1 && check.Board(b) == nil
}

func isSolution(numbers []int32) bool {
	return len(numbers) > 3 && (&part{form: Columns, numbers: numbers}).solves()
}

// isArrangement reports whether numbers are all different and fill a board.
func isArrangement(numbers []int32) bool {
	seen := make([]bool, len(numbers)+1)
	for _, number := range numbers {
		if number < 0 || int(number) > len(numbers) || seen[number] {
			return false
		}
		seen[number] = true
	}
	return !seen[0] || !seen[len(numbers)]
}

// chosenLabel is the unknown label that is likeliest to name boards: one over an arrangement, if there is any.
func (d *draft) chosenLabel() (name string, hasRival bool) {
	isLike := func(p *part) bool {
		return p.isDoubtful() && p.count() > 3 && (p.form != Columns || isArrangement(p.numbers))
	}
	for i := range d.parts {
		if isLike(&d.parts[i]) {
			return d.parts[i].name, false
		}
	}
	name = cmp.Or(d.trusted, d.parts[0].name)
	return name, d.has(func(p *part) bool { return p.key && p.isDoubtful() && p.name != name })
}

// closeInDoubt makes of each part under an unknown label a statistic, a board of its own, or a refusal.
func (d *draft) closeInDoubt() {
	isAnswer := !d.r.options.Problem
	known := slices.DeleteFunc(slices.Clone(d.parts), func(p part) bool { return p.isDoubtful() })
	isClaimed := slices.ContainsFunc(known, func(p part) bool { return !p.settled })
	hasWhole := isAnswer && d.hadKnown && len(known) == 0 || slices.ContainsFunc(known, func(p part) bool {
		return p.isQueens() && (!p.settled || p.isDrawn()) && p.count() >= d.sizeFor(0) && (p.solves() || isAnswer && p.isFull())
	})
	chosen, hasRival := d.chosenLabel()
	var boards []part
	for _, p := range d.parts {
		isOffBoard := p.isDrawn() && p.count() != d.lastSize || len(p.numbers) > 0 && int(slices.Max(p.numbers)) > max(d.lastSize, d.size, p.count())
		isOutdone := hasWhole && !p.title && p.says&blockWord == 0 || isAnswer && len(known) == 0 && p.key && p.name != chosen && !hasRival
		switch {
		case !p.isDoubtful():
		case isOutdone && (p.form == Columns || isOffBoard):
			d.r.notes.skip(p.line, []byte(p.text))
		case !hasWhole && !isClaimed && !hasRival && (p.name == chosen || p.title) && d.standsAlone(&p):
			p.settled = true
			boards = append(boards, p)
		default:
			d.refuseLabel(&p)
		}
	}
	if len(known) > 0 { // in the order of the text
		at, _ := slices.BinarySearchFunc(boards, known[0].line, func(p part, line int) int { return p.line - line })
		d.buildEach(boards[:at])
		d.build(known)
		boards = boards[at:]
	}
	d.buildEach(boards)
}

func (d *draft) buildEach(parts []part) {
	for i := range parts {
		d.trusted = parts[i].name
		d.build(parts[i : i+1])
	}
}

func (d *draft) refuseLabel(p *part) {
	flag := p.name + "=queens"
	if !letters.all([]byte(p.name)) {
		flag = strconv.Quote(flag)
	}
	d.r.refuse(max(p.line, p.label.line), ErrAmbiguous, "--label", "%s does not say whether its squares are queens or blocked: give --label %s, =blocked or =ignored", quote([]byte(p.text)), flag)
}
