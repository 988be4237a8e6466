package colour

// The suffix of a sliced tally: which planes to make after one prefix, and which terms to count.
//
// Four queens on four given columns are one of 24 orders, a bit for each. A clash between two
// of them, or a square that the prefix attacks, rules out a fixed set of those. The columns
// that the prefix leaves are numbered afresh from 0, so that one table lists the terms of any.

import (
	"math/bits"
	"slices"
	"sync"

	"example.com/queens/internal/engine/kernel"
)

const (
	suffixRows   = 4
	suffixOrders = 24
	// A suffix with fewer rows is filled up with queens in this column, which nothing attacks.
	noColumn = kernel.MaxColumns
	columns  = noColumn + 1
)

// The planes begin with those of the rising diagonals and of the falling ones. They count from
// the top free row, so the 32 of the fixed block may lie a margin before or after.
const (
	diagonalMargin = kernel.Diagonals
	risingPlanes   = diagonalMargin
	fallingPlanes  = risingPlanes + 2*kernel.Diagonals
	unusedPlane    = fallingPlanes + 2*kernel.Diagonals // the lanes that hold no placement, which must attack every term
	scratchPlane   = unusedPlane + 1
	squarePlanes   = scratchPlane + 1
	pairPlanes     = squarePlanes + suffixRows*columns
	planeCount     = pairPlanes + suffixRows/2*columns*columns
)

func squareSlot(row, column int) kernel.Slot {
	return kernel.SlotAt(squarePlanes + row*columns + column)
}

// pairSlot is for the queens of rows 2×pair and 2×pair+1.
func pairSlot(pair, first, second int) kernel.Slot {
	return kernel.SlotAt(pairPlanes + (pair*columns+first)*columns + second)
}

// A pick is a column for each row of a suffix, in increasing order.
type pick [suffixRows]uint8

// picks lists all those of some length. The picks among the first m columns come first.
type picks struct {
	list  []pick
	terms [][suffixOrders]kernel.Term // for each pick, in each order
	among [columns]int                // how many there are for each m
}

// picksOf holds them by length and by the number of columns, made when first wanted.
var picksOf [suffixRows + 1][columns]struct {
	once sync.Once
	picks
}

func picksAmong(width, length int) *picks {
	p := &picksOf[length][width]
	p.once.Do(func() { p.make(width, length) })
	return &p.picks
}

func (p *picks) make(width, length int) {
	orders := ordersOf[length]
	for chosen := range eachSet(width, length) {
		at := pick{noColumn, noColumn, noColumn, noColumn}
		for i, rest := 0, chosen; rest != 0; i, rest = i+1, rest&(rest-1) {
			at[i] = uint8(bits.TrailingZeros16(uint16(rest)))
		}
		var terms [suffixOrders]kernel.Term
		for i, order := range orders.list {
			placed := at
			for row := range length {
				placed[row] = at[order[row]]
			}
			terms[i] = kernel.Term{pairSlot(0, int(placed[0]), int(placed[1])), pairSlot(1, int(placed[2]), int(placed[3]))}
		}
		p.list, p.terms = append(p.list, at), append(p.terms, terms)
		for m := bits.Len16(uint16(chosen)); m < len(p.among); m++ {
			p.among[m]++
		}
	}
}

// A program says how to count every suffix after one prefix. It has a run of terms for each
// set of columns, and its parts lie in the lists of a programmer.
type program struct {
	unions span
	// A set that needs wider columns is counted for fewer searches, so the runs go by slide.
	runs, terms [mostSlides + 1]span
}

type span struct{ from, to int }

// A programKey is some free rows, and the columns of a prefix at four bits each.
type programKey struct {
	rows   lines
	prefix uint32
}

// mostKeptTerms bounds the programs that are kept. A unit meets each set of free rows many times.
const mostKeptTerms = 1 << 22

// A programmer writes programs.
type programmer struct {
	kept      map[programKey]program
	unions    []kernel.Union
	terms     []kernel.Term
	lengths   []uint8  // of each run
	tableRows []uint32 // of each run
	keptUpTo  struct{ unions, terms, runs int }

	peacefulFor lines    // the free rows that the next is for, if it is not 0
	peaceful    []uint32 // by set of columns, the orders in which no two queens clash

	runs, sorted []run
}

type run struct {
	orders, tableRow uint32
	pick, kind       uint16 // runs are sorted by kind: by slide, and then by length
}

// open gives the parts of a program.
func (p *programmer) open(code program, bySlide *[mostSlides + 1]kernel.Runs) []kernel.Union {
	for slide, runs := range code.runs {
		terms := code.terms[slide]
		bySlide[slide] = kernel.Runs{Terms: p.terms[terms.from:terms.to], Lengths: p.lengths[runs.from:runs.to], Rows: p.tableRows[runs.from:runs.to]}
	}
	return p.unions[code.unions.from:code.unions.to]
}

func (p *programmer) isFull() bool { return p.keptUpTo.terms >= mostKeptTerms }

func (p *programmer) forget() {
	if p.kept == nil {
		p.kept = map[programKey]program{}
	}
	clear(p.kept)
	p.keptUpTo.unions, p.keptUpTo.terms, p.keptUpTo.runs, p.peacefulFor = 0, 0, 0, 0
}

// programFor takes a prefix, the columns that it uses, and those that it leaves open in each
// row of the suffix. The program lasts until the next call.
func (w *sliced) programFor(prefix uint32, used set, open *[suffixRows]set) program {
	p, key := &w.programs, programKey{w.free, prefix}
	if kept, known := p.kept[key]; known {
		return kept
	}
	p.unions, p.terms = p.unions[:p.keptUpTo.unions], p.terms[:p.keptUpTo.terms]
	p.lengths, p.tableRows = p.lengths[:p.keptUpTo.runs], p.tableRows[:p.keptUpTo.runs]
	rows, width := w.rows[:min(len(w.rows), suffixRows)], w.size/2+w.searches[0].slides
	if p.peacefulFor != w.free || w.free == 0 {
		p.findPeaceful(rows, width)
		p.peacefulFor = w.free
	}

	// For a column at each place in a pick: its bit, and above that the orders that put it in a closed square.
	var effect [suffixRows][32]uint64
	var renumbered [suffixRows]uint32 // open, in the new numbers
	orders, count := ordersOf[len(rows)], 0
	for rest := open[0] | open[1] | open[2] | open[3]; rest != 0; rest, count = rest&(rest-1), count+1 {
		column, closed := bits.TrailingZeros16(uint16(rest)), 0
		for i, row := range rows {
			if open[i]>>column&1 == 0 {
				closed |= 1 << i
				continue
			}
			down := (row - w.free.first()) / 2
			renumbered[i] |= 1 << count
			p.unite(squareSlot(i, count), kernel.SlotAt(risingPlanes+column+down), kernel.SlotAt(fallingPlanes+fallingOrigin+column-down))
		}
		for place := range rows {
			effect[place][count] = 1<<column | uint64(orders.inRows[place][closed])<<32
		}
	}
	for i := len(rows); i < suffixRows; i++ {
		renumbered[i] = 1 << noColumn // its plane is never written
	}
	p.unitePairs(renumbered)
	picks := picksAmong(width, len(rows))
	made := p.listTerms(picks, w.findRuns(picks.list[:picks.among[count]], used, &effect))
	made.unions = span{p.keptUpTo.unions, len(p.unions)}
	if !p.isFull() {
		p.kept[key] = made
		p.keptUpTo.unions, p.keptUpTo.terms, p.keptUpTo.runs = len(p.unions), len(p.terms), len(p.lengths)
	}
	return made
}

func (p *programmer) findPeaceful(rows []int, width int) {
	orders := ordersOf[len(rows)]
	var clashes [suffixRows][suffixRows][2 * kernel.MaxColumns]uint32
	for j, lower := range rows {
		for i, upper := range rows[:j] {
			for right := range rows {
				for left := range right {
					clashes[left][right][max(lower-upper, upper-lower)/2] |= orders.swapping(i, j, left, right)
				}
			}
		}
	}
	p.peaceful = resized(p.peaceful, 1<<width)
	for _, at := range picksAmong(width, len(rows)).list {
		clash := func(left, right int) uint32 { return clashes[left][right][(at[right]-at[left])%(2*kernel.MaxColumns)] }
		chosen := set(uint32(1)<<(at[0]&31) | uint32(1)<<(at[1]&31) | uint32(1)<<(at[2]&31) | uint32(1)<<(at[3]&31))
		p.peaceful[chosen] = orders.all &^ (clash(0, 1) | clash(0, 2) | clash(0, 3) | clash(1, 2) | clash(1, 3) | clash(2, 3))
	}
}

func (p *programmer) unite(to, a, b kernel.Slot) {
	p.unions = append(p.unions, kernel.Union{To: to, A: a, B: b})
}

func (p *programmer) unitePairs(open [suffixRows]uint32) {
	for pair := range suffixRows / 2 {
		for firsts := open[2*pair]; firsts != 0; firsts &= firsts - 1 {
			first := bits.TrailingZeros32(firsts)
			square := squareSlot(2*pair, first)
			if pair == 0 {
				p.unite(kernel.SlotAt(scratchPlane), square, kernel.SlotAt(unusedPlane))
				square = kernel.SlotAt(scratchPlane)
			}
			for seconds := open[2*pair+1] &^ uint32(set(1)<<first); seconds != 0; seconds &= seconds - 1 {
				second := bits.TrailingZeros32(seconds)
				p.unite(pairSlot(pair, first, second), square, squareSlot(2*pair+1, second))
			}
		}
	}
}

const kindsOfSlide = suffixOrders + 1

// findRuns keeps the picks that have a row in the table and some order left.
func (w *sliced) findRuns(picks []pick, used set, effect *[suffixRows][32]uint64) []run {
	runs, kept := resized(w.programs.runs, len(picks)), 0
	rowOf, peaceful, narrow := w.rowOf, w.programs.peaceful, w.size/2
	for i := range picks {
		at := &picks[i]
		both := effect[0][at[0]%32] | effect[1][at[1]%32] | effect[2][at[2]%32] | effect[3][at[3]%32]
		all := used | set(both)
		orders, tableRow := peaceful[set(both)]&^uint32(both>>32), rowOf[all]
		kind := max(bits.Len16(uint16(all))-narrow, 0)*kindsOfSlide + bits.OnesCount32(orders)
		runs[kept] = run{orders, tableRow, uint16(i), uint16(kind)}
		kept += kernel.OneIf(min(orders, tableRow) != 0)
	}
	w.programs.runs = runs
	return runs[:kept]
}

// listTerms puts runs of one length together, so that the processor foresees where each ends.
func (p *programmer) listTerms(picks *picks, runs []run) (made program) {
	var places [(mostSlides + 1) * kindsOfSlide]int
	for _, r := range runs {
		places[r.kind]++
	}
	firstRun, firstTerm, next, total := len(p.lengths), len(p.terms), 0, 0
	for slide := range made.runs {
		made.runs[slide].from, made.terms[slide].from = firstRun+next, firstTerm+total
		for length, number := range places[slide*kindsOfSlide:][:kindsOfSlide] {
			places[slide*kindsOfSlide+length] = next
			next, total = next+number, total+number*length
		}
		made.runs[slide].to, made.terms[slide].to = firstRun+next, firstTerm+total
	}
	p.sorted = resized(p.sorted, len(runs))
	for _, r := range runs {
		p.sorted[places[r.kind]] = r
		places[r.kind]++
	}

	p.terms = slices.Grow(p.terms, total)[:firstTerm+total]
	terms, written := p.terms[firstTerm:], 0
	for _, r := range p.sorted {
		before, inOrder := written, &picks.terms[r.pick]
		for orders := r.orders; orders != 0; orders &= orders - 1 {
			terms[written] = inOrder[bits.TrailingZeros32(orders)]
			written++
		}
		p.lengths, p.tableRows = append(p.lengths, uint8(written-before)), append(p.tableRows, r.tableRow)
	}
	return made
}
