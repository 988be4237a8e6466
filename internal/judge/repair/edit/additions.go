package edit

// Statements that may be missing.

import (
	"slices"
	"strings"
)

// An addition is a statement that might be missing somewhere.
type addition struct {
	text string // with \n between several
	slip Slip
	size size
	// It is made from this one, if any, and is an undoing only after that and in its block.
	origin *statement
}

// additions repeat and undo what the program does elsewhere.
func (p *Program) additions(all []*statement) (found []addition) {
	var run []string // undoes the statements just before, all at once
	for _, s := range all {
		if s.opener > 0 || strings.Contains(p.source(s.span), "\n") || among(p.word(s.first), jumps) {
			run = nil
			continue
		}
		if p.find(s.span, "= :=") > 0 {
			text := p.respell(span{p.target(s), s.last}, ":=", "=")
			if p.is("python") && p.holdsMembers(s.parent) {
				text = "self." + text
			}
			found = append(found, addition{text, MissingSet, step, s})
		}
		undoings := p.undo(s)
		for _, text := range undoings {
			found = append(found, addition{text, MissingUndo, step, s})
		}
		if len(undoings) == 0 {
			run = nil
		} else if run = append(run, undoings[0]); len(run) > 1 {
			for from := range len(run) - 1 {
				found = append(found, addition{strings.Join(run[from:], "\n"), MissingUndo, guess, s})
			}
		}
	}
	return found
}

// undo gives the statements that might take one back, the likeliest first.
func (p *Program) undo(s *statement) (texts []string) {
	if p.holdsMembers(s.parent) || p.target(s) != s.first || p.word(s.first+1) == "=" && !p.has(s.span, "append true false True False") {
		return nil
	}
	for _, pairs := range [][]string{{"true", "false", "false", "true", "True", "False", "False", "True"}, {"= 1", "= 0", ", 1)", ", -1)"}} {
		if opposite := p.respell(s.span, pairs...); opposite != p.source(s.span) {
			texts = append(texts, opposite)
		}
	}
	p.eachMatch(undoings, span{s.first, s.first}, func(r rule, _ span, bound bindings) {
		texts = append(texts, p.fill(r.with, bound, s.first)...)
	})
	// A chain of targets may be undone one at a time, and a swap undoes itself.
	for i := s.first; p.find(span{i, s.last}, "=") > 0 && p.at(s.last).kind != sign; i = p.find(span{i, s.last}, "= ,") + 1 {
		if target, ok := p.operand(i); ok && target.last > i {
			texts = append(texts, p.fill("$a = $L ¦ $a = 0", bindings{"$a": target}, i)...)
		}
	}
	if p.find(s.span, ",") > 0 && p.word(s.last) == "]" || p.has(s.span, "swap") {
		texts = append(texts, p.source(s.span))
	}
	return slices.DeleteFunc(texts, func(text string) bool { return !p.isLikeValue(text, s) })
}

// isLikeValue reports whether an undoing ends with a value of the kind that the statement does.
func (p *Program) isLikeValue(text string, s *statement) bool {
	kindOf := func(text string) int {
		words := strings.Fields(text)
		if last := words[len(words)-1]; among(last, "true false True False") {
			return 1
		} else if isQuote(rune(last[len(last)-1])) {
			return 2
		}
		return 0
	}
	return kindOf(text) == kindOf(p.source(s.span)) || p.is("python javascript") && kindOf(text) == 0
}

// insert proposes each addition before or after a statement.
func (p *Program) insert(s *statement, before bool, additions []addition) {
	if p.isBare(s) || p.is("python") && !p.hasOwnLines(s) {
		return
	}
	at, offset, gap, ending := p.end(s), p.at(p.end(s)).end, " ", ";"
	if before {
		at, offset = s.parent.opener, p.at(s.parent.opener).end
	}
	if p.at(at + 1).opensLine {
		_, offset = p.lineAround(offset)
		if gap = "\n" + p.indent(s.first); p.is("python go") {
			ending = ""
		}
	} else if !before && at == s.last && s.opener == 0 {
		gap = "; "
	}
	sight := s.last // what is in sight after it
	if before {
		sight = s.first
	} else if s.opener > 0 {
		sight = s.first - 1
	}
	add := func(text string, slip Slip, size size) {
		// After a block, the line to look at is the next one, and not the last of the block.
		if next := p.at(at + 1); !before && s.opener > 0 && next.opensLine && next.owner.parent == s.parent {
			p.splice(next.start, next.start, strings.ReplaceAll(text+"\n", "\n", ending+gap), slip, size)
			return
		}
		p.splice(offset, offset, gap+strings.ReplaceAll(text, "\n", ending+gap)+ending, slip, size)
	}
	for _, a := range additions {
		o := a.origin
		isLater := o.last < at && at <= o.parent.last
		switch {
		case !p.isInSight(span{p.target(o), o.last}, sight) && !p.holdsMembers(o.parent), o == s && !before:
		case a.slip == MissingSet && p.holdsMembers(o.parent) && p.function(s) != s.parent:
		case a.slip == MissingSet || isLater:
			add(a.text, a.slip, a.size)
			if a.slip == MissingUndo && a.size == step && !before && s.opener == 0 && p.word(s.first) == p.word(o.first) {
				p.replace(s.span, a.text, MissingUndo, phrase)
			}
		case at < o.first && s.parent == o.parent && a.size == step:
			add(a.text, MissingStep, guess)
		}
	}
	p.inventSteps(s, before, sight, add)
}

// inventSteps adds, before or after a statement, those that are common though the program has none like them.
func (p *Program) inventSteps(s *statement, before bool, sight int, add func(string, Slip, size)) {
	addEach := func(with string, slip Slip, size size) {
		for _, text := range p.fill(with, nil, sight) {
			add(text, slip, size)
		}
	}
	for _, counter := range p.assigned {
		if text := p.source(counter); p.isAmong(counter, p.numbers) && p.isInSight(counter, sight) {
			add(text+" = 0", MissingSet, step)
			add(text+" += 1", MissingStep, guess)
			add(text+" -= 1", MissingStep, guess)
			if p.has(s.parent.heading(), text) && p.has(s.parent.span, "&") && p.isInLoop(s.parent) {
				addEach(text+" ^= $N", MissingStep, guess)
			}
			if before && p.is("python") && s.parent == p.function(s) {
				add("nonlocal "+text, Declaration, phrase)
				add("global "+text, Declaration, phrase)
			}
		}
	}
	if emptying := ".clear()"; s.parent == p.function(s) && (before || p.is("cpp java")) && !p.is("go c") {
		if p.is("javascript") {
			emptying = ".length = 0"
		}
		for _, container := range p.inSight(p.containers, sight) {
			if add(container+emptying, MissingSet, guess); p.is("python javascript") {
				add(container+" = []", MissingSet, guess)
			}
		}
	}
	if !before && s == s.parent.body[len(s.parent.body)-1] {
		exits := "return ¦ return $V ¦ return $L ¦ return 0"
		if p.isInLoop(s.parent) {
			exits = "break ¦ continue ¦ " + exits
		}
		for _, exit := range p.fill(exits, nil, sight) {
			if !isQuote(rune(exit[len(exit)-1])) {
				add(exit, MissingStep, step)
			}
		}
	}
	if before && p.descends(s) || !before && p.descends(p.at(p.end(s)+1).owner) {
		for _, container := range p.inSight(p.containers, sight) {
			for _, index := range p.inSight(p.numbers, sight) {
				addEach(container+"["+index+"] = $N", MissingStep, guess)
			}
		}
	}
}
