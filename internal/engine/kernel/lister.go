package kernel

// A Lister finds every way to fill the last rows of many boards at once.
//
// It works in passes as the Frontier does. But its boards are up to 32 wide and it must
// say where each queen went, so a state is six whole words: the untried columns of its
// row, the three sets of attacked columns, and a 64-bit path. The passes find solutions
// in no useful order; sorting their paths gives the lexicographic one.

import (
	"math/bits"
	"unsafe"
)

const (
	// ListRows is the most rows that a Lister fills.
	ListRows = 12
	// ColumnBits is what a path spends on each row but the last, whose column is implied.
	// Above them it holds the number of its board.
	ColumnBits = 5
	// ListBoards is the most boards between one Finish and the next.
	ListBoards = 1 << (64 - (ListRows-1)*ColumnBits)
)

// The words of a state.
const (
	untriedWord = iota
	downWord
	leftWord
	rightWord
	pathLowWord
	pathHighWord
	listWords
)

// A child lives only if it has a safe square in each of these rows. The first is the
// next row. Near the end of the board, where there are too few, that one is repeated.
type lookahead [3]struct{ open, further uint32 }

// A listStepFunc is a stepFunc for the states of a Lister.
type listStepFunc func(states *uint32, count int, children *uint32, ahead *lookahead) (kept, born int)

// A Lister is the working memory of one thread's listing.
type Lister struct {
	kernel *Kernel
	levels [ListRows + 1]level
	ahead  [ListRows + 1]lookahead
	rows   int
	open   uint32 // in the first row
	paths  []uint64
	work   int
}

// NewLister allocates a lister.
func (k *Kernel) NewLister() *Lister {
	l := &Lister{kernel: k}
	for rows := 1; rows <= ListRows; rows++ {
		l.levels[rows] = newLevel(byWords, listWords)
	}
	return l
}

// Begin gives the open squares of the rows to fill, from 1 to ListRows of them.
func (l *Lister) Begin(open []uint32) {
	l.rows, l.open = len(open), open[0]
	for left := 2; left <= l.rows; left++ {
		below := open[l.rows-left+1:]
		for further := range l.ahead[left] {
			at := further * OneIf(further < len(below))
			l.ahead[left][further].open, l.ahead[left][further].further = below[at], uint32(at)
		}
	}
}

// Add starts on a board, given what its queens attack in the first row to fill. It must
// have as many free columns as there are rows to fill.
func (l *Lister) Add(board int, down, left, right uint32) {
	safe := l.open &^ (down | left | right)
	if safe == 0 {
		return
	}
	top := &l.levels[l.rows]
	for word, value := range [listWords]uint32{safe, down, left, right, uint32(board), 0} {
		top.words[word*stride+top.length] = value
	}
	top.length++
	l.relieve(l.rows)
}

// Finish completes all the boards. It returns the paths of their solutions, which are
// valid until the next Add, and the number of queens that it placed to find them.
func (l *Lister) Finish() (paths []uint64, work int) {
	for rows := l.rows; rows > 0; rows-- {
		for l.levels[rows].length > 0 {
			l.pass(rows)
		}
	}
	paths, work = l.paths, l.work
	l.paths, l.work = l.paths[:0], 0
	return paths, work
}

func (l *Lister) relieve(rows int) {
	for l.levels[rows].length >= passLength {
		l.pass(rows)
	}
}

func (l *Lister) pass(rows int) {
	at := &l.levels[rows]
	if rows == 1 { // one column is left, and it is safe
		for i, low := range at.words[pathLowWord*stride:][:at.length] {
			l.paths = append(l.paths, uint64(at.words[pathHighWord*stride+i])<<32|uint64(low))
		}
		at.length = 0
		return
	}
	from, count := at.newest(untriedWord)
	next := &l.levels[rows-1]
	kept, born := l.kernel.listStep(&at.words[from], count, &next.words[next.length], &l.ahead[rows])
	at.length = from + kept
	next.length += born
	l.work += count
	l.relieve(rows - 1)
}

func listStepGo(first *uint32, count int, firstChild *uint32, ahead *lookahead) (kept, born int) {
	// A view of one state: its words are stride apart.
	type state = *[(listWords-1)*stride + 1]uint32
	at := func(array *uint32, i int) state { return state(unsafe.Add(unsafe.Pointer(array), 4*i)) }
	put := func(s state, untried, down, left, right, low, high uint32) {
		s[untriedWord*stride], s[downWord*stride], s[leftWord*stride], s[rightWord*stride] = untried, down, left, right
		s[pathLowWord*stride], s[pathHighWord*stride] = low, high
	}
	for i := range count {
		s := at(first, i)
		untried, down, left, right := s[untriedWord*stride], s[downWord*stride], s[leftWord*stride], s[rightWord*stride]
		low, high := s[pathLowWord*stride], s[pathHighWord*stride]
		queen := untried & -untried
		put(at(first, kept), untried^queen, down, left, right, low, high)
		kept += OneIf(untried != queen)

		down, left, right = down|queen, (left|queen)>>1, (right|queen)<<1
		safeIn := func(row int) uint32 {
			further := ahead[row].further & 31
			return ahead[row].open &^ (down | left>>further | right<<further)
		}
		safe := safeIn(0)
		put(at(firstChild, born), safe, down, left, right,
			low<<ColumnBits|uint32(bits.TrailingZeros32(queen)), high<<ColumnBits|low>>(32-ColumnBits))
		born += OneIf(min(safe, safeIn(1), safeIn(2)) != 0)
	}
	return kept, born
}
