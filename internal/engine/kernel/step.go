package kernel

import (
	"math/bits"
	"unsafe"
)

// The pure Go twins of the vector steps. They too avoid any branch on a single
// state: each result is stored, and the count then advances by 0 or 1.

// cleared gives the bits that a queen in this column clears in one word.
func (p *patterns) cleared(word, column int) uint32 {
	up, down := p.up[word], p.down[word]
	low, high := up<<16|down&0xffff, up&^0xffff|down>>16
	return low<<column>>16 | high<<column&^0xffff
}

// emptyFields is nonzero if either half of the word is zero.
func emptyFields(word uint32) uint32 { return (word - 0x00010001) &^ word & 0x80008000 }

// OneIf compiles to no branch.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func stepGo(first *uint32, count int, firstChild *uint32, clears *patterns, rows int) (kept, born int) {
	top := rows / 2
	states, children := unsafe.Slice(first, top*stride+count), unsafe.Slice(firstChild, (rows-1)/2*stride+count)
	shift, words := rows%2*16, wordsOf(rows-1)
	var cleared [MaxColumns][maxWords]uint32
	for column := range cleared {
		for word := range words {
			cleared[column][word] = clears.cleared(word, column)
		}
	}
	for i := range count {
		untried := states[top*stride+i] >> shift & 0xffff
		queen := untried & -untried
		empty := uint32(OneIf(untried == 0))
		for word, attacked := range cleared[bits.TrailingZeros32(queen)&(MaxColumns-1)][:words] {
			state := states[word*stride+i]
			child := state &^ attacked
			empty |= emptyFields(child)
			states[word*stride+kept], children[word*stride+born] = state, child
		}
		states[top*stride+kept] = states[top*stride+i] ^ queen<<shift
		born += OneIf(empty == 0)
		kept += OneIf(untried != queen)
	}
	return kept, born
}

func lastStepGo(first *uint32, count int, table *Table, clears *patterns) (kept, born int) {
	states := unsafe.Slice(first, count)
	pattern := clears.up[0]<<16 | clears.down[0]&0xffff
	for _, state := range states {
		untried := state >> 16
		queen := untried & -untried
		table[uint16(state&^(queen*pattern>>16))]++
		states[kept] = state ^ queen<<16
		kept += OneIf(untried != queen)
	}
	return kept, count
}

func startGo(first *uint32, count int, firstRising, firstFalling *uint32, how *start, words int) {
	states := unsafe.Slice(first, (words-1)*stride+count)
	rising, falling := unsafe.Slice(firstRising, count), unsafe.Slice(firstFalling, count)
	for word := range words {
		low, high := how.shifts[2*word], how.shifts[2*word+1]
		for i, r := range rising {
			attacked := low.of(r, falling[i])&0xffff | high.of(r, falling[i])<<16
			states[word*stride+i] = how.open[word] &^ attacked
		}
	}
}

func (s shifts) of(rising, falling uint32) uint32 {
	return rising<<s.risingUp>>s.risingDown | falling>>s.fallingDown
}
