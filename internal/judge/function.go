package judge

// Finding what to call in the user's code, and saying what to write if it is not there.

import (
	"fmt"
	"regexp"
	"strings"
)

// An AbsentError is the ErrNoFunction of code that has nothing like the function. It may be a
// whole program, and how to run one of those is for the caller to say.
type AbsentError struct {
	message string
	Starter string // an empty snippet in the code's language
}

func (e *AbsentError) Error() string { return e.message }
func (e *AbsentError) Unwrap() error { return ErrNoFunction }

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
		if s.has(`\b` + list + `\s*(?:=\s*(?:function\s*)?)?\(\s*(?:self\s*,\s*)?(?:int\s+)?(?:n|N|A|size)\b[^,)]*\)`) {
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
	message := fmt.Sprintf("%s has no function %s for the judge to call with n", s.file, strings.Join(names, " or "))
	if advice == "" {
		return &AbsentError{message, s.language.starters[problems[0]]}
	}
	return refuse(ErrNoFunction, "%s; %s", message, advice)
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
