package kernel

// A Frontier counts placements of one queen in each of some rows, and tallies them
// by the columns that they use.
//
// Idea. A state of the search is a short list of 16-bit fields: for each row still
// to fill, the columns that are safe in it, and one more, the index of the table
// entry that the finished placement will add to. Placing a queen clears bits in
// every field, by a pattern that depends only on how far each bit is from the queen.
// So one operation handles columns, both diagonals and the index, and a state dies
// as soon as any of its rows has no safe column.
//
// States wait in one array for each number of rows left (level.go). A pass over an array
// tries the lowest untried column of each state, or more, appends the live children to the
// next array, and keeps the states that have columns left. No branch depends on a single
// state, so a pass runs many states to an instruction.
//
// Invariant. No pass adds to an array that holds enough states for a pass of its own, and
// below the first array no state has an empty field.
//
// Cost. One to three cycles for each queen that is tried. Memory is constant.

import "sync/atomic"

const (
	// MaxRows is the most rows that a search can have.
	MaxRows = 16
	// MaxColumns is the width of a field.
	MaxColumns = 16

	// Field 0 is the index, and field i is the row that is filled when i rows are left.
	// Word w of a state holds field 2w in its low half and field 2w+1 in its high half.
	maxWords = MaxRows/2 + 1
)

// A Table has an entry for every index. Entry 0 is scratch: an index is never zero.
// Entries of 8 or 16 bits are no faster, since the last step does not wait for the cache.
type Table [1 << MaxColumns]uint32

// A Pattern says which bits a queen in column c clears in some field: bit 16+d of
// the pattern stands for bit c+d of the field.
type Pattern uint32

// Clearing is the pattern that clears the bit at this distance from the queen, if a field can have one.
func Clearing(distance int) Pattern {
	if distance <= -MaxColumns || distance >= MaxColumns {
		return 0
	}
	return 1 << (MaxColumns + distance)
}

// patterns holds the halves of each field's Pattern, laid out like a state. With
// the queen as a single bit, the low half of queen×up and the high half of
// queen×down are the bits to clear.
type patterns struct{ up, down [maxWords]uint32 }

// A stepFunc makes one pass over count states with this many rows left, in the kernel's
// layout. It packs those with columns left at the front, writes the live children, and
// returns how many there are of each. A vector's worth of lanes past count must have nothing to try.
type stepFunc func(states *uint32, count int, children *uint32, clears *patterns, rows int) (kept, born int)

// A lastStepFunc is the pass over states with one row left. Each child adds 1 to the table.
type lastStepFunc func(states *uint32, count int, table *Table, clears *patterns) (kept, born int)

// A Frontier is the working memory of one thread's searches.
type Frontier struct {
	Table Table

	stop   *atomic.Bool
	kernel *Kernel
	levels [MaxRows + 1]level
	clears [MaxRows + 1]patterns
	rows   int
	start  start
	found  uint64
}

// NewFrontier allocates a frontier. While stop is set, its searches return early with the table incomplete.
func (k *Kernel) NewFrontier(stop *atomic.Bool) *Frontier {
	return &Frontier{kernel: k, stop: stop}
}

func wordsOf(rows int) int { return rows/2 + 1 }

// A Row describes one row of a search.
type Row struct {
	// Clears says what a queen in this row clears in each lower field, the index first.
	Clears [MaxRows]Pattern
	// A starting state loses the bits of rising>>Rising and falling>>Falling in this row.
	// Rising may be negative, for a shift to the left.
	Rising, Falling int
}

// Begin describes the rows of the searches to come, at least two: rows[i] is field i+1.
func (f *Frontier) Begin(rows []Row) {
	f.rows = len(rows)
	f.start.shifts[0] = noShift
	for i := range rows {
		row, field := &rows[i], i+1
		if f.levels[field].words == nil {
			f.levels[field] = newLevel(f.kernel.layout, wordsOf(field))
		}
		clears := &f.clears[field]
		for word := range wordsOf(field) {
			low, high := pairOf(row.Clears[:field], word)
			clears.up[word] = uint32(low>>16 | high&^0xffff)
			clears.down[word] = uint32(low&0xffff | high<<16)
		}
		f.start.shifts[field] = shifts{uint32(max(-row.Rising, 0)), uint32(max(row.Rising, 0)), uint32(row.Falling)}
	}
}

// pairOf returns the two items of a word. Those past the end are zero.
func pairOf[T Pattern | uint16](items []T, word int) (low, high T) {
	if 2*word < len(items) {
		low = items[2*word]
	}
	if 2*word+1 < len(items) {
		high = items[2*word+1]
	}
	return low, high
}

// start says how to make starting states.
type start struct {
	open   [maxWords]uint32
	shifts [2 * maxWords]shifts // by field
}

// A field loses rising<<risingUp>>risingDown | falling>>fallingDown. A shift by 32 leaves nothing.
type shifts struct{ risingUp, risingDown, fallingDown uint32 }

var noShift = shifts{32, 32, 32}

// A startFunc writes so many words of count states. It reads and writes whole vectors.
type startFunc func(states *uint32, count int, rising, falling *uint32, how *start, words int)

// Add starts one search for each placement: from the given fields, less what its
// diagonals attack. The index must have a bit that no pattern clears.
func (f *Frontier) Add(fields []uint16, from Placements) {
	for word := range wordsOf(f.rows) {
		low, high := pairOf(fields[:f.rows+1], word)
		f.start.open[word] = uint32(low) | uint32(high)<<16
	}
	top, total := &f.levels[f.rows], len(from.Rising)
	if total == 0 {
		return
	}
	rising, falling := from.Rising[:total+Slack], from.Falling[:total+Slack]
	for done := 0; done < total; done += passLength {
		count := min(total-done, passLength)
		f.kernel.start(top.at(top.length), count, &rising[done], &falling[done], &f.start, wordsOf(f.rows))
		top.length += count
		f.relieve(f.rows)
	}
}

// Finish completes all searches, and returns how many placements they added to the table.
func (f *Frontier) Finish() (found uint64) {
	for rows := f.rows; rows > 0; rows-- {
		for f.levels[rows].length > 0 {
			f.pass(rows)
		}
	}
	found, f.found = f.found, 0
	return found
}

// relieve makes passes for as long as they are of full length.
func (f *Frontier) relieve(rows int) {
	for f.levels[rows].length >= f.kernel.layout.passLength {
		f.pass(rows)
	}
}

func (f *Frontier) pass(rows int) {
	at := &f.levels[rows]
	from, count := at.newest(rows >> (at.together - 1))
	if rows == 1 {
		kept, born := f.kernel.lastStep(at.at(from), count, &f.Table, &f.clears[rows])
		at.length, f.found = from+kept, f.found+uint64(born)
		return
	}
	if f.stop.Load() {
		at.length = 0
		return
	}
	next := &f.levels[rows-1]
	kept, born := f.kernel.step[rows](at.at(from), count, next.at(next.length), &f.clears[rows], rows)
	at.length = from + kept
	next.length += born
	f.relieve(rows - 1)
}
