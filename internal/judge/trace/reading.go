package trace

import (
	"math/bits"
	"slices"

	"example.com/queens/internal/judge/verdict"
)

// A reading takes a value for a position. What does not fit it, such as a -1 or a None, holds no queen.
type reading struct {
	read   func(v *value, n int) position
	isList bool // of numbers, as much else in a program is
	isRare bool // so it is believed only if it reaches a solution
}

// readings lists all that are worth trying on the values of a variable, the commonest first.
func readings(held []*value, n int) []reading {
	all := []reading{numbers(func(i, number, n int) position { return at(i, number, n) })}
	marks := []*value{nil}
	for _, v := range held {
		for _, row := range v.items {
			for _, cell := range row.items {
				if len(marks) < 8 && !cell.isBlank && (cell.isString || cell.items == nil) && !slices.Contains(marks, cell) {
					marks = append(marks, cell)
				}
			}
		}
	}
	if countsUp(held) {
		marks = slices.DeleteFunc(marks, func(mark *value) bool {
			return mark == nil || mark.isNumber && mark.number > 0 && mark.number <= verdict.MaxTraceN
		})
	}
	// Counting from 1 would hide a queen in row or column 0, and with her an attack. So it is tried only if there is none.
	leavesZeroFree := func(fromZero reading) bool {
		edge := orders[0].line(0, n) | orders[1].line(0, n)
		return !slices.ContainsFunc(held, func(v *value) bool { return fromZero.read(v, n)&edge != 0 })
	}
	for base := range 2 {
		for _, mark := range marks {
			if base == 0 || leavesZeroFree(grid(0, mark)) {
				all = append(all, grid(base, mark))
			}
		}
		if base == 0 || leavesZeroFree(pairs(0)) {
			all = append(all, pairs(base))
		}
	}
	if !usesRowZero(held) {
		all = append(all,
			numbers(func(i, number, n int) position { return at(i-1, number-1, n) }),
			numbers(func(i, number, n int) position { return at(i-1, number, n) }))
	}
	return append(all,
		numbers(func(i, number, n int) position { return at(i, number-1, n) }),
		reading{read: numbers(oneBit).read, isList: true, isRare: true},
		reading{read: squareNumbers, isList: true, isRare: true})
}

// usesRowZero reports whether the first item of a list is added by itself, or ever changes.
func usesRowZero(held []*value) bool {
	for i := 1; i < len(held); i++ {
		before, now := held[i-1].items, held[i].items
		isAdded := i == 1 && len(before) == 0 && len(now) == 1
		isChanged := len(before) > 0 && len(now) > 0 && before[0] != now[0]
		if held[i].keys == nil && (isAdded || isChanged) {
			return true
		}
	}
	return false
}

// countsUp reports whether some cell of a grid goes from 1 to 2. Its small numbers then count attacks.
func countsUp(held []*value) bool {
	for step := 1; step < len(held); step++ {
		for i, row := range held[step].items[:min(len(held[step].items), len(held[step-1].items))] {
			before := held[step-1].items[i].items
			for j, cell := range row.items[:min(len(row.items), len(before))] {
				if cell.isNumber && cell.number == 2 && before[j].isNumber && before[j].number == 1 {
					return true
				}
			}
		}
	}
	return false
}

func oneBit(row, mask, n int) position {
	if bits.OnesCount(uint(mask)) != 1 {
		return 0
	}
	return at(row, bits.TrailingZeros(uint(mask)), n)
}

func squareNumbers(v *value, n int) (p position) {
	for _, item := range v.items {
		if item.isNumber {
			p |= at(item.number/n, item.number%n, n)
		}
	}
	return p
}

// numbers reads a list or a map with a number for each row.
func numbers(square func(i, number, n int) position) reading {
	return reading{isList: true, read: func(v *value, n int) (p position) {
		for i, item := range v.entries {
			if item.isNumber {
				p |= square(i, item.number, n)
			}
		}
		return p
	}}
}

// grid reads rows of cells, or n×n cells in one list. A queen is the mark, or if that is nil anything but a blank.
func grid(base int, mark *value) reading {
	isQueen := func(cell *value) bool {
		return cell == mark || mark == nil && !cell.isBlank && (cell.items == nil || cell.isString && len(cell.items) == 1)
	}
	return reading{read: func(v *value, n int) (p position) {
		isFlat := len(v.items) == n*n && n > 1 && len(v.items[0].items) <= 1
		for i, row := range v.entries {
			if isFlat && isQueen(row) {
				p |= at(i/n, i%n, n)
			} else if !isFlat && (len(row.items) >= n || !row.isString && row.keys != nil) {
				for j, cell := range row.entries {
					if isQueen(cell) {
						p |= at(i-base, j-base, n)
					}
				}
			}
		}
		return p
	}}
}

// pairs reads the items or the keys that hold two numbers each: tuples, objects, or strings such as "1,3".
func pairs(base int) reading {
	return reading{read: func(v *value, n int) (p position) {
		for i, item := range v.items {
			if v.keys != nil && !v.keys[i].isNumber {
				if item.isBlank {
					continue
				}
				item = v.keys[i]
			}
			if two := slices.DeleteFunc(slices.Clone(item.items), func(part *value) bool { return !part.isNumber }); len(two) == 2 {
				p |= at(two[0].number-base, two[1].number-base, n)
			}
		}
		return p
	}}
}
