package cnf

import (
	"example.com/queens/board"
	"example.com/queens/internal/check"
)

// Decode returns the solution that a model stands for, if it is one of the formula for an empty board.
// The model has the value of each variable in turn. Any other board numbers its squares otherwise.
func Decode(model []bool) (board.Board, bool) {
	var trues []int
	for variable, value := range model {
		if value {
			trues = append(trues, variable)
		}
	}
	for n := 1; n <= min(len(trues), maxOpenRows) && n*n <= len(model); n++ {
		b := board.Board{Size: n}
		for _, variable := range trues[:n] {
			b.Queens = append(b.Queens, board.Square{Row: variable / n, Column: variable % n})
		}
		if check.Board(b) != nil || n < len(trues) && trues[n] < n*n {
			continue
		}
		if f, err := Encode(board.Board{Size: n}); err == nil && f.clauses(func([]int) {}) == len(model) {
			return b, true
		}
	}
	return board.Board{}, false
}
