package edit

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// WithTicks returns the program's text with a call in every loop, by which a harness can end one
// that is endless: queens_tick(), or in Python queens_each(items) too. Every line keeps its number.
func (p *Program) WithTicks() string {
	inserts := map[int]string{} // by offset
	for i, t := range p.tokens {
		s := t.owner
		if p.is("javascript") && i == s.opener && t.text == "{" && among(p.word(i-1), ") =>") && !p.isControl(s) {
			inserts[t.end] = "queens_tick();" // its loops may be those of forEach and map
		}
		if s.first != i || s.opener == 0 || !among(t.text, loops) {
			continue
		}
		switch opener := p.at(s.opener); {
		case p.is("python") && t.text == "for":
			inserts[p.at(p.find(s.heading(), "in")).end], inserts[opener.start] = " queens_each((", "))"
		case p.is("python"):
			inserts[t.end], inserts[opener.start] = " queens_tick() and (", ")"
		case opener.text == "{":
			inserts[opener.end] = "queens_tick();"
		case len(s.body) > 0:
			inserts[opener.end] = " if (!queens_tick()) {} else "
		}
	}
	var text strings.Builder
	copied := 0
	for _, offset := range slices.SortedFunc(maps.Keys(inserts), cmp.Compare) {
		text.WriteString(p.text[copied:offset] + inserts[offset])
		copied = offset
	}
	return text.String() + p.text[copied:]
}
