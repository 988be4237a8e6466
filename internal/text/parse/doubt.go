package parse

// Squares under an unknown label are queens only where they could hardly be anything else:
// they are a whole board, and nothing else claims to be. Beside a whole board, a list of numbers
// is a statistic. Anything else is refused, since "walls" and "fixed" look the same to us.

import (
	"bytes"
	"regexp"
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

func (d *draft) closeInDoubt() {
	known := slices.DeleteFunc(slices.Clone(d.parts), func(p part) bool { return p.isDoubtful() })
	isWhole := d.hadKnown && len(known) == 0 && !d.r.options.Problem || slices.ContainsFunc(known, func(p part) bool {
		return p.isQueens() && (!p.settled || p.isDrawn()) && p.count() >= d.sizeFor(0) && (p.solves() || !d.r.options.Problem && p.isFull())
	})
	// Of several unknown labels, one over an arrangement is the likeliest to name boards.
	chosen := d.trusted
	if at := slices.IndexFunc(d.parts, func(p part) bool {
		return p.isDoubtful() && p.count() > 3 && (p.form != Columns || isArrangement(p.numbers))
	}); at >= 0 {
		chosen = d.parts[at].name
	} else if chosen == "" {
		chosen = d.parts[0].name
	}
	hasRival := d.has(func(p *part) bool { return p.name != chosen && p.key }) && !d.has(func(p *part) bool { return p.name == chosen && (p.form != Columns || isArrangement(p.numbers)) })
	var boards []part
	for _, p := range d.parts {
		isStatistic := p.form == Columns || p.isDrawn() && p.count() != d.lastSize || !p.isDrawn() && int(slices.Max(p.numbers)) > max(d.lastSize, d.size, p.count())
		switch {
		case !p.isDoubtful():
		case isWhole && isStatistic && !p.title && p.says&blockWord == 0, len(known) == 0 && isStatistic && p.key && p.name != chosen && !hasRival && !d.r.options.Problem:
			d.r.notes.skip(p.line, []byte(p.text))
		case !isWhole && !hasRival && (p.name == chosen || p.title) && d.standsAlone(&p) && !slices.ContainsFunc(known, func(q part) bool { return !q.settled }):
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
	d.r.refuse(p.line, ErrAmbiguous, "--label", "%s does not say whether its squares are queens or blocked: give --label %s, =blocked or =ignored", quote([]byte(p.text)), flag)
}

// A suspect is skipped text that would name squares on a board of a size from least to most.
type suspect struct {
	line, least, most int
	text              string
}

var (
	squareInText = regexp.MustCompile(`(?:^|[^\w.])(?:(\d+)(?:[ \t,;]+(?i:(?:col|column|row|y|c)\W*)?|\.\.\d+,)(\d+)\b|(\d+)(?:: | ?-> ?)(\d+)\W*$)|(?:^|[^\w.])Q?([a-zA-Z])([1-9]\d?)\b`)
	ruleInText   = regexp.MustCompile(`(?i)^\w+\(|\b(row|col|column|diagonal|rank|file)s?\b.*\d`)
)

// suspect notes what squares some skipped text might name.
func (r *Reader) suspect(line int, text []byte, says wordKind) {
	const most = 100
	if len(r.notes.suspects) >= most || r.draft.built.line > 0 && !r.options.Problem && !r.draft.hadPartial {
		return
	}
	s := suspect{line, huge, MaxSize, quote(text)}
	text = text[:min(len(text), bracketWindow)]
	for _, m := range squareInText.FindAllSubmatch(text, -1) {
		reach := max(atoi(m[1]), atoi(m[2]), atoi(m[3]), atoi(m[4]), atoi(m[6]))
		if len(m[5]) > 0 && r.draft.size == Unset && r.draft.boards == 0 {
			continue // a title such as Problem B2
		} else if len(m[5]) > 0 {
			reach = max(reach, int32(m[5][0]|0x20-'a'+1))
		}
		s.least = min(s.least, int(reach))
	}
	cells := bytes.Runes(bytes.Join(slices.Collect(wordsOf(text)), nil))
	slices.Sort(cells)
	if width, kinds := len(cells), len(slices.Compact(cells)); kinds > 1 && kinds <= 3 && width >= kinds+2 {
		s.least, s.most = width, width // a row in symbols that we do not know
	} else if says&blockWord != 0 && ruleInText.Match(text) {
		s.least = 0
	}
	if s.least <= MaxSize {
		r.notes.suspects = append(r.notes.suspects, s)
	}
}

// refuseSuspects ends an input whose board was left open to more squares than were read.
func (d *draft) refuseSuspects() {
	for _, s := range d.r.notes.suspects {
		if n := d.built.board.Size; d.built.line > 0 && n >= s.least && n <= s.most && (d.r.options.Problem || d.hadPartial && d.r.options.Size == Unset) {
			d.r.refuse(s.line, ErrAmbiguous, "", "%s seems to name squares, but is in no notation that is read: "+
				"write them as in \"blocked: b4 d5\" or \"queens: 0,1 2,3\", or put // before the line", s.text)
		}
	}
}
