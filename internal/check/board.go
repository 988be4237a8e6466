// Package check says whether a board is a solution, or a set of boards is all of them,
// and if not why. It shares no code with any solver, so that it can vouch for them.
package check

// Queens are at peace when no row, column or diagonal holds two. One pass marks each
// queen's four lines in bit sets, and only a line found marked costs a second pass, to
// name the queen that marked it. That is linear time, and six bits a row of memory.

import (
	"cmp"
	"slices"

	"example.com/queens/board"
)

// MaxSize is the largest Board to pass in, since memory goes by its Size and not by its queens.
const MaxSize = 1_000_000_000

// Solution returns the first fault of s, or nil if it is a solution.
func Solution(s board.Solution) *board.Fault {
	n := len(s)
	var room [smallWords]uint64
	taken := newLines(n, room[:])
	for row, column := range s {
		queen := board.Square{Row: row, Column: column}
		if column < 0 || column >= n {
			return &board.Fault{Kind: board.OffBoard, Size: n, Squares: []board.Square{queen}}
		}
		if taken.add(queen) {
			continue
		}
		for above := row - 1; ; above-- {
			if fault := attack(board.Square{Row: above, Column: s[above]}, queen, n); fault != nil {
				return fault
			}
		}
	}
	return nil
}

// Completion returns the first reason why s is not a solution of the valid board b, or nil.
func Completion(b board.Board, s board.Solution) *board.Fault {
	n := len(s)
	if n != b.Size {
		return &board.Fault{Kind: board.WrongSize, Size: n, Want: b.Size}
	}
	if fault := Solution(s); fault != nil {
		return fault
	}
	hasQueen := func(square board.Square) bool { return onBoard(square, n) && s[square.Row] == square.Column }
	for _, given := range b.Queens {
		if !hasQueen(given) {
			return &board.Fault{Kind: board.MissingGiven, Size: n, Squares: []board.Square{given}}
		}
	}
	if i := slices.IndexFunc(b.Blocked, hasQueen); i >= 0 {
		return &board.Fault{Kind: board.OnBlocked, Size: n, Squares: []board.Square{b.Blocked[i]}}
	}
	if len(b.Excluded) > 0 {
		excluded := excludedLines(b)
		for row, column := range s {
			if fault := excluded.faultAt(board.Square{Row: row, Column: column}); fault != nil {
				return fault
			}
		}
	}
	return nil
}

// Board returns the first reason why the queens of b do not solve it, or nil.
func Board(b board.Board) *board.Fault {
	if fault := Givens(b); fault != nil {
		return fault
	}
	var room [smallWords]uint64
	rows := newBitSet(b.Size, room[:])
	for _, queen := range b.Queens {
		rows.add(queen.Row)
	}
	if row := rows.firstAbsent(); row < b.Size {
		return &board.Fault{Kind: board.EmptyRow, Size: b.Size, Row: row}
	}
	return nil
}

// Givens returns the first fault among the queens of b, which need not fill it, or nil.
// A square that is listed twice holds one queen.
func Givens(b board.Board) *board.Fault {
	if fault := firstAttack(b.Queens, b.Size); fault != nil {
		return fault
	}
	if len(b.Blocked) > 0 {
		columnAfter := make([]int32, b.Size) // 0 in a row with no queen
		for _, queen := range b.Queens {
			columnAfter[queen.Row] = int32(queen.Column + 1)
		}
		for _, s := range b.Blocked {
			if onBoard(s, b.Size) && int(columnAfter[s.Row]) == s.Column+1 {
				return &board.Fault{Kind: board.OnBlocked, Size: b.Size, Squares: []board.Square{s}}
			}
		}
	}
	if len(b.Excluded) > 0 {
		excluded := excludedLines(b)
		for _, queen := range b.Queens {
			if fault := excluded.faultAt(queen); fault != nil {
				return fault
			}
		}
	}
	return nil
}

func firstAttack(queens []board.Square, size int) *board.Fault {
	var room [smallWords]uint64
	taken := newLines(size, room[:])
	for i, queen := range queens {
		if !onBoard(queen, size) {
			return &board.Fault{Kind: board.OffBoard, Size: size, Squares: []board.Square{queen}}
		}
		if taken.add(queen) {
			continue
		}
		for _, earlier := range slices.Backward(queens[:i]) {
			if fault := attack(earlier, queen, size); fault != nil {
				return fault
			}
		}
		// The queen met only herself. Starting afresh, once, keeps the time from going quadratic.
		return firstAttack(distinct(queens), size)
	}
	return nil
}

// attack returns the fault of two queens on one line, or nil.
func attack(a, b board.Square, size int) *board.Fault {
	var line board.Line
	switch down, right := b.Row-a.Row, b.Column-a.Column; {
	case a == b:
		return nil
	case down == 0:
		line = board.AlongRow
	case right == 0:
		line = board.AlongColumn
	case down == -right:
		line = board.AlongRising
	case down == right:
		line = board.AlongFalling
	default:
		return nil
	}
	return &board.Fault{Kind: board.Attack, Size: size, Squares: []board.Square{a, b}, Line: line}
}

// distinct returns each of the squares once, in reading order.
func distinct(squares []board.Square) []board.Square {
	sorted := slices.Clone(squares)
	slices.SortFunc(sorted, func(a, b board.Square) int {
		return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Column, b.Column))
	})
	return slices.Compact(sorted)
}

// Conflicts returns every fault among the queens of b, which need not fill it. As in
// chess, a queen attacks only the nearest queen in each direction, so there are at most
// six faults for each queen.
func Conflicts(b board.Board) []board.Fault {
	type numberedLine struct {
		line  board.Line
		index int
	}
	latest := map[numberedLine]board.Square{}
	blocked := map[board.Square]bool{}
	for _, s := range b.Blocked {
		blocked[s] = true
	}
	excluded := excludedLines(b)
	var faults []board.Fault
	for _, queen := range distinct(b.Queens) {
		if !onBoard(queen, b.Size) {
			faults = append(faults, board.Fault{Kind: board.OffBoard, Size: b.Size, Squares: []board.Square{queen}})
			continue
		}
		for _, line := range allLines {
			key := numberedLine{line, indexOf(line, queen, b.Size)}
			if earlier, found := latest[key]; found {
				faults = append(faults, board.Fault{Kind: board.Attack, Size: b.Size, Squares: []board.Square{earlier, queen}, Line: line})
			}
			latest[key] = queen
		}
		if blocked[queen] {
			faults = append(faults, board.Fault{Kind: board.OnBlocked, Size: b.Size, Squares: []board.Square{queen}})
		}
		if fault := excluded.faultAt(queen); fault != nil {
			faults = append(faults, *fault)
		}
	}
	return faults
}
