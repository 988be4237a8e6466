package parse

// Rows become grids. A board ends at a gap, or when twice its rows have come with none. Pieces that
// are too short are joined across gaps, but only if they then make exactly one board.

import (
	"slices"
	"strings"
)

type gridRow struct {
	place
	width int
	label int // its rank or number, or Unset
	end   int // of its marks
}

// A rowStack holds the rows that are not yet a board.
type rowStack struct {
	out   *builder
	rows  []gridRow
	marks []mark
	held  int // rows above the latest gap

	hasFiles bool // the columns have letters, so the labels of the rows are ranks
}

// push takes a row whose marks have nothing between them.
func (g *rowStack) push(at place, text string, label int) error {
	row, column := int32(len(g.rows)), int32(0)
	if isPlainRow(text) {
		g.marks = append(g.marks, mark{row, int32(strings.IndexByte(text, 'Q')), 'Q'})
		text, column = "", int32(len(text))
	}
	for _, c := range text {
		if c != '.' && c != '0' && c != '_' && c != '-' {
			g.marks = append(g.marks, mark{row, column, c})
		}
		column++
	}
	g.rows = append(g.rows, gridRow{at, int(column), label, len(g.marks)})
	if max(column, row) > 2*maxDrawnSize || column > maxDrawnSize {
		return at.refuse(ErrLimit, "the limit for a grid is size %d: write a larger board as columns", maxDrawnSize)
	}
	return nil
}

// add is push, for rows that nothing but gaps divides into boards.
func (g *rowStack) add(at place, text string, label int) error {
	if err := g.push(at, text, label); err != nil {
		return err
	}
	if g.held > 0 && len(g.rows) > g.width() {
		return g.emit(g.held)
	}
	if g.out.Size == 1 && g.width() == 1 || g.width() > 1 && len(g.rows) >= 2*g.width() {
		return g.emit(g.width())
	}
	return nil
}

// width is that of most of the first three rows, since one may be ragged.
func (g *rowStack) width() int {
	if len(g.rows) > 2 && g.rows[1].width == g.rows[2].width {
		return g.rows[1].width
	}
	return g.rows[0].width
}

func (g *rowStack) gap() error {
	if len(g.rows) > 0 && len(g.rows) < g.width() {
		g.held = len(g.rows)
		return nil
	}
	return g.end()
}

func (g *rowStack) end() error {
	if len(g.rows) == 0 {
		return nil
	}
	return g.emit(len(g.rows))
}

// emit makes a board of the first rows.
func (g *rowStack) emit(count int) error {
	f, err := g.figure(count)
	if err == nil {
		err = g.out.addFigure(f)
	}
	taken := g.rows[count-1].end
	g.rows, g.marks, g.held = slices.Delete(g.rows, 0, count), slices.Delete(g.marks, 0, taken), 0
	for i := range g.rows {
		g.rows[i].end -= taken
	}
	for i := range g.marks {
		g.marks[i].row -= int32(count)
	}
	return err
}

// figure shares the marks with the stack.
func (g *rowStack) figure(n int) (figure, error) {
	rows := g.rows[:n]
	f := figure{place: rows[0].place, form: Grid, size: n, marks: g.marks[:rows[n-1].end]}
	f.shape = shapeOf(n, g.out.Size, func(row int) (int, int) { return rows[row].width, rows[row].line })
	if s := f.shape; s != nil && s.Row == Unset && n >= tellingSize && rows[0].width >= 2*n {
		return f, f.refuse(ErrSyntax, "this may be boards side by side: put them below one another")
	}
	if f.shape != nil && n == 1 {
		return f, f.refuse(ErrSyntax, "this is one row by itself: write all the rows of a board together, each on a line or in quotes")
	}
	if f.shape != nil || rows[0].label == Unset || n == 1 {
		return f, nil
	}
	step := rows[1].label - rows[0].label
	for i, row := range rows {
		if row.label != rows[0].label+i*step || step*step != 1 {
			return f, row.refuse(ErrSyntax, "the numbers beside the rows do not count up or down: put them right, or take them out")
		}
	}
	if g.hasFiles && step == 1 && rows[0].label == 1 {
		return f, f.refuse(ErrAmbiguous, "under letters, 1 may be the top row of a sheet or the bottom rank of chess: take the letters out, or put rank 1 last")
	}
	return f, nil
}

// shapeOf is nil if so many rows are a square. wanted is the size in the options.
func shapeOf(rows, wanted int, rowAt func(int) (width, line int)) *ShapeError {
	width, line := rowAt(0)
	isRagged := false
	for row := range rows {
		other, _ := rowAt(row)
		isRagged = isRagged || other != width
		if other == rows && isRagged {
			width = rows
		}
	}
	for row := 0; isRagged; row++ {
		if other, line := rowAt(row); other != width {
			return &ShapeError{Line: line, Row: row, Length: other, Want: width}
		}
	}
	switch {
	case width == rows:
		return nil
	case wanted == rows:
		return &ShapeError{Line: line, Length: width, Want: rows}
	}
	return &ShapeError{Line: line, Row: Unset, Length: rows, Want: width}
}
