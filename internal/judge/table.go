package judge

import (
	"context"
	"regexp"
	"strconv"
)

// A table of answers is known by the library's counts for these sizes, close together in the code.
const tableFrom, tableTo = 7, 9

// answersFromTable reports whether the code holds the known counts and looks n up in them.
// A table in the user's own tests does not count, as only a comparison reads that.
func (s *source) answersFromTable(ctx context.Context) bool {
	pattern := ""
	for n := tableFrom; n <= tableTo; n++ {
		count, err := solutionCount(ctx, n)
		if err != nil {
			return false
		}
		pattern += `\b` + strconv.Itoa(count) + `\b[^()]{0,40}`
	}
	at := regexp.MustCompile(pattern).FindStringIndex(s.code)
	if at == nil {
		return false
	}
	const lookUp = `\s*(?:\[|\.(?:get|at|getOrDefault)\()\s*\w+`
	// The table is returned from where it stands, or each entry is, or its name is looked up.
	before := s.code[max(at[0]-300, 0):at[0]]
	if regexp.MustCompile(`\breturn\b[^\n;]*$`).MatchString(before) {
		return true
	}
	names := regexp.MustCompile(`(\w+)(?:\[\w*\]|\s*:[^=\n]+|\s)*(?::?=|\s\[\]int\s*=)[^=]`).FindAllStringSubmatch(before, -1)
	return len(names) > 0 && s.has(`\breturn\s+(?:\w+\.)?`+names[len(names)-1][1]+lookUp)
}

// tableEndsBefore reports whether the code answers from a table that lacks the count for n.
func (s *source) tableEndsBefore(ctx context.Context, n int) bool {
	if n <= tableTo || !s.answersFromTable(ctx) {
		return false
	}
	count, err := solutionCount(ctx, n)
	return err == nil && !s.has(`\b`+strconv.Itoa(count)+`\b`)
}
