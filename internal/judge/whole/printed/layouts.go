package printed

// The ways in which boards are laid out. Each takes from a line what it can, and leaves the rest.

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/queens/board"
)

// A layout reads one line into a sheet, and reports whether it held any part of a board.
type layout interface {
	read(line Line, to *sheet) bool
}

// A sheet gathers the boards of one output.
type sheet struct {
	n        int
	boards   []board.Board
	open     [][]board.Square // of the boards whose rows are still coming: several, if they stand side by side
	rows     int              // that those have so far
	openedAt Line
	broken   []Line // where a board began that was never finished
	offBoard []Line
}

// addRow adds a row to each open board: its queens, in whatever rows they say.
func (s *sheet) addRow(line Line, queens ...[]board.Square) {
	if len(queens) != len(s.open) {
		s.interrupt()
		s.open, s.openedAt = make([][]board.Square, len(queens)), line
	}
	for i := range queens {
		for _, queen := range queens[i] {
			if queen.Row == nextRow {
				queen.Row = s.rows
			}
			s.open[i] = append(s.open[i], queen)
		}
	}
	if s.rows++; s.rows == s.n {
		for _, queens := range s.open {
			s.boards = append(s.boards, board.Board{Size: s.n, Queens: queens})
		}
		s.open, s.rows = nil, 0
	}
}

// nextRow stands for the row that is being added.
const nextRow = -1

func (s *sheet) interrupt() {
	if s.rows > 0 {
		s.broken = append(s.broken, s.openedAt)
	}
	s.open, s.rows = nil, 0
}

// runs passes each unbroken run of a line's items to take. With numbered, a run may open with the
// number of its row or board. It reports whether any was taken.
func runs[T any](line Line, n int, numbered bool, items func(run []T, token string) ([]T, bool), take func([]T) bool) (took bool) {
	var run []T
	end := func() {
		if numbered && len(run) > n && (len(run)-1)%n == 0 {
			run = run[1:]
		}
		took = len(run) > 0 && len(run)%n == 0 && take(run) || took
		run = run[:0]
	}
	for _, token := range tokens(line.Text) {
		var ok bool
		if run, ok = items(run, token); !ok && endsLabel(token) {
			end()
		}
	}
	end()
	return took
}

// A grid draws every square: a row on a line, or whole boards on a line.
type grid struct {
	queen     string
	empty     [2]string // two, for a chequered board
	counted   bool      // each queen is shown by its own number
	numbered  bool
	across    bool // boards stand side by side
	blankRows bool // a row may lack a queen; otherwise such a line is a rule
}

func (g grid) squares(run []bool, token string) ([]bool, bool) {
	if g.counted && token != "0" && strings.Trim(token, "0123456789") == "" {
		token = g.queen
	}
	if token == g.queen || token == g.empty[0] || token == g.empty[1] {
		return append(run, token == g.queen), true
	}
	before := len(run)
	for _, r := range token {
		square := string(r)
		if square != g.queen && square != g.empty[0] && square != g.empty[1] {
			return run[:before], false
		}
		run = append(run, square == g.queen)
	}
	return run, true
}

func (g grid) read(line Line, to *sheet) bool {
	line.Text = strings.ReplaceAll(line.Text, "[ ]", "[.]")
	return runs(line, to.n, g.numbered, g.squares, func(run []bool) bool {
		if !g.blankRows && !slices.Contains(run, true) || !g.across && len(run) != to.n && len(run)%(to.n*to.n) != 0 {
			return false
		}
		var rows [][]board.Square
		for squares := range slices.Chunk(run, to.n) {
			var queens []board.Square
			for column, isQueen := range squares {
				if isQueen {
					queens = append(queens, board.Square{Row: nextRow, Column: column})
				}
			}
			if g.across {
				rows = append(rows, queens)
			} else {
				to.addRow(line, queens)
			}
		}
		if g.across {
			to.addRow(line, rows...)
		}
		return true
	})
}

// A picture is a grid that is read by how far along its line each queen stands. So its empty
// squares may be anything: spaces, colours, or several characters each.
type picture struct{ queen string }

func (p picture) read(line Line, to *sheet) bool {
	text := line.Text
	if line.Number == 1 {
		text = text[len(prompt().FindString(text)):]
	}
	var queens []board.Square
	for at, token := range tokens(text) {
		if token == p.queen || strings.TrimRight(token, "0123456789") == p.queen {
			queens = append(queens, board.Square{Row: nextRow, Column: utf8.RuneCountInString(text[:at])})
		} else if len(token) > 3 && isAlphanumeric(firstRune(token)) && len(queens) > 0 {
			return false // a sentence, such as "Q marks a queen"
		}
	}
	if len(queens) != 1 {
		return false
	}
	if to.addRow(line, queens); to.rows == 0 && !toColumns(to.boards[len(to.boards)-1]) {
		to.boards, to.broken = to.boards[:len(to.boards)-1], append(to.broken, to.openedAt)
	}
	return true
}

// toColumns turns offsets into columns, if they are evenly spaced.
func toColumns(b board.Board) bool {
	least, step := b.Queens[0].Column, 0
	for _, queen := range b.Queens {
		least = min(least, queen.Column)
	}
	for _, queen := range b.Queens {
		for gap := queen.Column - least; gap != 0; {
			step, gap = gap, step%gap
		}
	}
	for i := range b.Queens {
		if b.Queens[i].Column = (b.Queens[i].Column - least) / max(step, 1); b.Queens[i].Column >= b.Size {
			return false
		}
	}
	return true
}

// A list gives the column of each row's queen.
type list struct {
	base     int
	numbered bool
	digits   bool // the numbers are run together, as in 2413
	tall     bool // each is on a line of its own
	headed   bool // the numbers of the rows come with each board, and are no board
}

func (l list) numbers(run []int, token string) ([]int, bool) {
	if strings.Trim(token, "0123456789") != "" {
		return run, false
	}
	if !l.digits {
		number, _ := strconv.Atoi(token) // the largest int, if it is too large
		return append(run, number), true
	}
	for _, digit := range token {
		run = append(run, int(digit-'0'))
	}
	return run, true
}

func (l list) read(line Line, to *sheet) bool {
	// Programs write -1 for a row with no queen, and for no solution.
	if strings.Contains(line.Text, "-1") && strings.Trim(line.Text, "-1[](), ") == "" {
		return false
	}
	length := to.n
	if l.tall {
		if _, err := strconv.Atoi(strings.TrimSpace(line.Text)); err != nil {
			return false
		}
		length = 1
	}
	return runs(line, length, l.numbered, l.numbers, func(run []int) bool {
		if len(run) >= Telling && slices.Max(run) == 1 && !slices.Contains(run[slices.Index(run, 1)+1:], 1) {
			return false // a row of a grid
		}
		if slices.Min(run) < l.base || slices.Max(run)-l.base >= to.n {
			to.offBoard = append(to.offBoard, line)
			return false
		}
		if l.headed && len(run) > 1 && slices.IsSorted(run) && run[0] == l.base && run[len(run)-1] == l.base+to.n-1 {
			return false
		}
		for _, column := range run {
			to.addRow(line, []board.Square{{Row: nextRow, Column: column - l.base}})
		}
		return true
	})
}

// pairs give each queen's row and column, as two numbers with the same text between them every time.
type pairs struct {
	between             string // less its spaces
	rowBase, columnBase int
}

// neighbours calls visit with each two numbers in turn, and passes over both if it returns true.
func neighbours(text string, visit func(first int, between string, second int) bool) {
	first, after := -1, 0
	for at := 0; at < len(text); at++ {
		end := at
		for end < len(text) && isDigit(text[end]) {
			end++
		}
		if end == at {
			continue
		}
		number, _ := strconv.Atoi(text[at:end]) // the largest int, if it is too large
		if first >= 0 && visit(first, strings.Join(strings.Fields(text[after:at]), ""), number) {
			number = -1
		}
		first, after, at = number, end, end
	}
}

func (p pairs) read(line Line, to *sheet) (took bool) {
	neighbours(line.Text, func(row int, between string, column int) bool {
		if between == p.between {
			took = to.addQueen(line, row-p.rowBase, column-p.columnBase) || took
		}
		return between == p.between
	})
	return took
}

func (s *sheet) addQueen(line Line, row, column int) bool {
	if min(row, column) < 0 || max(row, column) >= s.n {
		s.offBoard = append(s.offBoard, line)
		return false
	}
	s.addRow(line, []board.Square{{Row: row, Column: column}})
	return true
}

// chessNames are such as b4.
type chessNames struct{}

func (chessNames) read(line Line, to *sheet) (took bool) {
	for _, token := range tokens(line.Text) {
		if rank, err := strconv.Atoi(token[1:]); err == nil && !isDigit(token[0]) {
			took = to.addQueen(line, to.n-rank, int(token[0]|0x20)-'a') || took
		}
	}
	return took
}
