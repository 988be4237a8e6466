// Package edit lists the small changes that might mend a program. It knows nothing of queens, and runs nothing.
//
// The six languages are read alike: tokens (lex.go), a tree of statements (syntax.go), and the
// operands and names in them (operands.go, names.go). The reading is loose, since a senseless edit
// only fails to compile. Edits come from rules on tokens (rules.go, expressions.go) and from moving,
// dropping and adding statements (statements.go, additions.go). What they add is mostly taken from the program itself.
//
// An edit rewrites one line, or moves a run of lines (moves.go). A program of forty lines has about a thousand.
package edit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A Program is source code that has been read.
type Program struct {
	language string
	text     string
	tokens   []token
	root     *statement
	names
	edits []Edit
}

// Read takes UTF-8 whose lines end with \n, in a language that is named as in package lang.
func Read(language, text string) *Program {
	p := &Program{language: language, text: text}
	p.lex()
	p.parse()
	return p
}

// is reports whether the program's language is among these. None means all.
func (p *Program) is(languages string) bool {
	return languages == "" || among(p.language, languages)
}

// spelt chooses between Python's word for something and the others'.
func (p *Program) spelt(python, braced string) string {
	if p.is("python") {
		return python
	}
	return braced
}

// among reports whether a word is in a list with spaces between.
func among(word, list string) bool { return strings.Contains(" "+list+" ", " "+word+" ") && word != "" }

// An Edit replaces whole lines.
type Edit struct {
	Line          int // the first, from 1
	Before, After string
	Slip          Slip

	start  int // the offset of the line
	size   size
	growth int // in bytes
}

// A size is how much of a change an edit is, to a reader.
type size int

const (
	touch  size = iota // a token exchanged, or something small taken away
	phrase             // a few tokens added or moved
	step               // a statement added or moved
	guess              // something that the program shows no sign of
)

// Apply returns the program's text with the edit made.
func (p *Program) Apply(e Edit) string {
	return p.text[:e.start] + e.After + p.text[e.start+len(e.Before):]
}

// Edits lists them all, the smallest first.
func (p *Program) Edits() []Edit {
	p.edits = nil
	p.findNames()
	p.editByRules()
	p.editExpressions()
	p.editStatements()
	// A bound that is wrong can often be deleted too, but it was meant to be there. Otherwise a fault more
	// often adds a term than leaves one out, and a step is most often missed at the last place that would do.
	rank := func(e Edit) int {
		if e.size == touch && (e.Slip == OffByOne || e.Slip == Comparison) {
			return -1
		}
		return int(e.size)
	}
	slices.SortStableFunc(p.edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.growth, b.growth), cmp.Compare(b.Line, a.Line))
	})
	seen := map[Edit]bool{}
	return slices.DeleteFunc(p.edits, func(e Edit) bool {
		key := Edit{Line: e.Line, Before: e.Before, After: e.After}
		defer func() { seen[key] = true }()
		return seen[key] || e.After == e.Before
	})
}

// lineAround gives the offsets at which the line of an offset starts and ends.
func (p *Program) lineAround(offset int) (start, end int) {
	rest, _, _ := strings.Cut(p.text[offset:], "\n")
	return strings.LastIndexByte(p.text[:offset], '\n') + 1, offset + len(rest)
}

// splice proposes to put some text between two offsets, if they are on one line.
func (p *Program) splice(from, to int, text string, slip Slip, s size) {
	start, end := p.lineAround(from)
	if to > end {
		return
	}
	after := p.text[start:from] + text + p.text[to:end]
	if strings.TrimSpace(after) == "" {
		after = ""
	}
	if _, err := strconv.Atoi(p.text[from:to]); err == nil && slip == Name {
		slip = Value
	}
	growth := 0
	if s < step {
		growth = cmp.Compare(len(strings.Fields(text)), len(strings.Fields(p.text[from:to])))
	}
	p.edits = append(p.edits, Edit{strings.Count(p.text[:start], "\n") + 1, p.text[start:end], after, slip, start, s, growth})
}

// replace proposes to put some text in place of a span.
func (p *Program) replace(at span, text string, slip Slip, s size) {
	p.splice(p.tokens[at.first].start, p.tokens[at.last].end, text, slip, s)
}

// A Slip is a kind of mistake, in words that do not give the edit away.
type Slip string

// The slips.
const (
	Comparison  Slip = "A comparison is not the right one."
	Operator    Slip = "An operator is not the right one."
	OffByOne    Slip = "A number, an index or a bound is off by one."
	Name        Slip = "A name stands where something else was meant."
	Value       Slip = "A value is not the right one."
	Call        Slip = "A function is not the right one, or is not called as it should be."
	Order       Slip = "Two things are the wrong way round."
	Negation    Slip = "A test or a sign is the opposite of what it should be."
	Brackets    Slip = "Terms are not grouped as was meant."
	Flow        Slip = "The program goes on, repeats or stops at the wrong moment."
	Surplus     Slip = "Something on this line should not be there."
	MissingTerm Slip = "A test or a formula on this line leaves something out."
	Result      Slip = "What a call returns is not used as it should be."
	Declaration Slip = "A variable is declared in the wrong place or manner, so it is not the one that was meant."
	Sharing     Slip = "Something is shared where a copy is needed, or copied where it must be shared."
	Nesting     Slip = "From this line on, something is in the wrong block."
	MissingUndo Slip = "Near this line, a change that was made before should be taken back."
	MissingSet  Slip = "Near this line, a variable should be set afresh."
	MissingStep Slip = "Near this line, a step is missing."
)
