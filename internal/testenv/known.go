package testenv

import (
	"strconv"

	"example.com/queens/internal/longcount/published"
)

// Known is the published counts of the sizes that a test can reach, from 0 to 22, as numbers.
var Known = func() []struct{ All, Unique, HalfTurn, QuarterTurn int64 } {
	known := make([]struct{ All, Unique, HalfTurn, QuarterTurn int64 }, 23)
	for n, c := range published.Counts[:len(known)] {
		known[n].All, _ = strconv.ParseInt(c.All, 10, 64)
		known[n].Unique, _ = strconv.ParseInt(c.Unique, 10, 64)
		known[n].HalfTurn, known[n].QuarterTurn = c.HalfTurn, c.QuarterTurn
	}
	return known
}()
