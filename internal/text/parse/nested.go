package parse

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// nest is the state within brackets. Only the innermost list is held, so a set of any length streams.
type nest struct {
	open     []list
	hadNone  bool // the text has had a [] that means no boards
	closedOn int  // the line where the outermost ones last closed
	goesOn   bool // with a comma after them
	isValue  bool // what comes next is the value of a key that means nothing to us

	// The items of the innermost list are numbers until one of them is not.
	numbers []int32
	words   []item
	text    []byte
}

type list struct {
	bracket  byte
	line     int
	hasLists bool
	hasKeys  bool
	square   [2]int32 // its values of row and col, or Unset
	follows  bool     // another list comes before it, in the same brackets
	optional bool     // it lies under such a key, so it need not be a board
}

type item struct {
	start, end int
	line       int
	quoted     bool
	afterComma bool
}

func (n *nest) word(i int) []byte { return n.text[n.words[i].start:n.words[i].end] }

func (n *nest) clear() { n.numbers, n.words, n.text = n.numbers[:0], n.words[:0], n.text[:0] }

func (n *nest) innermost() *list { return &n.open[len(n.open)-1] }

// openList enters the bracket that comes next.
func (r *Reader) openList() { r.enter(r.src.token().text[0]) }

func (r *Reader) enter(bracket byte) {
	n := &r.nest
	if len(n.open) == maxDepth {
		r.refuse(r.src.line, ErrLimit, "", "brackets are nested more than %d deep", maxDepth)
		return
	}
	inner := list{bracket: bracket, line: r.src.line, optional: n.isValue, square: [2]int32{Unset, Unset}}
	if len(n.open) > 0 {
		outer := n.innermost()
		if last := len(n.words) - 1; last >= 0 && !n.words[last].quoted && letters.all(n.word(last)) && !cellBytes.all(n.word(last)) {
			n.words = n.words[:last] // List( and the like
		}
		r.refuseLooseItems(outer)
		if !outer.hasLists {
			r.divide()
		}
		inner.follows = outer.hasLists
		outer.hasLists, inner.optional = true, inner.optional || outer.optional
	}
	n.open, n.isValue = append(n.open, inner), false
}

// stepInBrackets reads up to the next bracket.
func (r *Reader) stepInBrackets() {
	n := &r.nest
	for r.end == nil {
		if len(n.words) == 0 && !n.isValue {
			r.takePlainNumbers()
		}
		t := r.src.token()
		if t.afterBar && len(n.numbers) > 0 { // a row of a MiniZinc matrix
			r.readItems(list{line: r.src.line}, true)
			n.innermost().hasLists = true
		}
		switch t.kind {
		case endOfText:
			r.refuse(n.innermost().line, ErrSyntax, "", "the input ends before this %c is closed: was it cut off?", n.innermost().bracket)
		case overlong:
			r.refuse(r.src.line, ErrLimit, "", "a word is longer than %d bytes", maxLine)
		case opening:
			r.enter(t.text[0])
			return
		case closing:
			r.leave(t.text[0])
			return
		case keyToken:
			n.innermost().hasKeys = true
			r.readKey(t.text)
			return
		default:
			r.addItem(t)
		}
	}
}

// takePlainNumbers is the fast path for "1, 3, 0, ": it leaves whatever needs a closer look.
func (r *Reader) takePlainNumbers() {
	n, text := &r.nest, r.src.rest()
	done := 0
	for i := 0; i < len(text) && len(n.numbers) < cap(n.numbers); {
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
		n.numbers, done = append(n.numbers, value), i
	}
	r.src.skip(done)
}

func (r *Reader) addItem(t token) {
	n := &r.nest
	if n.isValue {
		n.isValue = false
		if bytes.Count(t.text, []byte("/")) > 1 {
			r.readFEN(t.text)
		}
		return
	}
	if len(n.numbers) >= maxSquares {
		r.refuseSize(r.src.line)
		return
	}
	if len(n.words) == 0 && !t.quoted && (len(t.text) < 2 || t.text[0] != '0' || t.text[1] == '.') {
		if number, ok := parseEntry(t.text); ok {
			if len(n.numbers) == cap(n.numbers) {
				n.numbers = slices.Grow(n.numbers, len(n.numbers)+8)
			}
			n.numbers = append(n.numbers, number)
			return
		}
	}
	if len(n.numbers)+len(n.words) >= maxWords || len(n.text) > maxCells {
		r.refuse(r.src.line, ErrLimit, "", "a list has more than %d items that are not all plain numbers, or more than %d squares", maxWords, maxCells)
		return
	}
	n.numbersToWords(r.src.line)
	n.text = append(n.text, t.text...)
	n.words = append(n.words, item{len(n.text) - len(t.text), len(n.text), r.src.line, t.quoted, t.afterComma})
}

func (r *Reader) leave(bracket byte) {
	n := &r.nest
	closed := *n.innermost()
	if bracket != closerOf(closed.bracket) {
		r.refuse(r.src.line, ErrSyntax, "", "%c does not match the %c on line %d", bracket, closed.bracket, closed.line)
	}
	n.open, n.isValue = n.open[:len(n.open)-1], false
	switch {
	case min(closed.square[0], closed.square[1]) >= 0:
		r.refuseLooseItems(&closed)
		r.addPair(closed.square[:], closed.line, roundPair)
	case closed.hasLists || closed.hasKeys:
		r.refuseLooseItems(&closed)
		r.divide()
	default:
		r.readItems(closed, len(n.open) > 0 && !n.innermost().hasKeys)
	}
	if len(n.open) == 0 {
		n.closedOn, n.goesOn = r.src.line, r.src.peek(0) == ','
	}
}

func closerOf(opener byte) byte {
	if opener == '(' {
		return ')'
	}
	return opener + 2
}

var moreItems = regexp.MustCompile(`(?:\.\.\.|\x01) (\d+) more items?$`)

// refuseLooseItems allows nothing beside lists but Node's remark that it has left some out.
func (r *Reader) refuseLooseItems(outer *list) {
	n := &r.nest
	if len(n.numbers)+len(n.words) == 0 {
		return
	}
	n.numbersToWords(r.src.line)
	line, text := n.words[0].line, n.joined()
	if match := moreItems.FindSubmatch(text); match != nil && len(n.words) == 4 {
		r.notes.omitted += int(atoi(match[1]))
		r.notes.add(aboutOmitted, "line %d: the list is cut off with %s, as Node prints only 100: print it with JSON.stringify to get them all", line, quote(text))
	} else if !outer.optional {
		r.refuseWord(line, text, "stands among lists, where only another list can")
	}
	n.clear()
}

func (n *nest) joined() []byte {
	var text []byte
	for i := range n.words {
		text = append(append(text, ' '), n.word(i)...)
	}
	return text[1:]
}

// refuseWord names the usual reasons why printed lists hold no board, before the given one.
func (r *Reader) refuseWord(line int, word []byte, cause string) {
	switch text := string(word); {
	case javaArray.MatchString("[" + text), bytes.HasPrefix(word, []byte("Ljava.")):
		r.refuseJavaArray()
	case text == "-1": // as parseEntry has left it
		r.refuse(line, ErrSyntax, "", "a null or a -1 %s", cause)
	case text == "Array" || text == "Object":
		r.refuse(line, ErrSyntax, "", "Node printed [%s] in place of what lies deeper: print it with JSON.stringify", text)
	case text == "..." || text == string(ellipsis) || moreItems.Match(word):
		r.refuse(line, ErrSyntax, "", "the list is cut off with %s: print it in full", quote(word))
	default:
		r.refuse(line, ErrSyntax, "", "%s %s", quote(word), cause)
	}
}

// readKey reads what follows a key of an object: a setting, as in PyCSP3's files, which count
// from 0; half of {"row": 0, "col": 1}; or a column, as in {0: 1, 1: 3}.
func (r *Reader) readKey(key []byte) {
	name := strings.ToLower(string(key))
	if name == "size" && r.options.Problem && len(r.nest.open) == 1 { // above answers it may be their number
		name = "n"
	}
	length, isSetting := entryLengths[name]
	text, _ := r.src.peekLine(bracketWindow)
	value := cellPadding.trim(text)
	number, isNumber := parseNumber(value[:wordEnds.index(value)])
	row, isRow := parseNumber([]byte(name))
	switch isNumber = isNumber && number >= 0; {
	case isSetting && length == 0 && (isNumber || name == "n" && len(r.nest.open) == 1),
		isSetting && length > 0 && (len(value) == 0 || openers[value[0]]):
		r.readValue(name, 0)
		return
	case barredSquares.Match(slices.Concat([]byte(name+":"), text)):
		r.refuseBarredSquares()
	case !isNumber:
	case name == "row":
		r.nest.innermost().square[0] = number
	case name == "col", name == "column":
		r.nest.innermost().square[1] = number
	case isRow && row >= 0:
		r.addPair([]int32{row, number}, r.src.line, roundPair)
	}
	r.nest.isValue = true
}
