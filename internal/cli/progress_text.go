package cli

import (
	"fmt"
	"math"

	"example.com/queens/internal/text/words"
)

// percent rounds down, so that only finished work reads 100%.
func percent(fraction float64) string {
	switch {
	case fraction > 0 && fraction < 1e-6:
		return "<0.0001%"
	case fraction < 0.001:
		return words.Figures(100*fraction) + "%"
	}
	return fmt.Sprintf("%g%%", math.Floor(1000*fraction+1e-9)/10)
}

// timeLeft says how long so much work takes at a rate per second.
func timeLeft(work, rate float64) string {
	if rate > 0 { // and so not NaN
		return "about " + words.Seconds(math.Ceil(work/rate)) + " left"
	}
	return "time left unknown"
}

// partOf spells a share of some units, such as "3 of 12 units (25%)".
func partOf(part, whole int) string {
	if whole == 0 {
		return "0 of 0 units"
	}
	return fmt.Sprintf("%d of %s (%s)", part, words.Count(whole, "unit"), percent(float64(part)/float64(whole)))
}
