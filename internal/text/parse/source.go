package parse

import (
	"bytes"
	"errors"
	"io"
)

// A source is a window on the decoded text. What it returns is good until it is next asked for more.
type source struct {
	raw     io.Reader
	text    io.Reader
	buf     []byte
	pos     int
	scanned int // no line ends between pos and here
	line    int
	hasText bool
	err     error // comes after buf
	starved bool  // more was needed than came before err
}

// failure is the error, other than the end, that reading has run into.
func (s *source) failure() error {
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
