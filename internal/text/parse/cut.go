package parse

import (
	"bytes"
	"math"
	"slices"

	"example.com/queens/internal/text/words"
)

// cutBoard takes a board, a misshapen board or some filler from the front of the rows.
func (g *gridReader) cutBoard() {
	if g.cutFlatBoard() {
		return
	}
	n := likelyWidth(g.rows[:min(len(g.rows), lookAhead(len(g.rows[0].cells)))])
	rows := g.rows[:min(len(g.rows), lookAhead(n))]
	end := extent(rows, n)
	if spare := spareAbove(rows, n, end); spare > 0 {
		if rows[0].cells[0] == Free {
			g.r.notes.skip(rows[0].line, rows[0].cells)
		} else if rows[0].unmarked && spare == n && n > 2 && g.r.draft.size == Unset {
			g.emptySheet = n
		}
		g.drop(spare)
		return
	}
	// Queens alone on their lines are likelier one board with spaces for squares than many of size 1.
	mayRunOn := n > 1 || g.r.options.Size == 1
	switch {
	case end > n && rows[n].isSpare(n), mayRunOn && end >= 2*n && 2*countOfWidth(rows[:2*n], n) >= 3*n:
		end = n
	case end > n:
		end = extent(g.rows, 1)
	}
	rows = g.rows[:end]
	if end == 1 && n > 1 && rows[0].numbers && g.r.options.From != Grid {
		g.r.numbers.emit(rows[0].under, digitsOf(rows[0].cells), rows[0].line)
	} else {
		g.noteGaps(rows)
		g.emitRows(g.squared(rows))
	}
	g.drop(end)
}

// cutFlatBoard takes a row that is a whole board, with its n×n squares one after another.
func (g *gridReader) cutFlatBoard() bool {
	w, size := g.rows[0], g.r.draft.sizeFor(0)
	n := int(math.Sqrt(float64(len(w.cells))))
	if n*n != len(w.cells) || n < 2 || n < 4 && n != size || size == n*n || w.isFiller() {
		return false
	}
	hasBoard := func(w row) bool { return bytes.Count(w.cells, []byte("1"))+bytes.Count(w.cells, []byte("Q")) == n }
	if n != size && n != g.flat && (len(g.rows) > 1 || !w.numbers) && (!hasBoard(w) || len(g.rows) >= n*n && slices.ContainsFunc(g.rows[:n], func(w row) bool { return !hasBoard(w) })) {
		return false
	}
	rows := slices.Repeat([]row{w}, n)
	for i := range rows {
		rows[i].cells, rows[i].items = w.cells[i*n:][:n], false
	}
	g.r.notes.add("read the %d squares on line %d as a board of size %d", n*n, w.line, n)
	g.emitRows(rows)
	g.drop(1)
	g.flat = n
	return true
}

func countOfWidth(rows []row, width int) (n int) {
	for i := range rows {
		if len(rows[i].cells) == width {
			n++
		}
	}
	return n
}

// noteGaps says nothing of a gap after every row, which is plainly a style.
func (g *gridReader) noteGaps(rows []row) {
	if len(rows) > 2 && slices.ContainsFunc(rows[2:], func(w row) bool { return w.afterGap != rows[1].afterGap }) {
		g.r.notes.add("read lines %d to %d as one board, though there is a gap between them", rows[0].line, rows[len(rows)-1].line)
	}
}

// likelyWidth lets the first three true rows vote, so that one ragged row cannot set the size.
func likelyWidth(rows []row) int {
	votes := make([]int, 0, 3)
	for _, w := range rows {
		if len(votes) > 0 && w.afterGap && votes[0] == 1 {
			break
		}
		if !w.isFiller() {
			if votes = append(votes, len(w.cells)); len(votes) == 3 || len(votes) == 2 && votes[0] == votes[1] {
				break
			}
		}
	}
	switch {
	case len(votes) == 3 && votes[1] == votes[2]:
		return votes[1]
	case len(votes) > 0:
		return votes[0]
	}
	return len(rows[0].cells)
}

// extent is the rows up to the first gap, or up to a later one while they fall short of a board.
func extent(rows []row, n int) int {
	end := 0
	for i := 1; i <= len(rows); i++ {
		if i < len(rows) && !rows[i].afterGap {
			continue
		}
		if end > 0 && i > n {
			break
		}
		if end = i; end >= n {
			break
		}
	}
	return end
}

// spareAbove is how many rows at the front belong to no board.
func spareAbove(rows []row, n, end int) int {
	spare := 0
	for spare < len(rows) && rows[spare].isSpare(n) {
		spare++
	}
	isSquare := func(rows []row) bool { return len(rows) >= n && countOfWidth(rows[:n], n) == n }
	switch {
	case spare == 0 && rows[0].isFiller() && (end == 1 || rows[1].isSpare(n) && rows[1].afterGap):
		return 1 // a line of dots on its own
	case spare >= end && !slices.ContainsFunc(rows[:end], func(w row) bool { return !w.unmarked }):
		return end
	case spare == 0, end == n && isSquare(rows), spare >= n && isSquare(rows):
		return 0
	case spare >= end:
		return end
	case isSquare(rows[spare:]) && !slices.ContainsFunc(rows[spare:spare+n], row.isFiller):
		return spare
	case end > n && end-n <= spare && !rows[end-1].isSpare(n):
		return end - n
	}
	return 0
}

// squared mends what spreadsheets and editors do to the empty cells at the ends of rows.
func (g *gridReader) squared(rows []row) []row {
	n := len(rows)
	switch fitting := countOfWidth(rows, n); fitting {
	case n:
		return rows
	case 0:
		return g.withoutMargin(rows)
	}
	total := 0
	for _, w := range rows {
		// Each row must end at a queen, with nothing but empty cells before her.
		if total += len(w.cells); len(w.cells) > n || len(w.cells) < n && !isBlanksAndQueen(w.cells) {
			return rows
		}
	}
	if total < n*n/4 || !slices.ContainsFunc(rows, func(w row) bool { return w.cells[0] == blank }) {
		return rows
	}
	for i, w := range rows {
		rows[i].cells = slices.Concat(w.cells, bytes.Repeat([]byte{blank}, n-len(w.cells)))
	}
	g.r.notes.add("filled the short rows of the board on line %d with empty cells", rows[0].line)
	return rows
}

func isBlanksAndQueen(cells []byte) bool {
	last := len(cells) - 1
	return spaces.all(cells[:last]) && symbolOf[cells[last]]&(hasQueen|hasX) != 0
}

// withoutMargin drops the empty columns beside a board in a spreadsheet, if only one choice leaves a square.
func (g *gridReader) withoutMargin(rows []row) []row {
	n, width := len(rows), len(rows[0].cells)
	if margin := width - n; n < 4 || margin < 1 || margin > n/2 || rows[0].ruled || countOfWidth(rows, width) < n {
		return rows
	}
	left, right := width, 0
	for _, w := range rows {
		left, right = min(left, spaces.span(w.cells)), max(right, len(bytes.TrimRight(w.cells, " ")))
	}
	start := min(left, width-n)
	if start != max(right-n, 0) {
		return rows
	}
	for i := range rows {
		rows[i].cells = rows[i].cells[start : start+n]
	}
	g.r.notes.add("left out %s beside the board on line %d", words.Count(width-n, "empty column"), rows[0].line)
	return rows
}
