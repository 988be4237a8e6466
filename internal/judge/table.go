package judge

import (
	"context"
	"regexp"
	"strconv"
)

// A table of answers is known by the library's counts for these sizes, close together in the code.
const tableFrom, tableTo = 7, 9

var (
	searches = regexp.MustCompile(`\b(?:for|while)\b`)
	looksUp  = regexp.MustCompile(`(?:\breturn\b|=>)\s*(?:\w+\.)?(\w+)\s*(?:\[|\.(?:get|at|getOrDefault)\()`)
)

// answersFromTable reports whether the function holds the known counts and does no search, or
// returns an entry of something that holds them. A table in the user's own tests is neither.
func (s *source) answersFromTable(ctx context.Context) bool {
	counts := ""
	for n := tableFrom; n <= tableTo; n++ {
		count, err := solutionCount(ctx, n)
		if err != nil {
			return false
		}
		counts += `\b` + strconv.Itoa(count) + `\b(?s:.{0,80})`
	}
	body := s.body()
	if match := looksUp.FindStringSubmatch(body); match != nil && s.has(`\b`+match[1]+`\b[^=\n]*=[^;=]{0,200}`+counts) {
		return true
	}
	return !searches.MatchString(body) && regexp.MustCompile(counts).MatchString(body)
}

// tableEndsBefore reports whether the code answers from a table that lacks the count for n.
func (s *source) tableEndsBefore(ctx context.Context, n int) bool {
	if n <= tableTo || !s.answersFromTable(ctx) {
		return false
	}
	count, err := solutionCount(ctx, n)
	return err == nil && !s.has(`\b`+strconv.Itoa(count)+`\b`)
}
