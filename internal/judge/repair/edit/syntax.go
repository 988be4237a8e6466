package edit

import "strings"

// A statement is a declaration, a simple statement, or a compound one with its body.
// An else is a statement of its own, and so is each method of a class.
type statement struct {
	span       // without a final semicolon
	opener int // the token that its first body follows; 0 if it has none
	parent *statement
	body   []*statement
}

const (
	loops    = "for while do"
	controls = loops + " if elif else switch try except catch finally with"
	jumps    = "return break continue"
)

func (p *Program) parse() {
	p.root = &statement{span: span{0, len(p.tokens) - 1}}
	if p.is("python") {
		p.parseIndented()
	} else {
		p.parseBlock(p.root, p.root.span)
	}
	p.claim(p.root)
}

// claim gives each token its owner, and says whether it is in brackets there.
func (p *Program) claim(s *statement) {
	until := -1
	for i := s.first; i <= s.last; i++ {
		p.tokens[i].owner, p.tokens[i].inBrackets = s, i < until
		if among(p.word(i), "( [") {
			until = max(until, p.at(i).partner)
		}
	}
	for _, inner := range s.body {
		p.claim(inner)
	}
}

func (s *statement) add(first int) *statement {
	inner := &statement{span: span{first, first}, parent: s}
	s.body = append(s.body, inner)
	return inner
}

// statements lists all under one, in order.
func (s *statement) statements() (all []*statement) {
	for _, inner := range s.body {
		all = append(append(all, inner), inner.statements()...)
	}
	return all
}

func (p *Program) parseIndented() {
	open := p.root
	for i := 0; i < len(p.tokens); {
		for p.at(i).opensLine && open != p.root && len(p.indent(i)) <= len(p.indent(open.first)) {
			open = open.parent
		}
		s, isCompound := open.add(i), among(p.word(i), controls+" def class")
		for i = p.past(i); !p.at(i).opensLine && p.word(i) != ";" && (!isCompound || p.word(i-1) != ":"); {
			i = p.past(i)
		}
		for outer := s; outer != p.root; outer = outer.parent {
			outer.last = i - 1
		}
		if isCompound {
			s.opener, open = i-1, s
		} else if p.word(i) == ";" {
			i++
		}
	}
}

// indent is the white space that starts a token's line.
func (p *Program) indent(i int) string {
	start, end := p.lineAround(p.tokens[i].start)
	return p.text[start : end-len(strings.TrimLeft(p.text[start:end], " \t"))]
}

func (p *Program) parseBlock(parent *statement, block span) {
	for i := block.first; i <= block.last; {
		if p.word(i) == ";" {
			i++
		} else {
			i = p.parseStatement(parent, span{i, block.last})
		}
	}
}

// parseStatement reads the first statement in a span, and returns where the rest starts.
func (p *Program) parseStatement(parent *statement, in span) int {
	s, i := parent.add(in.first), in.first
	switch word := p.word(i); {
	case among(word, "case default") || among(word, "public private protected") && p.is("cpp"):
		s.last = max(p.find(in, ": ->"), i)
		return s.last + 1
	case among(word, controls):
		if i++; p.is("go") && word != "else" {
			for i <= in.last && (p.word(i) != "{" || !p.at(p.past(i)).opensLine && among(p.word(p.past(i)), "{ [ ; ==")) {
				i = p.past(i)
			}
		} else if p.word(i) == "(" && word != "else" {
			i = p.past(i)
		}
		if s.opener, s.last = i-1, i-1; i > in.last || p.word(i) == ";" {
			return i
		} else if p.word(i) == "{" {
			s.opener, s.last = i, p.at(i).partner
			p.parseBlock(s, span{i + 1, s.last - 1})
			return s.last + 1
		}
		i = p.parseStatement(s, span{i, in.last})
		s.last = s.body[0].last
		return i
	}
	for inside := -1; i <= in.last && (i <= inside || p.word(i) != ";"); {
		next := i + 1
		if p.isBlock(i) {
			if next = p.past(i); s.opener == 0 {
				s.opener = i
			}
			p.parseBlock(s, span{i + 1, next - 2})
		} else {
			inside = max(inside, p.at(i).partner)
		}
		if s.last, i = next-1, next; i > inside && p.endsAt(s) {
			break
		}
	}
	return i
}

// isBlock tells a brace that opens statements from one that opens values.
func (p *Program) isBlock(i int) bool {
	return p.word(i) == "{" && (among(p.word(i-1), ") => ->") || p.has(span{i, p.at(i).partner}, "; = := return if for"))
}

// endsAt reports whether a statement ends at its last token so far, with no semicolon.
func (p *Program) endsAt(s *statement) bool {
	last, next := p.at(s.last), p.at(s.last+1)
	if s.opener > 0 && last.text == "}" {
		return next.kind != sign || next.opensLine && next.text != "."
	}
	canEnd := last.kind != sign || among(last.text, ") ] } ++ --")
	return p.is("go javascript") && next.opensLine && canEnd && (next.kind != sign || among(next.text, "++ -- * ["))
}

func (p *Program) isControl(s *statement) bool {
	return s != p.root && among(p.word(s.first), controls)
}

// heading is a statement without its body.
func (s *statement) heading() span {
	if s.opener > 0 {
		return span{s.first, s.opener}
	}
	return s.span
}

// holdsMembers reports whether the body of a statement is a place for declarations alone.
func (p *Program) holdsMembers(s *statement) bool {
	if s == p.root {
		return !p.is("python javascript")
	}
	return p.find(s.heading(), "class struct namespace") >= 0 && (p.is("python") || p.find(s.heading(), "(") < 0)
}

// function is the innermost one around a statement, or the root.
func (p *Program) function(s *statement) *statement {
	for s = s.parent; s != nil && p.isControl(s); {
		s = s.parent
	}
	if s == nil {
		return p.root
	}
	return s
}

// isInLoop reports whether a break would be in order in the body of a statement.
func (p *Program) isInLoop(s *statement) bool {
	return p.isControl(s) && (among(p.word(s.first), loops) || p.isInLoop(s.parent))
}
