package parse

// Keys and values, each after a line end or a semicolon. A key that comes again begins the next board.
//
//	letting n = 8                n = 4; m = 1; row = [1]; col = [3];      Solution 1: 1 3 0 2
//	letting init = [[3, 1]]      blocked: b4 d5                           q = [2, 4, 1, 3];

import (
	"slices"
	"strings"

	"example.com/queens/internal/text/lazy"
)

var (
	// A key runs to the last : or = before its value, so it may hold a size: "Solution for N = 8: …".
	keyOfLine     = lazy.Compile(`^\s*(?:([^\[\]{}()"|;]+)(?::|=|\s(?i:be)\b)|(\d+)[.)]\s)\s*`)
	nextStatement = lazy.Compile(`;\s*\pL[\w ]*[=:]`)
)

type instanceDecoder struct {
	in     *scanner
	out    *builder
	parser valueParser
	record *record
	seen   []Meaning // the keys of the record
	// boardKey has held the boards so far. Under a second name, a list may be anything.
	boardKey *key
}

func newInstanceDecoder(in *scanner, out *builder) *instanceDecoder {
	d := &instanceDecoder{in: in, out: out, parser: valueParser{in: in}}
	if s := out.size; s.line > 0 && !s.used {
		d.seen = []Meaning{sizeOfBoard}
	}
	return d
}

func (d *instanceDecoder) name() string { return "keys and values" }
func (d *instanceDecoder) gap() error   { return nil }

func (d *instanceDecoder) startsHere() bool {
	_, _, ok := d.cutKey()
	return ok
}

// cutKey reports false for a line that has no key, or whose key and value are only a remark.
func (d *instanceDecoder) cutKey() (k key, length int, ok bool) {
	head := d.in.head()
	match := keyOfLine().FindStringSubmatch(head)
	if match == nil || isRule(head) || commentAt(head) >= 0 && !strings.Contains(head[:commentAt(head)], "[") {
		return k, 0, false
	}
	k = d.out.key(strings.TrimSpace(match[1] + match[2]))
	rest := firstStatement(head[len(match[0]):])
	isBracket := startsList(rest) && rest != "null"
	isOpen := isBracket && !strings.ContainsAny(rest, ")]}")
	switch {
	case rest == "":
		ok = !strings.HasSuffix(strings.TrimSpace(match[0]), ":") && k.meaning != unknown
	case k.meaning == sizeOfBoard:
		ok = isNumber(strings.TrimRight(rest, " ;,.")) || !isDigit(rest[0])
	case k.meaning == Queens, k.meaning == Blocked, k.meaning == diagonals, k.meaning == diagonalCount, k.meaning == squareCount:
		ok = true
	case k.meaning == baseOfNumbers:
		ok = isBits(strings.TrimRight(rest, " ;,."))
	case k.meaning == Ignored:
		ok = isBracket
	case k.meaning == unknown && !d.out.Problem:
		ok = isOpen || holdsData(rest) && (isBracket || isFlatFigure(rest))
	default:
		ok = isBracket || isFlatFigure(rest) && (d.out.Problem || holdsData(rest))
	}
	return k, len(match[0]), ok && !holdsData(k.text)
}

func firstStatement(text string) string {
	if at := nextStatement().FindStringIndex(text); at != nil {
		return text[:at[0]+1]
	}
	return text
}

func isFlatFigure(head string) bool {
	f := figure{place: place{text: head}, form: flatForm(head)}
	return startsFEN(head, "") || f.add(strings.TrimRight(wholeItems(head), " ;.")) && len(f.numbers) > 1
}

func (d *instanceDecoder) read() (bool, error) {
	at := d.in.here()
	k, length, ok := d.cutKey()
	if !ok {
		return false, nil
	}
	d.in.skip(length)
	d.parser.items = 0
	v, err := d.readValue(at)
	if err != nil {
		return true, err
	}
	v.place, v.key = at, k.name
	d.in.skipAny(" \t;,.?")
	d.in.endLine()
	if k.meaning == unknown && v.kind == object {
		k.meaning = answer // its own keys say what it holds
	}
	return true, d.add(k, &v)
}

func (d *instanceDecoder) readValue(at place) (value, error) {
	if _, err := d.parser.skipSpace(at); err != nil {
		return value{}, err
	}
	if !startsValue(d.in.head()) {
		line, whole := d.in.peekLine(maxLine)
		if !whole {
			return value{}, at.tooLong()
		}
		text := firstStatement(withoutComment(line))
		d.in.skip(len(text))
		return value{word: strings.TrimRight(text, " \t;,.")}, nil
	}
	// Several values are a list without its brackets: (0,1), (2,4).
	several := value{place: at, kind: list}
	for {
		v, err := d.parser.value(1)
		d.in.skipAny(" \t,")
		if isLast := !startsList(d.in.head()); err != nil || isLast && several.length() == 0 {
			return v, err
		} else if several.push(v); isLast {
			return several, nil
		}
	}
}

func (d *instanceDecoder) add(k key, v *value) error {
	slot := k.meaning
	isBoard := slot == Queens && !isNumber(v.word) || slot == answer || slot == unknown
	if isBoard {
		slot = Queens
	}
	// Blocked squares under several names add up.
	addsUp := slot == Ignored || slot == Blocked && d.record != nil && !slices.ContainsFunc(d.record.figures, func(f figure) bool { return f.key == k.name })
	if slices.Contains(d.seen, slot) && !addsUp {
		if err := d.checkRepeat(k, v, slot); err != nil {
			return err
		}
		if err := d.end(); err != nil {
			return err
		}
	}
	if isBoard {
		if err := d.checkName(k, v); err != nil {
			return err
		}
	}
	if k.meaning != sizeOfBoard {
		if err := d.out.stateSizesIn(place{v.line, k.text}, false); err != nil {
			return err
		}
	}
	if d.record == nil {
		d.record = newRecord(d.out, v.place, false)
	}
	if k.meaning == unknown && !d.out.Problem {
		d.out.note("read %s as queens (Options.Labels changes that)", quote(k.text))
		d.record.guessedKey = new(k)
		k.meaning = answer
	}
	d.seen = append(d.seen, slot)
	return d.record.add(k, v)
}

// checkRepeat refuses a key that may go on with the same board, as in queen: a1⏎queen: b3.
func (d *instanceDecoder) checkRepeat(k key, v *value, slot Meaning) error {
	if slot == sizeOfBoard || d.record == nil || d.seen[len(d.seen)-1] == sizeOfBoard {
		return nil
	}
	isPart := func(f figure) bool { return !f.isDrawn() && f.form != Columns && !d.out.isWhole(&f) || f.count() == 2 }
	if slot == Blocked || slices.ContainsFunc(d.record.figures, isPart) {
		return v.refuse(ErrAmbiguous, "%s follows a key of the same meaning: write all the squares of a board after one key", quote(k.text))
	}
	return nil
}

func (d *instanceDecoder) checkName(k key, v *value) error {
	first := d.boardKey
	if first == nil {
		d.boardKey = &k
		return nil
	}
	if first.name == k.name || first.meaning != unknown && k.meaning != unknown || isNumber(strings.Trim(k.name, "#")) {
		return nil
	}
	if k.meaning != unknown {
		k = *first
	}
	return k.refuseUnknown(v.place)
}

func (d *instanceDecoder) end() error {
	r := d.record
	d.record, d.seen = nil, d.seen[:0]
	if r == nil {
		return nil
	}
	if r.size != Unset {
		if err := d.out.stateSize(statedSize{place: r.place, size: r.size, standsAlone: true}); err != nil {
			return err
		}
	}
	if !r.hasSquares() && !r.isEmptySet {
		return r.checkCounts()
	}
	return r.finish()
}
