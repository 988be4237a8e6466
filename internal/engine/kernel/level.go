package kernel

// The arrays in which the states of a Frontier or a Lister wait. An array is cut into strips,
// each with the same part of every state, so that a vector holds that part of many.

import "unsafe"

const (
	vectorLength = 16 // words, in the widest kernel

	// A pass by words gives a state at most one child.
	passLength = 256
	// Vector stores reach past the last state, and a power of two would crowd the cache's sets.
	stride = 2*passLength + 2*vectorLength
)

// A layout says what a strip holds.
type layout struct {
	together   int // 16-bit fields of each state
	stride     int // words
	passLength int
}

var byWords = layout{2, stride, passLength}

// A level is the array of states with some number of rows left.
type level struct {
	layout
	words  []uint32
	length int
}

// newLevel is for states of so many words.
func newLevel(l layout, words int) level {
	return level{layout: l, words: make([]uint32, words*2/l.together*l.stride)}
}

// at is a state's place in the first strip.
func (l *level) at(state int) *uint32 {
	return (*uint32)(unsafe.Add(unsafe.Pointer(&l.words[0]), 2*l.together*state))
}

// newest picks the states for a pass. It zeroes the lanes after them in the strip of untried columns.
func (l *level) newest(untried int) (from, count int) {
	*(*[4 * vectorLength]byte)(unsafe.Add(unsafe.Pointer(l.at(l.length)), 4*untried*l.stride)) = [4 * vectorLength]byte{}
	from = max(l.length-l.passLength+vectorLength-1, 0) &^ (vectorLength - 1)
	return from, l.length - from
}
