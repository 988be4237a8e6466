package parse

import (
	"slices"

	"example.com/queens/board"
)

// emitList reads the column of each row, or the row of each column.
func (r *Reader) emitList(numbers []int32, line int) {
	n := r.size(len(numbers))
	if n != Unset && len(numbers) > n {
		r.misshapen(&ShapeError{Line: line, Row: Unset, Length: len(numbers), Want: n})
		return
	}
	if last := r.lastSize; n == Unset && r.lastForm == Columns && len(numbers) < last && r.base != Unset &&
		int(slices.Max(numbers))-r.base >= len(numbers) && within(numbers, r.base, r.base+last-1) {
		r.misshapen(&ShapeError{Line: line, Row: Unset, Length: len(numbers), Want: last})
		return
	}
	if r.options.Base == 1 && slices.Contains(numbers, 0) && r.options.Problem {
		r.notes.add(aboutZeros, "read 0 as no queen, since the numbers count from 1")
		for i, number := range numbers {
			if number == 0 {
				numbers[i] = noQueen
			}
		}
	}
	n, base, ok := r.frame(numbers, len(numbers), n, line)
	if !ok {
		return
	}
	b := board.Board{Size: n, Queens: make([]board.Square, 0, len(numbers))}
	for index, number := range numbers {
		if number != noQueen {
			b.Queens = append(b.Queens, r.square(index, int(number)-base))
		}
	}
	if len(b.Queens) > 0 && r.notes.isNew(aboutList) {
		r.noteNumbers(aboutList, base, "each list as the column of each row", "each list as the row of each column")
	}
	r.grid.files = 0
	r.emit(b, Columns, line)
}

func (r *Reader) square(first, second int) board.Square {
	if r.options.ByColumn {
		return board.Square{Row: second, Column: first}
	}
	return board.Square{Row: first, Column: second}
}

func (r *Reader) noteNumbers(t topic, base int, byRow, byColumn string) {
	o := r.options
	switch {
	case o.Base == Unset && !o.ByGiven:
		r.notes.add(t, "read %s, counted from %d (--by and --base change that)", byRow, base)
	case o.Base == Unset:
		r.notes.add(t, "read the numbers as counted from %d (--base changes that)", base)
	case !o.ByGiven:
		r.notes.add(t, "read %s (--by column reads %s)", byRow, byColumn)
	}
}

// frame settles the size and the base for the numbers of so many entries, or refuses them.
func (r *Reader) frame(numbers []int32, entries, size, line int) (n, base int, ok bool) {
	least, most, partial := int32(huge), int32(noQueen), false
	for _, number := range numbers {
		if number == noQueen {
			partial = true
		} else {
			least, most = min(least, number), max(most, number)
		}
	}
	if n = size; n == Unset {
		n = entries
	}
	switch base = r.base; {
	case base != Unset:
	case least == 0:
		base, r.base = 0, 0
	case int(most) >= n:
		base, r.base = 1, 1
	case partial, entries == n:
		base = 0 // a full board has a repeated column in either base, and -1 goes with counting from 0
	default:
		r.refuse(line, ErrAmbiguous, "--base", "neither 0 nor %d appears, so the numbers may count from 0 or from 1: give --base 0 or --base 1", n)
		return 0, 0, false
	}
	switch {
	case most >= huge:
		r.refuse(line, ErrLimit, "", "a number is too large for any board: the limit is %d rows", MaxSize)
	case int(least) < base:
		r.refuse(line, board.ErrOffBoard, "--base", "0 is off the board, since its numbers count from 1 (--base sets that)")
	case int(most)-base < n:
		return n, base, true
	case size == Unset:
		r.refuse(line, ErrAmbiguous, "--size", "%d is off a board of size %d: if this is part of a larger board, give --size N", most, n)
	default:
		r.refuse(line, board.ErrOffBoard, "--base", "%d is off the board of size %d, whose numbers count from %d (--base sets that)", most, n, base)
	}
	return 0, 0, false
}
