package edit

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

func (p *Program) editStatements() {
	all := p.root.statements()
	additions := p.additions(all)
	for _, s := range all {
		if p.holdsMembers(s.parent) || among(p.word(s.first), "import from case default") {
			continue
		}
		p.drop(s)
		p.move(s)
		p.rejoin(s)
		if s == s.parent.body[0] && s.parent != p.root {
			p.insert(s, true, additions)
		}
		next := p.at(p.end(s) + 1)
		if !among(p.word(s.first), jumps) && (!among(next.text, "else elif except catch") || next.owner.parent != s.parent) {
			p.insert(s, false, additions)
		}
	}
}

// end is the last token of a statement, its semicolon included.
func (p *Program) end(s *statement) int {
	if p.word(s.last+1) == ";" {
		return s.last + 1
	}
	return s.last
}

func (p *Program) hasOwnLines(s *statement) bool {
	return p.at(s.first).opensLine && p.at(p.end(s)+1).opensLine
}

// isBare reports whether a statement is a body that has no braces, and so can have nothing beside it.
func (p *Program) isBare(s *statement) bool {
	return p.is(braced) && p.isControl(s.parent) && p.word(s.parent.opener) != "{"
}

func (p *Program) drop(s *statement) {
	slip, nothing := Surplus, ""
	if among(p.word(s.first), jumps) {
		slip = Flow
	} else if p.target(s) != s.first && p.is(braced) {
		return // what it declares is used
	}
	if p.is("python") && (len(s.parent.body) == 1 || !p.hasOwnLines(s)) {
		nothing = "pass"
	} else if p.isBare(s) {
		nothing = "{}"
	}
	p.replace(span{s.first, p.end(s)}, nothing, slip, phrase)
}

// target is the name that a statement declares and sets, or else its first token.
func (p *Program) target(s *statement) int {
	if at := p.find(s.span, "= :=") - 1; at > s.first && p.at(at).kind == name && p.isDeclared(at) && !p.is("go") {
		return at
	}
	return s.first
}

// rejoin makes an if the alternative to the one before it, and joins a heading to the block that a stray semicolon cut off.
func (p *Program) rejoin(s *statement) {
	siblings := s.parent.body
	if at := slices.Index(siblings, s); at > 0 && p.word(s.first) == "if" && among(p.word(siblings[at-1].first), "if elif") && !p.is("go") {
		p.replace(span{s.first, s.first}, map[bool]string{true: "elif", false: "else if"}[p.is("python")], Flow, phrase)
	}
	if p.isControl(s) && len(s.body) == 0 && p.word(s.last+1) == ";" {
		p.replace(span{s.last + 1, s.last + 1}, "", Surplus, touch)
	}
}

// move takes a statement out of the block that it ends, or into the one that it follows.
func (p *Program) move(s *statement) {
	if !p.hasOwnLines(s) {
		return
	}
	start, end := p.lineAround(p.at(s.first).start)
	text, siblings := p.text[p.at(s.first).start:end], s.parent.body
	if p.at(s.last).end > end {
		return
	}
	for inner := s; p.isControl(inner.parent) && inner == inner.parent.body[len(inner.parent.body)-1] && len(siblings) > 1; inner = inner.parent {
		if outer := p.indent(inner.parent.first); p.is("python") {
			p.splice(start, end, outer+text, Nesting, phrase)
		} else if inner == s && p.word(s.parent.opener) == "{" && p.word(s.parent.last+1) != "else" {
			// The brace on the next line stays, since an edit is of one line. It gets an empty block to close.
			p.splice(start, end, outer+"}\n"+outer+text+"\n"+outer+"{", Nesting, step)
		}
	}
	if at := slices.Index(siblings, s); at > 0 && p.is("python") {
		for before := siblings[at-1]; p.isControl(before) && len(before.body) > 0; before = before.body[len(before.body)-1] {
			p.splice(start, end, p.indent(before.body[0].first)+text, Nesting, phrase)
		}
	}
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
	if opposite := p.respell(s.span, "true", "false", "false", "true", "True", "False", "False", "True"); opposite != p.source(s.span) {
		texts = append(texts, opposite)
	} else if p.find(s.span, "= (") > 0 && among(p.word(s.last)+p.word(s.last-1), "1= )1") {
		texts = append(texts, p.respell(s.span, "= 1", "= 0", ", 1)", ", -1)"))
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
	if p.find(s.span, ",") > 0 || p.has(s.span, "swap") {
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
		case at < o.first && s.parent == o.parent && a.size == step:
			add(a.text, MissingStep, guess)
		}
	}
	for _, counter := range p.assigned {
		if text := p.source(counter); p.isAmong(counter, p.numbers) && p.isInSight(counter, sight) {
			add(text+" = 0", MissingSet, step)
			add(text+" += 1", MissingStep, guess)
			add(text+" -= 1", MissingStep, guess)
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
			add(container+emptying, MissingSet, guess)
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
}
