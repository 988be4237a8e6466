package verdict

import (
	"fmt"
	"strings"
)

// Abridge keeps the start of a text, as valid UTF-8.
func Abridge(text string, bytes int) string {
	if len(text) <= bytes {
		return strings.ToValidUTF8(text, "\uFFFD")
	}
	return strings.ToValidUTF8(text[:bytes], "") + "…"
}

// NameCases writes ascending sizes as n=4, as n=1 to 9, or as n=4, 6, 8.
func NameCases(sizes []int) string {
	first, last := sizes[0], sizes[len(sizes)-1]
	if len(sizes) > 2 && last-first == len(sizes)-1 {
		return fmt.Sprintf("n=%d to %d", first, last)
	}
	return "n=" + strings.ReplaceAll(strings.Trim(fmt.Sprint(sizes), "[]"), " ", ", ")
}
