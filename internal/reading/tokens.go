package reading

import "bytes"

type tokenKind int

const (
	endOfText tokenKind = iota
	opening
	closing
	wordToken
	keyToken // a word with : or = after it
	overlong
)

// A token is good until the next is read.
type token struct {
	kind       tokenKind
	text       []byte
	quoted     bool
	afterComma bool
	afterBar   bool
}

var wordEnds = setOf(" \t\n,;|[](){}\"'`:=")

// token reads what comes next within brackets, where line ends and comments mean nothing.
func (s *source) token() (t token) {
	for s.more() {
		switch c := s.buf[s.pos]; {
		case c == ',' || c == ';':
			t.afterComma = true
			s.pos++
		case c == ' ' || c == '\t' || c == '`':
			s.pos++
		case c == '|':
			t.afterBar = true
			s.pos++
		case c == '\n':
			s.endLine()
		case openers[c] || closers[c]:
			if t.kind, t.text = closing, s.rest()[:1]; openers[c] {
				t.kind = opening
			}
			s.pos++
			return t
		case (c == '/' || c == '#' || c == '%' || c == '$') && s.atComment():
			s.skipComment()
		default:
			s.word(&t)
			return t
		}
	}
	return t
}

// atComment tells "# first" from a blocked square.
func (s *source) atComment() bool {
	switch s.peek(0) {
	case '/':
		return s.peek(1) == '/' || s.peek(1) == '*'
	case '#':
		text, _ := s.peekLine(bracketWindow)
		text = spaces.trim(text[1:])
		first := text[:wordEnds.index(text)]
		return !cellBytes.all(first) || len(first) > 1 && digits.all(first)
	}
	return true
}

func (s *source) skipComment() {
	if s.peek(0) != '/' || s.peek(1) != '*' {
		s.skipLine()
		return
	}
	for s.skip(2); s.more(); {
		switch c := s.peek(0); {
		case c == '\n':
			s.endLine()
		case c == '*' && s.peek(1) == '/':
			s.skip(2)
			return
		default:
			s.skip(1)
		}
	}
}

// word reads a quoted or a bare word. A quote that is never closed ends with its line.
func (s *source) word(t *token) {
	mark, start := s.buf[s.pos], 0
	if t.quoted = quotes[mark]; t.quoted {
		start = 1
	}
	end := start
	for ; end <= maxLine; end++ {
		if s.pos+end >= len(s.buf) && s.peek(end) == '\n' {
			break
		}
		c := s.buf[s.pos+end]
		if !t.quoted && wordEnds[c] || c == mark && t.quoted || c == '\n' {
			break
		}
		if c == '\\' && t.quoted && s.peek(end+1) != '\n' {
			end++
		}
	}
	if end > maxLine {
		t.kind = overlong
		return
	}
	next := end
	if t.quoted && s.peek(end) == mark {
		next++
	}
	for next < end+bracketWindow && s.peek(next) == ' ' {
		next++
	}
	t.kind = wordToken
	if c := s.peek(next); c == ':' || c == '=' {
		t.kind = keyToken
		next++
	}
	t.text = s.rest()[start:end]
	s.pos += next
}

// opensData reports whether the brackets at the start of a text hold data and not prose, by
// the words up to the first closing bracket. Data may have one mistake, to be refused later.
func opensData(text []byte, whole bool) bool {
	depth, good, bad, quoted := 0, 0, 0, false
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case openers[c] && bad > 0:
			return false
		case openers[c]:
			depth++
		case closers[c] && bad > 0:
			return good >= 3
		case closers[c]:
			return good != 1 || depth > 1 || quoted || isAlone(text[i+1:])
		case c == ':' || c == '=':
			return bytes.IndexByte(text[:i], '{') >= 0
		case quotes[c] && depth > 1 && text[0] == '[':
			return true
		case wordEnds[c]:
			quoted = quoted || quotes[c]
		default:
			end := i + wordEnds.index(text[i:])
			switch word := text[i:end]; {
			case end == len(text) && !whole:
			case isDataWord(word):
				good++
			case end < len(text) && openers[text[end]] && letters[c]: // List( and the like
			case text[0] == '[' && (depth > 1 || good > 2 || isComment(text[i:]) || isMistypedRow(word)):
				return true
			case bad > 0:
				return false
			default:
				bad++
			}
			i = end - 1
		}
	}
	return bad == 0 || good >= 3
}

// isAlone reports whether one word in brackets is followed by no prose, as [1] is in a footnote.
func isAlone(after []byte) bool {
	after = after[punctuation.span(after):]
	return len(after) == 0 || openers[after[0]] || isComment(after)
}

// isAside knows brackets that are part of a sentence, as in solve(4), main() or "Queens (".
func isAside(text []byte) bool {
	inside := text[1 : 1+closers.index(text[1:])]
	if openers.any(inside) || quotes.any(inside) || text[0] == '[' && len(inside) == len(text)-1 {
		return false
	}
	return !separators.any(separators.trim(inside))
}

func isDataWord(word []byte) bool {
	if _, ok := parseEntry(word); ok || cellBytes.all(word) || fenBytes.all(word) && bytes.ContainsAny(word, "Qq") {
		return true
	}
	_, ok := parseName(word)
	return ok && letters.span(word) <= 2
}

// parseEntry reads a number of a list, or what a language prints in place of one.
func parseEntry(word []byte) (int32, bool) {
	if number, ok := parseNumber(word); ok {
		return number, true
	}
	switch string(word) {
	case "true", "True", "TRUE":
		return 1, true
	case "false", "False", "FALSE":
		return 0, true
	case "null", "None", "nil", "undefined", "NULL":
		return noQueen, true
	}
	return 0, false
}
