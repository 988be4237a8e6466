package colour

// The colour join with nothing to make it fast: no symmetry, no sharing and no vectors.
// The rest of this package computes the same sum, and is tested against this file.

import "example.com/queens/internal/geometry"

// A plainTally counts one colour's placements on some rows, by the columns that they use.
type plainTally map[lines]uint64

// CountPlainly returns the number of solutions on the open squares.
func CountPlainly(open []geometry.ColumnSet) (count uint64) {
	everyLine := allLines(len(open))
	// Each solution has its light queens in exactly one set of rows. The dark ones take the others.
	for choice := range uint64(everyLine) + 1 {
		lightRows := lines(choice)
		lightTally := tallyPlainly(open, light, lightRows)
		if len(lightTally) == 0 {
			continue
		}
		darkTally := tallyPlainly(open, dark, everyLine&^lightRows)

		// The join. No diagonal has both colours, so any light placement and any dark one
		// make a solution, as long as one takes the columns that the other leaves.
		for lightColumns, placements := range lightTally {
			count += placements * darkTally[everyLine&^lightColumns]
		}
	}
	return count
}

// tallyPlainly tries every way to put a queen on a square of one colour in each of the rows.
func tallyPlainly(open []geometry.ColumnSet, colour int, rows lines) plainTally {
	n, tally := len(open), plainTally{}
	rising, falling := make([]bool, 2*n), make([]bool, 2*n)

	var place func(rowsLeft, columnsUsed lines)
	place = func(rowsLeft, columnsUsed lines) {
		if rowsLeft == 0 {
			tally[columnsUsed]++
			return
		}
		// A square is light when row+column is even, so a row has one colour in every second column.
		row := rowsLeft.first()
		for column := (row + colour) % 2; column < n; column += 2 {
			up, down := row+column, row-column+n
			if !open[row].Has(column) || columnsUsed>>column&1 != 0 || rising[up] || falling[down] {
				continue
			}
			rising[up], falling[down] = true, true
			place(rowsLeft&^(1<<row), columnsUsed|1<<column)
			rising[up], falling[down] = false, false
		}
	}
	place(rows, 0)
	return tally
}
