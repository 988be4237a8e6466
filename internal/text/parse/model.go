package parse

// A SAT solver's answer to the formula that we write for an empty board.

import (
	"bytes"
	"strconv"

	"example.com/queens/internal/text/cnf"
	"example.com/queens/internal/text/lazy"
)

type modelReader struct {
	r      *Reader
	values []bool // of each variable in turn
	line   int
}

var (
	literals   = lazy.Compile(`^\s*([vV]\s+)?(-?\d+\s+)*-?\d+\s*$`)
	firstTwo   = lazy.Compile(`^\s*([vV]\s+(-?1\s+-?2|1\s+0)|-1\s+-?2\s+-?3\s+-?4|1\s+-2\s+-3\s+-4)\b`)
	solverTalk = lazy.Compile(`^(?i)\s*(c(\s*$|\s+[^=:\s])|s (un)?satisfiable|s unknown)`)
	startModel = setOf("vV-1")
)

// read recognises "v -1 2 -3 …", also without the v as MiniSat writes it, and the lines that go on from it.
func (m *modelReader) read(text []byte) bool {
	r := m.r
	if at := spaces.span(text); r.pending != m && (at == len(text) || !startModel[text[at]] || text[at] == '1' && bytes.IndexByte(text, '-') < 0 || !firstTwo().Match(text)) || !literals().Match(text) {
		return false
	}
	if r.pending != m {
		r.turnTo(m)
		m.values, m.line = m.values[:0], r.src.line
	}
	for word := range bytes.FieldsSeq(bytes.TrimLeft(text, " \tvV")) {
		switch literal, _ := strconv.Atoi(string(word)); max(literal, -literal) {
		case 0:
			r.endRun()
			return true
		case len(m.values) + 1:
			m.values = append(m.values, literal > 0)
		default:
			r.refuse(r.src.line, ErrSyntax, "", "the model should go on with variable %d, not with %s", len(m.values)+1, quote(word))
		}
	}
	r.allows(len(m.values), m.line)
	return true
}

func (m *modelReader) end() {
	if b, ok := cnf.Decode(m.values); ok {
		m.r.draft.add(part{label: noLabel, form: Grid, line: m.line, drawn: b, sized: true})
		return
	}
	m.r.refuse(m.line, ErrSyntax, "", "this is no whole model of the formula for an empty board: "+
		"for a board with givens or blocks, the formula's \"c square\" lines say which square each variable is")
}
