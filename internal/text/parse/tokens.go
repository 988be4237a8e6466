package parse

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
	if t.quoted {
		end += cellBytes.span(s.rest()[start:]) // most strings are rows, and need no closer look
	}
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
