package parse

// Rows become boards here. Nothing marks where a grid ends: boards may follow each other
// with no gap, a board may be double-spaced, and a line of dashes may be a rule or a row.
// So rows wait until a gap comes after enough of them, or until there are three boards'
// worth, and then the first board is cut from the front. A cut looks at no more rows
// than a few times the width, which keeps the whole linear.

import (
	"bytes"
	"cmp"
	"slices"
)

type gridReader struct {
	r        *Reader
	rows     []row
	room     []row  // the array under rows, to use again
	cells    []byte // the array under the latest rows
	held     int    // cells in rows
	widest   int
	model    []byte // the first row of the run that is no filler
	labelled bool
	afterGap bool
	files    int  // how many letters or numbers stood above, as column headings
	flat     int  // the size of an earlier board that stood on one line
	xIsEmpty bool // in an earlier board

	emptySheet int // the size of a square of empty cells, which is a board only if there is no other

	fields [][]byte
	joined []byte
}

func lookAhead(width int) int { return 3*width + 8 }

// isFiller reports whether a row might be a rule, or a spreadsheet's empty line.
func (w row) isFiller() bool {
	c := w.cells[0]
	return len(w.cells) > 1 && !w.labelled && !w.items && (c == '-' || c == '_' || c == '*' || c == Blocked || c == Free || c == blank) &&
		bytes.Equal(w.cells[1:], w.cells[:len(w.cells)-1])
}

// isSpare reports whether a row may be dropped from beside a board of this width.
func (w row) isSpare(width int) bool {
	return w.isFiller() && (w.cells[0] != Free || len(w.cells) != width)
}

// isRuleBeside reports whether a filler is too unlike the model to be a row of its board.
func (w row) isRuleBeside(model []byte) bool {
	c, excess := w.cells[0], len(w.cells)-len(model)
	if bytes.IndexByte(model, c) < 0 {
		return c != Free && (excess != 0 || c == '-' || c == '_' || c == blank && bytes.ContainsAny(model, ".-_0"))
	}
	return c != Free && (excess > 2 || excess < -2)
}

func (g *gridReader) isWhole() bool {
	return len(g.rows) > 0 && len(g.rows) >= len(g.rows[len(g.rows)-1].cells)
}

func (g *gridReader) isUnfinished() bool { return g.model != nil && !g.isWhole() }

// keep copies cells, with three dots for an ellipsis.
func (g *gridReader) keep(next *row, cells []byte) {
	if next.ellipsis = bytes.IndexByte(cells, ellipsis) >= 0; next.ellipsis {
		cells = bytes.ReplaceAll(cells, []byte{ellipsis}, []byte("..."))
	}
	if len(g.cells)+len(cells) > cap(g.cells) {
		g.cells = make([]byte, 0, max(len(cells), min(2*cap(g.cells)+256, bufferSize)))
	}
	g.cells = append(g.cells, cells...)
	next.cells = g.cells[len(g.cells)-len(cells):]
}

func (g *gridReader) addRow(next row, cells []byte) {
	if g.r.pending == &g.r.panels {
		cells = slices.Clone(cells)
		g.r.endRun()
	}
	next.cells, next.under = cells, cmp.Or(next.under, g.r.label)
	filler := next.isFiller()
	if g.r.pending != g && !g.begin(&next, filler) {
		return
	}
	if filler && g.model != nil && next.isRuleBeside(g.model) {
		g.gap()
		return
	}
	g.keep(&next, cells)
	next.afterGap, g.afterGap = g.afterGap, false
	if !filler && g.model == nil {
		g.model = next.cells
		g.rows = slices.DeleteFunc(g.rows, func(w row) bool { return w.isRuleBeside(g.model) })
	}
	g.rows = append(g.rows, next)
	if cap(g.rows) > cap(g.room) {
		g.room = g.rows
	}
	g.matchLabels()
	g.widest = max(g.widest, len(next.cells))
	if g.held += len(next.cells); g.held > maxCells {
		g.r.refuse(next.line, ErrLimit, "", "the grid has more than %d squares: write so large a board as columns or pairs", maxCells)
	}
	if len(g.rows) >= lookAhead(g.widest) {
		g.cutBoard()
	}
}

// begin starts a grid, unless the row is only a rule under the number above it.
func (g *gridReader) begin(next *row, filler bool) bool {
	r, width := g.r, len(next.cells)
	if r.pending == &r.lone {
		size := int(r.lone.values[0])
		if filler && int(r.lone.values[len(r.lone.values)-1]) != width && size != width && next.cells[0] != Free {
			r.gap()
			return false
		}
		if next.headed = len(r.lone.values) == 1 && size == width && !r.lone.inDigits; next.headed {
			r.pending = nil
		}
	}
	if p := &r.pairs; r.pending == p && p.count() == 1 && p.style == bare && width > 2 {
		for i := range p.kinds {
			if within(p.kinds[i].numbers, width, width) {
				p.kinds[i].numbers = nil // its height and width
			}
		}
	}
	files := g.files
	r.turnTo(g)
	g.files = files
	return true
}

// addFiles takes a line of letters or numbers, which may stand below one grid and above the next.
func (g *gridReader) addFiles(files int) {
	if len(g.rows) == files {
		for i := range g.rows {
			g.rows[i].dropLabels(files)
		}
	}
	g.r.gap()
	g.files = files
}

// matchLabels takes the labels 0 and 1, which look like squares, off the rows of a labelled board.
func (g *gridReader) matchLabels() {
	last := &g.rows[len(g.rows)-1]
	switch {
	case last.labelled && !g.labelled:
		g.labelled, g.files = true, len(last.cells)
		for i := range g.rows {
			g.rows[i].dropLabels(g.files)
		}
	case last.labelled:
		g.files = len(last.cells)
	case g.files > 0:
		last.dropLabels(g.files)
	}
}

func (w *row) dropLabels(width int) {
	cells := w.cells
	if !w.spaced || w.labelled {
		return
	}
	if len(cells) > width && bits[cells[0]] {
		cells = cells[1:]
	}
	if len(cells) > width && bits[cells[len(cells)-1]] {
		cells = cells[:len(cells)-1]
	}
	if len(cells) == width && len(w.cells) > width {
		w.cells, w.labelled, w.numbers = cells, true, false
	}
}

func (g *gridReader) gap() {
	g.afterGap = true
	for g.isWhole() {
		g.cutBoard()
	}
}

func (g *gridReader) end() {
	for len(g.rows) > 0 {
		g.cutBoard()
	}
	g.files = 0
}

// drop removes rows from the front.
func (g *gridReader) drop(n int) {
	for _, w := range g.rows[:n] {
		g.held = max(0, g.held-len(w.cells))
	}
	if g.rows = g.rows[n:]; len(g.rows) == 0 {
		g.rows, g.cells = g.room[:0], g.cells[:0]
		g.held, g.widest, g.model, g.labelled, g.files = 0, 0, nil, false, 0
	}
}

// rowsAsLists reads too few rows of zeros and ones as lists, now that a list follows them.
func (g *gridReader) rowsAsLists() {
	if g.r.pending != g || g.isWhole() || slices.ContainsFunc(g.rows, func(w row) bool { return !w.numbers }) {
		return
	}
	for _, w := range g.rows {
		g.r.numbers.emit(w.under, digitsOf(w.cells), w.line)
	}
	g.drop(len(g.rows))
}
