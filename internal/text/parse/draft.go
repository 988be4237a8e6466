package parse

import (
	"slices"

	"example.com/queens/board"
)

// maxParts bounds how long lists under an unknown label wait for a better one.
const maxParts = 1000

// A part is some squares, as a notation has found them.
type part struct {
	*label
	form    Form
	line    int
	numbers []int32     // a list; or two for each pair; or the column and rank of each name
	drawn   board.Board // of a grid or FEN
	fixed   bool        // it is a list of an instance file, whose format sets the base
	base    int
	within  *label // the key that holds such a list, or a grid
	ordinal int    // how many brackets had opened before it
	object  int    // the same for all parts within one pair of braces, and otherwise 0
	sized   bool   // it shows its size beyond doubt
	settled bool   // though its label is unknown, it is a board of its own
}

func (p *part) isDrawn() bool    { return p.numbers == nil && !p.fixed }
func (p *part) isQueens() bool   { return p.meaning <= queens || p.settled }
func (p *part) isDoubtful() bool { return p.meaning == unknown && !p.settled }

// count is how many rows the part would fill by itself.
func (p *part) count() int {
	switch {
	case p.isDrawn():
		return p.drawn.Size
	case p.form == Columns:
		return len(p.numbers)
	}
	return len(p.numbers) / 2
}

// A draft gathers the parts of one board: its size, queens, blocks and diagonals come in any order.
// It closes when a part comes that cannot belong to it.
type draft struct {
	r       *Reader
	parts   []part
	numbers []int32         // the array under small parts
	counts  map[string]part // how long an instance file says that its lists are

	size, sizeLine int  // as the text states it, for every board until the next, or Unset
	isFresh        bool // no board has had that size yet
	hadSize        bool // the latest board had its size stated
	sizeCameLast   bool
	base           int // as the options or an earlier board fixed it

	boards     int
	ordinal    int
	lastForm   Form // of the latest part
	lastSize   int
	lastName   string
	built      result // the latest board
	builtForm  Form
	noted      []Form // whose order and base have had their note
	keyed      part   // the latest board within braces
	hadKnown   bool   // a board has come with no label, or a known one
	trusted    string // an unknown label that a board has come under
	isClosing  bool
	hadPartial bool
}

// sizeFor is the size that a list is read for, if the options or the text have given one.
func (d *draft) sizeFor(entries int) int {
	if d.r.options.Size == Unset && d.size >= entries {
		return d.size
	}
	return d.r.options.Size
}

func (d *draft) has(is func(*part) bool) bool {
	for i := range d.parts {
		if is(&d.parts[i]) {
			return true
		}
	}
	return false
}

// add takes a part. It keeps a long list of numbers, so the caller passes that through recycled.
func (d *draft) add(p part) {
	if p.meaning == ignored {
		d.r.notes.skip(p.line, []byte(p.text))
		return
	}
	if p.meaning == blocked && p.title && p.form == Columns && p.count() > 2 || p.meaning == unlabelled && p.says&(rowWord|columnWord) != 0 && p.name != d.lastName && p.isNumbering() {
		p.label = p.as(unknown)
	}
	p.ordinal, p.object, d.lastName = d.ordinal, d.r.brackets.object, p.name
	p.settled = p.meaning == unknown && d.looksLikeBoard(&p)
	if isNextAnswer := len(d.parts) == 1 && p.isQueens() && d.parts[0].isQueens() && !d.r.options.Problem; isNextAnswer || !d.takes(&p) {
		d.close()
	}
	if len(p.numbers) > 0 && len(p.numbers) < longList {
		d.numbers = append(d.numbers, p.numbers...)
		p.numbers = slices.Clip(d.numbers[len(d.numbers)-len(p.numbers):])
	}
	d.parts = append(d.parts, p)
	if d.boards++; p.meaning != unknown || p.settled || p.title {
		d.lastForm, d.lastSize = p.form, max(p.count(), d.sizeFor(p.count()))
	}
}

const longList = 1 << 16

// recycled empties a buffer, unless the draft may have kept it.
func recycled(numbers []int32) []int32 {
	if len(numbers) >= longList {
		return nil
	}
	return numbers[:0]
}

func (d *draft) takes(p *part) bool {
	switch {
	case p.isDoubtful():
		return len(d.parts) < maxParts
	case !d.r.options.Problem && !p.key && d.has(func(q *part) bool {
		return p.isQueens() && q.meaning >= rowList || q.isQueens() && !q.fixed && p.meaning >= rowList
	}):
		return false
	case !p.isQueens():
		repeats := func(q *part) bool { return q.meaning == p.meaning && q.name == p.name }
		return p.meaning == blocked && !d.sizeCameLast || !d.has(repeats)
	}
	// The squares of a problem may have empty lines among them.
	isPiece := func(q *part) bool {
		return d.r.options.Problem && !q.fixed && !q.key && !q.isDrawn() && q.text == p.text && q.count() < d.sizeFor(0) && (q.form != Columns || q.count() == 2)
	}
	return len(d.parts) < maxParts && !d.has(func(q *part) bool {
		return q.isQueens() && (!isPiece(p) || !isPiece(q)) ||
			q.isDoubtful() && q.name == p.name && (q.isNumbering() && (!p.title || !p.solves()) || p.settled && !q.isNumbering())
	})
}

// setSize takes a size for the parts that wait for one, or else for the boards that follow.
func (d *draft) setSize(size int32, line int, inObject bool) {
	if !d.r.allows(int(size), line) {
		return
	}
	d.r.divide()
	needsSize := func(p *part) bool {
		return !p.isDrawn() && (p.key || p.fixed || p.meaning > queens || p.count() > 0 && int(slices.Max(p.numbers)) > p.count() || p.form != Columns && p.count() < 4)
	}
	switch {
	case len(d.parts) > 0 && (d.isFresh && (!inObject || !d.parts[0].key) || !d.has(needsSize)):
		d.close()
	case len(d.parts) == 0 && !inObject && int(size) != d.size:
		d.closeBareSize()
	}
	d.size, d.sizeLine, d.isFresh, d.sizeCameLast = int(size), line, true, len(d.parts) > 0
}

// closeBareSize makes an empty board of a problem that has only a size.
func (d *draft) closeBareSize() {
	if d.isFresh && d.r.options.Problem && !d.r.brackets.hadNone {
		d.hadSize, d.isFresh = true, false
		d.emit(result{board: board.Board{Size: d.size}, line: d.sizeLine, sized: true}, "")
	}
}

// close makes a board of the parts so far.
func (d *draft) close() {
	if len(d.parts) == 0 || d.isClosing {
		return
	}
	d.isClosing = true
	if d.has((*part).isDoubtful) {
		d.closeInDoubt()
	} else {
		d.build(d.parts)
	}
	if d.has(func(p *part) bool { return p.fixed }) {
		d.size = Unset
	}
	clear(d.parts)
	clear(d.counts)
	d.parts, d.numbers = d.parts[:0], d.numbers[:0]
	d.hadSize, d.isFresh, d.sizeCameLast, d.isClosing = d.isFresh, false, false, false
}

// closeAnswer lets out the board above a mistake, unless the mistake may be a part of it.
func (d *draft) closeAnswer() {
	if len(d.parts) == 1 && !d.parts[0].fixed && d.parts[0].isQueens() && (d.parts[0].isDrawn() || d.parts[0].count() >= d.sizeFor(0)) {
		d.close()
	}
}

func (d *draft) misshapen(under *label, err *ShapeError) {
	if under.meaning == ignored || under.key && under.meaning == unknown && !d.r.options.Problem && (d.hadKnown || d.has((*part).isQueens)) {
		d.r.notes.skip(err.Line, []byte(under.text))
		return
	}
	d.close()
	d.boards, d.isFresh = d.boards+1, false
	d.r.push(result{line: err.Line, err: err})
}

// finish ends the input. One that holds no board is an empty one, if it gives a size.
func (d *draft) finish() {
	r, o := d.r, d.r.options
	if r.label.isCaption() && len(d.parts) == 1 && r.label.line > d.parts[0].line {
		d.relabel(0, r.label)
	}
	d.close()
	switch empty := (result{line: 1}); {
	case d.boards > 0:
		if d.size != d.built.board.Size && d.hadSize {
			d.closeBareSize()
		}
	case d.size != Unset && o.Problem && r.lone.skipped > 0:
		r.refuse(r.lone.skipped, ErrAmbiguous, "", "several numbers stand alone, so any may be the size: write each size as n = 8")
	case d.size != Unset && !r.brackets.hadNone && (o.Size == Unset || o.Problem):
		d.emit(result{board: board.Board{Size: d.size}, line: d.sizeLine, sized: true}, "")
	case r.grid.emptySheet > 0:
		empty.board.Size = r.grid.emptySheet
		d.emit(empty, Grid)
	case r.src.isOneEmptyLine() && (o.Size == 0 || o.Size == Unset && o.From != "" || o.From == Algebraic):
		empty.board.Size = max(o.Size, 0)
		d.emit(empty, "")
	case r.names.doubt != nil:
		r.fail(r.names.doubt)
	}
	d.refuseSuspects()
}

func (d *draft) emit(next result, form Form) {
	r, o, b := d.r, &d.r.options, &next.board
	switch d.boards++; {
	case !r.allows(b.Size, next.line):
	case o.From != "" && form != "" && form != o.From:
		r.refuse(next.line, ErrSyntax, "--from", "the board is written as %s, not as %s: leave out --from", form, o.From)
	case o.Diagonals != Unset && !d.has(func(p *part) bool { return p.meaning == diagonals }):
		r.refuse(next.line, ErrSyntax, "--diagonals", "the board has no list of diagonals: leave out --diagonals")
	case o.Size != Unset && b.Size != o.Size:
		r.push(result{line: next.line, err: &ShapeError{Line: next.line, Row: Unset, Length: b.Size, Want: o.Size}})
	default:
		b.Queens = inRowOrder(b.Queens, b.Size)
		d.hadPartial = d.built.line == 0 && len(b.Queens) < b.Size
		d.built, d.builtForm = result{board: board.Board{Size: b.Size}, line: next.line}, form
		r.push(next)
	}
}
