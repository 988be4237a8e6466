package parse

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
)

// A source is a window on the decoded text. What it returns is good until it is next asked for more.
type source struct {
	raw        io.Reader
	text       io.Reader
	buf        []byte
	pos        int
	scanned    int // no line ends between pos and here
	line       int
	hasText    bool
	err        error         // comes after buf
	json       *json.Decoder // gives the tokens, while it is set
	shared     bool          // a line in buf is in use during a look ahead
	unclosed   bool          // a block comment is open
	hasBanners *bool         // nil until isBanner has looked
	starved    bool          // more was needed than came before err
}

// failure is the error, other than the end, that reading has run into.
func (s *source) failure() error {
	if s.unclosed && errors.Is(s.err, io.EOF) && s.starved {
		return newError(s.line, ErrSyntax, "", "the input ends within a comment: was it cut off?")
	}
	if !s.starved || errors.Is(s.err, io.EOF) {
		return nil
	}
	if errors.Is(s.err, errBinary) || errors.Is(s.err, errWorkbook) {
		return newError(s.line, ErrSyntax, "", "%v", s.err)
	}
	return s.err
}

// fill reads more, and reports whether there was any.
func (s *source) fill() bool {
	if s.text == nil && s.err == nil {
		s.text, s.err = decode(s.raw)
	}
	if s.err == nil && len(s.buf) == cap(s.buf) {
		kept := s.rest()
		if len(kept) >= cap(s.buf)/2 {
			s.buf = make([]byte, 0, max(2*cap(s.buf), 4096))
		} else if s.shared {
			s.buf, s.shared = make([]byte, 0, cap(s.buf)), false
		}
		s.buf, s.scanned, s.pos = append(s.buf[:0], kept...), s.scanned-s.pos, 0
	}
	for s.err == nil {
		var n int
		n, s.err = s.text.Read(s.buf[len(s.buf):cap(s.buf)])
		if s.buf = s.buf[:len(s.buf)+n]; n > 0 {
			return true
		}
	}
	s.starved = true
	return false
}

// isOneEmptyLine knows how the board of size 0 is written, once the text has ended.
func (s *source) isOneEmptyLine() bool { return s.line == 2 && !s.hasText }

func (s *source) rest() []byte { return s.buf[s.pos:] }

func (s *source) more() bool { return s.pos < len(s.buf) || s.fill() }

// peek returns the byte so many places ahead. The text ends as a line does.
func (s *source) peek(ahead int) byte {
	for s.pos+ahead >= len(s.buf) {
		if !s.fill() {
			return '\n'
		}
	}
	return s.buf[s.pos+ahead]
}

// peekLine returns the rest of the line, or as much as the limit allows.
func (s *source) peekLine(limit int) (text []byte, whole bool) {
	for {
		s.scanned = max(s.scanned, s.pos)
		if s.scanned-s.pos > limit {
			return s.rest()[:limit], false
		}
		ahead := s.buf[s.scanned:min(len(s.buf), s.pos+limit+1)]
		if i := bytes.IndexByte(ahead, '\n'); i >= 0 {
			s.scanned += i
			return s.buf[s.pos:s.scanned], true
		}
		s.scanned += len(ahead)
		if len(ahead) == 0 && !s.fill() {
			return s.rest(), true
		}
	}
}

// skip passes bytes that have been seen and hold no line end.
func (s *source) skip(n int) { s.pos += n }

// endLine passes the line end that comes next, unless the text ends there.
func (s *source) endLine() {
	if s.pos < len(s.buf) {
		s.pos++
		s.line++
	}
}

// skipLine passes the rest of the line, however long.
func (s *source) skipLine() {
	for whole := false; !whole; {
		var text []byte
		text, whole = s.peekLine(bufferSize)
		s.skip(len(text))
	}
	s.endLine()
}

// A peeker reads ahead without moving the source, or spoiling the line in hand.
type peeker struct {
	s  *source
	at int
}

func (p *peeker) Read(out []byte) (int, error) {
	if p.s.shared = true; p.s.pos+p.at == len(p.s.buf) && !p.s.fill() {
		return 0, io.EOF
	}
	n := copy(out, p.s.rest()[p.at:])
	p.at += n
	return n, nil
}

// below yields the lines after this one, within maxLine.
func (s *source) below(yield func([]byte) bool) {
	lines := bufio.NewScanner(io.LimitReader(&peeker{s: s}, maxLine))
	lines.Buffer(make([]byte, bracketWindow), maxLine)
	for ok := lines.Scan(); ok; {
		ok = lines.Scan() && yield(lines.Bytes())
	}
}

// following is below without empty lines and rules.
func (s *source) following(yield func([]byte) bool) {
	s.below(func(line []byte) bool { return isGap(line) || yield(line) })
}

func isGap(line []byte) bool {
	return spaces.all(line) || isRule(line) || len(line) > 4 && setOf("-").all(spaces.trim(line))
}

func firstLine(lines iter.Seq[[]byte]) []byte {
	for line := range lines {
		return line
	}
	return nil
}
