package draw

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"

	"example.com/queens/board"
	"example.com/queens/internal/chess"
	"example.com/queens/internal/text/words"
)

// The limits of a Sheet. An SVG file states its size before its contents, so all boards wait
// in memory, and well before these limits a viewer takes many seconds to show them.
const (
	maxSheetSize   = 10_000
	maxSheetBoards = 20_000
	maxSheetMarks  = 1_000_000
)

// A Sheet gathers boards for one SVG picture. The zero value is an empty sheet.
type Sheet struct {
	Skipped int // boards that come before these, so that the numbers go on from there

	boards  []board.Board
	marks   int
	largest int
}

// Add copies a valid board to the sheet. An error names what is too much for it.
func (s *Sheet) Add(b board.Board) error {
	marks := s.marks + len(b.Queens) + len(b.Blocked) + len(b.Excluded)
	switch {
	case b.Size > maxSheetSize:
		return fmt.Errorf("a board of size %d: its limit is %d", b.Size, maxSheetSize)
	case len(s.boards) == maxSheetBoards:
		return fmt.Errorf("more than %d boards", maxSheetBoards)
	case marks > maxSheetMarks:
		return fmt.Errorf("more than %d queens, blocked squares and excluded diagonals", maxSheetMarks)
	}
	b.Queens, b.Blocked, b.Excluded = slices.Clone(b.Queens), slices.Clone(b.Blocked), slices.Clone(b.Excluded)
	s.boards, s.marks, s.largest = append(s.boards, b), marks, max(s.largest, b.Size)
	return nil
}

// A board is drawn in units of a hundredth of a square, and scaled into place.
const (
	unit           = 100
	maxLabelled    = 52 // past this, the names of files and ranks would be too small to read
	gutter         = 24 // pixels between the boards of a sheet
	captionHeight  = 20
	maxSheetAcross = 10
)

// shapes are a queen and a blocked square, each filling one square. They need no font.
const shapes = `<g id="queen" fill="#1f1b18" stroke="#1f1b18" stroke-width="2" stroke-linejoin="round">` +
	`<path d="M29 69 16 33Q25 50 35 54L32 23Q38 44 45 51L50 18 55 51Q62 44 68 23L65 54Q75 50 84 33L71 69Q73 73 71 77` +
	`Q78 80 77 86Q50 91 23 86Q22 80 29 77Q27 73 29 69Z"/>` +
	`<circle cx="15" cy="30" r="4.5"/><circle cx="31.5" cy="20" r="4.5"/><circle cx="50" cy="15" r="4.5"/>` +
	`<circle cx="68.5" cy="20" r="4.5"/><circle cx="85" cy="30" r="4.5"/>` +
	`<path d="M31 69Q50 63 69 69M31 78Q50 73 69 78" fill="none" stroke="#f6ead2" stroke-width="2.5" stroke-linecap="round"/></g>
<g id="blocked"><rect width="100" height="100" fill="#5d6470" opacity=".8"/>` +
	`<path d="M33 33 67 67M67 33 33 67" stroke="#e9ecf1" stroke-width="7" stroke-linecap="round"/></g>
`

// WriteSVG writes one board as a picture of its own, and any other number as a numbered sheet.
func (s *Sheet) WriteSVG(w io.Writer) error {
	out := bufio.NewWriter(w)
	if len(s.boards) == 1 {
		side := min(max(56*s.largest, 224), max(896, 4*s.largest), 4000)
		s.begin(out, side, side, fmt.Sprintf("A %d by %[1]d board with %s", s.largest, words.Count(len(s.boards[0].Queens), "queen")))
		writeBoard(out, s.boards[0], 0, 0, side)
	} else {
		s.writeSheet(out)
	}
	fmt.Fprint(out, "</svg>\n")
	return out.Flush()
}

func (s *Sheet) writeSheet(out io.Writer) {
	count := len(s.boards)
	side := min(max(26*s.largest, 156), 520)
	across := max(min(int(math.Ceil(math.Sqrt(float64(count)))), maxSheetAcross), 1)
	down := max((count+across-1)/across, 1)
	width, height := gutter+across*(side+gutter), gutter+down*(side+captionHeight+gutter)
	s.begin(out, width, height, words.Count(count, "board"))
	fmt.Fprintf(out, `<rect width="%d" height="%d" fill="#fbf8f2"/>`+"\n", width, height)
	const caption = `<text x="%d" y="%d" font-size="14" fill="#4a3728">%v</text>` + "\n"
	if count == 0 {
		fmt.Fprintf(out, caption, width/2, height/2, "No boards")
	}
	for i, b := range s.boards {
		x, y := gutter+i%across*(side+gutter), gutter+i/across*(side+captionHeight+gutter)
		writeBoard(out, b, x, y, side)
		fmt.Fprintf(out, caption, x+side/2, y+side+captionHeight, s.Skipped+i+1)
	}
}

func (s *Sheet) begin(out io.Writer, width, height int, title string) {
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%d" height="%d" `+
		`viewBox="0 0 %[1]d %[2]d" role="img" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">`+"\n", width, height)
	fmt.Fprintf(out, "<title>%s</title>\n<defs>\n%s", title, shapes)
	defined := map[int]bool{}
	for _, b := range s.boards {
		if !defined[b.Size] {
			defined[b.Size] = true
			defineSquares(out, b.Size, len(s.boards) == 1 && b.Size <= maxLabelled)
		}
	}
	fmt.Fprint(out, "</defs>\n")
}

// frame is the width of the border around a board, which grows a little with it.
func frame(size int) int { return 30 + 2*size }

// defineSquares defines the empty board. Its dark squares are one path, however many they are:
// a stripe on every other row and every other column, filled where just one of them lies.
func defineSquares(out io.Writer, size int, labelled bool) {
	side, border := size*unit, frame(size)
	fmt.Fprintf(out, `<g id="board%d"><rect x="%d" y="%[2]d" width="%d" height="%[3]d" rx="%d" fill="#4a3728"/>`, size, -border, side+2*border, border/3)
	fmt.Fprintf(out, `<rect width="%d" height="%[1]d" fill="#f0dcb8"/><path fill="#c0936a" fill-rule="evenodd" d="M0 0`, side)
	for i := 1; i < size; i += 2 {
		fmt.Fprintf(out, "M0 %dh%dv%dH0zM%[1]d 0v%[2]dh%[3]dV0z", i*unit, side, unit)
	}
	fmt.Fprint(out, `"/>`)
	if labelled {
		font := min(border*3/5, unit*3/5)
		fmt.Fprintf(out, `<g font-size="%d" fill="#f0dcb8">`, font)
		for i := range size {
			middle := i*unit + unit/2
			fmt.Fprintf(out, `<text x="%d" y="%d">%s</text>`, middle, side+border/2+font/3, chess.AppendFile(nil, i))
			fmt.Fprintf(out, `<text x="%d" y="%d">%d</text>`, -border/2, middle+font/3, size-i)
		}
		fmt.Fprint(out, "</g>")
	}
	fmt.Fprint(out, "</g>\n")
}

// writeBoard draws b and its frame in the square of this side whose top left corner is x, y.
func writeBoard(out io.Writer, b board.Board, x, y, side int) {
	border := frame(b.Size)
	scale := float64(side) / float64(b.Size*unit+2*border)
	fmt.Fprintf(out, `<g transform="translate(%d %d) scale(%.8f) translate(%d %[4]d)"><use xlink:href="#board%d"/>`, x, y, scale, border, b.Size)
	place := func(shape string, squares []board.Square) {
		for _, s := range squares {
			fmt.Fprintf(out, `<use xlink:href="#%s" x="%d" y="%d"/>`, shape, s.Column*unit, s.Row*unit)
		}
	}
	for _, d := range b.Excluded {
		// The line enters at a corner of the diagonal's top square, and leaves at one of its bottom square.
		top, bottom := max(d.Index-b.Size+1, 0), min(d.Index+1, b.Size)
		from, to := top+b.Size-1-d.Index, bottom+b.Size-1-d.Index
		if d.Rising {
			from, to = d.Index+1-top, d.Index+1-bottom
		}
		fmt.Fprintf(out, `<path class="excluded" d="M%d %dL%d %d" stroke="#a8322d" stroke-width="9" stroke-linecap="round" opacity=".8"/>`,
			from*unit, top*unit, to*unit, bottom*unit)
	}
	place("blocked", b.Blocked)
	place("queen", b.Queens)
	fmt.Fprint(out, "</g>\n")
}
