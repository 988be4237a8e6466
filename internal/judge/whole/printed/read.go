package printed

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/text/lazy"
	"example.com/queens/internal/text/parse"
	"example.com/queens/notation"
)

// Telling is the least size at which a board cannot be mistaken for anything else.
const Telling = 4

// A Reading is what one output says.
type Reading struct {
	Boards   []board.Board
	More     bool   // there were more than were wanted
	Omitted  int    // boards that it says were left out, as Node does past 100
	Steps    bool   // unfinished boards were passed over
	Total    string // in decimal, or empty
	TotalAt  Line
	SaysSome bool // that it shows only some of its boards
	SaysNone bool // in words, or by -1 or []

	OffBoard Line // the first with a queen that is off the board
	Broken   Line // where the first unfinished board begins
	Odd      Line // the first that looks like a board, but is none in this style
	Text     Line // the first that is anything more than a prompt
}

var (
	saysNone = lazy.Compile(`(?i)\bno(?:$|!|\.$|\s+[^o\s])|\b(?:not|none|null|nil|impossible|cannot|false|zero)\b|n't\b|\bun(?:sat|solv)|(?:^|\s)-1$|\[\s*(?:-1[, ]*)*\]`)
	saysSome = lazy.Compile(`(?i)\b(?:first|showing|example|sample|one of|more|only|omitted)\b`)
	omitted  = lazy.Compile(`\.\.\. (\d+) more items?\s*\]$`)
)

// Read reads the output for one size, and keeps about so many boards at most.
func (s *Style) Read(text string, n, maxBoards int) Reading {
	var r Reading
	var prose ends
	read := s.scan(text, n, maxBoards, func(line Line, isBoard bool) {
		if prose.add(line, isBoard); isBoard {
			if match := omitted().FindStringSubmatch(line.Text[max(len(line.Text)-60, 0):]); match != nil {
				r.Omitted, _ = strconv.Atoi(match[1]) // the largest int, if it is too large
			}
		}
	})
	r.Boards, r.More, r.Steps = read.boards, len(read.boards) > maxBoards, read.steps
	if n >= Telling {
		// Under a label of its own, such a line is the board in a second form, or no board at all.
		read.offBoard = slices.DeleteFunc(read.offBoard, func(line Line) bool { return !s.hasOnlyBoardWords(line) })
		r.Broken, r.OffBoard = append(read.broken, Line{})[0], append(read.offBoard, Line{})[0]
	}
	r.Total, r.TotalAt = s.readTotal(prose.all(), n, len(r.Boards) > 0)
	for _, line := range prose.all() {
		said := line.Text
		if line.Number == 1 {
			said = said[len(prompt().FindString(said)):]
		}
		none := saysNone().MatchString(line.Text)
		r.SaysSome = r.SaysSome || saysSome().MatchString(line.Text)
		r.SaysNone = r.SaysNone || none
		if r.Text.Number == 0 && said != "" {
			r.Text = line
		}
		if r.Odd.Number == 0 && !none && line != r.TotalAt && looksLikeBoard(Line{Text: said}, n) {
			r.Odd = line
		}
	}
	return r
}

type scanned struct {
	sheet
	steps bool
}

// scan finds the boards, and tells visit of each line whether it was part of one.
func (s *Style) scan(text string, n, maxBoards int, visit func(line Line, isBoard bool)) (read scanned) {
	read.n = n
	if s.formal {
		var err error
		if read.boards, err = readAfterPrompt(text, n, maxBoards, s.options); err != nil {
			for line := range lines(text) {
				visit(line, false)
			}
		}
		return read
	}
	for line := range lines(text) {
		if len(read.boards) > maxBoards && !s.steps {
			break
		}
		before := len(read.boards)
		isBoard := s.layout != nil && n > 0 && (n >= Telling || s.hasOnlyBoardWords(line)) && s.layout.read(line, &read.sheet)
		if !isBoard && read.rows > 0 && hasWord().MatchString(line.Text) {
			read.interrupt()
		}
		if s.steps && len(read.boards) > before && len(read.boards[before].Queens) < n {
			read.boards, read.steps = read.boards[:before], true
		}
		visit(line, isBoard)
	}
	read.interrupt()
	if s.steps {
		// The last step and the solution are the same board.
		read.boards = slices.CompactFunc(read.boards, func(a, b board.Board) bool { return slices.Equal(a.Queens, b.Queens) })
	}
	g, isGrid := s.layout.(grid)
	if n == 1 && len(read.boards) > 1 && (!isGrid || g.queen != "Q" || g.blankRows) {
		// Here a total, a label or a second form of the board cannot be told from another board.
		read.boards = []board.Board{slices.MaxFunc(read.boards, func(a, b board.Board) int { return len(a.Queens) - len(b.Queens) })}
	}
	if s.options.By == notation.ByColumn && !s.isDrawn() {
		for _, b := range read.boards {
			for i, queen := range b.Queens {
				b.Queens[i] = board.Square{Row: queen.Column, Column: queen.Row}
			}
		}
	}
	return read
}

func ignore(Line, bool) {}

var hasWord = lazy.Compile(`\pL{3}`)

func (s *Style) hasOnlyBoardWords(line Line) bool {
	for word := range wordsOf(line.Text) {
		// A word of one or two different letters is a row of squares.
		if !s.words[word] && strings.Trim(word, "qxo") != "" {
			return false
		}
	}
	return true
}

var totalLine = lazy.Compile(`(?m)^\d+[ \t\r]*$`)

// readAfterPrompt takes out what package notation would not pass over: a bare total, which it takes for
// a size, and a prompt on the line of the first board. That may be the board's own key, so it is tried with it first.
func readAfterPrompt(text string, n, maxBoards int, options notation.Options) ([]board.Board, error) {
	text = totalLine().ReplaceAllString(text, "")
	boards, err := readNotation(text, n, maxBoards, options)
	if asked := prompt().FindString(text); len(boards) == 0 && asked != "" {
		return readNotation(text[len(asked):], n, maxBoards, options)
	}
	return boards, err
}

func readNotation(text string, n, maxBoards int, options notation.Options) (boards []board.Board, err error) {
	options.Size = &n
	reader := notation.NewReader(strings.NewReader(text), options)
	for len(boards) <= maxBoards {
		b, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		boards = append(boards, b)
	}
	return boards, nil
}

// Why says why an output cannot be read, with the line at fault and the flag that would settle it.
func (s *Style) Why(text string, n int, line Line, wantsBoards bool) string {
	if s.options != (notation.Options{}) {
		if _, err := readNotation(text, n, 1, s.options); err != nil {
			return parse.WithFlags(err.Error())
		}
	}
	shown, _, _ := strings.Cut(line.Text, "\n")
	if !wantsBoards {
		return fmt.Sprintf("no one number is clearly the count, from line %d on: %.80q. Print it on a line such as \"Total: 4\", "+
			"or give --problem list or --problem first if the program prints boards", line.Number, shown)
	}
	return fmt.Sprintf("line %d is not part of a board of that size: %.80q. If it is meant as one, name its form with --from, --base or --star, "+
		"or print rows such as .Q..; to judge only a total, give --problem count", line.Number, shown)
}
