package edit

// The material for edits: what the program names, how it uses each, and where each may be used.

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

type names struct {
	scopes map[string][]span // where each name is in sight
	// One of each, in the order of the text.
	numbers, containers, variables, assigned, constants, keys []span
	callees                                                   map[string][]int // by their form
	entries                                                   []entry
}

// An entry is a container with a key: marks[r + c], marks.add(r + c), or r + c in marks.
type entry struct{ container, key span }

// path gives the start of an operand that names a thing: x, s.board, len(x), or x.size().
func (p *Program) path(i int) (span, bool) {
	s, ok := p.operand(i)
	if !ok || p.at(i).kind != name {
		return s, false
	}
	if p.word(i) == "len" || s.last-i == 4 && among(p.word(i+2), "size length") {
		return s, true
	}
	for s.last = i; among(p.word(s.last+1), selectors) && p.word(s.last+3) != "("; {
		s.last += 2
	}
	return s, p.word(s.last+1) != "(" && s.last < len(p.tokens)
}

func (p *Program) findNames() {
	p.names = names{scopes: map[string][]span{}, callees: map[string][]int{}}
	keep := func(list *[]span, s span) {
		if !p.isAmong(s, *list) {
			*list = append(*list, s)
		}
	}
	for i, t := range p.tokens {
		if t.kind == literal && len(t.text) <= 9 {
			keep(&p.constants, span{i, i})
		} else if t.kind == name && !among(p.word(i-1), selectors) {
			p.scopes[t.text] = append(p.scopes[t.text], p.scopeOf(i))
		}
		if form := p.callForm(i); form != "" && !slices.ContainsFunc(p.callees[form], func(j int) bool { return p.word(j) == t.text }) {
			p.callees[form] = append(p.callees[form], i)
		}
		if left, right, ok := p.sides(i); ok && t.kind == keyword && strings.HasSuffix(t.text, "in") {
			p.entries = append(p.entries, entry{right, left})
			keep(&p.containers, right)
		}
		s, ok := p.path(i)
		if !ok || isClass(t.text) || among(t.text, "_ int str bool") {
			continue
		}
		keep(&p.variables, s)
		if p.isAssigned(s) {
			keep(&p.assigned, s)
		}
		open := s.last + 1
		if among(p.word(open), selectors) {
			open += 2
		}
		if among(p.word(open), "( [") {
			keep(&p.containers, s)
			if keys := p.items(open); len(keys) == 1 && !p.isDeclared(i) {
				p.entries = append(p.entries, entry{s, keys[0]})
			}
		} else if p.isCounted(s) {
			keep(&p.numbers, s)
		}
	}
	p.numbers = slices.DeleteFunc(p.numbers, func(s span) bool { return p.isAmong(s, p.containers) })
	for _, e := range p.entries {
		if p.find(e.key, "+ -") > 0 {
			keep(&p.keys, e.key)
		}
	}
}

// isClass goes by custom: such a name is as Math and List are.
func isClass(name string) bool {
	return len(name) > 2 && unicode.IsUpper(rune(name[0])) && unicode.IsLower(rune(name[1]))
}

func (p *Program) isAmong(s span, list []span) bool {
	return slices.ContainsFunc(list, func(other span) bool { return p.source(other) == p.source(s) })
}

// isCounted reports whether an operand is used as only a number can be.
func (p *Program) isCounted(s span) bool {
	before, after := p.word(s.first-1), p.word(s.last+1)
	return among(before, arithmetic) && p.at(s.first-2).kind != typeName || among(after, arithmetic) || before == "[" && after == "]" && p.endsOperand(s.first-2) ||
		p.word(s.first-2) == "range" || p.isDeclared(s.first) && (before == "int" || after == "int") ||
		among(after, "= := == ===") && p.at(s.last+2).kind == number || p.isLoopVariable(s.first) && p.word(s.last+2) == "range"
}

// callForm is alike for calls that could take each other's place, and empty for any other token.
func (p *Program) callForm(i int) string {
	if p.at(i).kind != name || p.word(i+1) != "(" || p.isDeclared(i) {
		return ""
	}
	s := p.at(i).owner
	return strconv.FormatBool(among(p.word(i-1), selectors)) + strconv.FormatBool(s.last == p.at(i+1).partner && p.find(s.span, assignments+" return") < 0) + strconv.Itoa(len(p.items(i+1)))
}

// scopeOf is where one mention of a name shows it to be in sight.
func (p *Program) scopeOf(i int) span {
	switch t := p.at(i); {
	case strings.ContainsAny(t.text, ".>") || t.owner == p.root:
		return p.root.span
	case t.inBrackets || p.isControl(t.owner):
		return t.owner.span
	case p.holdsMembers(t.owner.parent):
		return t.owner.parent.span
	default:
		return span{t.owner.last, t.owner.parent.last}
	}
}

// isInSight reports whether all the names of a span may be used at a token.
func (p *Program) isInSight(s span, at int) bool {
	for i := s.first; i <= s.last; i++ {
		isPlainName := p.at(i).kind == name && !among(p.word(i-1), selectors) && p.word(i+1) != "(" && !isClass(p.word(i))
		if isPlainName && !slices.ContainsFunc(p.scopes[p.word(i)], func(scope span) bool {
			return scope.first <= at && at <= scope.last || s.first <= scope.first && scope.last <= s.last && p.isLoopVariable(p.find(scope, p.word(i)))
		}) {
			return false
		}
	}
	return true
}

// inSight gives the text of those that may be used at a token.
func (p *Program) inSight(list []span, at int) (texts []string) {
	for _, s := range list {
		if p.isInSight(s, at) {
			texts = append(texts, p.source(s))
		}
	}
	return texts
}

// kin are the variables that are used as this one is.
func (p *Program) kin(s span) []span {
	for _, list := range [][]span{p.numbers, p.containers} {
		if p.isAmong(s, list) {
			return list
		}
	}
	return slices.DeleteFunc(slices.Clone(p.variables), func(other span) bool { return p.isAmong(other, p.containers) })
}
