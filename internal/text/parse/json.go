package parse

// An object that is valid JSON gets its tokens from the standard decoder. Plain lists, and
// objects past maxLine, are left to tokens.go, which streams them many times faster.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// tryJSON turns to the decoder if an object, or a list of them, comes next and is valid.
func (s *source) tryJSON() {
	at := 0
	for at < bracketWindow && strings.IndexByte("[ \t\n", s.peek(at)) >= 0 {
		at++
	}
	if s.peek(at) != '{' {
		return
	}
	var value json.RawMessage
	if json.NewDecoder(io.LimitReader(&peeker{s: s}, maxLine)).Decode(&value) == nil {
		s.json = json.NewDecoder(bytes.NewReader(value))
		s.json.UseNumber()
	}
}

// jsonToken moves the source along with the decoder, which keeps the count of lines.
func (s *source) jsonToken() token {
	before := s.json.InputOffset()
	value, err := s.json.Token()
	if err != nil {
		return token{kind: endOfText}
	}
	passed := s.rest()[:s.json.InputOffset()-before]
	s.pos, s.line = s.pos+len(passed), s.line+bytes.Count(passed, []byte("\n"))
	t := token{kind: wordToken, text: fmt.Append(nil, value), afterComma: true}
	switch value := value.(type) {
	case nil:
		t.text = []byte("null")
	case json.Delim:
		if t.kind = closing; openers[value] {
			t.kind = opening
		}
	case string:
		t.text, t.quoted = bytes.Map(plainSpelling, []byte(value)), true
		if bytes.HasPrefix(bytes.TrimLeft(s.rest(), " \t\n"), []byte(":")) {
			t.kind = keyToken
		}
	}
	return t
}

// unescaped decodes the inside of a string, if its escapes are those of JSON.
func unescaped(text []byte) []byte {
	var value string
	if json.Unmarshal(fmt.Appendf(nil, `"%s"`, text), &value) != nil {
		return text
	}
	return bytes.Map(plainSpelling, []byte(value))
}
