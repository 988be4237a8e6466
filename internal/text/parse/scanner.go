package parse

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
)

const (
	chunk       = 4096
	maxLine     = 1 << 20
	headBytes   = 256      // the start of a line, which is enough to tell what it is
	sampleBytes = 64 << 10 // the first lines, which are enough to tell how a table is laid out
	sampleLines = 500
)

// A scanner is a window on the text. The window is a string, so what is cut from it stays good.
type scanner struct {
	in      io.Reader
	raw     []byte // read, but not yet normalized
	text    string // from the current position
	line    int
	err     error // comes after text
	starved bool  // more was needed than came before err
}

// failure is the error, other than the end, that reading has run into.
func (s *scanner) failure() error {
	if !s.starved || errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// fill lengthens the window, and reports whether it could.
func (s *scanner) fill() bool {
	before := len(s.text)
	for s.err == nil && len(s.text) == before {
		s.raw = slices.Grow(s.raw, chunk)
		var n int
		n, s.err = s.in.Read(s.raw[len(s.raw):cap(s.raw)])
		s.raw = s.raw[:len(s.raw)+n]
		// A long window at least doubles, or copying it would take quadratic time.
		if s.err != nil || before < chunk || len(s.raw) >= before {
			s.takeRaw()
		}
	}
	s.starved = len(s.text) == before
	return !s.starved
}

func (s *scanner) takeRaw() {
	end := len(s.raw)
	if zero := bytes.IndexByte(s.raw, 0); zero >= 0 {
		end = zero
		s.err = &Error{Line: 1, Err: ErrSyntax, Cause: "the input is not text in UTF-8: save a workbook as CSV, and other text as UTF-8"}
	} else if s.err == nil {
		end = wholeCharacters(s.raw)
	}
	if isPlain(s.raw[:end]) {
		s.text += string(s.raw[:end])
	} else {
		s.text += normalize(s.raw[:end])
	}
	s.raw = s.raw[:copy(s.raw, s.raw[end:])]
}

func (s *scanner) more() bool { return s.text != "" || s.fill() }

// peekLine returns the rest of the line, or as much of it as the limit allows.
func (s *scanner) peekLine(limit int) (line string, whole bool) {
	for {
		window := s.text[:min(len(s.text), limit)]
		if end := strings.IndexByte(window, '\n'); end >= 0 {
			return window[:end], true
		}
		if len(window) == limit {
			return window, false
		}
		if !s.fill() {
			return window, true
		}
	}
}

func (s *scanner) head() string {
	head, _ := s.peekLine(headBytes)
	return head
}

func (s *scanner) here() place {
	if len(s.text) >= headBytes {
		return place{s.line, s.text[:headBytes]}
	}
	return place{s.line, s.head()}
}

// skip passes bytes that have been seen and hold no line end.
func (s *scanner) skip(n int) { s.text = s.text[n:] }

// skipLines passes bytes that have been seen and hold so many line ends.
func (s *scanner) skipLines(n, lines int) {
	s.skip(n)
	s.line += lines
}

// skipAny passes the bytes of a set that has no line end.
func (s *scanner) skipAny(set string) {
	for s.more() && strings.IndexByte(set, s.text[0]) >= 0 {
		s.skip(1)
	}
}

// skipLine passes the rest of the line, however long.
func (s *scanner) skipLine() {
	for s.more() {
		var found bool
		if _, s.text, found = strings.Cut(s.text, "\n"); found {
			s.line++
			return
		}
	}
}

// endLine passes the line end, if nothing else is left of the line, and reports whether it did.
func (s *scanner) endLine() bool {
	s.skipAny(" \t")
	if s.more() && s.text[0] != '\n' {
		return false
	}
	s.skipLine()
	return true
}

// readPieces passes a line of any length, in pieces that end between two items.
func (s *scanner) readPieces(take func(piece string) error) error {
	for {
		piece, whole := s.peekLine(chunk)
		if !whole && !strings.ContainsAny(piece, " /,;\t") {
			piece, whole = s.peekLine(maxLine)
		}
		if whole {
			s.skipLine()
			return take(piece)
		}
		end := strings.LastIndexAny(piece, " /")
		if end < 0 {
			end = strings.LastIndexAny(piece, ",;\t")
		}
		if end < 0 {
			return s.here().tooLong()
		}
		if err := take(piece[:end+1]); err != nil {
			return err
		}
		s.skip(end + 1)
	}
}

func (p place) tooLong() error {
	return p.refuse(ErrLimit, "a line or a word is longer than 1 MiB")
}

// sample returns the next lines, from this one on and without their comments. It passes nothing.
func (s *scanner) sample() []string {
	const leastLines = 4
	var lines []string
	for at := 0; len(lines) < sampleLines && (at < sampleBytes || len(lines) < leastLines); {
		end := strings.IndexByte(s.text[at:], '\n')
		if end < 0 && len(s.text)-at < maxLine && s.fill() {
			continue
		}
		if end < 0 {
			if at < len(s.text) {
				lines = append(lines, withoutComment(s.text[at:min(len(s.text), at+maxLine)]))
			}
			break
		}
		lines = append(lines, withoutComment(s.text[at:at+min(end, maxLine)]))
		at += end + 1
	}
	return lines
}
