package verdict

import (
	"slices"
	"time"
)

// A Problem is what a program is asked for.
type Problem string

// The problems.
const (
	List    Problem = "list"    // every board, as in LeetCode's 51
	Count   Problem = "count"   // how many there are, as in its 52
	First   Problem = "first"   // any one board
	Blocked Problem = "blocked" // how many avoid the blocked squares of a given board, as in CSES 1624
)

// The largest sizes that are judged.
const (
	MaxListN    = 14 // the answer is then 88 MB of JSON
	MaxCountN   = 20
	MaxFirstN   = 10_000
	MaxBlockedN = 14
)

// MaxN is the largest size for each problem.
var MaxN = map[Problem]int{List: MaxListN, Count: MaxCountN, First: MaxFirstN, Blocked: MaxBlockedN}

// UpTo lists the cases from 1 to n. Past 20, which only First reaches, it takes a few.
func UpTo(n int) []int {
	var cases []int
	for size := 1; size <= n; size++ {
		if size <= MaxCountN || size == n || slices.Contains([]int{25, 50, 99, 200, 501, 1000, 2001, 5000}, size) {
			cases = append(cases, size)
		}
	}
	return cases
}

// Admits refuses a size that is too large for the problem.
func (p Problem) Admits(n int) error {
	if n > MaxN[p] {
		return Refuse(ErrBadRequest, "n=%d is too large: the %s problem is judged up to n=%d", n, p, MaxN[p])
	}
	return nil
}

// Limits hold for each case, or for a main. A zero field means the default.
type Limits struct {
	Time   time.Duration // by the clock on the wall
	Memory int64         // bytes, of all the program's processes together
	Output int64         // bytes printed
}
