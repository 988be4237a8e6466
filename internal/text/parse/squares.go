package parse

// The numbers and names of a figure become squares.

import (
	"slices"

	"example.com/queens/board"
	"example.com/queens/internal/chess"
	"example.com/queens/internal/text/words"
)

// A numberRange sums up the lists and pairs of a draft.
type numberRange struct {
	place
	least, most int
	hasMinusOne bool
	isFull      bool // each row has a queen
}

func (b *builder) rangeOf(d *draft, n int) (numberRange, error) {
	r := numberRange{least: huge, most: Unset}
	for i := range d.figures {
		f := &d.figures[i]
		if f.meaning == diagonals || f.form != Columns && f.form != Pairs {
			continue
		}
		if err := b.checkColumns(f, n); err != nil {
			return r, err
		}
		placed := 0
		for _, number := range f.numbers {
			if number >= 0 {
				r.least, r.most = min(r.least, int(number)), max(r.most, int(number))
				placed++
			}
			r.hasMinusOne = r.hasMinusOne || number == minusOne
		}
		if f.form == Pairs && placed < len(f.numbers) {
			return r, f.refuse(board.ErrOffBoard, "a square needs a row and a column, and neither can be negative")
		}
		r.isFull = r.isFull || f.form == Columns && placed == n
		r.place = f.place
	}
	return r, nil
}

// checkColumns settles zeros that may be empty rows, and refuses a first list that is likelier something else.
func (b *builder) checkColumns(f *figure, n int) error {
	if f.form != Columns || b.boards > 0 && !b.Problem {
		return nil
	}
	zeros, most := 0, int32(0)
	for _, number := range f.numbers {
		most = max(most, number)
		if number == 0 {
			zeros++
		}
	}
	isSettled := b.From == Columns || b.Base != Unset
	isMostlyZeros := 2*zeros > n && most > 0 && n >= tellingSize
	isHalfUsed := n >= 2*tellingSize && f.count() == n && most > 0 && int(most) <= n/2
	switch {
	case b.Base == 1 && zeros > 0 && (b.Problem || zeros > 1):
		b.note("read 0 as no queen, since the numbers count from 1")
		for i, number := range f.numbers {
			if number == 0 {
				f.numbers[i] = blank
			}
		}
	case isSettled:
	case b.Problem && zeros > 1, isMostlyZeros:
		return f.refuse(ErrAmbiguous, "the zeros may be empty rows or column 0: give Options.Base 1 or 0, and write a grid on several lines")
	case isHalfUsed && !slices.Contains(f.numbers, minusOne) && !slices.Contains(f.numbers, blank):
		return f.refuse(ErrAmbiguous, "this may be several boards side by side: put each on its own line, or give Options.From columns")
	}
	return nil
}

// baseOf settles what the lists and pairs count from, and checks that they are on the board.
func (b *builder) baseOf(d *draft, n int) (int, error) {
	r, err := b.rangeOf(d, n)
	if err != nil || r.most == Unset {
		return 0, err
	}
	var base int
	switch {
	case b.Base != Unset:
		base = b.Base
	case d.base != Unset:
		base = d.base
	case b.base != Unset:
		base = b.base
	case r.least == 0:
		b.base = 0
	case r.most >= n:
		base, b.base = 1, 1
	case r.isFull, r.hasMinusOne: // a full list with neither 0 nor n repeats a column, in either base
	default:
		return 0, r.refuse(ErrAmbiguous, "neither 0 nor %d appears, so the numbers may count from 0 or from 1: give Options.Base 0 or 1", n)
	}
	isSized := d.size != Unset || b.knownSize() != Unset
	switch {
	case r.most >= huge:
		return 0, r.tooLarge()
	case r.least < base:
		return 0, r.refuse(board.ErrOffBoard, "0 is off the board, since its numbers count from 1 (Options.Base sets that)")
	case r.most-base >= n && !isSized:
		return 0, r.refuse(ErrAmbiguous, "%d is off a board of size %d: if this is part of a larger board, give Options.Size N", r.most, n)
	case r.most-base >= n:
		return 0, r.refuse(board.ErrOffBoard, "%d is off the board of size %d, whose numbers count from %d (Options.Base sets that)", r.most, n, base)
	}
	return base, nil
}

// numberedSquares takes a list or pairs. A format that has its own base has its own order too.
func (b *builder) numberedSquares(f *figure, base int, isFree bool) []board.Square {
	squares := make([]board.Square, 0, f.count())
	if f.form == Pairs {
		for pair := range slices.Chunk(f.numbers, 2) {
			squares = append(squares, board.Square{Row: int(pair[0]) - base, Column: int(pair[1]) - base})
		}
	} else {
		for row, number := range f.numbers {
			if number >= 0 {
				squares = append(squares, board.Square{Row: row, Column: int(number) - base})
			}
		}
	}
	if f.order == byColumn || f.order == byOption && isFree && b.ByColumn {
		for i, s := range squares {
			squares[i] = board.Square{Row: s.Column, Column: s.Row}
		}
	}
	if isFree && b.boards == 0 && len(squares) > 0 {
		b.noteReading(f, base)
	}
	return squares
}

func (b *builder) noteReading(f *figure, base int) {
	reading := "each list as the column of each row"
	if f.form == Pairs {
		reading = "each pair as row and column"
	}
	isOrderOpen := f.order == byOption && !b.ByGiven
	switch {
	case isOrderOpen && b.Base == Unset:
		b.note("read %s, counted from %d (Options.By and Options.Base change that)", reading, base)
	case isOrderOpen:
		b.note("read %s (Options.By changes that)", reading)
	case b.Base == Unset:
		b.note("read the numbers as counted from %d (Options.Base changes that)", base)
	}
}

func namedSquares(f *figure, n int) ([]board.Square, error) {
	squares := make([]board.Square, 0, f.count())
	for name := range slices.Chunk(f.numbers, 2) {
		file, rank := int(name[0]), int(name[1])
		if file > n || rank < 1 || rank > n {
			return nil, f.refuse(board.ErrOffBoard, "%s%d is off the board of size %d", chess.AppendFile(nil, file-1), rank, n)
		}
		squares = append(squares, board.Square{Row: n - rank, Column: file - 1})
	}
	return squares, nil
}

func (b *builder) diagonalsOf(f *figure, n int) ([]board.Diagonal, error) {
	all, wanted := f.count(), b.Diagonals
	if wanted > all {
		return nil, f.refuse(ErrSyntax, "the list has %s, so Options.Diagonals must be from 0 to %d", words.Count(all, "diagonal"), all)
	}
	if wanted == Unset {
		wanted = all
		b.note("excluded all %s of the list (Options.Diagonals M takes the first M, as published instances do)", words.Count(all, "diagonal"))
	}
	var excluded []board.Diagonal
	for pair := range slices.Chunk(f.numbers[:2*wanted], 2) {
		index, direction := int(pair[0]), pair[1]
		if min(pair[0], direction) < 0 || index > 2*n-2 || direction > 1 {
			return nil, f.refuse(board.ErrOffBoard, "[%d, %d] is no diagonal of a board of size %d: the first number is from 0 to %d, and the second 0 or 1", index, direction, n, 2*n-2)
		}
		excluded = append(excluded, board.Diagonal{Index: index, Rising: direction == 1})
	}
	return excluded, nil
}

// inRowOrder sorts by counting, unless the queens are too few to pay for the counters.
func inRowOrder(queens []board.Square, size int) []board.Square {
	byRow := func(a, b board.Square) int { return a.Row - b.Row }
	switch {
	case len(queens) == 0:
		return nil
	case slices.IsSortedFunc(queens, byRow):
		return queens
	case len(queens) < size/32:
		slices.SortStableFunc(queens, byRow)
		return queens
	}
	start := make([]int32, size+1)
	for _, queen := range queens {
		start[queen.Row+1]++
	}
	for row := range size {
		start[row+1] += start[row]
	}
	sorted := make([]board.Square, len(queens))
	for _, queen := range queens {
		sorted[start[queen.Row]] = queen
		start[queen.Row]++
	}
	return sorted
}
