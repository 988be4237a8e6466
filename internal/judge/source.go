package judge

import (
	"cmp"
	"fmt"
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

func (s *source) findMain() error {
	if s.language.main != nil && !s.language.main.MatchString(s.code) {
		return refuse(ErrNoFunction, "%s has no main function to run: write one, or have the judge call your function", s.file)
	}
	return nil
}

// nameFor finds the problem's function under LeetCode's name, or that name in another
// language's manner. A mere call of someone's method of that name does not count.
func (s *source) nameFor(problem Problem) string {
	exact := problem.function()
	capital, snake := strings.ToUpper(exact[:1])+exact[1:], strings.Replace(exact, "NQueens", "_n_queens", 1)
	for _, name := range []string{exact, capital, snake} {
		if s.has(`(?:^|[^.\w])` + name + `\b|\.` + name + `\s*=`) {
			return name
		}
	}
	return ""
}

// findFunction chooses the function to call, for the wanted problem if there is one.
func (s *source) findFunction(wanted Problem) (problem Problem, err error) {
	list, count := s.nameFor(List), s.nameFor(Count)
	switch problem = wanted; {
	case wanted != "":
	case list != "" && count != "":
		// A count's helper is often called solveNQueens, but that takes a row, or more than n.
		problem = Count
		if s.has(`\b` + list + `\s*(?:=\s*(?:function\s*)?)?\(\s*(?:self\s*,\s*)?(?:int\s+)?(?:n|N|size)\b[^,)]*\)`) {
			problem = List
			s.notes = append(s.notes, fmt.Sprintf("The file also has %s, which was not judged: ask for the count problem to judge that.", count))
		}
	case count != "":
		problem = Count
	default:
		problem = List
	}
	if s.function = s.nameFor(problem); s.function == "" {
		return "", s.noFunction(wanted)
	}
	if s.function != problem.function() {
		s.notes = append(s.notes, fmt.Sprintf("LeetCode would want %s to be called %s.", s.function, problem.function()))
	}
	return problem, nil
}

var identifier = regexp.MustCompile(`[A-Za-z_]\w*`)

// noFunction says what to write: the right name, if one in the code is nearly it, or else a starter.
func (s *source) noFunction(wanted Problem) error {
	problems := []Problem{List, Count}
	if wanted != "" {
		problems = []Problem{wanted}
	}
	const nearEnough = 3
	nearest, advice := nearEnough+1, ""
	var names []string
	for _, problem := range problems {
		names = append(names, problem.function())
		for _, at := range identifier.FindAllStringIndex(s.code, -1) {
			word := s.code[at[0]:at[1]]
			if word == s.function || len(word) > 2*len(problem.function()) {
				continue
			}
			if d := editDistance(strings.ToLower(word), strings.ToLower(problem.function())); d < nearest {
				nearest = d
				advice = fmt.Sprintf("line %d has %s, which looks misspelt: rename it to %s", s.placeAt(at[0]).Line, word, problem.function())
			}
		}
	}
	if advice == "" {
		starter := strings.TrimSpace(s.language.starters[problems[0]])
		advice = "write one like this, or run a whole program with --main or as a command (queens judge -- COMMAND {n}):\n\n" + starter + "\n"
	}
	return refuse(ErrNoFunction, "%s has no function %s for the judge to call with n; %s", s.file, series(names, "or"), advice)
}

// editDistance is Levenshtein's.
func editDistance(a, b string) int {
	costs := make([]int, len(b)+1)
	for j := range costs {
		costs[j] = j
	}
	for i := range len(a) {
		diagonal := costs[0]
		costs[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, costs[j+1] = costs[j+1], min(diagonal, costs[j]+1, costs[j+1]+1)
		}
	}
	return costs[len(b)]
}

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
