package parse

// A SAT solver's answer to the formula that we write for an empty board. MiniSat leaves out the v.
//
//	c a comment
//	s SATISFIABLE
//	v -1 2 -3 -4 -5 -6 -7 8 9
//	v -10 -11 -12 -13 -14 15 -16 0

import (
	"strconv"
	"strings"

	"example.com/queens/internal/text/cnf"
	"example.com/queens/internal/text/lazy"
)

var (
	firstLiterals = lazy.Compile(`^\s*(?:[vV]\s+(?:-?1\s+-?2|1\s+0)|-?1\s+(?:-2\s+-?3|2\s+-3))\b`)
	literals      = lazy.Compile(`^\s*(?:[vV]\s+)?(?:-?\d+(?:\s+|$))+$`)
	solverComment = lazy.Compile(`^\s*(?:c(?:\s|$)|s [A-Z]+\s*$)`)
)

func startsModel(head string) bool     { return firstLiterals().MatchString(head) }
func isSolverComment(head string) bool { return solverComment().MatchString(head) }

type modelDecoder struct {
	in     *scanner
	out    *builder
	start  place
	values []bool // of each variable in turn
}

func (d *modelDecoder) name() string { return "a SAT solver's model" }
func (d *modelDecoder) gap() error   { return nil }

func (d *modelDecoder) read() (bool, error) {
	at, head := d.in.here(), d.in.head()
	if isSolverComment(head) {
		d.in.skipLine()
		return true, nil
	}
	if !literals().MatchString(wholeItems(head)) {
		return false, nil
	}
	if len(d.values) == 0 {
		d.start = at
	}
	return true, d.in.readPieces(func(piece string) error {
		for word := range strings.FieldsSeq(strings.TrimLeft(piece, " \tvV")) {
			literal, err := strconv.Atoi(word)
			switch {
			case literal == 0 && err == nil:
				return d.end()
			case max(literal, -literal) != len(d.values)+1 || len(d.values) > MaxSize:
				return at.refuse(ErrSyntax, "the model should go on with variable %d, not with %s", len(d.values)+1, quote(word))
			}
			d.values = append(d.values, literal > 0)
		}
		return nil
	})
}

func (d *modelDecoder) end() error {
	if len(d.values) == 0 {
		return nil
	}
	b, ok := cnf.Decode(d.values)
	if !ok {
		return d.start.refuse(ErrSyntax, "this is no whole model of the formula for an empty board: "+
			`for a board with givens or blocks, the formula's "c square" lines say which square each variable is`)
	}
	d.values = nil
	f := figure{place: d.start, form: Grid, size: b.Size}
	for _, queen := range b.Queens {
		f.marks = append(f.marks, mark{int32(queen.Row), int32(queen.Column), 'Q'})
	}
	return d.out.addFigure(f)
}
