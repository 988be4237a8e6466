package colour

// The tally by frontier: each placement of the fixed block starts a search of the free one.
// It costs by the peaceful partial placements, so it suits crowded blocks, which have few.
// The kernel does the searching (kernel/frontier.go), and counts into a table that is
// indexed by the free columns.
//
// Each row cut has a frontier of its own: one for two cuts makes a third fewer moves, but each
// moves a wider state. Adding the last row to a vector of byte counters gains a tenth from n=26
// on, but costs smaller boards more than it saves, and a routine in every kernel.

import (
	"errors"

	"example.com/queens/internal/engine/kernel"
)

var errEntryOverflow = errors.New("a tally has more than 2^32 placements on one set of columns, which this counter cannot hold")

const (
	// batchEntries is how much of the table the searches of one batch may share, unless one
	// needs more. It keeps that in the cache.
	batchEntries = 1 << 14
	// Placements that are too many to hold are made afresh, so many at a time.
	freshPlacements = 4096
)

type frontier struct {
	*tally
	search  *kernel.Frontier
	fresh   placer
	rows    [kernel.MaxRows]kernel.Row
	offsets offsets
	batches []batch // none until the unit needs them
}

// A batch is some searches that share the table, from its top down to bottom.
type batch struct {
	first   int   // search
	origins []int // for each search, the top of its part
	bottom  int
	pulls   pulls
}

func (f *frontier) load() { f.batches = f.batches[:0] }

// suits takes any shape with two free rows or more, and so all that the sliced way leaves.
func (f *frontier) suits(s shape) bool { return s.free.size() >= 2 }

// layOutTable gives each search a part of the table. Taken widest first, each part is aligned
// to its own size. None reaches entry 0, so no index can become zero.
func (f *frontier) layOutTable() {
	// A queen clears her column's bit in the index. The first column has none: the number of queens implies it.
	f.locate(&f.offsets, func(columns set) int32 { return -int32(columns >> 1) })
	const top = len(kernel.Table{})
	for i, s := range f.searches {
		entries := 1 << (f.size/2 + s.slides - 1)
		if i == 0 || top-f.batches[len(f.batches)-1].bottom+entries > batchEntries {
			f.batches = append(f.batches, batch{first: i, bottom: top})
		}
		b := &f.batches[len(f.batches)-1]
		b.pulls.add(s, b.bottom-1)
		b.origins, b.bottom = append(b.origins, b.bottom-1), b.bottom-entries
	}
}

func (f *frontier) fill(s shape) (isZero bool, err error) {
	if f.search == nil {
		f.search, f.fresh = f.kernel.NewFrontier(f.stopped), placer{limit: freshPlacements, stopped: f.stopped}
	}
	if len(f.batches) == 0 {
		f.layOutTable()
	}
	rows, held := f.freeRows(s.free, s.fixed|s.free), f.placementsOf(s.fixed)
	f.describe(s, rows)
	var open, fields [kernel.MaxRows + 1]uint16
	for i, row := range rows {
		open[i] = uint16(f.openIn(row, 1))
	}
	isZero = true
	for i := range f.batches {
		b := &f.batches[i]
		clear(f.search.Table[b.bottom:])
		for j, origin := range b.origins {
			search := b.first + j
			fields[0] = uint16(origin)
			for row := range rows {
				fields[row+1] = open[row] & uint16(fullSet(f.size/2+f.searches[search].slides))
			}
			if held != nil {
				f.search.Add(fields[:], held.of(search))
			} else {
				f.startAfresh(s, fields, search)
			}
		}
		found := f.search.Finish()
		if hasWrapped(f.search.Table[b.bottom:], found) {
			return false, errEntryOverflow
		}
		isZero = isZero && found == 0
		f.collect(f.search.Table[:], &f.offsets, &b.pulls)
	}
	return isZero, nil
}

// describe tells the kernel what a queen in each free row attacks in the later ones.
func (f *frontier) describe(s shape, rows []int) {
	// Besides her own column, she rules out those a whole board away.
	sameColumn := kernel.Clearing(0)
	for distance := f.size / 2; distance < kernel.MaxColumns; distance++ {
		sameColumn |= kernel.Clearing(distance) | kernel.Clearing(-distance)
	}
	for i, row := range rows {
		d := &f.rows[i]
		d.Clears[0] = kernel.Clearing(-1)
		for j, later := range rows[:i] {
			apart := (row - later) / 2
			d.Clears[j+1] = sameColumn | kernel.Clearing(apart) | kernel.Clearing(-apart)
		}
		d.Rising, d.Falling = s.crossing(row)
	}
	f.search.Begin(f.rows[:len(rows)])
}

func (f *frontier) startAfresh(s shape, fields [kernel.MaxRows + 1]uint16, search int) {
	f.fresh.drain = func() {
		f.search.Add(fields[:], f.fresh.Placements)
		f.fresh.empty()
	}
	f.fresh.block.set(f.Plan, s.fixed)
	f.fresh.place(f.searches[search].fixed)
	f.fresh.drain()
}

// hasWrapped reports whether an entry has lost count. None can exceed the number of
// placements found, which has 64 bits and so cannot wrap in centuries. If that is
// large, the entries must add up to it, since a wrap only ever loses.
// Entries reach about 30,000 at n=29; this is a proof, not a limit that is near.
func hasWrapped(entries []uint32, found uint64) bool {
	if found < 1<<32 {
		return false
	}
	for _, entry := range entries {
		found -= uint64(entry)
	}
	return found != 0
}
