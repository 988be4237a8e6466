// Package words holds the turns of phrase that messages share. It imports nothing of ours.
package words

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Count is a number with its noun, such as "1 board" or "2 boards".
func Count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return strconv.Itoa(number) + " " + noun
}

// Or lists two or more choices, as in "queen, blocked or free".
func Or[T ~string](choices ...T) string {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// Seconds gives a time to two or three figures, in the unit that a person would choose.
func Seconds(seconds float64) string {
	const minute, hour, day, year = 60, 60 * 60, 24 * 60 * 60, 365.25 * 24 * 60 * 60
	switch {
	case seconds < 0.1:
		return Figures(seconds*1000) + " ms"
	case seconds < 2*minute:
		return Figures(seconds) + " s"
	case seconds < 2*hour:
		return Figures(seconds/minute) + " min"
	case seconds < 2*day:
		return Figures(seconds/hour) + " h"
	case seconds < 2*year:
		return Figures(seconds/day) + " days"
	case seconds < 1e7*year:
		return Figures(seconds/year) + " years"
	case seconds <= math.MaxFloat64:
		return fmt.Sprintf("10^%.0f years", math.Log10(seconds/year))
	}
	return "10^300 years"
}

// Figures keeps two or three significant figures, and never uses an exponent.
func Figures(value float64) string {
	places := 1
	if value >= 100 {
		places = 0
	} else if value > 0 && value < 1 {
		places = 1 - int(math.Floor(math.Log10(value)))
	}
	shift := math.Pow10(places)
	return strconv.FormatFloat(math.Round(value*shift)/shift, 'f', -1, 64)
}

// Visible spells the control characters of a name, and bytes that are not UTF-8, as Go does: \x1b, \n.
func Visible(name string) string {
	var visible strings.Builder
	for name != "" {
		r, size := utf8.DecodeRuneInString(name)
		character := name[:size]
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) || !utf8.ValidString(character) {
			character = strings.Trim(strconv.Quote(character), `"`)
		}
		visible.WriteString(character)
		name = name[size:]
	}
	return visible.String()
}

// Bytes writes a number of bytes for a person.
func Bytes(bytes int64) string {
	for _, unit := range []struct {
		name  string
		shift int
	}{{"GiB", 30}, {"MiB", 20}, {"KiB", 10}} {
		if bytes >= 1<<unit.shift {
			return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(bytes)/float64(int64(1)<<unit.shift)), ".0") + " " + unit.name
		}
	}
	return Count(int(bytes), "byte")
}
