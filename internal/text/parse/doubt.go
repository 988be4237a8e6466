package parse

// Squares under an unknown label are queens only where they could hardly be anything else:
// they are a whole board, and nothing else claims to be. Beside a whole board, a list of numbers
// is a statistic. Anything else is refused, since "walls" and "fixed" look the same to us.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/check"
)

// looksLikeBoard reports whether a part in running text can be taken as a board at once.
func (d *draft) looksLikeBoard(p *part) bool {
	isLike := p.form != Columns || p.says&queenWord != 0 || p.name == d.trusted || isArrangement(p.numbers) && !p.isNumbering()
	if p.key || !isLike || !d.standsAlone(p) {
		return false
	}
	d.trusted = p.name
	return true
}

// isNumbering knows a list such as "Column: 1 2 3 4", which only counts up, after a label of its own.
func (p *part) isNumbering() bool {
	return p.form == Columns && !p.title && p.label.line == p.line && p.count() > 3 && slices.IsSorted(p.numbers) && isArrangement(p.numbers)
}

// relabel puts the squares that nothing has labelled, from that ordinal on, under a label that stands apart from them.
func (d *draft) relabel(from int, l *label) {
	for i := range d.parts {
		p := &d.parts[i]
		if p.ordinal >= from && p.meaning == unlabelled && l.meaning != ignored && !p.isDrawn() &&
			(l.meaning != unknown || p.form != Columns && (p.count() < d.sizeFor(0) || !d.standsAlone(p) && !p.solves())) {
			p.label = l
		} else if p.ordinal >= from && p.meaning >= rowList && p.within == nil && l != noLabel && l.says&blockWord == 0 && d.counts["m"].line == 0 {
			p.within = l
		}
	}
}

// repeats reports whether a board is only the last one over again, under another key of the same object.
// Two that differ are refused, since one is likely a puzzle or an expected result.
func (d *draft) repeats(p part, b board.Board) bool {
	last, lastWord := d.keyed, func(name string) string { return name[strings.LastIndexByte(name, ' ')+1:] }
	p.label = cmp.Or(p.within, p.label)
	d.keyed = part{label: p.label, object: p.object, drawn: board.Board{Size: b.Size, Queens: inRowOrder(slices.Clone(b.Queens), b.Size)}}
	if last.object != p.object || last.told || p.told || lastWord(last.name) == lastWord(p.name) {
		return false
	}
	if last.drawn.Size != b.Size || len(b.Blocked) > 0 || !slices.Equal(last.drawn.Queens, d.keyed.drawn.Queens) {
		name := cmp.Or(p.name, last.name)
		d.r.refuse(p.line, ErrAmbiguous, "--label", "%q is one of two keys that hold different boards: give --label %s, or =queens to read both", name, labelFlag(name, "ignored"))
	} else {
		d.r.notes.add("read the board on line %d once, though two keys hold it", p.line)
	}
	d.keyed = last // the next object of a set starts with the first key again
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
	if at := slices.IndexFunc(d.parts, func(p part) bool {
		return p.isDoubtful() && p.count() > 3 && (p.form != Columns || isArrangement(p.numbers))
	}); at >= 0 {
		return d.parts[at].name, false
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
		case isOutdone && (p.form == Columns || isOffBoard), d.r.hadQuery && p.isNumbering() && len(known) > 0:
			if o := &d.r.options; p.isNumbering() && p.says&columnWord != 0 && len(known) > 0 && known[0].says&rowWord != 0 && !o.ByGiven {
				o.ByColumn, o.ByGiven = true, true
				d.r.notes.add("read each list as the row of each column, as line %d numbers them (--by changes that)", p.line)
			}
			d.r.notes.skip(p.line, []byte(p.text))
		case p.isNumbering() && len(known) > 0:
			d.r.refuse(p.line, ErrAmbiguous, "--label", "%s may number the columns, or be a board: give --label %s or =queens", quote([]byte(p.text)), labelFlag(p.name, "ignored"))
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

func labelFlag(name, meaning string) string {
	if letters.all([]byte(name)) {
		return name + "=" + meaning
	}
	return strconv.Quote(name + "=" + meaning)
}

func (d *draft) refuseLabel(p *part) {
	d.r.refuse(max(p.line, p.label.line), ErrAmbiguous, "--label", "%s does not say whether its squares are queens or blocked: give --label %s, =blocked or =ignored", quote([]byte(p.text)), labelFlag(p.name, "queens"))
}
