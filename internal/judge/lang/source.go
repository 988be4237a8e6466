package lang

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
)

// A Source is the user's code. It is searched with patterns, not parsed: six parsers would
// be a burden, and code that does not parse must still reach its compiler, which explains best.
type Source struct {
	Language *Language
	File     string
	text     string   // UTF-8, with lines ended by \n
	Code     string   // the same, with comments and strings blanked
	lines    []string // of text, up to the last that has something on it
	Function string   // the one to call, as the user spelt it; empty if main is run
	Whole    bool     // it is run as its author would run it, with nothing supplied
	Traced   bool     // it is built for [Program.Trace]
	// Neighbours are the other files of the program, by their paths from its folder.
	Neighbours map[string]string
	Notes      []string // from finding the function and building the code
}

// ReadSource decodes a file. The language may be empty: it is then found from the name or the code.
func ReadSource(file, languageName, content string) (s *Source, err error) {
	if isNotebook(file) {
		languageName = "python"
		if content, err = notebookCode(file, content); err != nil {
			return nil, err
		}
	}
	// Editors on Windows write a byte order mark, and PowerShell writes UTF-16.
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	if err != nil || strings.ContainsRune(text, 0) {
		return nil, verdict.Refuse(verdict.ErrBadRequest, "%s is not source code; judge a built program as a command: queens judge -- COMMAND {n}", cmp.Or(file, "this"))
	}
	// Code copied from a web page is often indented with no-break spaces.
	return ReadText(file, languageName, strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(text))
}

// ReadText is ReadSource for what [Source.Text] gives.
func ReadText(file, languageName, text string) (s *Source, err error) {
	s = &Source{}
	if languageName != "" {
		s.Language, err = Named(languageName)
	} else {
		s.Language, err = Of(file, text)
	}
	if err != nil {
		return nil, err
	}
	s.File = cmp.Or(file, s.Language.scratchName())
	return s.WithText(text), nil
}

// WithText returns a copy with other code.
func (s Source) WithText(text string) *Source {
	s.text, s.Code, s.lines = text, s.Language.mask(text), strings.Split(strings.TrimRight(text, " \t\n"), "\n")
	return &s
}

// Text is the source as it is built: UTF-8, with lines ended by \n.
func (s *Source) Text() string { return s.text }

// Has reports whether the code, less its comments and strings, matches a pattern.
func (s *Source) Has(pattern string) bool { return regexp.MustCompile(pattern).MatchString(s.Code) }

// depthAt is how many braces are open at an offset.
func (s *Source) depthAt(offset int) int {
	return strings.Count(s.Code[:offset], "{") - strings.Count(s.Code[:offset], "}")
}

// blockEnd is the offset of the brace that closes the one at open, or else the end of the code.
func (s *Source) blockEnd(open int) int {
	depth := 0
	for at := open; at < len(s.Code); at++ {
		switch s.Code[at] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return at
			}
		}
	}
	return len(s.Code)
}

// Body is the code of the function that is called: the first line that names it and opens a
// block or an arrow, and the lines under that which are indented further.
func (s *Source) Body() string {
	at := regexp.MustCompile(`(?m)^([ \t]*)(?:.*[^.\w\n])?` + s.Function + `\b(?:.*(?:[{:][ \t]*$|=>|\{.*\}).*|.*\)\s*\{)`).FindStringSubmatchIndex(s.Code)
	if at == nil || s.Function == "" {
		return ""
	}
	margin, end := at[3]-at[2], at[1]
	for line := range strings.Lines(s.Code[end:]) {
		if rest := strings.TrimLeft(line, " \t"); rest != "\n" && len(line)-len(rest) <= margin {
			break
		}
		end += len(line)
	}
	return s.Code[at[0]:end]
}

var exitCall = lazy.Compile(`\b(?:_?[eE]xit|quick_exit|halt|Fatal(?:f|ln)?)\s*\(`)

// onlyExit finds the call that ends the program, if there is just one.
func (s *Source) onlyExit() (verdict.Place, bool) {
	if calls := exitCall().FindAllStringIndex(s.Code, 2); len(calls) == 1 {
		return s.placeAt(calls[0][0]), true
	}
	return verdict.Place{}, false
}

// neighbourFolder holds the neighbours, apart from our own files.
const neighbourFolder = "queens_files"

// ownPrefix keeps the name of a file that must stand among them from being one of theirs.
const ownPrefix = "queens-own-"

// neighbourSources names the neighbours to compile: those in the same language with no main of their own.
func (s *Source) neighbourSources() (names []string) {
	for _, name := range slices.Sorted(maps.Keys(s.Neighbours)) {
		l, extension := s.Language, strings.ToLower(path.Ext(name))
		if slices.Contains(l.Extensions, extension) && extension != ".hpp" && !l.main().MatchString(l.mask(s.Neighbours[name])) {
			names = append(names, name)
		}
	}
	return names
}
