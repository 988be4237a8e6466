package colour

// The sliced tally.
//
// Idea. Call the last four free rows the suffix, and the others the prefix. Place the prefix
// one queen at a time, and sieve out the fixed placements that she attacks. Those that
// outlast a whole prefix, of all the searches together, become the lanes of bit planes: for
// each pair of suffix squares, a plane of the lanes that attack either. A placement of the
// suffix is two such pairs, a term, and the lanes in neither plane are at peace with it. So
// one OR and one population count try it against 256 or 512 fixed placements (kernel/sliced.go).
//
// The lanes go eight to a cell, which is a byte, and 32 cells to a layer, which is a vector of AVX2.
// A round adds the counts of up to four cells to each of eight neighbouring table entries.
//
// Invariant. Each search's lanes fill whole cells, so a cell's count belongs to one search,
// and the terms on one set of columns are counted together, so it belongs to one entry.
//
// Cost. Two cycles for each term and layer, however few lanes are at peace. That wins while
// a prefix leaves each search enough placements to fill a cell or so.
//
// Prefixes on the same columns are not merged: that sieves far more placements, and a merged
// prefix rules out no suffix. Running Count and Fold a block at a time gains nothing.

import (
	"encoding/binary"
	"math"
	"math/bits"

	"example.com/queens/internal/engine/kernel"
)

// mostSliced bounds the queens of a block. An entry is at most 8!×8!, which fits its 32 bits.
const mostSliced = 8

type sliced struct {
	*tally

	// The table has a row for each set of free columns that the unit needs, with an entry for
	// each search that is wide enough. Searches go in groups, to suit a kernel.Round.
	table   []uint32
	rowOf   []uint32            // by set. 0 if it has none
	groups  [mostSlides + 1]int // of searches that slide at least so far
	offsets offsets
	pulls   pulls
	located bool
	crowded float64 // see suits

	crossings       [mostSliced][2]int // of each row
	free            lines              // its free rows, slid if that changes nothing
	rising, falling *[kernel.Diagonals]kernel.Plane
	rows            []int                  // see freeRows
	left            [mostSliced]placements // what outlasts the queens of the rows from each on
	sieved          []kernel.Sieved
	found           bool
	programs        programmer

	cells  []uint32 // the first placement of each
	unused []byte   // for each cell, the lanes that are past its search's end
	rounds []kernel.Round
	planes []kernel.Plane
	counts []byte
}

func (w *sliced) load() {
	w.located, w.crowded = false, w.kernel.Crowded
	for _, s := range w.searches {
		w.crowded += 0.03 * float64(s.slides-1) / float64(len(w.searches))
	}
}

// suits goes by how crowded the queens are, since that decides how many placements outlast
// a prefix. The two ways cost the same at a little over half a queen for each line. Rows that are bunched
// count for fewer lines, and those at both ends of the board for more. Wider searches cost the
// frontier more, since it cannot skip the sets that have no weight. The figures are fitted to timings.
func (w *sliced) suits(s shape) bool {
	if s.free.size() <= suffixRows {
		return true
	}
	all := s.fixed | s.free
	queens, height := float64(all.size()), math.Sqrt(12*all.variance()+1) // if the rows were spread evenly
	return s.fixed.size() <= mostSliced && queens <= w.crowded*math.Sqrt(height*float64(w.size)) && w.placementsOf(s.fixed) != nil
}

// slideOf is how far the free columns must be widened to take in these.
func (w *sliced) slideOf(columns set) int { return max(bits.Len16(uint16(columns))-w.size/2, 0) }

func (w *sliced) layOutTable() {
	w.groups, w.pulls = [mostSlides + 1]int{}, pulls{}
	for i, s := range w.searches {
		w.pulls.add(s, i)
		for slide := range s.slides + 1 {
			w.groups[slide] = i/kernel.RoundEntries + 1
		}
	}
	w.rowOf = zeroed(w.rowOf, 1<<(w.size/2+w.searches[0].slides))
	length := w.groups[0] * kernel.RoundEntries // the row at 0 stays empty
	w.locate(&w.offsets, func(columns set) int32 {
		if w.rowOf[columns] == 0 {
			w.rowOf[columns] = uint32(length)
			length += w.groups[w.slideOf(columns)] * kernel.RoundEntries
		}
		return int32(w.rowOf[columns])
	})
	w.programs.forget()
	w.table, w.planes, w.located = resized(w.table, length), resized(w.planes, planeCount), true
}

func (w *sliced) fill(s shape) (isZero bool, err error) {
	if !w.located {
		w.layOutTable()
	}
	held := w.placementsOf(s.fixed)
	if held == nil || held.count() == 0 { // only a stop leaves none held
		return true, nil
	}
	all := *held
	for len(all.bounds) <= w.groups[0]*kernel.RoundEntries {
		all.bounds = append(all.bounds, uint32(all.count()))
	}
	clear(w.table)
	w.turnTo(s)
	width := w.size/2 + w.searches[0].slides
	var open [mostSliced]set
	for i, row := range w.rows {
		open[i] = fullSet(width) & w.openIn(row, 1)
	}
	w.sieved = resized(w.sieved, kernel.SievedRoom(all.count()))
	w.placePrefix(len(w.rows), 0, 0, &open, &all)
	if w.found {
		w.collect(w.table, &w.offsets, &w.pulls)
	}
	return !w.found, nil
}

// turnTo prepares for a shape. Its programs depend on the free rows alone: on the empty board
// not even on where those lie, or on which way up they are.
func (w *sliced) turnTo(s shape) {
	free, flipped := s.free, false
	if !w.hasClosed {
		upsideDown := free.mirrored(32).slid()
		free, flipped = min(free.slid(), upsideDown), upsideDown < free.slid()
	}
	// With closed squares, rows that have changed never come back.
	if free != w.free && (w.hasClosed || w.programs.isFull()) {
		w.programs.forget()
	}
	w.free, w.rows, w.found = free, w.freeRows(free, free), false

	// Column k of the row so far down lies on rising diagonal k+down and falling diagonal k-down.
	// Upside down, those are the falling and rising ones of the fixed block, from the bottom row on.
	risingPlane, fallingPlane := risingPlanes, fallingPlanes+fallingOrigin
	rising, falling := 0, fallingOrigin
	if flipped {
		risingPlane, fallingPlane = fallingPlane, risingPlane
		rising, falling = s.crossing(s.free.last())
	} else if free != 0 {
		rising, falling = s.crossing(s.free.first())
	}
	clear(w.planes[risingPlanes:][:kernel.Diagonals])
	clear(w.planes[fallingPlanes:][:kernel.Diagonals])
	w.rising = (*[kernel.Diagonals]kernel.Plane)(w.planes[risingPlane-rising:])
	w.falling = (*[kernel.Diagonals]kernel.Plane)(w.planes[fallingPlane-falling:])
	for i, row := range w.rows {
		down := (row - free.first()) / 2 * (1 - 2*kernel.OneIf(flipped))
		w.crossings[i] = [2]int{rising + down, falling - down}
	}
}

// placePrefix goes on from a partial prefix on the used columns. So many rows are left, with
// these columns open, and these placements are at peace with it.
func (w *sliced) placePrefix(left int, prefix uint32, used set, open *[mostSliced]set, from *placements) {
	if left <= suffixRows {
		w.countSuffixes(w.programFor(prefix, used, (*[suffixRows]set)(open[:])), from)
		return
	}
	left--
	row, to := w.rows[left], &w.left[left]
	rising, falling := w.crossings[left][0], w.crossings[left][1]
	to.Rising, to.Falling = resized(to.Rising, from.count()+kernel.Slack), resized(to.Falling, from.count()+kernel.Slack)
columns:
	for rest := open[left]; rest != 0 && !w.stopped.Load(); rest &= rest - 1 {
		queen, column := rest&-rest, bits.TrailingZeros16(uint16(rest))
		near := fullSet(min(column+w.size/2, kernel.MaxColumns)) &^ fullSet(max(column-w.size/2+1, 0))
		var stillOpen [mostSliced]set
		for i, later := range w.rows[:left] {
			apart := uint(max(row-later, later-row) / 2)
			if stillOpen[i] = open[i] & near &^ (queen | queen<<apart | queen>>apart); stillOpen[i] == 0 {
				continue columns
			}
		}
		bounds := from.bounds[:w.groups[w.slideOf(used|queen)]*kernel.RoundEntries+1]
		w.kernel.Sieve(to.Placements, from.Placements, int(bounds[len(bounds)-1]), column+rising, column+falling, w.sieved)
		to.bounds = resized(to.bounds, len(bounds))
		for i, bound := range bounds {
			to.bounds[i] = kernel.Moved(w.sieved, bound)
		}
		if to.count() > 0 {
			w.placePrefix(left, prefix<<4|uint32(column), used|queen, &stillOpen, to)
		}
	}
}

// countSuffixes adds to the table every way to finish a whole prefix.
func (w *sliced) countSuffixes(code program, from *placements) {
	var runs [mostSlides + 1]kernel.Runs
	var firstRun [mostSlides + 2]int
	unions := w.programs.open(code, &runs)
	for slide := range runs {
		firstRun[slide+1] = firstRun[slide] + len(runs[slide].Rows)
	}
	if firstRun[len(runs)] == 0 {
		return
	}
	cells, rounds := w.dealCells(from.bounds)
	stride := (cells[0] + kernel.LayerCells - 1) &^ (kernel.LayerCells - 1)
	w.counts = resized(w.counts, firstRun[len(runs)]*stride+kernel.FoldSlack)
	for first := 0; first < cells[0]; first += kernel.PlaneCells {
		layers := func(cells int) int {
			return min((cells-first+kernel.LayerCells-1)/kernel.LayerCells, kernel.PlaneLayers)
		}
		w.kernel.Slice(w.rising, w.falling, from.Placements, w.cells[first:min(first+kernel.PlaneCells, len(w.cells))])
		copy(w.planes[unusedPlane][:], w.unused[first:])
		w.kernel.Unite(w.planes, unions, layers(cells[0]))
		soon := w.table[first*(len(from.bounds)-1)/cells[0]:] // about where these cells' searches are in a row
		for slide := range runs {
			if len(runs[slide].Rows) > 0 && first < cells[slide] {
				w.kernel.Count(w.counts[firstRun[slide]*stride+first:], stride, w.planes, runs[slide], layers(cells[slide]), soon)
			}
		}
	}
	for slide := range runs {
		if len(runs[slide].Rows) > 0 && rounds[slide] > 0 {
			w.kernel.Fold(w.table, runs[slide].Rows, w.counts[firstRun[slide]*stride:], stride, w.rounds[:rounds[slide]])
			w.found = true
		}
	}
}

// dealCells cuts each search's placements into cells, in the order in which rounds add them
// up. It returns how many cells and rounds belong to the searches that slide at least so far.
func (w *sliced) dealCells(bounds []uint32) (cells, rounds [mostSlides + 1]int) {
	const roundLanes, everyByte = kernel.RoundCells * kernel.CellLanes, 0x01010101
	room := int(bounds[len(bounds)-1])/kernel.CellLanes + len(bounds) + kernel.RoundCells + kernel.SliceSlack
	starts, unused := resized(w.cells, room), resized(w.unused, room)
	w.rounds = w.rounds[:0]
	dealt := uint32(0)
	for group := range len(bounds) / kernel.RoundEntries {
		ends := (*[kernel.RoundEntries + 1]uint32)(bounds[group*kernel.RoundEntries:])
		for taken, more := uint32(0), ends[0] < ends[kernel.RoundEntries]; more; taken += roundLanes {
			w.rounds = append(w.rounds, kernel.Round{To: uint32(group * kernel.RoundEntries)})
			round, most := &w.rounds[len(w.rounds)-1], int32(0)
			for half := range round.From {
				round.From[half] = dealt
				for i := 4 * half; i < 4*half+4; i++ {
					// All four cells are written, and the next search overwrites those that are empty.
					first := ends[i] + taken
					lanes := max(int32(ends[i+1]-first), 0)
					most, lanes = max(most, lanes), min(lanes, roundLanes)
					*(*[4]uint32)(starts[dealt:]) = [4]uint32{first, first + 8, first + 16, first + 24}
					binary.LittleEndian.PutUint32(unused[dealt:], uint32(^uint64(0)<<(lanes&63)))
					filled := uint32(lanes+kernel.CellLanes-1) / kernel.CellLanes
					round.Picks[i] = 0x03020100 + (dealt-round.From[half])*everyByte | uint32(uint64(kernel.NoCell*everyByte)<<(8*filled&63))
					dealt += filled
				}
			}
			more = most > roundLanes
		}
		for slide, groups := range w.groups {
			if group < groups {
				cells[slide], rounds[slide] = int(dealt), len(w.rounds)
			}
		}
	}
	clear(starts[dealt:][:kernel.SliceSlack])
	w.cells, w.unused = starts[:dealt], unused
	return cells, rounds
}
