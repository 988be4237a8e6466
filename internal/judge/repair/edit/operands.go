package edit

// Operands and the reach of operators, as far as they can be told without types.

import "slices"

const (
	assignments = "= := += -= *= /= |= &= ^= <<= >>= //= &^= ++ --"
	prefixes    = "! - ~ not * & ^ new ++ --"
	selectors   = ". -> :: ?."
	arithmetic  = "+ - * / // % < <= > >= << >> += -= ++ --"
)

// levels has the binary operators, the loosest first.
var levels = []string{"or ||", "and &&", "== != === !== < <= > >= in is not_in is_not", "|", "^", "& &^", "<< >> >>>", "+ -", "* / // %", "**"}

const comparing = 2

func levelOf(operator string) int {
	return slices.IndexFunc(levels, func(level string) bool { return among(operator, level) })
}

// level is that of a binary operator, or -1 for any other token.
func (p *Program) level(i int) int {
	word := p.word(i)
	if p.at(i).kind == keyword && len(word) > 3 && among(word[:3], "not is") {
		word = "in"
	}
	if !p.endsOperand(i-1) || p.at(i).owner != p.at(i-1).owner || word == "in" && p.isLoopVariable(i-1) {
		return -1
	}
	return levelOf(word)
}

func (p *Program) endsOperand(i int) bool {
	t := p.at(i)
	return t.kind == name || t.kind == number || t.kind == literal || among(t.text, ") ]") && t.owner.opener != i
}

// isLoopVariable reports whether a token is between Python's for and in.
func (p *Program) isLoopVariable(i int) bool {
	for p.at(i).kind == name || among(p.word(i), ", ( )") {
		i--
	}
	return p.word(i) == "for" && p.is("python")
}

// operand gives the one that starts at a token: a name, a literal or a group, with its fields, indexes and calls.
func (p *Program) operand(i int) (span, bool) {
	t := p.at(i)
	isGroup := among(t.text, "( [") && !p.endsOperand(i-1) && p.at(i-1).kind != typeName && t.partner > i+1 && (!among(p.word(i-1), controls) || p.is("python go"))
	if among(p.word(i-1), selectors) || t.kind != name && t.kind != number && t.kind != literal && !isGroup {
		return span{}, false
	}
	for next := p.past(i); ; {
		switch {
		case among(p.word(next), selectors):
			next += 2
		case among(p.word(next), "( [") && p.at(next).owner == t.owner:
			next = p.past(next)
		default:
			return span{i, min(next, len(p.tokens)) - 1}, true
		}
	}
}

// operandEnding gives the one that ends at a token.
func (p *Program) operandEnding(last int) (span, bool) {
	for i := last; i >= 0 && p.at(i).owner == p.at(last).owner; i-- {
		i = min(i, p.at(i).partner)
		if s, ok := p.operand(i); ok {
			return s, s.last == last
		}
	}
	return span{}, false
}

// sides gives what a binary operator joins.
func (p *Program) sides(operator int) (left, right span, ok bool) {
	level := p.level(operator)
	isPrefix := func(i int) bool {
		return among(p.word(i), prefixes) && p.level(i) < 0 && (p.word(i) != "not" || level < comparing)
	}
	left, right = span{operator + 1, operator - 1}, span{operator + 1, operator - 1}
	for more := level >= 0; more; more = p.level(left.first-1) >= level {
		s, found := p.operandEnding(left.first - 2)
		if !found {
			return left, right, false
		}
		for left.first = s.first; isPrefix(left.first - 1); {
			left.first--
		}
	}
	for more := level >= 0; more; more = p.level(right.last+1) > level {
		next := right.last + 2
		for isPrefix(next) {
			next++
		}
		s, found := p.operand(next)
		if !found {
			return left, right, false
		}
		right.last = s.last
	}
	return left, right, level >= 0
}

// items lists what stands between the commas in a pair of brackets.
func (p *Program) items(open int) (all []span) {
	for first, last := open+1, p.at(open).partner-1; first <= last; {
		comma := p.find(span{first, last}, ",")
		if comma < 0 {
			comma = last + 1
		}
		all, first = append(all, span{first, comma - 1}), comma+1
	}
	return all
}

// isDeclared reports whether the name at a token is being brought in, and not used.
func (p *Program) isDeclared(i int) bool {
	t, before := p.at(i), p.at(i-1)
	if s := t.owner; !p.isControl(s) && s.opener > i && (t.inBrackets && !p.has(span{s.first, i}, "= .") || p.find(s.heading(), "= := .") < 0) {
		return true // in the heading of a function or a class
	}
	if among(before.text, "& * && ]") && (before.text != "]" || before.partner == i-2) {
		if before = p.at(min(i-1, before.partner) - 1); before.kind == name {
			return before.owner != t.owner
		}
	}
	isTyped := before.owner == t.owner && (before.kind == typeName || before.kind == name)
	return isTyped || p.at(i+1).kind == name && p.at(i+1).owner == t.owner || among(before.text, "let const var import from global nonlocal") || p.isLoopVariable(i) ||
		p.is("go") && !t.inBrackets && p.find(span{i, t.owner.heading().last}, ":=") > 0
}

// isAssigned reports whether an operand is a target.
func (p *Program) isAssigned(s span) bool {
	return among(p.word(s.last+1), assignments) || among(p.word(s.first-1), "++ --")
}
