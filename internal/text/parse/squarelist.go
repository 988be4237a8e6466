package parse

// Squares that come one by one, each with its own meaning: facts, lines of a table, objects in a list.

import (
	"slices"
	"strings"
)

// A squareList gathers the squares of one board.
type squareList struct {
	out             *builder
	start           place
	queens, blocked figure
	size            int
	hasSize         bool
	group           string // the number of the board, where each square says it
	order           order
	kindKey         string  // the key that has said queen or blocked
	remarks         []value // other text, which under that key is an unknown kind
	countsFromOne   bool
}

func (l *squareList) begin(at place) {
	if l.start.line == 0 {
		l.start = at
	}
}

func (l *squareList) setSize(at place, size int) error {
	if size > MaxSize {
		return at.tooLarge()
	}
	if l.hasSize && l.size != size {
		return at.refuse(ErrAmbiguous, "this says size %d, but the size is already %d: take one of them out", size, l.size)
	}
	l.begin(at)
	l.size, l.hasSize = size, true
	return nil
}

func (l *squareList) add(at place, meaning Meaning, row, column int32) error {
	l.begin(at)
	f := &l.queens
	if meaning == Blocked {
		f = &l.blocked
	}
	if f.numbers == nil {
		*f = figure{place: at, form: Pairs, meaning: meaning, order: l.order}
	}
	if f.numbers = append(f.numbers, row, column); f.count() > MaxSize {
		return at.tooLarge()
	}
	return nil
}

// isSquare reports whether an object has a row and a column that are not lists.
func isSquare(out *builder, v *value) bool {
	has := func(meaning Meaning) bool {
		return slices.ContainsFunc(v.items, func(field value) bool { return field.kind == atom && out.key(field.key).meaning == meaning })
	}
	return v.kind == object && has(rowOfSquare) && has(columnOfSquare) && !slices.ContainsFunc(v.items, func(field value) bool { return isCountOfLines(out.key(field.key)) })
}

// isCountOfLines knows "rows": 8.
func isCountOfLines(k key) bool {
	return (k.meaning == rowOfSquare || k.meaning == columnOfSquare) && strings.HasSuffix(k.name, "s")
}

var truths = map[string]bool{"1": true, "true": true, "yes": true, "0": false, "false": false, "no": false, "": false}

// addObject takes a square whose other fields may say what it is, and which board it belongs to.
func (l *squareList) addObject(v *value) error {
	square := map[Meaning]int32{}
	meaning, hasFlag, group := unknown, false, ""
	for i := range v.items {
		field := &v.items[i]
		k := l.out.key(field.key)
		number, isNumber := parseNumber(field.word)
		truth, isTruth := truths[strings.ToLower(field.word)]
		said := l.meaningOfKind(field.word)
		switch {
		case k.meaning == Ignored, k.meaning == numbering && !holdsData(field.word):
		case k.meaning == rowOfSquare, k.meaning == columnOfSquare, k.meaning == sizeOfBoard:
			if _, isTwice := square[k.meaning]; isTwice || !isNumber {
				return v.refuse(ErrSyntax, "a square needs one whole number as its %s", quote(k.text))
			}
			square[k.meaning] = number
		case (k.meaning == Queens || k.meaning == Blocked) && isTruth:
			if hasFlag = true; truth {
				meaning = k.meaning
			}
		case k.meaning == answer && field.kind == atom && !holdsData(field.word):
			group += field.word + " "
		case said != unknown:
			meaning, l.kindKey = said, field.key
		case k.meaning == kindOfSquare:
			return l.out.key(field.word).refuseUnknown(v.place)
		case isNumber, !isSpareValue(l.out, field):
			return v.refuse(ErrAmbiguous, "what %s means is not known: give Options.Labels %q", quote(k.text), k.name+"=ignored")
		case field.word != "":
			l.remarks = append(l.remarks, *field)
		}
	}
	if group != l.group {
		if err := l.end(); err != nil {
			return err
		}
	}
	l.group, l.order = group, byRow
	if size, ok := square[sizeOfBoard]; ok {
		if err := l.setSize(v.place, int(size)); err != nil {
			return err
		}
	}
	if meaning == Ignored || meaning == unknown && hasFlag {
		return nil
	}
	return l.add(v.place, meaning, square[rowOfSquare], square[columnOfSquare])
}

// meaningOfKind reads a value such as queen, blocked, Q or #.
func (l *squareList) meaningOfKind(text string) Meaning {
	switch k := l.out.key(text); {
	case k.meaning == Queens, k.meaning == Blocked, k.meaning == Ignored:
		return k.meaning
	case text == "#":
		return Blocked
	}
	return unknown
}

func (l *squareList) figures() (figures []figure, err error) {
	for _, remark := range l.remarks {
		if remark.key == l.kindKey {
			return nil, l.out.key(remark.word).refuseUnknown(remark.place)
		}
	}
	for _, f := range []figure{l.queens, l.blocked} {
		if f.numbers != nil {
			figures = append(figures, f)
		}
	}
	return figures, nil
}

func (l *squareList) gap() error {
	if l.group == "" && l.blocked.numbers == nil && l.out.isWhole(&l.queens) && !l.out.Problem {
		return l.end()
	}
	return nil
}

func (l *squareList) end() error {
	if l.start.line == 0 {
		return nil
	}
	figures, err := l.figures()
	if err != nil {
		return err
	}
	d := draft{place: l.start, figures: figures, size: Unset, base: Unset}
	if l.hasSize {
		d.size = l.size
	}
	if l.countsFromOne {
		d.base = 1
	}
	*l = squareList{out: l.out}
	return l.out.add(d)
}
