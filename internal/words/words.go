// Package words holds the turns of phrase that messages share. It imports nothing of ours.
package words

import (
	"strconv"
	"strings"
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
