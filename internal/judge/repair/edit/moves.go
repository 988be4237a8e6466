package edit

// Moving the end of a block out of it, or the statements that follow a block into it.

import (
	"slices"
	"strings"
)

// move proposes the moves of the runs of statements that begin with one.
func (p *Program) move(s *statement) {
	siblings := s.parent.body
	at := slices.Index(siblings, s)
	if !p.at(s.first).opensLine || at == 0 {
		return
	}
	p.moveOut(s.parent, p.linesOf(s, siblings[len(siblings)-1]))
	for _, last := range siblings[at:] {
		p.moveIn(siblings[at-1], p.linesOf(s, last))
	}
}

// A run is whole lines. It is empty if other code shares the last.
type run struct {
	start, end int
	indent     string
	size       size
}

func (p *Program) linesOf(first, last *statement) run {
	if !p.at(p.end(last) + 1).opensLine {
		return run{}
	}
	start, firstEnd := p.lineAround(p.at(first.first).start)
	_, end := p.lineAround(p.at(p.end(last)).end)
	r := run{start, end, p.indent(first.first), step}
	if end == firstEnd {
		r.size = phrase
	}
	return r
}

func (p *Program) indented(r run, indent string) string {
	return strings.ReplaceAll("\n"+p.text[r.start:r.end], "\n"+r.indent, "\n"+indent)[1:]
}

// closingLine gives the line of the brace that ends a block, if it has nothing else.
func (p *Program) closingLine(block *statement) (start, end int, ok bool) {
	start, end = p.lineAround(p.at(block.last).start)
	return start, end, p.word(block.opener) == "{" && strings.TrimSpace(p.text[start:end]) == "}" && p.word(block.last+1) != "else"
}

func (p *Program) moveOut(block *statement, r run) {
	if r.end == 0 || !p.isControl(block) {
		return
	}
	if !p.is("python") {
		if start, end, ok := p.closingLine(block); ok {
			p.rewrite(r.start, end, p.text[start:end]+"\n"+p.indented(r, p.indent(block.last)), r.size)
		}
		return
	}
	for ; p.isControl(block); block = block.parent {
		p.rewrite(r.start, r.end, p.indented(r, p.indent(block.first)), r.size)
		if block != block.parent.body[len(block.parent.body)-1] {
			break
		}
	}
}

func (p *Program) moveIn(block *statement, r run) {
	if r.end == 0 || !p.isControl(block) || len(block.body) == 0 {
		return
	}
	if !p.is("python") {
		if start, end, ok := p.closingLine(block); ok {
			p.rewrite(start, r.end, p.indented(r, p.indent(block.body[0].first))+"\n"+p.text[start:end], r.size)
		}
		return
	}
	for ; p.isControl(block) && len(block.body) > 0; block = block.body[len(block.body)-1] {
		p.rewrite(r.start, r.end, p.indented(r, p.indent(block.body[0].first)), r.size)
	}
}

// rewrite proposes other text for whole lines.
func (p *Program) rewrite(start, end int, text string, s size) {
	p.edits = append(p.edits, Edit{Line: strings.Count(p.text[:start], "\n") + 1, Before: p.text[start:end], After: text, Slip: Nesting, start: start, size: s})
}
