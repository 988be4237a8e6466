package diagnose

import (
	"context"
	"regexp"
	"strconv"

	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
)

// A table of answers is known by the library's counts for these sizes, close together in the code.
const tableFrom, tableTo = 7, 9

var (
	searches = lazy.Compile(`\b(?:for|while)\b`)
	looksUp  = lazy.Compile(`(?:\breturn\b|=>)\s*(?:\w+\.)?(\w+)\s*(?:\[|\.(?:get|at|getOrDefault)\()`)
)

// AnswersFromTable reports whether the function holds the known counts and does no search, or
// returns an entry of something that holds them. A table in the user's own tests is neither.
func AnswersFromTable(ctx context.Context, s *lang.Source) bool {
	counts := ""
	for n := tableFrom; n <= tableTo; n++ {
		count, err := verdict.SolutionCount(ctx, n)
		if err != nil {
			return false
		}
		counts += `\b` + strconv.Itoa(count) + `\b(?s:.{0,80})`
	}
	body := s.Body()
	if match := looksUp().FindStringSubmatch(body); match != nil && s.Has(`\b`+match[1]+`\b[^=\n]*=[^;=]{0,200}`+counts) {
		return true
	}
	return !searches().MatchString(body) && regexp.MustCompile(counts).MatchString(body)
}

// tableEndsBefore reports whether the code answers from a table that lacks the count for n.
func tableEndsBefore(ctx context.Context, s *lang.Source, n int) bool {
	if n <= tableTo || !AnswersFromTable(ctx, s) {
		return false
	}
	count, err := verdict.SolutionCount(ctx, n)
	return err == nil && !s.Has(`\b`+strconv.Itoa(count)+`\b`)
}
