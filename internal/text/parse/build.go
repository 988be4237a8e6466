package parse

import (
	"fmt"
	"maps"
	"slices"

	"example.com/queens/board"
)

// A builder makes boards of drafts. It keeps what holds for the rest of the input: the size, the base, the marks.
type builder struct {
	Options
	results []result

	size             statedSize
	base             int
	marks            map[rune]Meaning
	keys             map[string]key
	unusedLabels     Labels
	boards, lastSize int
	hadEmptySet      bool
	omitted          int
	notes, topics    []string
	spareMarks       []mark // reused from board to board
}

// A result is a board, or the error in its shape.
type result struct {
	board board.Board
	shape *ShapeError
	line  int
	sized bool
}

func newBuilder(o Options) builder {
	return builder{Options: o, base: Unset, marks: map[rune]Meaning{}, keys: map[string]key{}, unusedLabels: maps.Clone(o.Labels)}
}

// note keeps the first remark on each topic, which is its format.
func (b *builder) note(format string, args ...any) {
	if !slices.Contains(b.topics, format) {
		b.topics = append(b.topics, format)
		b.notes = append(b.notes, fmt.Sprintf(format, args...))
	}
}

// knownSize is Unset if neither an option nor the text has said.
func (b *builder) knownSize() int {
	if b.Size == Unset && b.size.line > 0 {
		return b.size.size
	}
	return b.Size
}

// isWhole reports whether some pairs or names are enough for a board, so that a gap after them ends it.
func (b *builder) isWhole(f *figure) bool {
	if n := b.knownSize(); n != Unset {
		return f.count() >= n
	}
	return f.count() >= tellingSize && f.spansBoard()
}

func (b *builder) emptyLineIsBoard() bool {
	return b.EmptyIsBoard || b.From != ""
}

func (b *builder) finish(lastProse int) error {
	if err := b.finishSizes(lastProse); err != nil || b.boards == 0 {
		return err
	}
	return b.finishLabels()
}

func (b *builder) addFigure(f figure) error {
	return b.add(draft{place: f.place, figures: []figure{f}, size: Unset, base: Unset})
}

// add makes the board of a draft.
func (b *builder) add(d draft) error {
	next := result{line: d.line, sized: d.size != Unset || b.size.line > 0 && !b.size.used}
	for i := range d.figures {
		if err := b.checkForm(&d, &d.figures[i]); err != nil {
			return err
		}
		next.sized = next.sized || d.figures[i].isDrawn()
	}
	n, shape, err := b.sizeOf(&d)
	if err != nil {
		return err
	}
	if next.shape = shape; shape == nil {
		if next.board, err = b.boardOf(&d, n); err != nil {
			return err
		}
	}
	b.results = append(b.results, next)
	b.boards++
	b.lastSize, b.size.used = n, true
	return nil
}

// checkForm holds a figure to Options.From, and tells a pair from a list of two.
func (b *builder) checkForm(d *draft, f *figure) error {
	if f.count() > MaxSize {
		return f.tooLarge()
	}
	if f.form == Columns && f.count() == 2 && b.From != Columns {
		if f.meaning == Blocked || b.From == Pairs {
			f.form = Pairs
		} else if max(d.size, b.knownSize()) > 2 {
			return f.refuse(ErrAmbiguous, "two numbers may be one square, or the columns of two rows: give Options.From pairs or columns")
		}
	}
	isEmpty := !f.isDrawn() && len(f.numbers) == 0
	hasOtherForm := b.From != "" && f.form != b.From && !isEmpty
	switch {
	case f.form == Columns && f.meaning == Blocked:
		return f.refuse(ErrSyntax, "blocked squares are pairs or names, as in blocked: 0,0 2,4")
	case hasOtherForm && f.isQueens() && d.base == Unset:
		return f.refuse(ErrSyntax, "this is written as %s, not as %s: leave out Options.From", f.form, b.From)
	}
	return nil
}

// sizeOf settles the size. A board that is not square, or not of the size in the options, is a wrong board.
func (b *builder) sizeOf(d *draft) (n int, shape *ShapeError, err error) {
	stated := d.size
	if s := b.size; s.line > 0 && stated == Unset {
		stated = s.size
	} else if s.line > 0 && !s.used && s.size != stated {
		return 0, nil, d.refuse(ErrAmbiguous, "this has size %d, but line %d says %d: take one of them out", stated, s.line, s.size)
	}
	n = stated
	if n == Unset {
		n = b.Size
	}
	for i := range d.figures {
		f := &d.figures[i]
		own := f.size
		switch {
		case f.shape != nil:
			return f.shape.Want, f.shape, nil
		case f.form == Columns:
			own = f.count()
		case !f.isDrawn():
			continue
		}
		isPartial := f.form == Columns && own < n && (b.Problem || b.Size != Unset)
		switch {
		case n == Unset:
			n = own
		case own == n, isPartial:
		case stated == Unset:
			return n, &ShapeError{Line: f.line, Row: Unset, Length: own, Want: n}, nil
		default:
			return 0, nil, f.refuse(ErrAmbiguous, "this has %d rows, but the input says that the size is %d: "+
				"write -1 for each empty row of a list, or take the size out, and write a count as Total: 2", own, n)
		}
	}
	if b.Size != Unset && n != b.Size {
		return n, &ShapeError{Line: d.line, Row: Unset, Length: n, Want: b.Size}, nil
	}
	if n == Unset {
		n, err = b.sizeOfSquares(d)
	}
	return n, nil, err
}

// sizeOfSquares is the size of a board that says none: that of its queens, if they are a whole board.
func (b *builder) sizeOfSquares(d *draft) (int, error) {
	isEmpty := true
	for i := range d.figures {
		f := &d.figures[i]
		isEmpty = isEmpty && len(f.numbers) == 0
		mayBeGivens := b.Problem && f.count() < tellingSize
		if f.isQueens() && f.spansBoard() && !mayBeGivens {
			return f.count(), nil
		}
	}
	if isEmpty && b.boards == 0 {
		b.note("read the board as one of size 0")
		return 0, nil
	}
	return 0, d.refuse(ErrAmbiguous, "these squares are not a whole board, so they do not tell its size: give Options.Size N, or write n = 8 above them")
}

func (b *builder) boardOf(d *draft, n int) (board.Board, error) {
	built := board.Board{Size: n}
	base, err := b.baseOf(d, n)
	if err != nil {
		return built, err
	}
	hasQueens, hasDiagonals := false, false
	for i := range d.figures {
		f := &d.figures[i]
		var squares, blocked []board.Square
		switch {
		case f.meaning == diagonals:
			hasDiagonals = true
			built.Excluded, err = b.diagonalsOf(f, n)
		case f.isDrawn():
			squares, blocked, err = b.drawnSquares(f)
		case f.form == Algebraic:
			squares, err = namedSquares(f, n)
		default:
			squares = b.numberedSquares(f, base, d.base == Unset)
		}
		built.Blocked = append(built.Blocked, blocked...)
		switch {
		case err != nil:
			return built, err
		case !f.isQueens():
			built.Blocked = append(built.Blocked, squares...)
		case !hasQueens:
			hasQueens, built.Queens = true, inRowOrder(squares, n)
		case !slices.Equal(built.Queens, inRowOrder(squares, n)):
			return built, f.refuse(ErrAmbiguous, "two keys hold different queens: give Options.Labels %q", f.key+"=ignored")
		}
	}
	switch {
	case d.guessedKey != nil && len(built.Queens) != n:
		return built, d.guessedKey.refuseUnknown(d.place)
	case b.Diagonals != Unset && !hasDiagonals:
		return built, d.refuse(ErrSyntax, "this board has no list of diagonals: leave out Options.Diagonals")
	}
	return built, nil
}
