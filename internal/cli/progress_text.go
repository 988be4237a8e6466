package cli

import (
	"fmt"
	"math"
	"strconv"

	"example.com/queens/internal/words"
)

// percent rounds down, so that only finished work reads 100%.
func percent(fraction float64) string {
	switch {
	case fraction > 0 && fraction < 1e-6:
		return "<0.0001%"
	case fraction < 0.001:
		return fewFigures(100*fraction) + "%"
	}
	return fmt.Sprintf("%g%%", math.Floor(1000*fraction+1e-9)/10)
}

// timeLeft says how long so much work takes at a rate per second.
func timeLeft(work, rate float64) string {
	if rate > 0 { // and so not NaN
		return "about " + spellSeconds(math.Ceil(work/rate)) + " left"
	}
	return "time left unknown"
}

// spellSeconds gives a time to two or three figures, in the unit that a person would choose.
func spellSeconds(seconds float64) string {
	const minute, hour, day, year = 60, 60 * 60, 24 * 60 * 60, 365.25 * 24 * 60 * 60
	switch {
	case seconds < 0.1:
		return fewFigures(seconds*1000) + " ms"
	case seconds < 2*minute:
		return fewFigures(seconds) + " s"
	case seconds < 2*hour:
		return fewFigures(seconds/minute) + " min"
	case seconds < 2*day:
		return fewFigures(seconds/hour) + " h"
	case seconds < 2*year:
		return fewFigures(seconds/day) + " days"
	case seconds < 1e7*year:
		return fewFigures(seconds/year) + " years"
	case seconds <= math.MaxFloat64:
		return fmt.Sprintf("10^%.0f years", math.Log10(seconds/year))
	}
	return "10^300 years"
}

// fewFigures keeps two or three significant figures, and never uses an exponent.
func fewFigures(value float64) string {
	places := 1
	if value >= 100 {
		places = 0
	} else if value > 0 && value < 1 {
		places = 1 - int(math.Floor(math.Log10(value)))
	}
	shift := math.Pow10(places)
	return strconv.FormatFloat(math.Round(value*shift)/shift, 'f', -1, 64)
}

// partOf spells a share of some units, such as "3 of 12 units (25%)".
func partOf(part, whole int) string {
	if whole == 0 {
		return "0 of 0 units"
	}
	return fmt.Sprintf("%d of %s (%s)", part, words.Count(whole, "unit"), percent(float64(part)/float64(whole)))
}
