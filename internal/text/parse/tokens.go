package parse

import (
	"bytes"
	"io"
	"slices"

	"example.com/queens/internal/text/lazy"
)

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
	if s.json != nil {
		return s.jsonToken()
	}
	for s.more() {
		switch c := s.buf[s.pos]; {
		case separators[c] && c != '"' && c != '\'':
			t.afterComma, t.afterBar = t.afterComma || c == ',' || c == ';', t.afterBar || c == '|'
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

// skipComment passes the rest of the line, or a block in /* */ or %* *%. It reports whether the line goes on.
func (s *source) skipComment() bool {
	mark := s.peek(0)
	if mark != '/' && mark != '%' || s.peek(1) != '*' || mark == '%' && s.isBanner() {
		s.skipLine()
		return false
	}
	s.skip(2)
	for depth := 1; depth > 0 && s.more(); {
		switch c := s.peek(0); {
		case c == '\n':
			s.endLine()
		case c == '*' && s.peek(1) == mark:
			depth, s.pos = depth-1, s.pos+2
		case c == '%' && mark == '%' && s.peek(1) == '*': // those of ASP nest
			depth, s.pos = depth+1, s.pos+2
		default:
			s.skip(1)
		}
		s.unclosed = depth > 0
	}
	return true
}

// isBanner knows a MiniZinc comment of many stars, by there being no *% to end it.
func (s *source) isBanner() bool {
	if s.peek(2) == '*' && s.hasBanners == nil {
		rest, _ := io.ReadAll(io.LimitReader(&peeker{s: s}, maxLine))
		s.hasBanners = new(!bytes.Contains(rest, []byte("*%")))
	}
	return s.peek(2) == '*' && *s.hasBanners
}

// scalar is a number or a string as NumPy 2 prints it.
var scalar = lazy.Compile(`^(?:np|numpy)\.(?:\w+\(['"]?([^()'"]*)['"]?\)|(True|False)_)`)

// word reads a quoted or a bare word. A quote that is never closed ends with its line.
func (s *source) word(t *token) {
	if s.buf[s.pos] == 'n' {
		text, _ := s.peekLine(bracketWindow)
		if match := scalar().FindSubmatch(text); match != nil {
			t.kind, t.text = wordToken, slices.Concat(match[1], match[2])
			if s.pos += len(match[0]); s.peek(0) == ':' {
				t.kind, s.pos = keyToken, s.pos+1
			}
			return
		}
	}
	mark, start, escaped := s.buf[s.pos], 0, false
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
			end, escaped = end+1, true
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
	if t.text = s.rest()[start:end]; escaped {
		t.text = unescaped(t.text)
	}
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
