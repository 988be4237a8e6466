package parse

// Comments are those of the languages that boards come from:
//
//	# Python    // C    /* C */    % MiniZinc and ASP    %* ASP, which nest *%    $ Essence

import (
	"strings"

	"example.com/queens/internal/text/lazy"
)

var commentOpening = lazy.Compile(`^\s*(#+(?:\s|$))|(?:^|[\s.;,])(//|/\*|%|\$\s|#\s+\pL\pL)`)

// commentAt is where a comment begins in a line, or -1. A # is also a blocked square, so "# Q . ." has none.
func commentAt(line string) int {
	if !strings.ContainsAny(line, "#/%$") || strings.Trim(line, knownMarks+" \t|") == "" {
		return -1
	}
	match := commentOpening().FindStringSubmatchIndex(line[:min(len(line), sampleBytes)])
	if match == nil {
		return -1
	}
	at := max(match[2], match[4])
	if inQuotes := strings.Count(line[:at], `"`)%2 == 1; inQuotes {
		return -1
	}
	return at
}

func withoutComment(line string) string {
	if at := commentAt(line); at >= 0 {
		return line[:at]
	}
	return line
}

// dropComment takes out the comment that begins so far into the window. It leaves the end of its line.
func (s *scanner) dropComment(at int) error {
	code := s.text[:at]
	s.skip(at)
	start := s.here()
	opening, closing := "\n", "\n"
	switch {
	case strings.HasPrefix(start.text, "/*"):
		opening, closing = "/*", "*/"
	case strings.HasPrefix(start.text, "%*") && !strings.HasPrefix(start.text, "%**"): // that is a banner
		opening, closing = "%*", "*%"
	}
	if closing == "\n" {
		for s.more() && s.text[0] != '\n' {
			s.skip(1)
		}
	} else if !s.skipBlockComment(opening, closing) {
		return start.refuse(ErrSyntax, "the input ends within this comment: was it cut off?")
	}
	s.text = code + s.text
	return nil
}

func (s *scanner) skipBlockComment(opening, closing string) (closed bool) {
	s.skip(len(opening))
	for depth := 1; depth > 0; {
		next, _ := s.peekLine(len(closing))
		switch {
		case !s.more():
			return false
		case next == "":
			s.skipLine()
		case next == closing:
			depth--
			s.skip(len(closing))
		case next == "%*" && next == opening:
			depth++
			s.skip(len(opening))
		default:
			s.skip(1)
		}
	}
	return true
}
