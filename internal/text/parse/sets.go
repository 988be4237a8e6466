package parse

import "slices"

// A byteSet answers in one load whether a byte is of some class.
type byteSet [256]bool

func setOf(members string) *byteSet {
	var set byteSet
	for i := range len(members) {
		set[members[i]] = true
	}
	return &set
}

// span is the length of the longest prefix of members.
func (set *byteSet) span(text []byte) int {
	for i, c := range text {
		if !set[c] {
			return i
		}
	}
	return len(text)
}

// index is the place of the first member, or else the length.
func (set *byteSet) index(text []byte) int {
	for i, c := range text {
		if set[c] {
			return i
		}
	}
	return len(text)
}

func (set *byteSet) all(text []byte) bool { return set.span(text) == len(text) }

func (set *byteSet) any(text []byte) bool { return set.index(text) < len(text) }

func (set *byteSet) trim(text []byte) []byte {
	text = text[set.span(text):]
	for len(text) > 0 && set[text[len(text)-1]] {
		text = text[:len(text)-1]
	}
	return text
}

const (
	digitBytes  = "0123456789"
	letterBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

var (
	digits  = setOf(digitBytes)
	zeros   = setOf("0")
	bits    = setOf("01")
	letters = setOf(letterBytes)
	spaces  = setOf(" \t")
	quotes  = setOf("\"'`")
	openers = setOf("[({")
	closers = setOf("])}")
	// separators stand between the numbers or names on a line.
	separators = setOf(" \t,;|\"'`")
)

// atoi reads digits. Numbers too large for any board all come out the same.
func atoi(text []byte) int32 {
	var value int64
	for _, c := range text {
		value = min(10*value+int64(c-'0'), huge)
	}
	return int32(value)
}

// roomy doubles a full buffer, since append would grow a long one in many small steps.
func roomy[T any](items []T) []T {
	if len(items)+2 > cap(items) {
		return slices.Grow(items, len(items)+16)
	}
	return items
}

const huge = 10 * MaxSize
