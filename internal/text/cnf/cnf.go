// Package cnf writes the problem of completing a board as a formula for a SAT solver.
//
// There is a variable for each live square: one that is not blocked, not excluded, and not
// attacked by a given queen. Each row and column has exactly one queen, and each diagonal at
// most one. A given queen needs no rule of her own, since hers is the only live square in
// her row. If she is attacked or blocked, the row has none, and its clause is empty.
package cnf

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"

	"example.com/queens/board"
)

// maxOpenRows allows a million variables for squares.
const maxOpenRows = 1000

// A Formula is a board's live squares, and the lines that they lie on.
type Formula struct {
	size    int
	squares []board.Square // variable v is squares[v-1]; in reading order
}

// Encode finds the live squares of a valid board. An error names what is too much.
func Encode(b board.Board) (*Formula, error) {
	tooOpen := fmt.Errorf("a board with more than %d rows that have no given queen", maxOpenRows)
	n := b.Size
	if n-len(b.Queens) > maxOpenRows {
		return nil, tooOpen
	}
	givens := slices.Clone(b.Queens)
	slices.SortFunc(givens, inReadingOrder)
	givens = slices.Compact(givens)

	// How many givens stand on each line. An excluded diagonal counts as two, which kills even a given.
	var standing [directions][]uint8
	for direction := range standing {
		standing[direction] = make([]uint8, 2*n)
	}
	for _, s := range givens {
		for direction, line := range linesThrough(s, n) {
			standing[direction][line] = min(standing[direction][line]+1, 2)
		}
	}
	for _, d := range b.Excluded {
		if d.Rising {
			standing[rising][d.Index] = 2
		} else {
			standing[falling][d.Index] = 2
		}
	}
	openRows, openColumns := zeros(standing[across][:n]), zeros(standing[down][:n])
	if max(len(openRows), len(openColumns)) > maxOpenRows {
		return nil, tooOpen
	}
	blocked := slices.Clone(b.Blocked)
	slices.SortFunc(blocked, inReadingOrder)

	f := &Formula{size: n}
	keepIfLive := func(s board.Square, own uint8) {
		for direction, line := range linesThrough(s, n) {
			if standing[direction][line] != own {
				return
			}
		}
		if _, isBlocked := slices.BinarySearchFunc(blocked, s, inReadingOrder); !isBlocked {
			f.squares = append(f.squares, s)
		}
	}
	for _, s := range givens {
		keepIfLive(s, 1)
	}
	for _, row := range openRows {
		for _, column := range openColumns {
			keepIfLive(board.Square{Row: row, Column: column}, 0)
		}
	}
	slices.SortFunc(f.squares, inReadingOrder)
	return f, nil
}

// The directions of a line.
const (
	across = iota
	down
	rising
	falling
	directions
)

func linesThrough(s board.Square, size int) [directions]int {
	return [directions]int{s.Row, s.Column, s.Row + s.Column, s.Row - s.Column + size - 1}
}

func inReadingOrder(a, b board.Square) int {
	if a.Row != b.Row {
		return a.Row - b.Row
	}
	return a.Column - b.Column
}

func zeros(counts []uint8) (places []int) {
	for place, count := range counts {
		if count == 0 {
			places = append(places, place)
		}
	}
	return places
}

// Write writes the formula in DIMACS form.
func (f *Formula) Write(w io.Writer) error {
	// The header gives the totals, so a dry run counts them and no clause is ever stored.
	clauses := 0
	variables := f.clauses(func([]int) { clauses++ })

	out := bufio.NewWriterSize(w, 64<<10)
	fmt.Fprintf(out, "c %d queens: one in each row and column, and at most one on each diagonal.\n", f.size)
	fmt.Fprint(out, "c A line \"square V ROW,COLUMN\" says that variable V is true if a queen stands there, counted from 0\n"+
		"c at the top left. No other square can hold a queen. The other variables follow from these, so\n"+
		"c each solution is one model.\n")
	for i, s := range f.squares {
		fmt.Fprintf(out, "c square %d %d,%d\n", i+1, s.Row, s.Column)
	}
	fmt.Fprintf(out, "p cnf %d %d\n", variables, clauses)
	var line []byte
	f.clauses(func(literals []int) {
		line = line[:0]
		for _, literal := range literals {
			line = append(strconv.AppendInt(line, int64(literal), 10), ' ')
		}
		line = append(line, "0\n"...)
		_, _ = out.Write(line) // Flush repeats the first error
	})
	return out.Flush()
}

// clauses passes each clause to emit, and returns how many variables they use.
func (f *Formula) clauses(emit func(literals []int)) int {
	e := encoder{emit: emit, variables: len(f.squares)}
	for direction := range directions {
		onLine := make([][]int, 2*f.size)
		for i, s := range f.squares {
			line := linesThrough(s, f.size)[direction]
			onLine[line] = append(onLine[line], i+1)
		}
		for line, variables := range onLine {
			if direction <= down && line < f.size {
				emit(variables)
			}
			e.atMostOne(variables)
		}
	}
	return e.variables
}
