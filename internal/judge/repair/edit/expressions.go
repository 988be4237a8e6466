package edit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func (p *Program) editExpressions() {
	for i, t := range p.tokens {
		if among(p.word(t.owner.first), "import from package using") {
			continue
		}
		p.editOperand(i)
		p.editDefault(i)
		p.editOperation(i)
		for _, other := range p.callees[p.callForm(i)] {
			p.replace(span{i, i}, p.word(other), Call, touch)
		}
		if among(t.text, "( [") && !p.isDeclared(i+1) {
			p.editItems(i)
		}
	}
	for _, e := range p.entries {
		for _, key := range p.inSight(p.keys, e.key.first) {
			p.replace(e.key, key, Value, phrase)
		}
	}
}

func (p *Program) editOperand(i int) {
	t, here := p.at(i), span{i, i}
	if p.word(i) == "-" && p.level(i) < 0 {
		p.replace(here, "", Negation, touch)
	}
	if value, err := strconv.Atoi(t.text); err == nil {
		// Adding 0 is better said by dropping the term.
		for _, other := range []int{value + 1, value - 1, 0, 1} {
			if other > 0 || p.level(i-1) < 0 || !among(p.word(i-1), "+ -") {
				p.exchange(i, strconv.Itoa(other), offBy(other-value))
			}
		}
		for _, other := range append(p.inSight(p.numbers, i), strconv.Itoa(4*max(value, 1))) {
			p.replace(here, other, Value, phrase)
		}
	} else if t.kind == literal && len(t.text) <= 9 {
		for _, other := range append(p.inSight(p.constants, i), strings.ToUpper(t.text)) {
			if among(other, literals) == among(t.text, literals) {
				p.replace(here, other, Value, touch)
			}
		}
	}
	if s, ok := p.path(i); ok && !p.isDeclared(i) {
		for _, other := range p.inSight(p.kin(s), i) {
			p.replace(s, other, Name, touch)
			p.renameAlongLine(s, other)
		}
	}
	if s, ok := p.operand(i); ok && !p.isDeclared(i) && t.kind != number && p.isNumber(s) {
		p.addTerms(s)
	}
}

// editDefault is for Python, which makes a default value once, so that every call shares it.
func (p *Program) editDefault(i int) {
	t, s := p.at(i), p.at(i).owner
	if p.word(s.first) != "def" || t.text != "=" || !t.inBrackets || !among(p.word(i+1), "[ { set") || len(s.body) == 0 || !p.at(s.opener+1).opensLine {
		return
	}
	call, _ := p.operand(i + 1)
	value := span{i + 1, max(call.last, p.past(i+1)-1)}
	fresh := fmt.Sprintf("\n%[1]sif %[2]s is None: %[2]s = %[3]s", p.indent(s.opener+1), p.word(i-1), p.source(value))
	if value.last < s.opener {
		p.replace(span{i + 1, s.opener}, "None"+p.text[p.at(value.last).end:p.at(s.opener).end]+fresh, Sharing, phrase)
	}
}

func offBy(difference int) Slip {
	if difference == 1 || difference == -1 {
		return OffByOne
	}
	return Value
}

// addTerms leaves a sum to be added to at its end alone.
func (p *Program) addTerms(s span) {
	text, open, shut := p.source(s), "", ""
	if additive := levelOf("+"); p.level(s.first-1) > additive || p.level(s.last+1) > additive {
		open, shut = "(", ")"
	} else if p.level(s.last+1) == additive {
		return
	}
	p.replace(s, open+text+" + 1"+shut, OffByOne, phrase)
	p.replace(s, open+text+" - 1"+shut, OffByOne, phrase)
	p.replace(s, "2 * "+text, MissingTerm, phrase)
	likely := guess
	if p.level(s.first-1) == levelOf("+") || p.word(s.first-1) == "[" {
		likely = step
	}
	for _, other := range p.inSight(p.numbers, s.first) {
		if other != text {
			p.replace(s, open+text+" + "+other+shut, MissingTerm, likely)
			p.replace(s, open+text+" - "+other+shut, MissingTerm, likely)
			if p.word(s.first-1) == "-" {
				p.replace(s, open+text+" + "+other+" - 1"+shut, MissingTerm, guess)
			}
		}
	}
}

func (p *Program) lineOf(i int) span {
	line := span{i, i}
	for !p.at(line.first).opensLine {
		line.first--
	}
	for !p.at(line.last + 1).opensLine {
		line.last++
	}
	return line
}

// exchange replaces a token, and then also its likes in the rest of the line: a slip is often made twice.
func (p *Program) exchange(i int, other string, slip Slip) {
	p.replace(span{i, i}, other, slip, touch)
	rest := span{i, p.lineOf(i).last}
	p.replace(rest, p.respell(rest, p.word(i), other), slip, step)
}

// renameAlongLine is for a line that was copied from another: from its first mention of a name, it
// changes them all, and exchanges the two names throughout.
func (p *Program) renameAlongLine(s span, other string) {
	line := p.lineOf(s.first)
	if word := p.source(s); s.first == s.last && !p.has(span{line.first, s.first - 1}, word) {
		p.replace(line, p.respell(line, word, other), Name, phrase)
		p.replace(line, p.respell(line, word, other, other, word), Order, phrase)
	}
}

// respell gives the text of a span with some runs of tokens replaced: the pairs are old and new.
func (p *Program) respell(s span, pairs ...string) string {
	text, copied := "", p.at(s.first).start
	for i := s.first; i <= s.last; i++ {
		for pair := range slices.Chunk(pairs, 2) {
			last := i
			for last < s.last && len(p.source(span{i, last})) < len(pair[0]) {
				last++
			}
			if p.source(span{i, last}) == pair[0] && !among(p.word(i-1), selectors) {
				text, copied, i = text+p.text[copied:p.at(i).start]+pair[1], p.at(last).end, last
				break
			}
		}
	}
	return text + p.text[copied:p.at(s.last).end]
}

func (p *Program) editOperation(i int) {
	left, right, ok := p.sides(i)
	if !ok {
		return
	}
	whole, operator, level := span{left.first, right.last}, p.word(i), p.level(i)
	if level != comparing {
		slip := Surplus
		if p.source(right) == "1" && among(operator, "+ -") {
			slip = OffByOne
		}
		p.splice(p.at(i-1).end, p.at(right.last).end, "", slip, touch)
		p.splice(p.at(left.first).start, p.at(right.first).start, "", Surplus, touch)
	}
	if among(operator, "+ -") {
		p.replace(whole, "0", Value, phrase)
	}
	if among(operator, "- / // % << >> && and") {
		p.replace(whole, p.source(right)+" "+operator+" "+p.source(left), Order, phrase)
	}
	if p.level(whole.last+1) >= 0 && p.level(whole.last+1) != comparing || p.level(whole.first-1) > comparing {
		p.replace(whole, "("+p.source(whole)+")", Brackets, phrase)
	}
	// A looser operator may have been meant to bind first.
	if a, _ := p.operandEnding(i - 1); a.last == i-1 {
		if b, found := p.operand(i + 1); found && (span{a.first, b.last}) != whole && level != comparing {
			p.replace(span{a.first, b.last}, "("+p.source(span{a.first, b.last})+")", Brackets, phrase)
		}
	}
	if abs := "abs"; operator == "-" {
		if p.is("javascript java") {
			abs = "Math.abs"
		}
		p.replace(whole, abs+"("+p.source(whole)+")", MissingTerm, phrase)
	}
	if p.at(i).kind == keyword && level == comparing {
		for _, other := range []string{"in", "not in", "==", "!="} {
			p.replace(span{i, i}, other, Comparison, touch)
		}
	}
	switch {
	case level < comparing:
		p.editTest(left, operator)
		p.editTest(right, operator)
	case level == comparing:
		for operator := range strings.FieldsSeq(p.spelt("or and", "|| &&")) {
			p.addTests(whole, operator)
		}
	case operator == "|":
		for _, other := range p.inSight(slices.Concat(p.numbers, p.kin(right)), i) {
			p.replace(right, p.source(right)+" | "+other, MissingTerm, step)
		}
	}
}

// editTest edits one side of an and or an or.
func (p *Program) editTest(test span, operator string) {
	if s, _ := p.operand(test.first); s == test {
		p.replace(test, p.spelt("not ", "!")+p.source(test), Negation, phrase)
	}
	p.addTests(test, operator)
}

// addTests puts beside a test its like: with a sign changed, on the two sides of a difference, for another entry, or on a bound.
func (p *Program) addTests(test span, operator string) {
	text, isAnd, relation := p.source(test), among(operator, "and &&"), " == "
	if isAnd {
		relation = " != "
	}
	add := func(other string) { p.replace(test, text+" "+operator+" "+other, MissingTerm, step) }
	if p.has(test, "+ -") {
		add(p.respell(test, "+", "-", "-", "+"))
	}
	for i := test.first; i <= test.last; i++ {
		if left, right, ok := p.sides(i); ok && p.word(i) == "-" {
			add(p.source(left) + relation + p.source(right))
		}
	}
	for _, own := range p.entries {
		for _, other := range p.entries {
			if test.first <= own.container.first && own.container.last <= test.last && p.source(own.container) != p.source(other.container) &&
				p.isInSight(other.container, test.first) && p.isInSight(other.key, test.first) {
				add(p.respell(test, p.source(own.container), p.source(other.container), p.source(own.key), p.source(other.key)))
			}
		}
	}
	for open := test.first; isAnd && open <= test.last; open++ {
		if index := (span{open + 1, p.at(open).partner - 1}); p.word(open) == "[" && p.endsOperand(open-1) && p.find(index, "+ -") > 0 {
			p.replace(test, p.source(index)+" >= 0 "+operator+" "+text, MissingTerm, step)
			for _, bound := range p.inSight(p.numbers, open) {
				p.replace(test, p.source(index)+" < "+bound+" "+operator+" "+text, MissingTerm, guess)
			}
		}
	}
}

// editItems edits the arguments of a call, or what else stands between brackets.
func (p *Program) editItems(open int) {
	items := p.items(open)
	for i, a := range items {
		for _, b := range items[i+1 : min(i+4, len(items))] {
			if x, y := p.isContainer(a), p.isContainer(b); x == y && a.first <= a.last && b.first <= b.last {
				p.replace(span{a.first, b.last}, p.source(b)+p.text[p.at(a.last).end:p.at(b.first).start]+p.source(a), Order, phrase)
			}
		}
		if i > 0 && a.first <= a.last && p.is("python javascript") {
			p.splice(p.at(items[i-1].last).end, p.at(a.last).end, "", Surplus, phrase)
			p.splice(p.at(items[i-1].first).start, p.at(a.first).start, "", Surplus, phrase)
		}
	}
	// What is in brackets may do without them, and without any function that is called on it.
	if s, ok := p.operandEnding(p.at(open).partner); ok && len(items) == 1 && p.word(open) == "(" && s.first != p.at(open).owner.first {
		if s.first == open {
			p.replace(s, p.source(items[0]), Brackets, phrase)
		} else if p.find(items[0], arithmetic) > 0 && p.level(s.first-1) > comparing {
			p.replace(s, "("+p.source(items[0])+")", Surplus, phrase)
		} else {
			p.replace(s, p.source(items[0]), Surplus, phrase)
		}
	}
}
