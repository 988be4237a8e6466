// Package repair builds one solution of a large board without searching: by a
// formula if the board is empty, and otherwise by random placement with repair.
// Neither can show that a board has no solution.
package repair

import "iter"

// HasClosedForm reports whether the empty board of size n has a solution.
func HasClosedForm(n int) bool { return n != 2 && n != 3 }

// ClosedForm yields each row of a solution of the empty board, with its queen's column.
//
// The queens climb in knight's moves, through the odd columns and then through the
// even ones. The two staircases share a diagonal only if n is 2 or 3 modulo 6, and then
// moving three queens mends it.
func ClosedForm(n int) iter.Seq2[int, int] {
	type stairs struct{ from, below int }
	flights := []stairs{{1, n}, {0, n}}
	switch n % 6 {
	case 2:
		flights = []stairs{{1, n}, {2, 3}, {0, 1}, {6, n}, {4, 5}}
	case 3:
		flights = []stairs{{3, n}, {1, 2}, {4, n}, {0, 3}}
	}
	return func(yield func(row, column int) bool) {
		row := 0
		for _, flight := range flights {
			for column := flight.from; column < flight.below; column += 2 {
				if !yield(row, column) {
					return
				}
				row++
			}
		}
	}
}
