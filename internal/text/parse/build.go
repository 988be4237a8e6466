package parse

import (
	"cmp"
	"slices"

	"example.com/queens/board"
	"example.com/queens/internal/text/words"
)

// build settles the size and the base of parts that belong together, and emits their board.
func (d *draft) build(parts []part) {
	r := d.r
	if parts = d.zip(parts); len(parts) == 0 {
		return
	}
	n, isKnown := d.sizeOf(parts)
	next, form := result{board: board.Board{Size: n}, line: parts[0].line, sized: d.isFresh && n == d.size}, Form("")
	for i := range parts {
		p := &parts[i]
		if p.form == Columns && p.count() == 2 && n > 2 && within(p.numbers, 0, huge) && (len(parts) > 1 || p.meaning == blocked) {
			p.form = Pairs
		}
		switch want := d.built.board.Size; {
		case p.form == Columns && p.meaning == blocked:
			r.refuse(p.line, ErrSyntax, "", "the numbers under %s are not pairs of a row and a column", quote([]byte(p.text)))
		case n == Unset:
			r.refuse(p.line, ErrAmbiguous, "--size", "the problem does not say what n is: give --size N")
		case p.form == Columns && p.count() > n, p.isDrawn() && p.count() != n:
			r.push(result{line: p.line, err: &ShapeError{Line: p.line, Row: Unset, Length: p.count(), Want: n}})
			return
		case p.form == Columns && !isKnown && d.builtForm == Columns && n < want && d.base != Unset && int(slices.Max(p.numbers))-d.base >= n && within(p.numbers, d.base, d.base+want-1):
			r.push(result{line: p.line, err: &ShapeError{Line: p.line, Row: Unset, Length: n, Want: want}})
			return
		case p.form == Columns && r.options.Base == 1 && r.options.Problem && slices.Contains(p.numbers, 0):
			r.notes.add("read 0 as no queen, since the numbers count from 1")
			for i, number := range p.numbers {
				p.numbers[i] = cmp.Or(number, noQueen)
			}
		}
	}
	base := d.baseOf(parts, n, isKnown)
	for i := 0; i < len(parts) && r.end == nil; i++ {
		p, b := &parts[i], &next.board
		next.sized = next.sized || p.sized
		switch p.meaning {
		case diagonals:
			b.Excluded = d.diagonalsOf(p, n)
		case blocked:
			b.Blocked = append(append(b.Blocked, d.squaresOf(p, n, isKnown, base)...), p.drawn.Blocked...)
		default:
			squares := d.squaresOf(p, n, isKnown, base)
			if len(b.Queens) > 0 { // the first need no copy
				squares = append(b.Queens, squares...)
			}
			b.Queens, b.Blocked = squares, append(b.Blocked, p.drawn.Blocked...)
			if d.hadKnown = d.hadKnown || p.meaning != unknown; !p.fixed {
				form = p.form
			}
			if p.meaning == unknown && !p.title {
				r.notes.add("read %s as queens (--label changes that)", quote([]byte(p.text)))
			}
		}
	}
	if at := slices.IndexFunc(parts, func(p part) bool { return p.object > 0 && cmp.Or(p.within, p.label).meaning <= queens }); at < 0 || !d.repeats(parts[at], next.board) {
		d.emit(next, form)
	}
}

// sizeOf falls back on the number of queens, which is only a guess.
func (d *draft) sizeOf(parts []part) (n int, isKnown bool) {
	n, guess := d.sizeFor(0), Unset
	for i := range parts {
		switch p := &parts[i]; {
		case p.isDrawn():
			return p.drawn.Size, true
		case p.fixed && d.size != Unset:
			return d.size, true
		case p.isQueens() && p.form == Columns && (len(parts) == 1 || p.count() != 2):
			n, guess = d.sizeFor(p.count()), p.count()
		case p.isQueens() && !p.fixed && (p.count() > 3 || len(parts) == 1 && (!p.key || !d.r.options.Problem)):
			guess = p.count()
		}
	}
	if n == Unset {
		return guess, false
	}
	return n, true
}

// baseOf settles what the lists and pairs count from, where their format does not.
func (d *draft) baseOf(parts []part, n int, isKnown bool) int {
	least, most, line, beside, isFull, hasPairs := int32(huge), int32(noQueen), 0, Unset, false, false
	for i := range parts {
		if p := &parts[i]; p.fixed && p.meaning != diagonals && len(p.numbers) > 0 {
			beside = p.base
		} else if !p.fixed && (p.form == Columns || p.form == Pairs) {
			line, isFull, hasPairs = cmp.Or(line, p.line), isFull || p.isQueens() && p.count() == n, hasPairs || p.form == Pairs
			for _, number := range p.numbers {
				if most = max(most, number); number == noQueen {
					isFull = true // -1 goes with counting from 0
				} else {
					least = min(least, number)
				}
			}
		}
	}
	r, base := d.r, d.base
	switch {
	case most == noQueen:
		return 0
	case base != Unset:
	case least == 0:
		base, d.base = 0, 0
	case int(most) >= n:
		base, d.base = 1, 1
	case beside != Unset:
		base = beside
	case isFull:
		base = 0 // a full board has a repeated column in either base
	default:
		r.refuse(line, ErrAmbiguous, "--base", "neither 0 nor %d appears, so the numbers may count from 0 or from 1: give --base 0 or --base 1", n)
	}
	switch {
	case most >= huge:
		r.refuse(line, ErrLimit, "", "a number is too large for any board: the limit is %d rows", MaxSize)
	case int(least) < base:
		r.refuse(line, board.ErrOffBoard, "--base", "0 is off the board, since its numbers count from 1 (--base sets that)")
	case int(most)-base >= n && !isKnown:
		r.refuse(line, ErrAmbiguous, "--size", "%d is off a board of size %d: if this is part of a larger board, give --size N", most, n)
	case int(most)-base >= n:
		r.refuse(line, board.ErrOffBoard, "--base", "%d is off the board of size %d, whose numbers count from %d (--base sets that)", most, n, base)
	case hasPairs && beside != Unset && beside != base && r.options.Base == Unset:
		r.refuse(line, ErrAmbiguous, "--base", "these squares count from %d, but a list beside them usually counts from %d: give --base", base, beside)
	}
	return base
}

func (d *draft) squaresOf(p *part, n int, isKnown bool, base int) []board.Square {
	r, o := d.r, &d.r.options
	if p.isDrawn() {
		return p.drawn.Queens
	}
	if p.form == Algebraic {
		return namedSquares(r, p, n, isKnown)
	}
	if p.fixed {
		if base = o.Base; base == Unset {
			base = p.base
		}
	}
	squares := make([]board.Square, 0, p.count())
	for i := range p.count() {
		s := board.Square{Row: i, Column: int(p.numbers[i]) - base}
		if p.form == Pairs {
			s = board.Square{Row: int(p.numbers[2*i]) - base, Column: int(p.numbers[2*i+1]) - base}
		} else if p.numbers[i] == noQueen {
			continue
		}
		if p.fixed && (min(s.Row, s.Column) < 0 || max(s.Row, s.Column) >= n) {
			r.refuse(p.line, board.ErrOffBoard, "--base", "[%d, %d] is off the board of size %d, whose numbers count from %d (--base sets that)", s.Row+base, s.Column+base, n, base)
			return nil
		}
		if o.ByColumn && !p.fixed {
			s.Row, s.Column = s.Column, s.Row
		}
		squares = append(squares, s)
	}
	if p.fixed || len(squares) == 0 || slices.Contains(d.noted, p.form) {
		return squares
	}
	byRow, byColumn := "each list as the column of each row", "each list as the row of each column"
	if d.noted = append(d.noted, p.form); p.form == Pairs {
		byRow, byColumn = "each pair as row and column", "column and row"
	}
	switch {
	case o.Base == Unset && !o.ByGiven:
		r.notes.add("read "+byRow+", counted from %d (--by and --base change that)", base)
	case o.Base == Unset:
		r.notes.add("read the numbers as counted from %d (--base changes that)", base)
	case !o.ByGiven:
		r.notes.add("read "+byRow+" (--by column reads %s)", byColumn)
	}
	return squares
}

func (d *draft) diagonalsOf(p *part, size int) (excluded []board.Diagonal) {
	r, all, wanted := d.r, p.count(), d.r.options.Diagonals
	switch stated, isStated := d.counts["numdiags"]; {
	case isStated && int(stated.numbers[0]) != all:
		r.refuse(stated.line, ErrSyntax, "", "numdiags is %d, but the list has %s", stated.numbers[0], words.Count(all, "diagonal"))
	case wanted > all:
		r.refuse(p.line, ErrSyntax, "--diagonals", "the list has %s, so --diagonals must be from 0 to %d", words.Count(all, "diagonal"), all)
	case wanted == Unset:
		wanted = all
		r.notes.add("excluded all %s of the list (--diagonals M takes the first M, as published instances do)", words.Count(all, "diagonal"))
	}
	for i := 0; i < wanted && r.end == nil; i++ {
		index, direction := int(p.numbers[2*i]), p.numbers[2*i+1]
		if index > 2*size-2 || direction > 1 {
			r.refuse(p.line, board.ErrOffBoard, "", "[%d, %d] is no diagonal of a board of size %d: the first number is from 0 to %d, and the second 0 or 1", index, direction, size, 2*size-2)
		}
		excluded = append(excluded, board.Diagonal{Index: index, Rising: direction == 1})
	}
	return excluded
}

// inRowOrder sorts by counting, unless the queens are too few to pay for the counters.
func inRowOrder(queens []board.Square, size int) []board.Square {
	byRow := func(a, b board.Square) int { return a.Row - b.Row }
	if len(queens) < size/32 {
		slices.SortStableFunc(queens, byRow)
	}
	if len(queens) == 0 {
		return nil
	} else if slices.IsSortedFunc(queens, byRow) {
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
