package judge

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A source is the user's code. It is searched with patterns, not parsed: five parsers would
// be a burden, and code that does not parse must still reach its compiler, which explains best.
type source struct {
	language *language
	file     string
	text     string   // UTF-8, with lines ended by \n
	code     string   // the same, with comments and strings blanked
	lines    []string // of text, up to the last that has something on it
	function string   // the one to call, as the user spelt it; empty if main is run
	notes    []string // from finding the function and building the code
}

func readSource(r Request) (s *source, err error) {
	// Editors on Windows write a byte order mark, and PowerShell writes UTF-16.
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), r.Source)
	if err != nil || strings.ContainsRune(text, 0) {
		return nil, refuse(ErrBadRequest, "%s is not source code; judge a built program as a command: queens judge -- COMMAND {n}", cmp.Or(r.File, "this"))
	}
	// Code copied from a web page is often indented with no-break spaces.
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(text)
	s = &source{text: text, lines: strings.Split(strings.TrimRight(text, " \t\n"), "\n")}
	if r.Language != "" {
		s.language, err = languageNamed(r.Language)
	} else {
		s.language, err = languageOf(r.File, text)
	}
	if err != nil {
		return nil, err
	}
	s.file, s.code = cmp.Or(r.File, s.language.scratchName()), s.language.mask(text)
	return s, nil
}

func (s *source) has(pattern string) bool { return regexp.MustCompile(pattern).MatchString(s.code) }

// depthAt is how many braces are open at an offset.
func (s *source) depthAt(offset int) int {
	return strings.Count(s.code[:offset], "{") - strings.Count(s.code[:offset], "}")
}

// blockEnd is the offset of the brace that closes the one at open, or else the end of the code.
func (s *source) blockEnd(open int) int {
	depth := 0
	for at := open; at < len(s.code); at++ {
		switch s.code[at] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return at
			}
		}
	}
	return len(s.code)
}

// body is the code of the function that is called: the first line that names it and opens a
// block or an arrow, and the lines under that which are indented further.
func (s *source) body() string {
	at := regexp.MustCompile(`(?m)^([ \t]*)(?:.*[^.\w\n])?` + s.function + `\b(?:.*(?:[{:][ \t]*$|=>|\{.*\}).*|.*\)\s*\{)`).FindStringSubmatchIndex(s.code)
	if at == nil || s.function == "" {
		return ""
	}
	margin, end := at[3]-at[2], at[1]
	for line := range strings.Lines(s.code[end:]) {
		if rest := strings.TrimLeft(line, " \t"); rest != "\n" && len(line)-len(rest) <= margin {
			break
		}
		end += len(line)
	}
	return s.code[at[0]:end]
}

var exitCall = regexp.MustCompile(`\b(?:_?[eE]xit|quick_exit|halt|Fatal(?:f|ln)?)\s*\(`)

// onlyExit finds the call that ends the program, if there is just one.
func (s *source) onlyExit() (Place, bool) {
	if calls := exitCall.FindAllStringIndex(s.code, 2); len(calls) == 1 {
		return s.placeAt(calls[0][0]), true
	}
	return Place{}, false
}
