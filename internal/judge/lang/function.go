package lang

// Finding what to call in the user's code, and saying what to write if it is not there.

import (
	"fmt"
	"slices"
	"strings"

	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
)

// An AbsentError is the ErrNoFunction of code that has nothing like the function, and prints nothing when it is run.
type AbsentError struct {
	message string
	Starter string // an empty snippet in the code's language
}

func (e *AbsentError) Error() string { return e.message }
func (e *AbsentError) Unwrap() error { return verdict.ErrNoFunction }

// FindMain refuses code that cannot be run whole.
func (s *Source) FindMain() error {
	if s.Language.main != nil && !s.Language.main().MatchString(s.Code) {
		return verdict.Refuse(verdict.ErrNoFunction, "%s has no main function to run: write one, or have the judge call your function", s.File)
	}
	return nil
}

// nameFor finds the problem's function under LeetCode's name, or that name in another
// language's manner. A mere call of someone's method of that name does not count.
func (s *Source) nameFor(problem verdict.Problem) string {
	exact := leetCodeName(problem)
	capital, snake := strings.ToUpper(exact[:1])+exact[1:], strings.Replace(exact, "NQueens", "_n_queens", 1)
	for _, name := range []string{exact, capital, snake} {
		if s.Has(`(?:^|[^.\w])` + name + `\b|\.` + name + `\s*=`) {
			return name
		}
	}
	return ""
}

// FindFunction chooses the function to call, for the wanted problem if there is one.
func (s *Source) FindFunction(wanted verdict.Problem) (problem verdict.Problem, err error) {
	list, count := s.nameFor(verdict.List), s.nameFor(verdict.Count)
	switch problem = wanted; {
	case wanted != "":
	case list != "" && count != "":
		// A count's helper is often called solveNQueens, but that takes a row, or more than n.
		problem = verdict.Count
		if s.Has(`\b` + list + `\s*(?:=\s*(?:function\s*)?)?\(\s*(?:self\s*,\s*)?(?:int\s+)?(?:n|N|A|size)\b[^,)]*\)`) {
			problem = verdict.List
			s.Notes = append(s.Notes, fmt.Sprintf("The file also has %s, which was not judged: ask for the count problem to judge that.", count))
		}
	case count != "":
		problem = verdict.Count
	default:
		problem = verdict.List
	}
	if s.Function = s.nameFor(problem); s.Function == "" {
		return "", s.NoFunction(wanted)
	}
	if s.Function != leetCodeName(problem) {
		s.Notes = append(s.Notes, fmt.Sprintf("LeetCode would want %s to be called %s.", s.Function, leetCodeName(problem)))
	}
	return problem, nil
}

var identifier = lazy.Compile(`[A-Za-z_]\w*`)

// NoFunction says what to write: the right name, if one in the code is nearly it, or else a starter.
func (s *Source) NoFunction(wanted verdict.Problem) error {
	if wanted == verdict.First || wanted == verdict.Blocked {
		return &AbsentError{fmt.Sprintf("%s is not a program that prints an answer", s.File), s.Language.Starter(wanted)}
	}
	problems := []verdict.Problem{verdict.List, verdict.Count}
	if wanted != "" {
		problems = []verdict.Problem{wanted}
	}
	const nearEnough = 3
	nearest, advice := nearEnough+1, ""
	var names []string
	for _, problem := range problems {
		names = append(names, leetCodeName(problem))
		for _, at := range identifier().FindAllStringIndex(s.Code, -1) {
			word := s.Code[at[0]:at[1]]
			if word == s.Function || len(word) > 2*len(leetCodeName(problem)) {
				continue
			}
			if d := editDistance(strings.ToLower(word), strings.ToLower(leetCodeName(problem))); d < nearest {
				nearest = d
				advice = fmt.Sprintf("line %d has %s, which looks misspelt: rename it to %s", s.placeAt(at[0]).Line, word, leetCodeName(problem))
			}
		}
	}
	message := fmt.Sprintf("%s has no function %s for the judge to call with n", s.File, strings.Join(names, " or "))
	if advice == "" {
		return &AbsentError{message, s.Language.Starter(problems[0])}
	}
	return verdict.Refuse(verdict.ErrNoFunction, "%s; %s", message, advice)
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

// leetCodeName is the name that LeetCode calls.
func leetCodeName(p verdict.Problem) string {
	if p == verdict.Count {
		return "totalNQueens"
	}
	return "solveNQueens"
}

// unaryFunctions names those that take one integer.
func (s *Source) unaryFunctions() (names []string) {
	for _, match := range s.Language.unary().FindAllStringSubmatch(s.Code, 100) {
		name := strings.Join(match[1:], "")
		if name != "main" && !strings.HasPrefix(name, "_") && !slices.Contains(names, name) && !s.Has(`\bclass\s+`+name+`\b`) {
			names = append(names, name)
		}
	}
	return names
}

// FindLoneFunction chooses the one function of one integer that no other such function uses.
func (s *Source) FindLoneFunction() bool {
	names, used := s.unaryFunctions(), map[string]bool{}
	for _, s.Function = range names {
		for _, word := range identifier().FindAllString(s.Body(), -1) {
			used[word] = used[word] || word != s.Function
		}
	}
	if names = slices.DeleteFunc(names, func(name string) bool { return used[name] }); len(names) != 1 {
		s.Function = ""
		return false
	}
	s.Function = names[0]
	return true
}

// HasKnownFunction reports whether the code has either of LeetCode's functions.
func (s *Source) HasKnownFunction() bool {
	return s.nameFor(verdict.List) != "" || s.nameFor(verdict.Count) != ""
}

// IsForLeetCode reports whether the code is a snippet first, and any main in it only a test.
func (s *Source) IsForLeetCode() bool {
	return (s.Function == leetCodeName(verdict.List) || s.Function == leetCodeName(verdict.Count)) &&
		s.Has(`\bclass\s+Solution\b|(?:print|log|Println)\(\s*`+s.Function+`\(\d+\)`)
}

// NamesAHelper reports whether the function's head shows that it cannot be LeetCode's, whatever its name.
func (s *Source) NamesAHelper() bool {
	return !s.IsForLeetCode() && s.Has(`\b(?:void|bool|boolean)\s+`+s.Function+`\s*\(`)
}
