package parse

// Values in brackets. JSON is one dialect; the others are what Python, Java, Go, Node, NumPy and MiniZinc print.
//
//	value  = word | string | [call] open {[key ":"] value [","]} close | "[|" {value "|"} "]"
//	call   = "array" | "List" | "np.int64" | …, which around one value is that value
//
//	[[".Q..", "...Q"]]      [[.Q.. ...Q]]      {'n': 4, 'blocks': [(0, 1)]}      array([1., 3.], dtype=float32)

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/text/lazy"
)

const (
	maxDepth = 32
	// maxItems bounds a value that is held whole. A list of plain numbers or pairs counts as one item.
	maxItems = 10_000_000
)

type valueKind uint8

const (
	atom valueKind = iota
	list
	object
)

// A value is a word or a string, a list, or an object. A list keeps its items in the most compact of four ways.
type value struct {
	place
	kind    valueKind
	isRound bool   // its brackets are ( )
	key     string // within an object
	word    string

	numbers []int32
	pairs   []int32
	words   []string
	items   []value
}

func (v *value) length() int { return len(v.numbers) + len(v.pairs)/2 + len(v.words) + len(v.items) }

func isNullWord(word string) bool {
	return word == "null" || word == "None" || word == "_" || word == "nil"
}

func (v *value) isNull() bool { return v.kind == atom && isNullWord(v.word) }

// asWords is nil unless every item is a word or a number.
func (v *value) asWords() []string {
	words := v.words
	for _, number := range v.numbers {
		words = append(words, strconv.Itoa(int(number)))
	}
	return words
}

// elements returns the items as values.
func (v *value) elements() []value {
	items := v.items
	for _, word := range v.asWords() {
		items = append(items, value{place: v.place, word: word})
	}
	for pair := range slices.Chunk(v.pairs, 2) {
		items = append(items, value{place: v.place, kind: list, numbers: pair})
	}
	return items
}

func (v *value) pushWord(word string) {
	number, isNumber := parseNumber(word)
	hasLeadingZero := len(word) > 1 && word[0] == '0' && word[1] != '.'
	isPlainNumber := isNumber && number >= 0 && !hasLeadingZero
	switch {
	case isPlainNumber && v.length() == len(v.numbers):
		v.numbers = append(v.numbers, number)
	case len(v.pairs)+len(v.items) == 0:
		v.words, v.numbers = append(v.asWords(), word), nil
	default:
		v.push(value{place: v.place, word: word})
	}
}

func (v *value) push(item value) {
	if len(item.numbers) == 2 && item.key == "" && v.length() == len(v.pairs)/2 {
		v.pairs = append(v.pairs, item.numbers...)
		return
	}
	v.items, v.numbers, v.pairs, v.words = append(v.elements(), item), nil, nil, nil
}

var (
	callName    = lazy.Compile(`^(?:np\.\w+|array|List|Vector|tuple)\(`)
	nodeEllipse = lazy.Compile(`^\.\.\. (\d+) more items?`)
	endsWord    = func() (set [256]bool) {
		for _, c := range []byte(" \t\n,;:|[](){}\"'") {
			set[c] = true
		}
		return set
	}()
)

func isOpening(c byte) bool { return c == '[' || c == '(' || c == '{' }

func startsValue(text string) bool {
	return text != "" && (isOpening(text[0]) || callName().MatchString(text))
}

func closing(opening byte) byte { return "])}"[strings.IndexByte("[({", opening)] }

type valueParser struct {
	in    *scanner
	items int
}

// skipSpace passes spaces, line ends and comments, and returns the next byte.
func (p *valueParser) skipSpace(start place) (byte, error) {
	for p.in.more() {
		switch c := p.in.text[0]; c {
		case ' ', '\t':
			p.in.skip(1)
		case '\n':
			p.in.skipLine()
		case '#', '/', '%', '$':
			head := p.in.head()
			if commentAt(head) != 0 || c == '#' && !hasWord(strings.ReplaceAll(head, "Q", "")) {
				return c, nil
			}
			if err := p.in.dropComment(0); err != nil {
				return 0, err
			}
		default:
			return c, nil
		}
	}
	return 0, start.unclosed()
}

func (p place) unclosed() error {
	return p.refuse(ErrSyntax, "the input ends before this bracket is closed: was it cut off?")
}

// nextItem passes a separator, and reports whether an item follows. If not, it passes the closing bracket.
func (p *valueParser) nextItem(start place, end byte) (bool, error) {
	c, err := p.skipSpace(start)
	if c == ',' {
		p.in.skip(1)
		c, err = p.skipSpace(start)
	}
	if c == end {
		p.in.skip(1)
	}
	return err == nil && c != end, err
}

func (p *valueParser) value(depth int) (value, error) {
	v := value{place: p.in.here()}
	if depth > maxDepth {
		return v, v.refuse(ErrLimit, "the brackets are more than %d deep", maxDepth)
	}
	if !startsValue(v.text) {
		var err error
		v.word, err = p.word()
		return v, err
	}
	call := strings.IndexAny(v.text, "[({")
	p.in.skip(call + 1)
	v.kind, v.isRound = list, v.text[call] == '('
	if strings.HasPrefix(v.text, "[|") {
		return v, p.matrix(&v)
	}
	if err := p.rest(&v, closing(v.text[call]), depth); err != nil || call == 0 {
		return v, err
	}
	arguments := slices.DeleteFunc(v.elements(), func(item value) bool { return strings.HasPrefix(item.word, "dtype=") })
	if len(arguments) == 1 {
		return arguments[0], nil
	}
	return v, nil
}

// rest reads the items that are left of a list or an object.
func (p *valueParser) rest(v *value, end byte, depth int) error {
	for {
		p.quickItems(v)
		if more, err := p.nextItem(v.place, end); !more {
			return err
		}
		if err := p.item(v, end, depth); err != nil {
			return err
		}
		if v.length() > len(v.numbers)+len(v.pairs)/2 {
			p.items++
		}
		if v.length() > MaxSize || p.items > maxItems {
			return v.refuse(ErrLimit, "the limit for one value is %d numbers or pairs, or %d other items: write a set as a list by itself", MaxSize, maxItems)
		}
	}
}

func (p *valueParser) item(v *value, end byte, depth int) error {
	at := p.in.here()
	var item value
	if c := at.text[0]; isOpening(c) || c > '9' && startsValue(at.text) {
		var err error
		if item, err = p.value(depth + 1); err != nil {
			return err
		}
		if item.kind == atom {
			v.pushWord(item.word)
			return nil
		}
	} else {
		word, err := p.word()
		if err != nil {
			return err
		}
		if c, _ := p.skipSpace(v.place); c != ':' || end != '}' {
			v.pushWord(word)
			return v.checkKeys(at, false)
		}
		p.in.skip(1)
		if _, err = p.skipSpace(v.place); err != nil {
			return err
		}
		if item, err = p.value(depth + 1); err != nil {
			return err
		}
		if err := v.checkKeys(at, true); err != nil {
			return err
		}
		item.key, item.place = word, at
		v.kind, v.items = object, append(v.items, item)
		return nil
	}
	v.push(item)
	return v.checkKeys(at, false)
}

func (v *value) checkKeys(at place, hasKey bool) error {
	if v.length() > 0 && hasKey != (v.kind == object) {
		return at.refuse(ErrSyntax, "some items here have a key, and some have none")
	}
	return nil
}

// quickItems takes the commonest items that lie whole in the window, each with its comma: 7 and [7, 8].
func (p *valueParser) quickItems(v *value) {
	text := p.in.text
	for v.kind == list && len(v.items)+len(v.words) == 0 {
		rest := trimSpaces(strings.TrimPrefix(text, ","))
		length := 0
		switch {
		case len(rest) < headBytes:
		case rest[0] == '[' && len(v.numbers) == 0:
			var row, column int32
			if row, column, length = quickPair(rest[:headBytes]); length > 0 {
				v.pairs = append(withRoom(v.pairs, 2), row, column)
			}
		case len(v.pairs) == 0:
			number, digits := leadingNumber(rest[:headBytes-1])
			isPlain := digits == 1 || digits > 1 && rest[0] != '0'
			if isPlain && (rest[digits] == ',' || rest[digits] == ']') {
				v.numbers, length = append(withRoom(v.numbers, 1), number), digits
			}
		}
		if length == 0 {
			break
		}
		text = rest[length:]
	}
	p.in.text = text
}

func quickPair(text string) (row, column int32, length int) {
	row, rowDigits := leadingNumber(text[1:])
	rest, hasComma := strings.CutPrefix(text[1+rowDigits:], ",")
	rest = trimSpaces(rest)
	column, columnDigits := leadingNumber(rest)
	rest, isClosed := strings.CutPrefix(rest[columnDigits:], "]")
	if rowDigits == 0 || columnDigits == 0 || !hasComma || !isClosed {
		return 0, 0, 0
	}
	return row, column, len(text) - len(rest)
}

// matrix reads MiniZinc's [| 1, 2 | 3, 4 |], from its first bar.
func (p *valueParser) matrix(v *value) error {
	p.in.skip(1)
	for {
		if more, err := p.nextItem(v.place, ']'); !more {
			return err
		}
		row := value{place: p.in.here(), kind: list}
		if err := p.rest(&row, '|', maxDepth); err != nil {
			return err
		}
		if row.length() > 0 {
			v.push(row)
		}
	}
}

// word reads a string, or the text up to the next separator.
func (p *valueParser) word() (string, error) {
	at := p.in.here()
	mark := at.text[0]
	isQuoted := mark == '"' || mark == '\''
	if !isQuoted && endsWord[mark] {
		return "", at.refuse(ErrSyntax, "%c is not expected here: is a bracket or an item missing?", mark)
	}
	if mark == '.' && nodeEllipse().MatchString(at.text) || strings.HasPrefix(at.text, "Array]") || strings.HasPrefix(at.text, "Ljava.") {
		return "", at.refuse(ErrSyntax, "the program has not printed all of the board: use JSON.stringify in Node, or Arrays.deepToString in Java")
	}
	end := 1
	for ; end < len(p.in.text) || p.in.fill(); end++ {
		c := p.in.text[end]
		if end > maxLine {
			return "", at.tooLong()
		}
		endsString := c == mark || c == '\n'
		if isQuoted && endsString || !isQuoted && endsWord[c] {
			break
		}
		if c == '\\' && (end+1 < len(p.in.text) || p.in.fill()) && p.in.text[end+1] != '\n' {
			end++
		}
	}
	word := p.in.text[:end]
	p.in.skip(end)
	if !isQuoted && strings.HasPrefix(p.in.text, "(") {
		return "", at.refuse(ErrSyntax, "what %s means is not known: write plain numbers, pairs or rows", quote(word))
	}
	if !isQuoted {
		return word, nil
	}
	if !p.in.more() || p.in.text[0] != mark {
		return "", at.refuse(ErrSyntax, "this quote is not closed: was the input cut off?")
	}
	p.in.skip(1)
	return unescape(word[1:]), nil
}

// unescape leaves alone what is not JSON.
func unescape(text string) string {
	var plain string
	if !strings.Contains(text, `\`) || json.Unmarshal([]byte(`"`+text+`"`), &plain) != nil {
		return text
	}
	return normalize([]byte(plain))
}
