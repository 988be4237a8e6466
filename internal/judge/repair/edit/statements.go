package edit

import (
	"slices"
)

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
		p.replace(span{s.first, s.first}, p.spelt("elif", "else if"), Flow, phrase)
	}
	if p.isControl(s) && len(s.body) == 0 && p.word(s.last+1) == ";" {
		p.replace(span{s.last + 1, s.last + 1}, "", Surplus, touch)
	}
}
