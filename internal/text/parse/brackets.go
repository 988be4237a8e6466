package parse

// Lists and objects, as JSON and programming languages print them. Only the innermost
// list is held, so a set of any length streams. What its items mean is in items.go.

import (
	"bytes"
	"slices"
	"strings"

	"example.com/queens/internal/text/lazy"
)

type bracketReader struct {
	r        *Reader
	open     []list
	key      *label // whose value comes next
	hadNone  bool   // the text has had a [] that means no boards
	closedOn int    // the line where the outermost ones, or a setting, last ended
	goesOn   bool   // with a comma after them
	object   int    // the ordinal of the outermost braces, or 0

	// The items of the innermost list are numbers until one of them is not.
	numbers []int32
	words   []item
	text    []byte
}

type list struct {
	*label
	bracket  byte
	style    pairStyle
	line     int
	ordinal  int // no part within it has a lower one
	hasLists bool
	hasKeys  bool
	follows  bool    // another list comes before it, in the same brackets
	isValue  bool    // of a key
	optional bool    // it lies under a key, so it need not be a board
	fields   []field // its keys that have a plain value
}

type item struct {
	start, end, line   int
	quoted, afterComma bool
}

func (b *bracketReader) word(i int) []byte { return b.text[b.words[i].start:b.words[i].end] }

func (b *bracketReader) clear() {
	b.numbers, b.words, b.text = recycled(b.numbers), b.words[:0], b.text[:0]
}

func (b *bracketReader) innermost() *list { return &b.open[len(b.open)-1] }

// begin enters the bracket that comes next.
func (b *bracketReader) begin() {
	if b.r.src.peek(0) == '{' && !b.r.options.Problem {
		b.r.draft.closeAnswer()
	}
	b.r.src.tryJSON()
	b.enter(b.r.src.token().text[0])
}

func (b *bracketReader) enter(bracket byte) {
	r, key := b.r, b.key
	inner := list{label: r.label, bracket: bracket, line: r.src.line, isValue: key != nil, optional: key != nil}
	if b.key = nil; len(b.open) == maxDepth {
		r.refuse(r.src.line, ErrLimit, "", "brackets are nested more than %d deep", maxDepth)
		return
	}
	if len(b.open) > 0 {
		outer := b.innermost()
		if inner.label = outer.label; key != nil {
			if _, isSetting := settingLists[strings.ToLower(key.text)]; isSetting && (!outer.key || key.says&(rowWord|columnWord) != 0) {
				readEntries(r, strings.ToLower(key.text), outer.label, 1)
				return
			}
			inner.label = outer.over(key)
		}
		if last := len(b.words) - 1; last >= 0 && !b.words[last].quoted && isFunctor(b.word(last)) {
			if bracket == '(' {
				inner.label = inner.over(r.newLabel(b.word(last)).asTitle()) // as in wall(1, 2) or List(
			}
			b.words = b.words[:last]
		}
		b.refuseLooseItems(outer)
		if !outer.hasLists && !outer.hasKeys || inner.isValue && inner.label != outer.label && bracket != '(' {
			r.divide()
		}
		inner.follows, inner.optional, outer.hasLists = outer.hasLists, inner.optional || outer.optional, true
	}
	if r.draft.ordinal++; bracket == '{' && b.object == 0 {
		b.object = r.draft.ordinal
	}
	inner.ordinal = r.draft.ordinal
	b.open = append(b.open, inner)
}

func isFunctor(word []byte) bool {
	return len(word) > 0 && letters[word[0]] && functorBytes.all(word) && (!cellBytes.all(word) || word[0] == 'q' && len(word) == 1)
}

var (
	functorBytes = setOf(letterBytes + "._")
	sizeName     = lazy.Compile(`^(?i)\s*(board[ _]?)?size(\W+\d+\W*)?$`)
)

// step reads up to the next bracket or key.
func (b *bracketReader) step() {
	for r := b.r; r.end == nil; {
		if len(b.words) == 0 && b.key == nil && r.src.json == nil {
			b.takePlainNumbers()
		}
		t := r.src.token()
		if t.afterBar && len(b.numbers) > 0 { // a row of a MiniZinc matrix
			b.readItems(&list{label: b.innermost().label, line: r.src.line, style: nested})
			b.innermost().hasLists = true
		}
		switch t.kind {
		case endOfText:
			r.refuse(b.innermost().line, ErrSyntax, "", "the input ends before this %c is closed: was it cut off?", b.innermost().bracket)
		case overlong:
			r.refuse(r.src.line, ErrLimit, "", "a word is longer than %d bytes", maxLine)
		case opening:
			b.enter(t.text[0])
			return
		case closing:
			b.leave(t.text[0])
			return
		case keyToken:
			b.key, b.innermost().hasKeys = r.newLabel(t.text).asKey(), true
			return
		default:
			b.addItem(t)
		}
	}
}

// takePlainNumbers is the fast path for "1, 3, 0, " and "0, 1], [1, 3": it leaves whatever needs a closer look.
func (b *bracketReader) takePlainNumbers() {
	text, done := b.r.src.rest(), 0
	for i := 0; i < len(text) && len(b.numbers) < cap(b.numbers); {
		if text[i] == ',' || text[i] == ' ' {
			i++
			continue
		}
		start, value := i, int32(0)
		for ; i < len(text) && text[i]-'0' <= 9; i++ {
			value = 10*value + int32(text[i]-'0')
		}
		if i == start || i == len(text) || text[i] != ',' && text[i] != ']' || i-start > 9 || text[start] == '0' && i-start > 1 {
			break
		}
		b.numbers, done = append(b.numbers, value), i
		if len(b.numbers) == 2 && len(text) > i+4 && string(text[i:i+4]) == "], [" && b.isInPairs() {
			b.r.pairs.add(b.innermost().label, b.numbers, b.innermost().line, nested)
			b.innermost().follows, b.innermost().line = true, b.r.src.line
			b.numbers, done, i = b.numbers[:0], i+4, i+4
		}
	}
	b.r.src.skip(done)
}

// isInPairs reports whether the innermost list, once it has had a pair, can serve for the next one.
func (b *bracketReader) isInPairs() bool {
	l := b.innermost()
	return len(b.open) > 1 && !b.open[len(b.open)-2].hasKeys && l.bracket == '[' && !l.hasLists && !l.hasKeys && b.numbers[0] != noQueen &&
		b.r.pending == &b.r.pairs && b.r.options.From != Grid
}

func (b *bracketReader) addItem(t token) {
	r := b.r
	number, isNumber := parseEntry(t.text)
	switch {
	case b.key != nil && !t.quoted && isFunctor(t.text) && r.src.peek(0) == '(': // the key is that of the brackets
	case b.key != nil:
		b.readValue(t)
	case !r.allows(len(b.numbers)+1, r.src.line):
	case isNumber && len(b.words) == 0 && !t.quoted && (len(t.text) < 2 || t.text[0] != '0' || t.text[1] == '.'):
		b.numbers = append(roomy(b.numbers), number)
	case len(b.numbers)+len(b.words) >= maxWords || len(b.text) > maxCells:
		r.refuse(r.src.line, ErrLimit, "", "a list has more than %d items that are not all plain numbers, or more than %d squares", maxWords, maxCells)
	default:
		b.numbersToWords(r.src.line)
		b.text = append(b.text, t.text...)
		b.words = append(b.words, item{len(b.text) - len(t.text), len(b.text), r.src.line, t.quoted, t.afterComma})
	}
}

// readValue reads the plain value of a key: a setting, a column as in {0: 1, 1: 3}, a board in a string, or a field.
func (b *bracketReader) readValue(t token) {
	r, key, in := b.r, b.key, b.innermost()
	name := strings.ToLower(key.text)
	number, isNumber := parseNumber(t.text)
	row, isRow := parseNumber([]byte(name))
	isNumber, b.key = isNumber && number >= 0, nil
	before := r.label
	r.label = in.over(key)
	defer func() { r.label = before }()
	switch {
	case name == "n" && (isNumber || len(b.open) == 1), sizeName().MatchString(name) && isNumber && r.options.Problem && len(b.open) == 1: // above answers it may be their number
		readCount(r, "n", t, true)
	case isNumber && (name == "m" || name == "numdiags"):
		readCount(r, name, t, true)
	case name == "base" && isNumber && number <= 1 && r.options.Base == Unset:
		r.options.Base, r.draft.base = int(number), int(number)
	case isNumber && isRow && row >= 0:
		r.pairs.add(in.label, []int32{row, number}, r.src.line, roundPair)
	case !isNumber && t.quoted && len(t.text) > 1 && r.label.meaning != unknown && key.meaning != unlabelled && readString(r, t.text):
	case bytes.Count(t.text, []byte("/")) > 1 && readFEN(r, t.text):
	case len(in.fields) < maxParts:
		in.fields = append(in.fields, field{key.text, string(t.text)})
	}
}

func (b *bracketReader) leave(bracket byte) {
	r, closed := b.r, b.innermost()
	if bracket != closed.bracket+2 && (bracket != ')' || closed.bracket != '(') {
		r.refuse(r.src.line, ErrSyntax, "", "%c does not match the %c on line %d", bracket, closed.bracket, closed.line)
	}
	b.open, b.key = b.open[:len(b.open)-1], nil
	switch {
	case closed.hasKeys && readObjectSquare(r, closed):
		b.refuseLooseItems(closed)
	case closed.hasLists || closed.hasKeys:
		b.refuseLooseItems(closed)
		r.divide()
		if kinds := slices.DeleteFunc(closed.fields, field.isNoKind); len(kinds) > 0 { // as in {"kind": "blocked", "positions": …}
			_, under, _ := squareOf(r, noLabel, kinds)
			if r.draft.relabel(closed.ordinal, under); under.meaning == blocked && closed.isValue && !closed.hasLists {
				b.innermost().fields = append(b.innermost().fields, kinds...) // it may describe the object around it
			}
		}
		if closed.hasKeys && !closed.isValue && closed.bracket == '{' { // what one object holds belongs together
			if len(r.draft.parts) == 0 && len(b.open) <= 1 && !closed.optional {
				r.draft.closeBareSize()
			} else if r.draft.has(func(p *part) bool { return p.key && (p.isQueens() || r.draft.isFresh || len(b.open) == 0) }) {
				r.draft.close()
			}
		}
	default:
		if len(b.open) > 0 && !b.innermost().hasKeys {
			closed.style = nested
		} else if bracket == ')' {
			closed.style = roundPair
		}
		b.readItems(closed)
	}
	if closed.ordinal == b.object {
		b.object = 0
	}
	if len(b.open) == 0 {
		r.src.json = nil
		b.closedOn, b.goesOn = r.src.line, r.src.peek(0) == ','
	}
}

var moreItems = lazy.Compile(`(?:\.\.\.|\x01) (\d+) more items?$`)

// refuseLooseItems allows nothing beside lists but Node's remark that it has left some out.
func (b *bracketReader) refuseLooseItems(outer *list) {
	if len(b.numbers)+len(b.words) == 0 {
		return
	}
	b.numbersToWords(b.r.src.line)
	line, text := b.words[0].line, b.joined()
	if match := moreItems().FindSubmatch(text); match != nil && len(b.words) == 4 {
		b.r.notes.omitted += int(atoi(match[1]))
		b.r.notes.add("line %d: the list is cut off with %s, as Node prints only 100: print it with JSON.stringify to get them all", line, quote(text))
	} else if outer.optional && outer.meaning != blocked {
		b.r.skip(line, slices.Concat([]byte(outer.text+": "), text), outer.says)
	} else {
		refuseWord(b.r, line, text, "stands among lists, where only another list can")
	}
	b.clear()
}

func (b *bracketReader) joined() []byte { return bytes.Join(slices.Collect(b.eachWord), []byte(" ")) }
