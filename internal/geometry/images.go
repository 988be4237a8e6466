package geometry

import (
	"slices"

	"example.com/queens/board"
)

// Images returns the symmetry class of s: itself turned clockwise step by step, and then
// its mirror image turned likewise, with repeats left out.
func Images(s board.Solution) (class []board.Solution) {
	last := len(s) - 1
	for image := range 8 {
		if !slices.ContainsFunc(class, func(seen board.Solution) bool { return slices.Equal(seen, s) }) {
			class = append(class, s)
		}
		next := make(board.Solution, len(s))
		for row, column := range s {
			if image == 3 {
				next[column] = row // the fourth turn and the mirror, in one
			} else {
				next[column] = last - row
			}
		}
		s = next
	}
	return class
}
