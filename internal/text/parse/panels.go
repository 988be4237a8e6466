package parse

// Boards side by side. The lines of grids wait until there are as many as a panel is wide.

import (
	"bytes"
	"slices"
	"strings"

	"example.com/queens/internal/text/lazy"
)

type panelReader struct {
	r     *Reader
	lines [][]byte
	rows  [][][]byte // of each line, its panels
	first int
	width int
}

// read recognises a line that a wider gap than its own cuts into rows of one width.
func (p *panelReader) read(text []byte) bool {
	r := p.r
	if r.grid.isUnfinished() && r.pending == &r.grid {
		return false
	}
	text = spaces.trim(text)
	widest := []byte(" ")
	for bytes.Contains(text, append(widest, ' ')) && len(widest) < bracketWindow {
		widest = append(widest, ' ')
	}
	for _, gap := range [...]string{string(widest), "\t", "|", ",,", ";;"} {
		if bytes.Index(text, []byte(gap)) < 3 {
			continue
		}
		line := slices.Clone(text)
		panels := slices.DeleteFunc(bytes.Split(line, []byte(gap)), spaces.all)
		width := r.grid.widthOf(panels[0])
		if len(panels) < 2 || width < 3 || slices.ContainsFunc(panels, func(panel []byte) bool { return r.grid.widthOf(panel) != width }) {
			continue
		}
		if r.pending != p || width != p.width || len(panels) != len(p.rows[0]) {
			r.turnTo(nil)
			r.pending, p.first, p.width = p, r.src.line, width
		}
		if p.lines, p.rows = append(p.lines, line), append(p.rows, panels); len(p.rows) == width {
			r.endRun()
		}
		return true
	}
	return false
}

// end reads the panels, unless each line is likelier a board: so many rows as they are wide.
func (p *panelReader) end() {
	g, lines, rows := &p.r.grid, p.lines, p.rows
	p.lines, p.rows = nil, nil
	var down [][]byte
	for _, panels := range rows {
		down = append(down, panels[0])
	}
	if len(rows) < p.width || len(rows[0]) == p.width && (!p.solves(down) || p.solves(rows[0])) {
		for i, line := range lines {
			g.readRow(line, p.first+i)
		}
		return
	}
	for panel := range rows[0] {
		for i, panels := range rows {
			g.readRow(panels[panel], p.first+i)
		}
		g.gap()
	}
}

func (p *panelReader) solves(rows [][]byte) bool {
	var columns []int32
	for _, text := range rows {
		p.r.grid.widthOf(text)
		cells := p.r.grid.joined
		columns = append(columns, int32(slices.IndexFunc(cells, func(c byte) bool { return bytes.Count(cells, []byte{c}) == 1 })))
	}
	return isSolution(columns)
}

var entryText = lazy.Compile(`[-+.\w]+`)

// readSideBySide reads lists that share a line. Each keeps within its own size,
// and what stands between them stands nowhere within them.
func readSideBySide(r *Reader, text []byte, form Form, numbers []int32) bool {
	p := part{label: r.label, form: form, line: r.src.line, numbers: numbers}
	most, all, size := int(slices.Max(numbers)), p.count(), r.draft.sizeFor(0)
	if 2*most > all || 2*size > all || p.meaning == blocked || len(text) > bufferSize || most < 2 || slices.Contains(numbers, noQueen) {
		return false
	}
	gaps := entryText().Split(string(text), -1)[1:]
	width := 1 + slices.IndexFunc(gaps, func(gap string) bool {
		return len(gap) > len(gaps[0]) || strings.Trim(gap, " ") != strings.Trim(gaps[0], " ")
	})
	if most > 9 && form == Columns { // the numbers may be padded
		width = most + 1 - int(min(1, slices.Min(numbers)))
	}
	if len(gaps) != all || width < max(3, most) || width == all || all%width != 0 || slices.Contains(gaps[:width-1], gaps[width-1]) {
		return false
	}
	r.notes.add("read line %d as lists side by side (--size %d reads it as one)", p.line, all)
	r.turnTo(nil)
	for p.numbers = range slices.Chunk(numbers, width*len(numbers)/all) {
		r.draft.add(p)
	}
	return true
}
