package verdict

import "time"

// A Problem is what a program is asked for.
type Problem string

// The problems, LeetCode's 51 and 52.
const (
	List  Problem = "list"  // solveNQueens returns every board
	Count Problem = "count" // totalNQueens returns how many there are
)

// The largest sizes that are judged.
const (
	MaxListN  = 14 // the answer is then 88 MB of JSON
	MaxCountN = 20
)

// UpTo lists the cases from 1 to n.
func UpTo(n int) []int {
	var cases []int
	for i := range n {
		cases = append(cases, i+1)
	}
	return cases
}

// Admits refuses a size that is too large for the problem.
func (p Problem) Admits(n int) error {
	switch {
	case p == List && n > MaxListN:
		return Refuse(ErrBadRequest, "n=%d is too large: lists are judged up to n=%d, and counts up to n=%d", n, MaxListN, MaxCountN)
	case n > MaxCountN:
		return Refuse(ErrBadRequest, "n=%d is too large: counts are judged up to n=%d", n, MaxCountN)
	}
	return nil
}

// Limits hold for each case, or for a main. A zero field means the default.
type Limits struct {
	Time   time.Duration // by the clock on the wall
	Memory int64         // bytes, of all the program's processes together
	Output int64         // bytes printed
}
