package edit

import (
	"slices"
	"strings"
)

// A Part is the job that a line has in a function that calls itself in a loop.
type Part int

// The parts.
const (
	Elsewhere Part = iota // in the loop before the call, or in another function
	Base                  // the test that ends the recursion
	Choices               // the heading of the loop
	Descent               // the call
	Ascent                // what follows the call
)

// PartAt tells the part of a line.
func (p *Program) PartAt(line int) Part {
	at := slices.IndexFunc(p.tokens, func(t token) bool { return strings.Count(p.text[:t.start], "\n") >= line-1 })
	for i, t := range p.tokens {
		f := p.function(t.owner)
		if !p.callsItself(f, i) || at < f.first || at > f.last {
			continue
		}
		loop := t.owner
		for loop != f && !among(p.word(loop.first), loops) {
			loop = loop.parent
		}
		switch s := p.at(at).owner; {
		case s == t.owner && strings.Count(p.text[:t.start], "\n") == line-1:
			return Descent
		case s == t.owner:
			return Elsewhere
		case at > i:
			return Ascent
		case s == loop && loop != f:
			return Choices
		case s.parent == f && p.word(s.first) == "if" && s.last < loop.first:
			return Base
		}
	}
	return Elsewhere
}

// UndoesAll reports whether a function calls itself in a block, and there takes back
// after the call all that it changed before it.
func (p *Program) UndoesAll() bool {
	p.findNames()
	plain := strings.NewReplacer(" ", "", "discard", "remove").Replace
	for i, t := range p.tokens {
		if !p.callsItself(p.function(t.owner), i) {
			continue
		}
		block := t.owner.parent.body
		at, undone := slices.Index(block, t.owner), false
		for _, s := range block[:at] {
			undoings := p.undo(s)
			isUndoing := func(later *statement) bool {
				return slices.ContainsFunc(undoings, func(text string) bool { return text != p.source(s.span) && plain(text) == plain(p.source(later.span)) })
			}
			if s.opener == 0 && len(undoings) > 0 {
				if undone = slices.ContainsFunc(block[at+1:], isUndoing); !undone {
					return false
				}
			}
		}
		if undone {
			return true
		}
	}
	return false
}

// descends reports whether a statement calls the function that it is in, other than in its body.
func (p *Program) descends(s *statement) bool {
	for i := s.first; i <= s.heading().last; i++ {
		if p.callsItself(p.function(s), i) {
			return true
		}
	}
	return false
}

// callsItself reports whether a token is a call of the function that it is in.
func (p *Program) callsItself(f *statement, i int) bool {
	word := p.word(i)
	return f != p.root && p.at(i).kind == name && p.word(i+1) == "(" && p.find(f.heading(), word[strings.LastIndexAny(word, ".>")+1:]) >= 0
}
