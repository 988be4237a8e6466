package edit

import (
	"maps"
	"strings"
)

// A rule rewrites what fits a pattern. A pattern is tokens with spaces between, and these:
//
//	$^ $$  the start and the end of a statement
//	$a $b  an operand that is used, not declared; $n one that is a number, $c a container, $g a call
//	$e $f  any run of whole operands and operators
//	$t     the words that declare a variable; $v any name
//
// The replacements have " ¦ " between them. Besides what was matched, they may use what is in sight:
//
//	$N  each number    $V  each variable that is assigned    $L  each literal
type rule struct {
	languages string // empty for all
	slip      Slip
	size      size
	pattern   string
	with      string
}

type bindings map[string]span

// match calls found with the last token of each way in which a pattern fits from a token on.
func (p *Program) match(pattern []string, i int, s *statement, bound bindings, found func(last int, bound bindings)) {
	if len(pattern) == 0 {
		found(i-1, bound)
		return
	}
	try := func(last int) {
		text := span{i, last}
		if earlier, ok := bound[pattern[0]]; !ok || p.source(earlier) == p.source(text) {
			more := bindings{pattern[0]: text}
			maps.Copy(more, bound)
			p.match(pattern[1:], last+1, s, more, found)
		}
	}
	switch hole := pattern[0]; {
	case hole == "$^" && i == s.first, hole == "$$" && i == s.last+1:
		p.match(pattern[1:], i, s, bound, found)
	case p.at(i).owner != s:
	case hole == p.word(i):
		p.match(pattern[1:], i+1, s, bound, found)
	case hole == "$v" && p.at(i).kind == name:
		try(i)
	case hole == "$e" || hole == "$f":
		for next := i; p.at(next).owner == s && !among(p.word(next), ") ] } ; , : let const var "+jumps+" "+assignments); next = p.past(next) {
			try(p.past(next) - 1)
		}
	case hole == "$t":
		for last := i; last < s.last && (p.at(last).kind != sign || among(p.word(last), "[ ] & *")) && !among(p.word(last), keywords); last++ {
			if p.at(last+1).kind == name && p.isDeclared(last+1) {
				try(last)
			}
		}
	case among(hole, "$a $b $n $c $g"):
		o, ok := p.operand(i)
		if ok && !p.isDeclared(i) && (hole != "$n" || p.isNumber(o)) && (hole != "$c" || p.isContainer(o)) && (hole != "$g" || p.isCall(o)) {
			try(o.last)
		}
	}
}

// isNumber reports whether an operand is a number that is read.
func (p *Program) isNumber(s span) bool {
	return !p.isAssigned(s) && p.at(s.first).kind != literal && p.word(s.first) != "[" && !p.isContainer(s) && (p.isAmong(s, p.numbers) || p.isCounted(s) || p.word(s.last) == "]" && among(p.word(s.last+1), "== != === !=="))
}

// isCall reports whether an operand is a call that may return something of use.
func (p *Program) isCall(s span) bool {
	callee := p.word(p.at(s.last).partner - 1)
	return p.word(s.last) == ")" && p.at(s.first).kind == name && !among(callee, "add remove discard erase insert push_back pop_back clear print log println")
}

// isContainer reports whether an operand is a container that is taken whole.
func (p *Program) isContainer(s span) bool { return !p.isAssigned(s) && p.isAmong(s, p.containers) }

// fill gives the texts that a rule's replacements stand for at a token.
func (p *Program) fill(with string, bound bindings, at int) (texts []string) {
	var pairs []string
	for hole, s := range bound {
		pairs = append(pairs, hole, p.source(s))
	}
	for text := range strings.SplitSeq(with, " ¦ ") {
		choices, hole := []string{""}, "$ "
		for each, list := range map[string][]span{"$N": p.numbers, "$V": p.assigned, "$L": p.constants} {
			if strings.Contains(text, each) {
				choices, hole = p.inSight(list, at), each
			}
		}
		for _, choice := range choices {
			texts = append(texts, strings.NewReplacer(append(pairs, hole, choice)...).Replace(text))
		}
	}
	return texts
}

// eachMatch tries the rules of the program's language at the tokens of a span.
func (p *Program) eachMatch(rules []rule, in span, found func(rule, span, bindings)) {
	for _, r := range rules {
		pattern := strings.Fields(r.pattern)
		for i := in.first; i <= in.last && p.is(r.languages); i++ {
			if s := p.at(i).owner; !among(p.word(s.first), "import from package using") {
				p.match(pattern, i, s, nil, func(last int, bound bindings) { found(r, span{i, last}, bound) })
			}
		}
	}
}

func (p *Program) editByRules() {
	p.eachMatch(rewrites, p.root.span, func(r rule, at span, bound bindings) {
		for _, text := range p.fill(r.with, bound, at.first) {
			p.replace(at, text, r.slip, r.size)
		}
	})
	for _, set := range exchanges {
		for i, t := range p.tokens {
			if among(t.text, set.pattern) && p.is(set.languages) && p.isExchangeable(i) {
				for other := range strings.FieldsSeq(set.pattern) {
					if !among(other, "break continue") || p.isInLoop(t.owner.parent) {
						p.exchange(i, other, set.slip)
					}
				}
			}
		}
	}
}

// isExchangeable leaves out a sign that is part of a declaration, and a word that is bound to what follows.
func (p *Program) isExchangeable(i int) bool {
	switch word := p.word(i); {
	case among(word, jumps):
		return p.at(i).owner.last == i
	case word == "=":
		return p.is("go") || p.at(i-1).kind != name || !p.isDeclared(i-1)
	case p.at(i).kind == sign && !among(word, assignments):
		return p.level(i) >= 0
	}
	return true
}
